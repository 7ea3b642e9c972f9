// Implicit conversions, their costs, and casts.
#include "frontend/c_family/actions.h"

#include "ir/constant.h"

// FXC counts the arguments that need each kind of change, and a later kind outweighs all the earlier ones. The bits
// below these counts settle what it would call ambiguous.
typedef enum Change { SPREAD, PROMOTION, TO_SIGNED, TO_UNSIGNED, NARROWING, TO_OTHER_KIND, CUT } Change;
enum { TIE_BITS = 18, COUNT_BITS = 6, TIE_RESHAPED = 64 };

static Cost cost_of(Change change) { return (Cost)1 << (TIE_BITS + COUNT_BITS * change); }

// [from][to], from bool to double.
static const uint8_t scalar_costs[SCALAR_DOUBLE + 1][SCALAR_DOUBLE + 1] = {
    [SCALAR_BOOL] = {0, 0, 8, 9, 13, 12, 14},  [SCALAR_INT] = {0, 24, 0, 4, 9, 8, 10},
    [SCALAR_UINT] = {0, 24, 4, 0, 9, 8, 10},   [SCALAR_HALF] = {0, 32, 24, 25, 0, 1, 2},
    [SCALAR_FLOAT] = {0, 32, 24, 25, 6, 0, 2}, [SCALAR_DOUBLE] = {0, 32, 24, 25, 7, 6, 0},
};

bool scalar_widens(Scalar from, Scalar to) { return from == to || (from != SCALAR_BOOL && to > from); }

static bool is_line(TypeId type) { return !type_is_matrix(type) || type_is_thin_matrix(type); }

static Cost shape_cost(TypeId from, TypeId to) {
    if (type_same_shape(from, to)) return 0;
    unsigned have = type_components(from), want = type_components(to);
    if (have == 1) return want == 1 ? 1 : cost_of(SPREAD);
    Cost cut = cost_of(CUT) + (Cost)(have - want) * TIE_RESHAPED;
    if (want == 1) return cut;
    if (type_is_matrix(from) && type_is_matrix(to))
        return type_columns(from) >= type_columns(to) && type_rows(from) >= type_rows(to) ? cut : COST_NONE;
    if (have == want) return is_line(from) && is_line(to) ? 1 : TIE_RESHAPED;
    return have > want && is_line(from) && is_line(to) ? cut : COST_NONE;
}

// Arithmetic on numbers with no suffix.
static bool is_untyped(const Inst *value) {
    if (value->op == OP_LITERAL)
        return (value->type == TYPE_INT || value->type == TYPE_FLOAT) && !(value->form & FORM_SUFFIX);
    if (value->op != OP_NEGATE && (value->op < OP_ADD || value->op > OP_DIVIDE)) return false;
    return is_untyped(value->first) && (!value->first->next || is_untyped(value->first->next));
}

static Cost scalar_cost(const Inst *value, Scalar to) {
    Scalar from = type_scalar(value->type);
    bool same_kind = from != SCALAR_BOOL && to != SCALAR_BOOL && (from >= SCALAR_HALF) == (to >= SCALAR_HALF);
    if (from == to || (same_kind && is_untyped(value))) return 0;
    if (same_kind && from < SCALAR_HALF) return cost_of(to == SCALAR_INT ? TO_SIGNED : TO_UNSIGNED);
    // A half meets an integer or a bool as a float.
    if (!same_kind && to == SCALAR_HALF && !is_untyped(value)) return cost_of(TO_OTHER_KIND) + cost_of(NARROWING);
    if (!same_kind && from == SCALAR_HALF) return cost_of(PROMOTION) + cost_of(NARROWING);
    return cost_of(to < from ? NARROWING : same_kind ? PROMOTION : TO_OTHER_KIND);
}

bool is_derived_from(const Module *module, TypeId type, TypeId base) {
    for (const StructInfo *info = struct_info(module, type); info; info = struct_info(module, info->base))
        if (info->base == base) return base != TYPE_VOID;
    return false;
}

static bool is_object(const Module *module, TypeId type) {
    const Type *info = type_info(module, type);
    return info->kind >= KIND_TEXTURE || info->buffer;
}

static bool is_plain_data(const Module *module, TypeId type) {
    return !is_object(module, type) && !type_holds_handle(module, type) && type_kind(module, type) != KIND_STRING &&
           type_scalar_count(module, type);
}

