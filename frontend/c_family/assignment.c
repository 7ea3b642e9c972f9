// Stores: `=`, `+=` and the like, `++` and `--`.
#include "frontend/c_family/actions.h"

#include "ir/passes/parts.h"
#include "ir/walk.h"

static const char NOT_A_VARIABLE[] = "this value is not a variable, so it cannot be written";

static bool repeats_component(const Inst *swizzle) {
    unsigned seen = 0;
    for (unsigned i = 0; i < type_rows(swizzle->type); i++) {
        unsigned bit = 1U << swizzle_component(swizzle->immediate, i);
        if (seen & bit) return true;
        seen |= bit;
    }
    return false;
}

static const char *why_read_only(const Checker *checker, const Variable *variable, BufferKind buffer) {
    if (buffer == BUFFER_STRUCTURED || buffer == BUFFER_BYTES) return "is a buffer that can only be read";
    if (buffer) return NULL;
    switch ((Storage)variable->storage) {
    case STORAGE_INPUT: return "is an input";
    case STORAGE_UNIFORM: return "is a uniform";
    case STORAGE_HANDLE: return "is a texture or a sampler";
    case STORAGE_OVERRIDE: return "is a specialisation constant";
    case STORAGE_BUFFER: return variable->resource->access & ACCESS_WRITE ? NULL : "is a buffer that can only be read";
    default: break;
    }
    if (variable->flags & VARIABLE_CONSTANT) return "is a constant";
    bool lenient = checker->rules.writes_const_locals && !variable_is_global(variable);
    return variable->flags & VARIABLE_READ_ONLY && !lenient ? "is const" : NULL;
}

// The start of a message about the place, or NULL if it can be written. `name` is set if the message is about a name.
static const char *why_unwritable(const Checker *checker, const Inst *place, const Name **name) {
    const Module *module = checker->module;
    // HLSL can write to a vector that is made of places: m._m00_m11, or float4(a, b).
    if (place->op == OP_CONSTRUCT && type_is_vector(place->type) && checker->rules.converts_freely) {
        const char *reason = NULL;
        for (const Inst *part = place->first; part && !reason; part = part->next)
            reason = is_plain_place(part) ? why_unwritable(checker, part, name) : NOT_A_VARIABLE;
        return reason;
    }
    if (type_is_handle(module, place->type) && checker->dialect->language != LANGUAGE_HLSL)
        return "a texture or a sampler cannot be assigned";
    BufferKind buffer = ir_buffer_around(module, place);
    const Inst *above = NULL;
    for (; ir_is_part(place); above = place, place = place->first)
        if (place->op == OP_SWIZZLE && repeats_component(place))
            return "a swizzle that repeats a component cannot be written";
    if (place->op == OP_IMAGE_LOAD) return NULL;
    if (place->op != OP_LOAD) return NOT_A_VARIABLE;
    const Variable *variable = ir_variable(module, place);
    const char *reason = why_read_only(checker, variable, buffer);
    if (!reason) return NULL;
    bool anonymous = variable->storage >= STORAGE_UNIFORM && variable->resource->anonymous;
    *name = anonymous && above && above->op == OP_MEMBER ? ir_member_of(module, above)->name : variable->name;
    return reason;
}

bool is_writable(Checker *checker, const Inst *place) {
    const Name *name = NULL;
    return !why_unwritable(checker, place, &name);
}

// `v.zx[i]` becomes `v[int2(2, 0)[i]]`, which every target can write to.
static void index_past_swizzle(Module *module, Inst *place) {
    if (place->op != OP_INDEX || place->first->op != OP_SWIZZLE) return;
    Inst *swizzle = place->first, *index = swizzle->next;
    InstList components = {0};
    for (unsigned i = 0; i < type_rows(swizzle->type); i++)
        list_append(&components, ir_int(module, (int32_t)swizzle_component(swizzle->immediate, i)));
    index =
        ir_index(module, ir_construct(module, type_with_scalar(swizzle->type, SCALAR_INT), components.first), index);
    Inst *known = ir_fold(module, index);
    place->first = OPERANDS(swizzle->first, known ? known : index);
    ir_refresh(module, place);
}

