// Direct3D 9's samplers, which carry their texture. A plain `sampler` is one of these, or a Direct3D 10 sampler state:
// its first use decides.
#include "frontend/hlsl/parts.h"
#include "ir/passes/edit.h"

#define NEEDS_DIMENSION "declare this sampler with its dimension, as in sampler2D"

static bool is_plain_sampler(const Module *module, TypeId type) {
    const Type *info = type_info(module, type_innermost(module, type));
    return info->kind == KIND_SAMPLER && !info->comparison;
}

// Changes the variable or member that a sampler comes from.
static void retype(HlslReader *reader, Inst *sampler, TypeId combined) {
    Module *module = reader->checker.module;
    reader->retyped_sampler = true;
    sampler->type = type_with_innermost(module, sampler->type, combined);
    if (sampler->op == OP_INDEX)
        retype(reader, sampler->first, combined);
    else if (sampler->op == OP_MEMBER)
        ir_member_of(module, sampler)->type = sampler->type;
    else if (sampler->op == OP_LOAD)
        ir_variable(module, sampler)->type = sampler->type;
    else
        check_error(&reader->checker, NEEDS_DIMENSION);
}

bool hlsl_handle_converts(Checker *checker, const Inst *value, TypeId type) {
    Module *module = checker->module;
    const Type *from = type_info(module, value->type), *to = type_info(module, type);
    return (is_plain_sampler(module, value->type) && from->kind == KIND_SAMPLER && to->kind == KIND_COMBINED) ||
           (from->kind == KIND_COMBINED && to->kind == KIND_SAMPLER && !to->comparison);
}

// A combined sampler that is passed as a plain one changes that parameter, in hlsl_settle_samplers.
Inst *hlsl_convert_handle(Checker *checker, Inst *value, TypeId type) {
    reader_of(checker)->retyped_sampler = true;
    if (type_kind(checker->module, type) == KIND_COMBINED) retype(reader_of(checker), value, type);
    return value;
}

static Inst *widened(Module *module, Inst *value, double second) {
    return ir_construct(module, TYPE_FLOAT2, OPERANDS(value, ir_float(module, second)));
}

Inst *hlsl_split_w(Module *module, InstList *before, Inst **packed, unsigned count) {
    Inst *whole = *packed;
    unsigned taken = 0;
    Inst *cut = whole->op == OP_CONSTRUCT && !ir_has_effect(whole) ? whole->first : NULL;
    while (cut && (taken += type_rows(cut->type)) < count) cut = cut->next;
    if (cut && taken == count) {
        Inst *last = ir_last_operand(whole);
        cut->next = NULL;
        *packed = cut == whole->first ? cut : ir_construct(module, type_vector(SCALAR_FLOAT, count), whole->first);
        return ir_components(module, last, type_rows(last->type) - 1, 1);
    }
    whole = ir_hold(module, before, whole, "coordinates");
    *packed = ir_components(module, ir_clone(module, whole), 0, count);
    return ir_part(module, whole, 3);
}

Inst *hlsl_sample_combined(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Module *module = checker->module;
    bool projected = intrinsic->variant & SAMPLE_PROJECTED,
         line = (intrinsic->variant & ~SAMPLE_PROJECTED) == DIMENSION_1D;
    Op op = intrinsic->op == OP_SAMPLE && !projected && arguments.count == 4 ? OP_SAMPLE_GRADIENT : intrinsic->op;
    Type wanted = {.kind = KIND_COMBINED, .element = TYPE_FLOAT4};
    wanted.dimension = line ? DIMENSION_2D : intrinsic->variant & ~SAMPLE_PROJECTED;
    TypeId type = type_intern(module, wanted);
    if (arguments.count != (op == OP_SAMPLE_GRADIENT ? 4 : 2) || !check_converts(checker, arguments.first, type))
        return check_no_overload(checker, intrinsic->name, arguments);

    InstList before = {0}, operands = {0};
    list_append(&operands, check_convert(checker, take_argument(&arguments), type));
    unsigned count = line ? 1 : type_coordinates(&wanted);
    bool has_w = projected || op == OP_SAMPLE_BIAS || op == OP_SAMPLE_LEVEL;
    // Cg's tex2Dproj also takes a float3, and divides by z.
    if (projected && reader_of(checker)->cg && count == 2 && type_same_shape(arguments.first->type, TYPE_FLOAT3))
        arguments = arguments_of(ir_swizzle(module, arguments.first, SWIZZLE(0, 1, 2, 2), 4));
    Inst *coordinates = check_convert(checker, take_argument(&arguments), type_vector(SCALAR_FLOAT, has_w ? 4 : count));
    if (is_error(coordinates)) return coordinates;
    Inst *w = has_w ? hlsl_split_w(module, &before, &coordinates, count) : NULL;
    if (projected) coordinates = IR(module, OP_DIVIDE, coordinates, w);
    list_append(&operands, line ? widened(module, coordinates, 0.5) : coordinates);
    if (w && !projected) list_append(&operands, w);
    for (Inst *gradient; (gradient = take_argument(&arguments));) {
        gradient = check_convert(checker, gradient, type_vector(SCALAR_FLOAT, count));
        if (is_error(gradient)) return gradient;
        list_append(&operands, line ? widened(module, gradient, 0) : gradient);
    }
    return ir_sequence(module, before, ir_apply(module, op, operands.first));
}