// Direct3D's compilers convert between two structs that hold the same, whatever their names.
static bool hold_the_same(const Module *module, TypeId a, TypeId b) {
    if (a == b) return true;
    TypeKind kind = type_kind(module, a);
    uint32_t length = type_length(module, a);
    if ((kind != KIND_STRUCT && kind != KIND_ARRAY) || kind != type_kind(module, b) || length != type_length(module, b))
        return false;
    for (uint32_t i = 0; i < (kind == KIND_ARRAY ? 1 : length); i++)
        if (!hold_the_same(module, type_part(module, a, i), type_part(module, b, i))) return false;
    return true;
}

Cost conversion_cost(Checker *checker, const Inst *value, TypeId type) {
    Module *module = checker->module;
    TypeId from = value->type;
    if (from == type || from == TYPE_ERROR || type == TYPE_ERROR) return 0;
    if (type_is_numeric(from) && type_is_numeric(type)) {
        Cost cost = scalar_costs[type_scalar(from)][type_scalar(type)];
        if (!checker->rules.converts_freely)
            return type_same_shape(from, type) && scalar_widens(type_scalar(from), type_scalar(type)) ? cost
                                                                                                      : COST_NONE;
        Cost shape = shape_cost(from, type);
        return shape == COST_NONE ? COST_NONE : shape + scalar_cost(value, type_scalar(type)) + cost;
    }
    if (type_holds_handle(module, from) || is_object(module, from)) {
        bool (*converts)(Checker *, const Inst *, TypeId) = checker->dialect->handle_converts;
        if (converts && converts(checker, value, type)) return 1;
    }
    if (!checker->rules.converts_freely) return COST_NONE;
    if (is_derived_from(module, from, type)) return cost_of(CUT);
    bool same_size = is_plain_data(module, from) && is_plain_data(module, type) &&
                     type_scalar_count(module, from) == type_scalar_count(module, type);
    bool has_array = type_kind(module, from) == KIND_ARRAY || type_kind(module, type) == KIND_ARRAY;
    return same_size && (has_array || hold_the_same(module, from, type)) ? cost_of(TO_OTHER_KIND) : COST_NONE;
}

bool check_converts(Checker *checker, const Inst *value, TypeId type) {
    return conversion_cost(checker, value, type) != COST_NONE;
}

static Inst *cut_matrix(Checker *checker, Inst *matrix, TypeId type) {
    Module *module = checker->module;
    InstList before = {0}, columns = {0};
    matrix = ir_hold(module, &before, matrix, "matrix");
    for (unsigned i = 0; i < type_columns(type); i++)
        list_append(&columns, ir_components(module, ir_part(module, ir_clone(module, matrix), i), 0, type_rows(type)));
    return ir_sequence(module, before,
                       ir_construct(module, type_with_scalar(type, type_scalar(matrix->type)), columns.first));
}

static Inst *change_scalar(Module *module, Inst *value, Scalar scalar) {
    Inst *converted = ir_convert(module, value, scalar);
    if (converted != value && converted->op == OP_CONVERT) converted->form |= FORM_IMPLICIT;
    return converted;
}

Inst *reshape(Checker *checker, Inst *value, TypeId type) {
    Module *module = checker->module;
    TypeId from = value->type;
    if (from == type) return value;
    if (type_same_shape(from, type)) return change_scalar(module, value, type_scalar(type));
    if (type_is_scalar(from)) {
        Inst *splat = ir_splat(module, change_scalar(module, value, type_scalar(type)), type);
        splat->form |= FORM_IMPLICIT;
        return splat;
    }
    if (type_is_matrix(from) && (type_components(from) == 1 || type_is_scalar(type)))
        return reshape(checker, ir_part(module, ir_part(module, value, 0), 0), type);
    if (type_is_vector(from) && !type_is_matrix(type)) {
        value = ir_components(module, value, 0, type_rows(type));
        if (value->op == OP_SWIZZLE) value->form |= FORM_TRUNCATION;
    } else if (type_is_matrix(from) && type_is_matrix(type)) {
        value = cut_matrix(checker, value, type);
    } else {
        value = gather_scalars(checker, type, OPERANDS(value));
    }
    return change_scalar(module, value, type_scalar(type));
}

static Inst *slice_base(Checker *checker, Inst *value, TypeId base) {
    Module *module = checker->module;
    InstList before = {0}, members = {0};
    value = ir_hold(module, &before, value, "derived");
    for (uint32_t i = 0; i < type_length(module, base); i++)
        list_append(&members, ir_member(module, ir_clone(module, value), i));
    return ir_sequence(module, before,
                       members.first ? ir_construct(module, base, members.first) : ir_zero(module, base));
}

