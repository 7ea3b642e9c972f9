// Adds code around what a module or a function already has.
#ifndef SHX_IR_SURROUND_H
#define SHX_IR_SURROUND_H

#include "ir/module.h"

// Puts declarations before all the others, but after the comment that heads the file.
void ir_declare_first(Module *module, InstList declarations);

// Copies of the statements run first in a function with no result, or last on each way out of it.
void ir_run_at_start(Module *module, Function *function, InstList statements);
void ir_run_at_exits(Module *module, Function *function, InstList statements);

// The member of a uniform buffer that the manifest tells the host to fill from `source`; added if there is none.
Inst *ir_host_member(Module *module, const Variable *buffer, Name *name, TypeId type, const char *source);
// A new uniform buffer of one such member.
Variable *ir_host_value(Module *module, const char *type_name, const char *name, TypeId type, const char *source);

#endif
