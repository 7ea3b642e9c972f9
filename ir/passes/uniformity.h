// Which values may differ between the threads of a workgroup, by rules at least as strict as WGSL's.
#ifndef SHX_IR_PASSES_UNIFORMITY_H
#define SHX_IR_PASSES_UNIFORMITY_H

#include "ir/module.h"

typedef struct Uniformity {
    Module *module;
    const Function *vote; // its result is uniform whatever it is given; may be NULL
    bool *varies;         // by variable
    uint32_t count;
    bool changed;
    bool found; // a barrier in control flow that is not uniform
} Uniformity;

// Goes through a function that has barriers, after all its callers. Gives the statement of its body from which threads
// must be masked, or NULL if every barrier is in uniform control flow.
Inst *find_divergence(Uniformity *uniformity, const Function *function);
bool value_varies(const Uniformity *uniformity, const Inst *value);

#endif