static Inst *refuse_conversion(Checker *checker, const Inst *value, TypeId type) {
    return check_error(checker, "cannot convert %s to %s",
                       is_list(value) ? "a list" : check_type_name(checker, value->type),
                       check_type_name(checker, type));
}

Inst *check_convert(Checker *checker, Inst *value, TypeId type) {
    if (value->type == type) return value;
    if (is_error(value) || type == TYPE_ERROR) return error_value(checker);
    if (is_list(value)) return check_initialiser(checker, &type, value);
    if (conversion_cost(checker, value, type) == COST_NONE) return refuse_conversion(checker, value, type);
    Module *module = checker->module;
    if (type_is_numeric(type) && type_is_numeric(value->type)) return reshape(checker, value, type);
    if (is_derived_from(module, value->type, type)) return slice_base(checker, value, type);
    if (is_plain_data(module, value->type)) return gather_scalars(checker, type, OPERANDS(value));
    return checker->dialect->convert_handle(checker, value, type);
}

Inst *convert_stored(Checker *checker, Inst *value, TypeId type) {
    if (value->type == type) return value;
    Module *module = checker->module;
    if (checker->rules.pads_short_vectors && type_is_vector(type) && type_is_vector(value->type) &&
        type_rows(value->type) < type_rows(type)) {
        Inst *zeros = ir_number(module, type_vector(type_scalar(type), type_rows(type) - type_rows(value->type)), 0);
        return ir_construct(module, type, OPERANDS(ir_convert(module, value, type_scalar(type)), zeros));
    }
    return check_convert(checker, value, type);
}

Inst *check_condition(Checker *checker, Inst *value) {
    if (value->type == TYPE_BOOL || is_error(value)) return value;
    if (checker->rules.converts_freely && type_is_numeric(value->type) && type_components(value->type) == 1)
        return reshape(checker, value, TYPE_BOOL);
    return check_error(checker, "a condition must be %s, and this is %s",
                       checker->rules.converts_freely ? "a scalar" : "a bool", check_type_name(checker, value->type));
}

static Inst *fill(Checker *checker, const Inst *scalar, TypeId type) {
    Module *module = checker->module;
    if (type_is_numeric(type)) return reshape(checker, ir_clone(module, scalar), type);
    InstList parts = {0};
    for (uint32_t i = 0; i < type_length(module, type); i++)
        list_append(&parts, fill(checker, scalar, type_part(module, type, i)));
    return parts.first ? ir_construct(module, type, parts.first) : ir_zero(module, type);
}

static Inst *cast_scalar_to_compound(Checker *checker, Inst *scalar, TypeId type) {
    Module *module = checker->module;
    if (ir_is_number(module, scalar, 0)) return ir_zero(module, type);
    if (type_holds_handle(module, type) || type_scalar_count(module, type) > LIMIT_FLATTENED_SCALARS)
        return refuse_conversion(checker, scalar, type);
    InstList before = {0};
    Inst *filled = fill(checker, ir_hold(module, &before, scalar, "fill"), type);
    return ir_sequence(module, before, filled);
}

Inst *check_cast(Checker *checker, Inst *value, TypeId type) {
    Module *module = checker->module;
    if (has_either_sign(value)) value->form &= ~FORM_EITHER_SIGN;
    if (value->type == type || is_error(value) || type == TYPE_VOID) return value;
    if (type_is_numeric(type) && type_is_numeric(value->type) && shape_cost(value->type, type) != COST_NONE) {
        Inst *cast = reshape(checker, value, type);
        if (cast->op == OP_CONVERT || cast->op == OP_SPLAT) cast->form &= ~FORM_IMPLICIT;
        if (cast->op == OP_CONVERT && cast->first->op == OP_SWIZZLE) cast->first->form &= ~FORM_TRUNCATION;
        if (cast->op == OP_SWIZZLE) cast->form &= ~FORM_TRUNCATION;
        return cast;
    }
    if (check_converts(checker, value, type)) return check_convert(checker, value, type);
    if (type_is_scalar(value->type) && (type_struct(module, type) || is_plain_data(module, type)))
        return cast_scalar_to_compound(checker, value, type);
    bool both_numeric = type_is_numeric(type) && type_is_numeric(value->type);
    if (!both_numeric && is_plain_data(module, type) && is_plain_data(module, value->type) &&
        type_scalar_count(module, value->type) >= type_scalar_count(module, type))
        return gather_scalars(checker, type, OPERANDS(value));
    return refuse_conversion(checker, value, type);
}