bool check_writable(Checker *checker, Inst *place) {
    if (is_error(place)) return false;
    const Name *name = NULL;
    const char *reason = why_unwritable(checker, place, &name);
    Variable *variable = ir_root_variable(checker->module, place);
    index_past_swizzle(checker->module, place);
    if (!reason) {
        if (variable && checker->rules.writes_const_locals) variable->flags &= ~VARIABLE_READ_ONLY;
        return true;
    }
    bool from_host = variable && (variable->storage == STORAGE_UNIFORM || variable->storage == STORAGE_INPUT);
    if (from_host && checker->dialect->allow_write && checker->dialect->allow_write(checker, place)) return true;
    if (name)
        check_error(checker, "'%s' %s, so it cannot be written", name->text, reason);
    else
        check_error(checker, "%s", reason);
    return false;
}

bool is_plain_place(const Inst *place) { return ir_root(place)->op == OP_LOAD; }

static Inst *store_elements(Checker *checker, Inst *places, Inst *value) {
    Module *module = checker->module;
    InstList before = {0};
    value = ir_pin(module, &before, value, "elements");
    unsigned index = 0;
    for (Inst *place = places->first, *next; place; place = next) {
        next = place->next;
        unsigned count = type_rows(place->type);
        list_append(&before, ir_store(module, place, ir_components(module, ir_clone(module, value), index, count)));
        index += count;
    }
    return ir_sequence(module, before, value);
}

static Inst *image_store(Module *module, Inst *load, Inst *texel) {
    Inst *image = load->first, *coordinates = image->next;
    return IR(module, OP_IMAGE_STORE, image, coordinates, texel);
}

static bool covers_texel(const Module *module, const Inst *place, const Inst *load) {
    unsigned count = type_rows(place->type), identity = SWIZZLE(0, 1, 2, 3) & ((1U << 2 * count) - 1);
    return place->op == OP_SWIZZLE && place->first == load && place->immediate == identity &&
           count >= type_rows(type_info(module, load->first->type)->element);
}

static Inst *write_texel(Checker *checker, Inst *place, Inst *value) {
    Module *module = checker->module;
    Inst *load = ir_root(place);
    if (place == load) return image_store(module, load, value);
    if (covers_texel(module, place, load)) {
        InstList parts = list_of(value);
        for (unsigned i = type_rows(value->type); i < 4; i++)
            list_append(&parts, ir_number(module, type_component(value->type), 0));
        return image_store(module, load, parts.first == parts.last ? value : ir_construct(module, load->type, value));
    }
    InstList before = {0};
    ir_hold_assigned(module, &before, load, value);
    Inst *whole = ir_clone(module, load);
    Variable *texel = ir_temporary(module, &before, "texel", load->type, ir_clone(module, load));
    Inst *index = load->next;
    *load = *ir_load(module, texel);
    load->next = index;
    ir_refresh_tree(module, place);
    list_append(&before, ir_store(module, place, value));
    return ir_sequence(module, before, image_store(module, whole, ir_load(module, texel)));
}

static Inst *store_texel(Checker *checker, Inst *place, Inst *value) {
    Module *module = checker->module;
    InstList before = {0};
    value = ir_pin(module, &before, value, "value");
    list_append(&before, write_texel(checker, place, ir_clone(module, value)));
    bool simple = before.last->op == OP_IMAGE_STORE;
    Inst *sequence = ir_sequence(module, before, value);
    sequence->form = simple ? FORM_TEXEL_STORE : 0;
    return sequence;
}

Inst *texel_store_alone(Checker *checker, Inst *sequence) {
    Inst *value = sequence->first->first, *store = sequence->first->next, *texel = ir_last_operand(store);
    Inst *load = texel->op == OP_LOAD ? texel : texel->first;
    value->next = load->next;
    *load = *value;
    ir_refresh(checker->module, texel);
    ir_refresh(checker->module, store);
    return store;
}

// A local, or a part of one that needs no evaluation.
static inline bool is_writable_local(const Module *module, const Inst *place) {
    if (place->op == OP_MEMBER || (place->op == OP_SWIZZLE && type_is_scalar(place->type))) place = place->first;
    if (place->op != OP_LOAD) return false;
    const Variable *variable = ir_variable(module, place);
    return !variable_is_global(variable) && !(variable->flags & (VARIABLE_CONSTANT | VARIABLE_READ_ONLY)) &&
           !type_is_handle(module, variable->type);
}

static Inst *repeat_last_component(Checker *checker, Inst *value, TypeId type) {
    unsigned last = type_rows(value->type) - 1;
    if (!type_is_vector(type) || !type_is_vector(value->type) || last + 1 >= type_rows(type)) return value;
    return ir_swizzle(checker->module, value, SWIZZLE(0, 1, last, last), type_rows(type));
}

