// Constructors and initialiser lists.
#include "frontend/c_family/actions.h"

// Values whose scalars are handed out in order, whole where they fit.
typedef struct Supply {
    Checker *checker;
    Inst *next;
    uint64_t missing; // scalars still to be taken
    InstList before;
} Supply;

static void push_front(Supply *supply, InstList values) {
    if (!values.first) return;
    values.last->next = supply->next;
    supply->next = values.first;
}

static Inst *pop(Supply *supply) {
    Inst *value = supply->next;
    supply->next = value->next;
    return value;
}

// Replaces the next value by its parts; a vector by its first `wanted` components and the rest.
static void split(Supply *supply, unsigned wanted) {
    Module *module = supply->checker->module;
    Inst *value = pop(supply);
    InstList parts = {0};
    if (value->op == OP_CONSTRUCT) {
        parts = list_of_operands(value);
    } else if (type_is_vector(value->type) && wanted == supply->missing) {
        parts = list_of(ir_components(module, value, 0, wanted));
    } else if (type_is_vector(value->type)) {
        value = ir_hold(module, &supply->before, value, "vector");
        parts = list_of(ir_components(module, ir_clone(module, value), 0, wanted));
        list_append(&parts, ir_components(module, value, wanted, type_rows(value->type) - wanted));
    } else {
        // A large constant would otherwise be copied for each of its parts.
        value = value->op == OP_LOAD || !ir_is_constant(value) || type_is_numeric(value->type)
                    ? ir_hold(module, &supply->before, value, "whole")
                    : ir_pin(module, &supply->before, value, "whole");
        uint64_t scalars = 0; // a resource or an empty struct gives none
        for (uint32_t i = 0; i < type_length(module, value->type) && scalars < supply->missing; i++) {
            list_append(&parts, ir_part(module, ir_clone(module, value), i));
            scalars += type_scalar_count(module, parts.last->type);
        }
    }
    push_front(supply, parts);
}

static Inst *take_vector(Supply *supply, TypeId type) {
    Module *module = supply->checker->module;
    InstList parts = {0};
    for (unsigned wanted = type_rows(type); wanted;) {
        TypeId next = supply->next->type;
        if (!type_is_scalar_or_vector(next) || type_rows(next) > wanted) {
            split(supply, wanted);
            continue;
        }
        wanted -= type_rows(next);
        supply->missing -= type_rows(next);
        list_append(&parts, ir_convert(module, pop(supply), type_scalar(type)));
    }
    return parts.first == parts.last ? parts.first : ir_construct(module, type, parts.first);
}

static bool starts_with_scalars(const Inst *value, unsigned count) {
    for (; count && value && type_is_scalar(value->type); value = value->next) count--;
    return !count;
}

static Inst *take(Supply *supply, TypeId type) {
    Module *module = supply->checker->module;
    if (type_is_scalar_or_vector(type)) return take_vector(supply, type);
    uint64_t count = type_scalar_count(module, type);
    if (!count) return ir_zero(module, type);
    while (is_list(supply->next) ||
           (supply->next->type != type && type_scalar_count(module, supply->next->type) > count))
        split(supply, (unsigned)count);
    TypeId next = supply->next->type;
    if (next == type || (type_is_matrix(type) && type_is_matrix(next) && type_same_shape(type, next))) {
        supply->missing -= count;
        return next == type ? pop(supply) : ir_convert(module, pop(supply), type_scalar(type));
    }
    if (type_is_handle(module, type)) {
        supply->missing--;
        return check_convert(supply->checker, pop(supply), type);
    }
    InstList parts = {0};
    bool flat = type_is_matrix(type) && starts_with_scalars(supply->next, type_components(type));
    for (uint32_t i = 0, length = flat ? type_components(type) : type_length(module, type); i < length; i++)
        list_append(&parts, take(supply, flat ? type_component(type) : type_part(module, type, i)));
    return ir_construct(module, type, parts.first);
}

// Taking a value apart moves it ahead of the others, so where that could be seen they all move.
static void pin_for_order(Supply *supply) {
    Features features = 0;
    bool splits = false;
    for (const Inst *value = supply->next; value; value = value->next) {
        features |= value->features;
        splits |= !type_is_scalar(value->type) && !is_list(value);
    }
    if (!(features & FEATURES_EFFECT) || !splits || !supply->next->next) return;
    InstList pinned = {0};
    while (supply->next) {
        Inst *value = pop(supply);
        bool moves = !ir_is_constant(value) && !is_list(value) && !type_is_handle(supply->checker->module, value->type);
        list_append(&pinned, moves ? ir_pin(supply->checker->module, &supply->before, value, "part") : value);
    }
    supply->next = pinned.first;
}

