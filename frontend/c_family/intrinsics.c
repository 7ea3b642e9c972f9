// Fits arguments to the signature of an op.
#include "frontend/c_family/actions.h"

static bool has_scalar_of_generic(char letter) { return letter == 'T' || letter == 'R' || letter == 'S'; }
static bool has_shape_of_generic(char letter) { return is_upper(letter) && letter != 'S'; }

// The nearest scalar type that the op takes, or SCALAR_NONE.
static Scalar accepted_scalar(const Checker *checker, unsigned scalars, Scalar scalar) {
    if (scalars >> scalar & 1) return scalar;
    if (!checker->rules.converts_freely) return scalars & FLOATS && scalar != SCALAR_BOOL ? SCALAR_FLOAT : SCALAR_NONE;
    if (scalars & FLOATS && scalar == SCALAR_BOOL) return SCALAR_FLOAT;
    if (scalars & SIGNED && scalar < SCALAR_HALF) return SCALAR_INT;
    if (scalars & FLOATS) return SCALAR_FLOAT;
    return scalars & INTEGERS ? SCALAR_UINT : SCALAR_BOOL;
}

TypeId check_generic_type(Checker *checker, Op op, Arguments arguments) {
    const OpInfo *info = &op_table[op];
    const char *letter = info->signature + 1;
    const Inst *widest = NULL;
    TypeId shape = TYPE_FLOAT;
    for (const Inst *argument = arguments.first; argument; argument = argument->next, letter++) {
        if (!*letter || !type_is_numeric(argument->type)) return TYPE_VOID;
        if (*letter == 'P')
            return type_is_scalar(argument->type) && type_is_integer(argument->type) ? argument->type : TYPE_VOID;
        if (has_shape_of_generic(*letter) && (shape = common_shape(checker, shape, argument->type)) == TYPE_VOID)
            return TYPE_VOID;
        if (has_scalar_of_generic(*letter) && (!widest || common_scalar(widest, argument) != type_scalar(widest->type)))
            widest = argument;
    }
    if (!widest) return TYPE_FLOAT;
    if (op == OP_CROSS) shape = TYPE_FLOAT3;
    if (type_is_matrix(shape) && !(info->scalars & MATRICES)) {
        if (type_columns(shape) > 1 && type_rows(shape) > 1) return TYPE_VOID;
        shape = type_vector(SCALAR_FLOAT, type_components(shape));
    }
    Scalar scalar = accepted_scalar(checker, info->scalars, type_scalar(widest->type));
    return scalar == SCALAR_NONE ? TYPE_VOID : type_with_scalar(shape, scalar);
}

static bool fits_as_it_is(Op op, Arguments arguments) {
    const OpInfo *info = &op_table[op];
    TypeId generic = arguments.first ? arguments.first->type : TYPE_VOID;
    const char *letter = info->signature + 1;
    for (const Inst *argument = arguments.first; argument; argument = argument->next, letter++)
        if (*letter != 'T' || argument->type != generic) return false;
    return !*letter && info->scalars >> type_scalar(generic) & 1 && !type_is_matrix(generic) &&
           (op != OP_CROSS || type_rows(generic) == 3);
}

static TypeId parameter_type(char letter, TypeId generic, const Inst *argument) {
    if (letter == 'R' && type_is_scalar(argument->type)) return type_component(generic);
    return signature_type(letter == 'J' && type_scalar(argument->type) == SCALAR_UINT ? 'U' : letter, generic);
}

// In every language a scalar may stand for a vector, and a count of bits may be signed or not.
static bool fits(Checker *checker, const Inst *argument, char letter, TypeId type) {
    if (type_is_scalar(argument->type) && has_shape_of_generic(letter)) type = type_component(type);
    return check_converts(checker, argument, type) || (letter == 'i' && argument->type == TYPE_UINT);
}

static bool check_atomic_place(Checker *checker, Inst *place) {
    if (!check_writable(checker, place)) return false;
    const Variable *variable = ir_root_variable(checker->module, place);
    if (!variable || variable->storage == STORAGE_WORKGROUP || variable->storage == STORAGE_BUFFER ||
        type_info(checker->module, variable->type)->buffer)
        return true;
    check_error(checker, "an atomic operation needs a place in a buffer, an image or shared memory");
    return false;
}

Inst *check_op(Checker *checker, const char *name, Op op, Arguments arguments) {
    Module *module = checker->module;
    if (fits_as_it_is(op, arguments)) return ir_apply(module, op, arguments.first);
    const char *letters = op_table[op].signature + 1;
    if (strlen(letters) != arguments.count) return check_no_overload(checker, name, arguments);
    TypeId generic = check_generic_type(checker, op, arguments);
    const char *letter = letters;
    for (const Inst *argument = arguments.first; argument; argument = argument->next, letter++)
        if (generic == TYPE_VOID || !type_is_numeric(argument->type) ||
            !fits(checker, argument, *letter, parameter_type(*letter, generic, argument)))
            return check_no_overload(checker, name, arguments);
    if (*letters == 'P' && !check_atomic_place(checker, arguments.first)) return error_value(checker);
    InstList operands = {0};
    for (Inst *argument = arguments.first, *next; argument; argument = next, letters++) {
        next = argument->next;
        list_append(&operands, reshape(checker, argument, parameter_type(*letters, generic, argument)));
    }
    return ir_apply(module, op, operands.first);
}
