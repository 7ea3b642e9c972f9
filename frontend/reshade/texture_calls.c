// The intrinsics that take a sampler or a storage, and the atomics.
#include "frontend/reshade/reshade.h"

enum { MOST_ARGUMENTS = 6 };

typedef struct Call {
    Module *module;
    Inst *arguments[MOST_ARGUMENTS]; // converted; NULL past the last
    TypeId texel;
    unsigned dimensions;
    InstList before;
} Call;

static TypeId parameter_type(const Call *call, char letter) {
    switch (letter) {
    case 'f': return type_vector(SCALAR_FLOAT, call->dimensions);
    case 'i': return type_vector(SCALAR_INT, call->dimensions);
    case 'l': return TYPE_INT;
    case '4': return TYPE_FLOAT4;
    default: return call->texel;
    }
}

// Converts the arguments if they fit. `parameters` has a letter for each one after the handle: f and i for float and
// int coordinates, l for an int, 4 for a float4 and t for a texel. Those after a `?` may be left out.
static bool match(Checker *checker, Call *call, Arguments arguments, TypeKind kind, const char *parameters) {
    if (!arguments.count) return false;
    const Type *type = type_info(checker->module, arguments.first->type);
    if (type->kind != kind || type_coordinates(type) != call->dimensions) return false;
    call->module = checker->module;
    call->texel = type->element;
    TypeId types[MOST_ARGUMENTS];
    unsigned count = 1;
    for (const Inst *argument = arguments.first->next; argument; argument = argument->next, count++) {
        parameters += *parameters == '?';
        if (!*parameters) return false;
        types[count] = parameter_type(call, *parameters++);
        if (!check_converts(checker, argument, types[count])) return false;
    }
    if (*parameters && *parameters != '?') return false;
    for (unsigned i = 0; i < count; i++) call->arguments[i] = ir_operand(&(Inst){.first = arguments.first}, i);
    for (unsigned i = 1; i < count; i++) call->arguments[i] = check_convert(checker, call->arguments[i], types[i]);
    return true;
}

static Call call_of(const Intrinsic *intrinsic) { return (Call){.dimensions = intrinsic->variant + 1U}; }

static Inst *as_texel(Call *call, Inst *value) {
    return ir_sequence(call->module, call->before, ir_components(call->module, value, 0, type_rows(call->texel)));
}

static Inst *lookup(Call *call, Op op, Inst *coordinates, Inst *first, Inst *second, Inst *offset) {
    Inst *value = IR(call->module, op, ir_clone(call->module, call->arguments[0]), coordinates, first, second, offset);
    if (offset) value->form |= FORM_OFFSET;
    return value;
}

// Integers cannot be filtered, so ReShade reads the texel that the coordinates fall in.
static Inst *nearest_integer(Call *call, Inst *coordinates, Inst *level, Inst *offset) {
    Module *module = call->module;
    level = level ? ir_hold(module, &call->before, ir_convert(module, level, SCALAR_INT), "level") : ir_int(module, 0);
    Inst *size = IR(module, OP_TEXTURE_SIZE, ir_clone(module, call->arguments[0]), ir_clone(module, level));
    Inst *texel =
        ir_convert(module, IR(module, OP_MULTIPLY, coordinates, ir_convert(module, size, SCALAR_FLOAT)), SCALAR_INT);
    return IR(module, OP_FETCH, call->arguments[0], offset ? IR(module, OP_ADD, texel, offset) : texel, level);
}

Inst *reshade_sample(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Op op = intrinsic->op;
    Call call = call_of(intrinsic);
    if (!match(checker, &call, arguments, KIND_COMBINED,
               op == OP_SAMPLE         ? "f?i"
               : op == OP_SAMPLE_LEVEL ? "4?i"
                                       : "fff?i"))
        return check_no_overload(checker, intrinsic->name, arguments);
    Inst **given = call.arguments, *coordinates = given[1];
    Inst *level = op == OP_SAMPLE_LEVEL ? hlsl_split_w(call.module, &call.before, &coordinates, call.dimensions) : NULL;
    Inst *offset = given[op == OP_SAMPLE_GRADIENT ? 4 : 2];
    if (!type_is_float(call.texel)) return as_texel(&call, nearest_integer(&call, coordinates, level, offset));
    if (op == OP_SAMPLE_GRADIENT) return as_texel(&call, lookup(&call, op, coordinates, given[2], given[3], offset));
    return as_texel(&call, lookup(&call, op, coordinates, level, NULL, offset));
}

