// How often loops turn.
#ifndef SHX_IR_LOOPS_H
#define SHX_IR_LOOPS_H

#include "ir/module.h"

// The steps of `by` that a counter takes from `from` while it compares so with `to`. It may be infinite.
double ir_turns_between(Op comparison, double from, double to, double by);

// What the head of `for (T i = a; i < b; i += c)` and its like says. Infinite for any other loop.
double ir_count_turns(const Module *module, const Inst *loop);

#endif
