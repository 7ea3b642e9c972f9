#include "ir/optimize/rules.h"

// clang-format off
#define TERM(kind) {kind, 0}
#define X TERM(TERM_X)
#define Y TERM(TERM_Y)
#define UNIT TERM(TERM_UNIT)
#define CONSTANT TERM(TERM_CONSTANT)
#define POWER_OF_TWO TERM(TERM_POWER_OF_TWO)
#define N(number) {TERM_NUMBER, (float)(number)}
#define F(op, ...) TERM(OP_##op), __VA_ARGS__
#define ADD(...) F(ADD, __VA_ARGS__)
#define SUB(...) F(SUBTRACT, __VA_ARGS__)
#define MUL(...) F(MULTIPLY, __VA_ARGS__)
#define DIV(...) F(DIVIDE, __VA_ARGS__)
#define ARCSINE MUL(F(SIGN, X), SUB(N(1.5707964), MUL(F(SQRT, SUB(N(1), F(ABS, X))), SUB(N(1.5707964), MUL(N(0.175), F(ABS, X))))))

#define WORTHWHILE(id, accuracy, from, to) {id, from, "write " to, ACCURACY_##accuracy, false, false}
#define ROUTINE(id, accuracy, from, to) {id, from, "write " to, ACCURACY_##accuracy, true, false}
#define SMALL_POWER WORTHWHILE("small-power", CLOSE, "pow() with a small whole exponent", "the product, such as x * x")

