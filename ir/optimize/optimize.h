// Optimisations that keep the picture. docs/optimize.md lists them.
#ifndef SHX_IR_OPTIMIZE_OPTIMIZE_H
#define SHX_IR_OPTIMIZE_OPTIMIZE_H

#include "ir/walk.h"

// How far a change may move a result, relative to the larger of 1 and its size.
typedef enum Accuracy {
    ACCURACY_EXACT,       // the same bits
    ACCURACY_CLOSE,       // under 0.001
    ACCURACY_APPROXIMATE, // under 0.01
    ACCURACY_NONE,        // of advice, which the optimiser does not follow itself
} Accuracy;

typedef struct Pattern {
    const char *id, *description, *fix;
    Accuracy accuracy;
    bool routine;      // every driver's compiler does this too
    bool restructures; // the fix is more than a change in place, so a small saving is routine too
} Pattern;

typedef struct Finding {
    const Pattern *pattern;
    SourcePos pos;
    uint32_t saved;         // operations, each time that the code runs
    const char *detail;     // or NULL
    bool by_named_constant; // it holds only for the value that a setting has now
} Finding;

typedef VECTOR(Finding) Findings;

// `findings` may be NULL. With `keep_varyings`, a fragment stage keeps the inputs that it does not read.
void optimize_module(Module *module, bool keep_varyings, Findings *findings);

#endif