static bool fills_vector_exactly(TypeId type, const Inst *values) {
    unsigned count = 0;
    for (; values; values = values->next) {
        if (!type_is_scalar_or_vector(values->type)) return false;
        count += type_rows(values->type);
    }
    return type_is_scalar_or_vector(type) && count == type_rows(type);
}

Inst *gather_scalars(Checker *checker, TypeId type, Inst *values) {
    Module *module = checker->module;
    Supply supply = {.checker = checker, .next = values, .missing = type_scalar_count(module, type)};
    if (!values->next && !is_list(values) && supply.missing > LIMIT_FLATTENED_SCALARS)
        return check_error(checker, "a cast takes apart at most %d scalars", LIMIT_FLATTENED_SCALARS);
    if (!fills_vector_exactly(type, values)) pin_for_order(&supply);
    Inst *result = take(&supply, type);
    for (Inst *left = supply.next, *next; left; left = next) {
        next = left->next;
        if (ir_has_effect(left)) list_append(&supply.before, left);
    }
    return ir_sequence(module, supply.before, result);
}

typedef struct Tally {
    uint64_t scalars, in_last;
    bool failed, not_numbers;
} Tally;

static void tally_values(const Checker *checker, const Inst *values, Tally *tally) {
    for (; values; values = values->next) {
        if (is_list(values)) {
            tally_values(checker, values->first, tally);
            continue;
        }
        const Module *module = checker->module;
        tally->in_last = type_scalar_count(module, values->type);
        tally->scalars += tally->in_last;
        tally->failed |= is_error(values);
        if (!type_is_numeric(values->type))
            tally->not_numbers |= !tally->in_last || type_kind(module, values->type) == KIND_STRING ||
                                  type_holds_handle(module, values->type);
    }
}

static Inst *refuse_count(Checker *checker, TypeId type, uint64_t wanted, uint64_t given, const char *what) {
    return check_error(checker, "%s takes %llu %s, not %llu", check_type_name(checker, type),
                       (unsigned long long)wanted, what, (unsigned long long)given);
}

// Each value is one member, element, column or component.
static Inst *construct_by_parts(Checker *checker, TypeId *type, Inst *values) {
    Module *module = checker->module;
    uint32_t count = arguments_of(values).count;
    bool array = type_kind(module, *type) == KIND_ARRAY;
    uint32_t length = array && !type_length(module, *type) ? count : type_length(module, *type);
    if (count != length || !count) return refuse_count(checker, *type, length, count, "values");
    TypeId element = type_element(module, *type);
    InstList parts = {0};
    uint32_t index = 0;
    for (Inst *value = values, *next; value; value = next, index++) {
        next = value->next;
        TypeId member = array || type_is_scalar(*type) ? *type : type_part(module, *type, index);
        list_append(&parts, check_initialiser(checker, array ? &element : &member, value));
        if (is_error(parts.last)) return error_value(checker);
    }
    if (array && (*type = checked_array(checker, element, count)) == TYPE_ERROR) return error_value(checker);
    return type_is_scalar(*type) ? parts.first : ir_construct(module, *type, parts.first);
}

static Inst *construct_flattened(Checker *checker, TypeId *type, Inst *values) {
    Module *module = checker->module;
    Tally tally = {0};
    tally_values(checker, values, &tally);
    if (tally.failed) return error_value(checker);
    if (tally.not_numbers || type_holds_handle(module, *type)) return construct_by_parts(checker, type, values);
    const Type *info = type_info(module, *type);
    uint64_t each = info->kind == KIND_ARRAY && !info->count ? type_scalar_count(module, info->element) : 0;
    if (each && tally.scalars && tally.scalars / each <= UINT32_MAX)
        *type = checked_array(checker, info->element, (uint32_t)((tally.scalars + each - 1) / each));
    if (*type == TYPE_ERROR) return error_value(checker);
    uint64_t wanted = type_scalar_count(module, *type);
    bool last_is_cut =
        !checker->rules.converts_freely && tally.scalars > wanted && tally.scalars - tally.in_last < wanted;
    if ((tally.scalars != wanted && !last_is_cut) || !wanted)
        return refuse_count(checker, *type, wanted, tally.scalars, "components");
    return gather_scalars(checker, *type, values);
}

// Whether `value` fits an array type once the sizes that the type leaves open are taken from it.
static bool completes(const Module *module, TypeId type, TypeId value) {
    const Type *open = type_info(module, type), *sized = type_info(module, value);
    if (open->kind != KIND_ARRAY || sized->kind != KIND_ARRAY || open->buffer) return type == value;
    return (!open->count || open->count == sized->count) && completes(module, open->element, sized->element);
}

