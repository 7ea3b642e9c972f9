#include "ir/equal.h"

#include <math.h>

bool ir_equal(const Module *module, const Inst *a, const Inst *b) {
    if (a->op != b->op || a->type != b->type) return false;
    if (a->op == OP_LITERAL) {
        double left = ir_literal(module, a)->value, right = ir_literal(module, b)->value;
        return left == right && !signbit(left) == !signbit(right);
    }
    if (a->immediate != b->immediate) return false;
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!ir_equal(module, a, b)) return false;
    return !a && !b;
}
