// The optimiser's passes.
#ifndef SHX_IR_OPTIMIZE_OPTIMIZER_H
#define SHX_IR_OPTIMIZE_OPTIMIZER_H

#include "ir/optimize/cost.h"
#include "ir/optimize/optimize.h"
#include "ir/passes/parts.h"

typedef struct Optimizer {
    Module *module;
    Findings *findings;
} Optimizer;

static inline void note_finding(Optimizer *optimizer, Finding finding) {
    if (optimizer->findings) PUSH(optimizer->module->arena, *optimizer->findings, finding);
}

// Applies the rules, and works out constant expressions and conditions.
void simplify(Optimizer *optimizer);
void remove_dead_code(Optimizer *optimizer);
void hoist_invariants(Optimizer *optimizer, Function *function);
void reuse_values(Optimizer *optimizer, Function *function);

// Calls `written` for each variable that a tree declares or writes, and with NULL where it may write any global.
typedef void Written(void *state, const Variable *variable);
void visit_writes(const Module *module, const Inst *inst, Written *written, void *state);
// What to call a local that holds the value.
const char *name_for_value(Module *module, const Inst *value);

#endif
