// What the files of the linter share.
#ifndef SHX_IR_LINT_CHECKS_H
#define SHX_IR_LINT_CHECKS_H

#include "ir/optimize/optimizer.h"

typedef struct Counts {
    double arithmetic, transcendental, texture, branch;
} Counts;

// How often a loop's body runs, or 0 if that is not known. `counter`, if given, is set to the variable that counts.
double loop_turns(const Module *module, const Inst *loop, const Variable **counter);
// For each function, by id: what one call of it does. Both sides of every branch count.
Counts *count_operations(Module *module);

typedef struct Frequency {
    SourcePos pos;
    double runs;
} Frequency;

typedef VECTOR(Frequency) Frequencies;

// How often the code at each position runs in one invocation of the entry point that runs it most.
Frequencies find_frequencies(Module *module);
double frequency_at(Frequencies frequencies, SourcePos pos);

// A Pattern that -O leaves alone.
#define ADVICE(id, description, fix)                                                                                   \
    { id, description, fix, ACCURACY_NONE, false, false }

static inline void advise(Optimizer *optimizer, const Pattern *pattern, SourcePos pos, const char *detail) {
    note_finding(optimizer, (Finding){.pattern = pattern, .pos = pos, .detail = detail});
}

// These change nothing.
void check_performance(Optimizer *optimizer);
void check_portability(Optimizer *optimizer);

#endif
