#ifndef SHX_IR_PASSES_TRANSPOSES_H
#define SHX_IR_PASSES_TRANSPOSES_H

#include "ir/module.h"

// Takes the transposes among an instruction's operands into it, as `transpose(m) * v` is `v * m`; or gives it as it is.
Inst *fold_transposes(Module *module, Inst *inst);

#endif