Inst *check_assign(Checker *checker, Inst *place, Inst *value) {
    if (!is_writable_local(checker->module, place) && !check_writable(checker, place)) return error_value(checker);
    if (checker->rules.repeats_last_component) value = repeat_last_component(checker, value, place->type);
    value = convert_stored(checker, value, place->type);
    if (is_error(value)) return value;
    if (place->op == OP_CONSTRUCT) return store_elements(checker, place, value);
    return is_plain_place(place) ? ir_store(checker->module, place, value) : store_texel(checker, place, value);
}

// Whether `place op= value` gives the same when the value is first converted to the place's scalar type.
static bool updates_in_place(const Checker *checker, Op op, TypeId place, TypeId value) {
    if (!type_is_numeric(place) || !type_is_numeric(value) || type_scalar(place) == SCALAR_BOOL) return false;
    bool freely = checker->rules.converts_freely, shift = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    if (!(op_table[op].scalars >> type_scalar(place) & 1) || (op == OP_REMAINDER && !freely && type_is_float(place)))
        return false;
    TypeId shape = common_shape(checker, place, value);
    if (shape == TYPE_VOID || !type_same_shape(shape, place)) return false;
    if (!freely && op == OP_MULTIPLY && type_is_matrix(value)) return false;
    if (checker->rules.updates_in_left_type || scalar_widens(type_scalar(value), type_scalar(place))) return true;
    if (shift) return type_is_integer(value);
    if (!freely) return false;
    bool wraps_alike = type_is_integer(value) && op != OP_DIVIDE && op != OP_REMAINDER;
    return type_scalar(value) == SCALAR_BOOL || type_is_float(place) || wraps_alike;
}

static bool is_square_product(const Checker *checker, Op op, TypeId place, TypeId value) {
    return op == OP_MULTIPLY && !checker->rules.converts_freely && type_is_matrix(value) && type_is_numeric(place) &&
           type_scalar(place) == type_scalar(value) && type_rows(value) == type_columns(value) &&
           type_rows(value) == (type_is_matrix(place) ? type_columns(place) : type_rows(place));
}

static Inst *update_by_store(Checker *checker, Op op, Inst *place, Inst *value, bool gives_old) {
    Module *module = checker->module;
    InstList before = {0};
    place = ir_hold_assigned(module, &before, place, value);
    if (ir_has_effect(value)) value = ir_pin(module, &before, value, "value");
    Inst *old = ir_clone(module, place);
    if (gives_old) old = ir_pin(module, &before, old, "old");
    Inst *store = check_assign(checker, place, check_binary(checker, op, ir_clone(module, old), value));
    if (is_error(store)) return store;
    if (gives_old) list_append(&before, store);
    return ir_sequence(module, before, gives_old ? old : store);
}

static Inst *update(Checker *checker, Op op, Inst *place, Inst *value, unsigned form) {
    Module *module = checker->module;
    if (is_error(value) || (!is_writable_local(module, place) && !check_writable(checker, place)))
        return error_value(checker);
    if (checker->rules.repeats_last_component) value = repeat_last_component(checker, value, place->type);
    bool plain = is_plain_place(place);
    if (plain && is_square_product(checker, op, place->type, value->type))
        return ir_update(module, OP_MATRIX_PRODUCT, place, value);
    bool in_place = updates_in_place(checker, op, place->type, value->type);
    if (in_place) {
        TypeId type = op <= OP_DIVIDE && type_is_scalar(value->type) ? type_component(place->type) : place->type;
        if ((op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && type_is_integer(value->type))
            type = type_with_scalar(type, type_scalar(value->type));
        value = reshape(checker, value, type);
    }
    if (!plain || !in_place) return update_by_store(checker, op, place, value, form & FORM_POSTFIX);
    Inst *inst = ir_update(module, op, place, value);
    inst->form = (uint8_t)form;
    return inst;
}

Inst *check_update(Checker *checker, unsigned token_kind, Inst *place, Inst *value) {
    return update(checker, operator_op(token_kind), place, value, 0);
}

Inst *check_increment(Checker *checker, unsigned token_kind, Inst *place, unsigned form) {
    TypeId type = type_scalar(place->type) > SCALAR_BOOL ? type_component(place->type) : TYPE_INT;
    return update(checker, operator_op(token_kind), place, ir_number(checker->module, type, 1), form | FORM_INCREMENT);
}