static Inst *gather(Call *call, unsigned component, Inst *coordinates, Inst *offset) {
    Inst *value = lookup(call, OP_GATHER, coordinates, NULL, NULL, offset);
    value->immediate = component;
    return value;
}

Inst *reshade_gather(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Module *module = checker->module;
    Call call = {.dimensions = 2};
    bool four_offsets = arguments.count == MOST_ARGUMENTS;
    if (!match(checker, &call, arguments, KIND_COMBINED, four_offsets ? "fiiii" : "f?i"))
        return check_no_overload(checker, intrinsic->name, arguments);
    if (!four_offsets) return gather(&call, intrinsic->variant, call.arguments[1], call.arguments[2]);
    Inst *uv = ir_hold(module, &call.before, call.arguments[1], "uv");
    InstList texels = {0};
    for (unsigned i = 2; i < MOST_ARGUMENTS; i++)
        list_append(&texels,
                    ir_part(module, gather(&call, intrinsic->variant, ir_clone(module, uv), call.arguments[i]), 3));
    return ir_sequence(module, call.before,
                       ir_construct(module, type_vector(type_scalar(call.texel), 4), texels.first));
}

Inst *reshade_fetch(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Module *module = checker->module;
    Call call = call_of(intrinsic);
    Inst **given = call.arguments;
    if (match(checker, &call, arguments, KIND_COMBINED, "i?l"))
        return as_texel(&call, IR(module, OP_FETCH, given[0], given[1], given[2] ? given[2] : ir_int(module, 0)));
    if (match(checker, &call, arguments, KIND_IMAGE, "i"))
        return as_texel(&call, IR(module, OP_IMAGE_LOAD, given[0], given[1]));
    return check_no_overload(checker, intrinsic->name, arguments);
}

Inst *reshade_size(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Module *module = checker->module;
    Call call = call_of(intrinsic);
    Inst **given = call.arguments;
    if (match(checker, &call, arguments, KIND_COMBINED, "?l"))
        return IR(module, OP_TEXTURE_SIZE, given[0], given[1] ? given[1] : ir_int(module, 0));
    if (match(checker, &call, arguments, KIND_IMAGE, "")) return IR(module, OP_IMAGE_SIZE, given[0]);
    return check_no_overload(checker, intrinsic->name, arguments);
}

Inst *reshade_store(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Module *module = checker->module;
    Call call = call_of(intrinsic);
    if (!match(checker, &call, arguments, KIND_IMAGE, "it"))
        return check_no_overload(checker, intrinsic->name, arguments);
    Inst *texel = ir_splat(module, call.arguments[2], type_vector(type_scalar(call.texel), 4));
    return IR(module, OP_IMAGE_STORE, call.arguments[0], call.arguments[1], texel);
}

Inst *reshade_atomic(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Module *module = checker->module;
    bool compares = intrinsic->op == OP_ATOMIC_COMPARE_EXCHANGE;
    const Type *first = type_info(module, arguments.count ? arguments.first->type : TYPE_VOID);
    Call call = {.dimensions = first->kind == KIND_IMAGE ? type_coordinates(first) : 0};
    Inst **given = call.arguments;
    if (first->kind == KIND_IMAGE && type_is_integer(first->element) && type_is_scalar(first->element) &&
        match(checker, &call, arguments, KIND_IMAGE, compares ? "itt" : "it")) {
        Inst *place = ir_part(module, IR(module, OP_IMAGE_LOAD, given[0], given[1]), 0);
        return IR(module, intrinsic->op, place, given[2], given[3]);
    }
    Inst *place = arguments.first;
    if (arguments.count != 2U + compares || !type_is_integer(place->type) || !type_is_scalar(place->type))
        return check_no_overload(checker, intrinsic->name, arguments);
    const Variable *variable = ir_root_variable(module, place);
    if (!variable || variable->storage != STORAGE_WORKGROUP)
        return check_error(checker, "'%s' works on a groupshared variable or a storage", intrinsic->name);
    if (!check_writable(checker, place)) return ir_make(module, OP_ZERO, TYPE_ERROR, 0, NULL);
    Inst *values[2] = {place->next, place->next->next};
    for (unsigned i = 0; i <= compares; i++)
        if (is_error(values[i] = check_convert(checker, values[i], place->type))) return values[i];
    return IR(module, intrinsic->op, place, values[0], values[1]);
}
