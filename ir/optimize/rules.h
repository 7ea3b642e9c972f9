// The rewrites of expressions, one to a row.
#ifndef SHX_IR_OPTIMIZE_RULES_H
#define SHX_IR_OPTIMIZE_RULES_H

#include "ir/optimize/optimize.h"

// A side of a rule is a tree in prefix order. A term is an Op, followed by its operands, or one of these.
enum {
    TERM_X = OP_COUNT, // any value, the same at each mention
    TERM_Y,
    TERM_UNIT,         // a vector that is known to have length 1
    TERM_CONSTANT,     // any constant whose reciprocal is an ordinary number
    TERM_POWER_OF_TWO, // likewise
    TERM_NUMBER,       // a constant with Term.number in each component
};
enum { CAPTURES = TERM_NUMBER - TERM_X };

typedef struct Term {
    uint8_t kind;
    float number;
} Term;

// The values of x and y for which the left side is defined, and the rule keeps its class.
typedef enum Domain { DOMAIN_FINITE, DOMAIN_NOT_NEGATIVE, DOMAIN_POSITIVE, DOMAIN_WITHIN_ONE } Domain;

typedef struct Rule {
    Pattern pattern;
    Domain domain;
    uint8_t scalars;          // the types that it applies to, as in OpInfo
    bool moves_round_numbers; // it may miss a result such as 6 / 3 by one bit, so it stays away from comparisons
    Term from[8], to[20];
} Rule;

extern const Rule rules[];
extern const unsigned rule_count;

static inline unsigned term_operand_count(const Term *term) {
    return term->kind < OP_COUNT ? (unsigned)strlen(op_table[term->kind].signature) - 1 : 0;
}

// Builds a side from the captured values, which it copies. `scalar` is the type of its numbers.
Inst *build_terms(Module *module, const Term **next, Inst *const captured[CAPTURES], TypeId scalar);

#endif
