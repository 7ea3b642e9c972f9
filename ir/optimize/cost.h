// A model of what code costs, in scalar operations. It ranks; it predicts no GPU's time.
#ifndef SHX_IR_OPTIMIZE_COST_H
#define SHX_IR_OPTIMIZE_COST_H

#include "ir/module.h"

typedef struct Cost {
    uint32_t arithmetic, transcendental, texture, branch;
} Cost;

enum { TRANSCENDENTAL_COST = 4, TEXTURE_COST = 8, CALL_COST = 8 };

// Of the instruction alone. A call costs nothing: its callee does.
Cost op_cost(const Inst *inst);
// The same as one number, in which a call counts as CALL_COST.
uint32_t own_cost(const Inst *inst);
// Of an expression, without what is constant.
uint32_t tree_cost(const Inst *inst);

#endif
