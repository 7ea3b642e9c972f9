// The steps that the passes for handles share.
#ifndef SHX_IR_PASSES_HANDLES_H
#define SHX_IR_PASSES_HANDLES_H

#include "ir/module.h"

// Replaces each local, private global and out parameter that is a handle with what was stored in it.
void resolve_handle_variables(Module *module);

// Moves a choice between handles out to the op that uses them: `(c ? a : b).Load(p)` becomes `c ? a.Load(p) :
// b.Load(p)`. An index into a global array for which `is_split` (which may be NULL) is true is such a choice.
typedef bool SplitTest(const Variable *array);
void expand_handle_choices(Module *module, SplitTest *is_split);

// The one of a chain of handles that `index` picks.
Inst *choose_handle(Module *module, Inst *index, Inst *handles);

#endif
