// Checks and prints a module.
#ifndef SHX_IR_INSPECT_H
#define SHX_IR_INSPECT_H

#include "ir/module.h"

// Reports each way in which the module breaks the rules of ir/ops.def, as an error that names the step `after`.
void ir_verify(Module *module, const char *after);
void ir_dump(Module *module, Text *text);

// Runs a pass unless an error has been reported. Test builds verify the module after it.
#ifdef SHX_VERIFY
#define IR_VERIFY(module, after) ir_verify(module, after)
#else
#define IR_VERIFY(module, after) (void)0
#endif
#define RUN_PASS(module, call)                                                                                         \
    do {                                                                                                               \
        if (!(module)->context->error_count) call;                                                                     \
        IR_VERIFY(module, #call);                                                                                      \
    } while (0)

#endif