// The first row that matches applies. The operands of + * min and max match in either order.
const Rule rules[] = {
    {WORTHWHILE("length-squared", CLOSE, "pow(length(v), 2)", "dot(v, v)"), DOMAIN_FINITE, FLOATS, false, {F(POW, F(LENGTH, X), N(2))}, {F(DOT, X, X)}},
    {WORTHWHILE("length-times-length", CLOSE, "length(v) * length(v)", "dot(v, v)"), DOMAIN_FINITE, FLOATS, false, {MUL(F(LENGTH, X), F(LENGTH, X))}, {F(DOT, X, X)}},
    {SMALL_POWER, DOMAIN_FINITE, FLOATS, false, {F(POW, F(ABS, X), N(2))}, {MUL(X, X)}},
    {SMALL_POWER, DOMAIN_FINITE, FLOATS, false, {F(POW, F(ABS, X), N(4))}, {MUL(MUL(X, X), MUL(X, X))}},
    {SMALL_POWER, DOMAIN_NOT_NEGATIVE, FLOATS, false, {F(POW, X, N(1))}, {X}},
    {SMALL_POWER, DOMAIN_NOT_NEGATIVE, FLOATS, false, {F(POW, X, N(2))}, {MUL(X, X)}},
    {SMALL_POWER, DOMAIN_NOT_NEGATIVE, FLOATS, false, {F(POW, X, N(3))}, {MUL(MUL(X, X), X)}},
    {SMALL_POWER, DOMAIN_NOT_NEGATIVE, FLOATS, false, {F(POW, X, N(4))}, {MUL(MUL(X, X), MUL(X, X))}},
    {WORTHWHILE("half-power", CLOSE, "pow(x, 0.5)", "sqrt(x)"), DOMAIN_NOT_NEGATIVE, FLOATS, false, {F(POW, X, N(0.5))}, {F(SQRT, X)}},
    {WORTHWHILE("log-base-2", CLOSE, "log(x) / log(2)", "log2(x)"), DOMAIN_POSITIVE, FLOATS, false, {DIV(F(LOG, X), N(0.69314718))}, {F(LOG2, X)}},
    {WORTHWHILE("normalize-unit", CLOSE, "normalize() of a unit vector", "the vector itself"), DOMAIN_FINITE, FLOATS, false, {F(NORMALIZE, UNIT)}, {UNIT}},
    {WORTHWHILE("abs-times-abs", EXACT, "abs(x) * abs(x)", "x * x"), DOMAIN_FINITE, NUMBERS, false, {MUL(F(ABS, X), F(ABS, X))}, {MUL(X, X)}},
    {ROUTINE("reciprocal-root", CLOSE, "1 / sqrt(x)", "inversesqrt(x)"), DOMAIN_POSITIVE, FLOATS, false, {DIV(N(1), F(SQRT, X))}, {F(INVERSE_SQRT, X)}},
    {ROUTINE("clamp-0-1", EXACT, "clamp(x, 0, 1)", "saturate(x)"), DOMAIN_FINITE, FLOATS, false, {F(CLAMP, X, N(0), N(1))}, {F(SATURATE, X)}},
    {ROUTINE("min-max-0-1", EXACT, "min(max(x, 0), 1)", "saturate(x)"), DOMAIN_FINITE, FLOATS, false, {F(MIN, F(MAX, X, N(0)), N(1))}, {F(SATURATE, X)}},
    {ROUTINE("times-1", EXACT, "x * 1", "x"), DOMAIN_FINITE, NUMBERS, false, {MUL(X, N(1))}, {X}},
    {ROUTINE("times-minus-1", EXACT, "x * -1", "-x"), DOMAIN_FINITE, FLOATS | SIGNED, false, {MUL(X, N(-1))}, {F(NEGATE, X)}},
    {ROUTINE("times-0", CLOSE, "x * 0", "0"), DOMAIN_FINITE, FLOATS, false, {MUL(X, N(0))}, {N(0)}},
    {ROUTINE("over-1", EXACT, "x / 1", "x"), DOMAIN_FINITE, NUMBERS, false, {DIV(X, N(1))}, {X}},
    {ROUTINE("minus-0", EXACT, "x - 0", "x"), DOMAIN_FINITE, NUMBERS, false, {SUB(X, N(0))}, {X}},
    {ROUTINE("integer-plus-0", EXACT, "i + 0", "i"), DOMAIN_FINITE, INTEGERS, false, {ADD(X, N(0))}, {X}},
    {ROUTINE("plus-0", CLOSE, "x + 0", "x"), DOMAIN_FINITE, FLOATS, false, {ADD(X, N(0))}, {X}},
    {ROUTINE("double-negation", EXACT, "-(-x)", "x"), DOMAIN_FINITE, NUMBERS, false, {F(NEGATE, F(NEGATE, X))}, {X}},
    {ROUTINE("double-complement", CLOSE, "1 - (1 - x)", "x"), DOMAIN_FINITE, FLOATS, false, {SUB(N(1), SUB(N(1), X))}, {X}},
    {ROUTINE("double-abs", EXACT, "abs(abs(x))", "abs(x)"), DOMAIN_FINITE, NUMBERS, false, {F(ABS, F(ABS, X))}, {F(ABS, X)}},
    {ROUTINE("double-saturate", EXACT, "saturate(saturate(x))", "saturate(x)"), DOMAIN_FINITE, FLOATS, false, {F(SATURATE, F(SATURATE, X))}, {F(SATURATE, X)}},
    {ROUTINE("mix-0", CLOSE, "mix(x, y, 0)", "x"), DOMAIN_FINITE, FLOATS, false, {F(MIX, X, Y, N(0))}, {X}},
    {ROUTINE("mix-1", CLOSE, "mix(x, y, 1)", "y"), DOMAIN_FINITE, FLOATS, false, {F(MIX, X, Y, N(1))}, {Y}},
    {ROUTINE("over-power-of-2", EXACT, "x / 4", "x * 0.25"), DOMAIN_FINITE, FLOATS, false, {DIV(X, POWER_OF_TWO)}, {MUL(X, DIV(N(1), POWER_OF_TWO))}},
    {ROUTINE("over-constant", CLOSE, "x / 3", "x * (1 / 3)"), DOMAIN_FINITE, FLOATS, true, {DIV(X, CONSTANT)}, {MUL(X, DIV(N(1), CONSTANT))}},
    {WORTHWHILE("gamma-2.2", APPROXIMATE, "pow(saturate(x), 2.2)", "s * s * (0.8 + 0.2 * s), with s = saturate(x)"), DOMAIN_FINITE, FLOATS, true,
     {F(POW, F(SATURATE, X), N(2.2))}, {MUL(MUL(F(SATURATE, X), F(SATURATE, X)), ADD(N(0.8), MUL(N(0.2), F(SATURATE, X))))}},
    {WORTHWHILE("arcsine", APPROXIMATE, "asin(x)", "sign(x) * (PI / 2 - sqrt(1 - abs(x)) * (PI / 2 - 0.175 * abs(x)))"), DOMAIN_WITHIN_ONE, FLOATS, true,
     {F(ASIN, X)}, {ARCSINE}},
    {WORTHWHILE("arccosine", APPROXIMATE, "acos(x)", "PI / 2 minus the same for asin(x)"), DOMAIN_WITHIN_ONE, FLOATS, true,
     {F(ACOS, X)}, {SUB(N(1.5707964), ARCSINE)}},
};
// clang-format on

const unsigned rule_count = COUNT_OF(rules);
_Static_assert(COUNT_OF(rules) <= 64, "simplify.c keeps a set of rows in one word");

Inst *build_terms(Module *module, const Term **next, Inst *const captured[CAPTURES], TypeId scalar) {
    const Term *term = (*next)++;
    if (term->kind == TERM_NUMBER) return ir_number(module, scalar, term->number);
    if (term->kind >= TERM_X) return ir_clone(module, captured[term->kind - TERM_X]);
    Inst *operands[3];
    unsigned count = term_operand_count(term);
    TypeId widest = scalar;
    for (unsigned i = 0; i < count; i++) {
        operands[i] = build_terms(module, next, captured, scalar);
        if (!type_is_scalar(operands[i]->type)) widest = operands[i]->type;
    }
    for (unsigned i = 0; i < count; i++)
        if (op_table[term->kind].signature[1 + i] == 'T') operands[i] = ir_splat(module, operands[i], widest);
    return ir_apply(module, term->kind, ir_chain(operands, count));
}
