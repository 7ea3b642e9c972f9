// ReShade ranks each argument against its parameter, and the overload with the best single argument wins.
#include "frontend/reshade/reshade.h"

enum { SAME_TYPE_RANK = 32, HIGHEST_RANK = 6 * 4 * 16 };

static unsigned scalar_rank(Scalar from, Scalar to) {
    bool from_float = from >= SCALAR_HALF, to_float = to >= SCALAR_HALF;
    if (from_float) return to_float ? 6 : 3;
    if (from == to) return 5;
    if (to_float || from == SCALAR_BOOL) return 4;
    return to == SCALAR_BOOL ? 3 : from == SCALAR_INT ? 2 : 1;
}

// Higher is better, and 0 is no match.
static unsigned rank(const Module *module, TypeId from, TypeId to) {
    from = type_innermost(module, from);
    to = type_innermost(module, to);
    if (!type_is_numeric(from) || !type_is_numeric(to)) return SAME_TYPE_RANK;
    unsigned base = scalar_rank(type_scalar(from), type_scalar(to));
    if (type_same_shape(from, to)) return base * 4 * type_components(from);
    if (type_is_matrix(from) || type_is_matrix(to)) return 0;
    if (type_is_scalar(from)) return base * 2;
    return type_rows(from) > type_rows(to) ? base : 0;
}

// A candidate's parameters are those of `function`, or all of type `each`.
typedef struct Candidate {
    const Function *function;
    TypeId each;
} Candidate;

// Comparing ranks in descending order comes to finding the highest rank that one side has more often.
static int compare(const Module *module, Arguments arguments, Candidate a, Candidate b) {
    int surplus[HIGHEST_RANK + 1] = {0};
    unsigned highest = 0, index = 0;
    for (const Inst *argument = arguments.first; argument; argument = argument->next, index++) {
        for (int side = -1; side <= 1; side += 2) {
            Candidate candidate = side < 0 ? a : b;
            TypeId type = candidate.function ? candidate.function->parameters.items[index]->type : candidate.each;
            unsigned value = rank(module, argument->type, type);
            if (!value) return -side;
            surplus[value] += side;
            if (value > highest) highest = value;
        }
    }
    while (highest && !surplus[highest]) highest--;
    return surplus[highest];
}

int reshade_compare_overloads(Checker *checker, Arguments arguments, const Overload *a, const Overload *b) {
    return compare(checker->module, arguments, (Candidate){.function = a->function},
                   (Candidate){.function = b->function});
}

// The shortest vector among the arguments sets the shape. TYPE_VOID if one is no scalar or vector.
static TypeId best_type(const Module *module, unsigned scalars, Arguments arguments) {
    unsigned rows = 1;
    bool alike = true;
    for (const Inst *argument = arguments.first; argument; argument = argument->next) {
        if (!type_is_numeric(argument->type) || type_is_matrix(argument->type)) return TYPE_VOID;
        if (type_is_vector(argument->type) && (rows == 1 || type_rows(argument->type) < rows))
            rows = type_rows(argument->type);
        alike &= argument->type == arguments.first->type;
    }
    if (alike && scalars >> type_scalar(arguments.first->type) & 1) return arguments.first->type;
    Candidate best = {.each = type_vector(SCALAR_FLOAT, rows)};
    for (Scalar scalar = SCALAR_INT; scalar <= SCALAR_UINT; scalar++) {
        Candidate other = {.each = type_vector(scalar, rows)};
        if (scalars >> scalar & 1 && compare(module, arguments, other, best) < 0) best = other;
    }
    return best.each;
}

Inst *reshade_ranked_op(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    TypeId type = arguments.count ? best_type(checker->module, intrinsic->variant, arguments) : TYPE_VOID;
    if (type == TYPE_VOID || arguments.count != strlen(op_table[intrinsic->op].signature) - 1)
        return check_no_overload(checker, intrinsic->name, arguments);
    InstList converted = {0};
    for (Inst *argument = arguments.first, *next; argument; argument = next) {
        next = argument->next;
        list_append(&converted, check_convert(checker, argument, type));
    }
    return ir_apply(checker->module, intrinsic->op, converted.first);
}