typedef struct Settling {
    HlslReader *reader;
    const Function *function;
    uint32_t steps;
    bool changed;
} Settling;

static void refuse_two_uses(Module *module, const Inst *sampler) {
    report_error(module->context, sampler->pos,
                 "this sampler is used both by itself, as in tex2D(), and with a texture object; declare two");
}

// Where a sampler is copied, the side that is still plain takes the type of the other.
static void agree(Settling *settling, Inst *value, TypeId *kept_as) {
    Module *module = settling->reader->checker.module;
    if (value->type == *kept_as) return;
    module->pos = value->pos;
    if (is_plain_sampler(module, *kept_as))
        *kept_as = value->type;
    else if (is_plain_sampler(module, value->type))
        retype(settling->reader, value, type_innermost(module, *kept_as));
    else if (type_is_handle(module, type_innermost(module, value->type)))
        check_error(&settling->reader->checker, "this sampler is used with two dimensions; declare two");
    else
        return;
    settling->changed = true;
}

// For a place whose type cannot follow the value's.
static void insist(Settling *settling, Inst *value, TypeId type) {
    TypeId agreed = type;
    agree(settling, value, &agreed);
    if (agreed != type) check_error(&settling->reader->checker, NEEDS_DIMENSION);
}

static bool settle_use(void *state, Inst *inst) {
    Settling *settling = state;
    Module *module = settling->reader->checker.module;
    Inst *operand = inst->first;
    settling->steps++;
    switch (inst->op) {
    case OP_COMBINE:
        if (type_kind(module, operand->next->type) != KIND_SAMPLER) refuse_two_uses(module, operand->next);
        break;
    case OP_DECLARE:
        if (operand) agree(settling, operand, &ir_variable(module, inst)->type);
        break;
    case OP_RETURN:
        if (operand) insist(settling, operand, settling->function->result);
        break;
    case OP_STORE:
        if (is_plain_sampler(module, operand->type))
            insist(settling, operand, operand->next->type);
        else
            insist(settling, operand->next, operand->type);
        break;
    case OP_CONSTRUCT:
        if (type_struct(module, inst->type))
            for (Member *member = type_struct(module, inst->type)->members.items; operand; operand = operand->next)
                agree(settling, operand, &member++->type);
        for (; operand && !type_is_numeric(inst->type); operand = operand->next)
            insist(settling, operand, type_info(module, inst->type)->element);
        break;
    case OP_CALL:
        for (Variable **parameter = ir_function(module, inst)->parameters.items; operand; operand = operand->next)
            agree(settling, operand, &(*parameter++)->type);
        break;
    default: break;
    }
    return true;
}

static void settle_uses(HlslReader *reader) {
    Module *module = reader->checker.module;
    const Features features = FEATURE_COMPOUND | FEATURE_TEXTURE | FEATURE_CALL;
    for (Settling settling = {.reader = reader, .changed = true}; settling.changed && !module->context->error_count;) {
        spend_steps(module->context, module->pos, settling.steps, "a sampler is copied through too many variables");
        settling = (Settling){.reader = reader};
        ir_refresh_module(module);
        for (uint32_t i = module->functions.count; i--;) {
            settling.function = module->functions.items[i];
            Inst *body = settling.function->body;
            if (settling.changed && body) ir_refresh_tree(module, body);
            ir_visit(body, features, settle_use, &settling);
        }
        FOR_DECLARATIONS (declaration, module)
            if (declaration->op == OP_DECLARE) ir_visit(declaration, features, settle_use, &settling);
    }
}

// A `texture` has the dimension of its first sampler, and a further binding for each other one. Its `scratch` lists
// them.
static Variable *texture_of_dimension(Module *module, Variable *texture, Type type) {
    static const char suffixes[DIMENSION_CUBE + 1][5] = {"1d", "2d", "3d", "cube"};
    bool first = !texture->scratch;
    if (first) texture->scratch = NEW_ARRAY(module->arena, Variable *, COUNT_OF(suffixes));
    Variable **view = (Variable **)texture->scratch + type.dimension;
    if (*view) return *view;
    type.kind = KIND_TEXTURE;
    if (first) {
        if (type.dimension != type_info(module, texture->type)->dimension) texture->type = type_intern(module, type);
        return *view = texture;
    }
    *view = derive_variable(module, texture, join_names(module, texture->name, suffixes[type.dimension]),
                            type_intern(module, type));
    (*view)->scratch = NULL;
    (*view)->resource->derived = true;
    declare_after(module, texture->declaration, ir_declare(module, *view, NULL));
    return *view;
}

void hlsl_settle_samplers(HlslReader *reader) {
    Module *module = reader->checker.module;
    if (reader->retyped_sampler) settle_uses(reader);
    VariableList textures = {0};
    FOR_DECLARATIONS (inst, module) {
        Variable *sampler = inst->op == OP_DECLARE ? ir_variable(module, inst) : NULL;
        if (!sampler || sampler->storage != STORAGE_HANDLE || !sampler->resource->texture) continue;
        Type type = *type_info(module, sampler->type);
        Variable **texture = &sampler->resource->texture;
        PUSH(module->arena, textures, *texture);
        *texture = type.kind == KIND_COMBINED ? texture_of_dimension(module, *texture, type) : NULL;
    }
    FOR_EACH (texture, textures) (*texture)->scratch = NULL;
}