Inst *check_initialiser(Checker *checker, TypeId *type, Inst *value) {
    Module *module = checker->module;
    if (value->type == *type && *type != TYPE_VOID) return value;
    if (*type == TYPE_ERROR) return error_value(checker);
    if (!is_list(value)) {
        if (*type >= TYPE_FIRST_COMPOUND && completes(module, *type, value->type)) *type = value->type;
        return convert_stored(checker, value, *type);
    }
    if (!value->first && type_scalar_count(module, *type) && !type_holds_handle(module, *type))
        return ir_zero(module, *type);
    Language language = checker->dialect->language;
    if (language == LANGUAGE_GLSL || (language == LANGUAGE_RESHADE && type_kind(module, *type) == KIND_ARRAY))
        return construct_by_parts(checker, type, value->first);
    return construct_flattened(checker, type, value->first);
}

static Inst *identity_part(Module *module, Scalar scalar, unsigned column, unsigned row) {
    return ir_number(module, type_vector(scalar, 1), column == row);
}

static Inst *diagonal_matrix(Checker *checker, TypeId type, Inst *scalar) {
    Module *module = checker->module;
    InstList before = {0}, parts = {0};
    scalar = ir_hold(module, &before, ir_convert(module, scalar, type_scalar(type)), "diagonal");
    for (unsigned column = 0; column < type_columns(type); column++)
        for (unsigned row = 0; row < type_rows(type); row++)
            list_append(&parts, column == row ? ir_clone(module, scalar) : ir_number(module, scalar->type, 0));
    return ir_sequence(module, before, ir_construct(module, type, parts.first));
}

// What the source matrix lacks comes from the identity.
static Inst *resized_matrix(Checker *checker, TypeId type, Inst *matrix) {
    Module *module = checker->module;
    Scalar scalar = type_scalar(type);
    InstList before = {0}, columns = {0};
    matrix = ir_hold(module, &before, ir_convert(module, matrix, scalar), "matrix");
    for (unsigned column = 0; column < type_columns(type); column++) {
        unsigned kept = column < type_columns(matrix->type) ? type_rows(matrix->type) : 0;
        if (kept > type_rows(type)) kept = type_rows(type);
        InstList parts = {0};
        if (kept)
            list_append(&parts, ir_components(module, ir_part(module, ir_clone(module, matrix), column), 0, kept));
        for (unsigned row = kept; row < type_rows(type); row++)
            list_append(&parts, identity_part(module, scalar, column, row));
        list_append(&columns,
                    kept == type_rows(type) ? parts.first : ir_construct(module, type_column(type), parts.first));
    }
    return ir_sequence(module, before, ir_construct(module, type, columns.first));
}

static Inst *construct_from_one(Checker *checker, TypeId type, Inst *value) {
    if (checker->rules.converts_freely || (type_is_numeric(value->type) && type_same_shape(type, value->type)))
        return check_cast(checker, value, type);
    if (type_is_scalar(value->type))
        return type_is_matrix(type) ? diagonal_matrix(checker, type, value) : check_cast(checker, value, type);
    if (type_is_matrix(type) && type_is_matrix(value->type)) return resized_matrix(checker, type, value);
    return NULL;
}

Inst *check_construct(Checker *checker, TypeId type, Arguments arguments) {
    Module *module = checker->module;
    bool numbers = true;
    for (const Inst *argument = arguments.first; argument; argument = argument->next) {
        if (is_error(argument)) return error_value(checker);
        numbers &= type_is_numeric(argument->type);
    }
    if (type == TYPE_ERROR) return error_value(checker);
    Inst *result = NULL;
    if (type_is_numeric(type) && (numbers || checker->rules.converts_freely) && arguments.count) {
        if (arguments.count == 1) result = construct_from_one(checker, type, arguments.first);
        return result ? result : construct_flattened(checker, &type, arguments.first);
    }
    TypeKind kind = type_kind(module, type);
    if (kind == KIND_ARRAY || kind == KIND_STRUCT) {
        if (!checker->rules.converts_freely) return construct_by_parts(checker, &type, arguments.first);
        if (arguments.count == 1) return check_cast(checker, arguments.first, type);
        return construct_flattened(checker, &type, arguments.first);
    }
    if (kind >= KIND_TEXTURE && checker->dialect->construct_handle)
        result = checker->dialect->construct_handle(checker, type, arguments);
    return result ? result : check_no_overload(checker, check_type_name(checker, type), arguments);
}
