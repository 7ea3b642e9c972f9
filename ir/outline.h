// Picks one entry point's declarations out of a module, for a target that writes a file for each.
#ifndef SHX_IR_OUTLINE_H
#define SHX_IR_OUTLINE_H

#include "ir/usage.h"

// An index of the declarations, which must not change while it is in use.
typedef struct Outline Outline;
Outline *ir_outline(Module *module);
// A chain of copies of the marked declarations, in order, with their comments and those that stand alone.
Inst *ir_used_declarations(const Outline *outline, const Usage *usage);

#endif
