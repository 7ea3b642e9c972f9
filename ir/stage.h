// Helpers for passes that add to what an entry point reads and does.
#ifndef SHX_IR_STAGE_H
#define SHX_IR_STAGE_H

#include "ir/build.h"

// Puts a copy of `statements` before every return of a function with no result, and at its end if that is reached.
void ir_append_to_exits(Module *module, Function *function, InstList statements);

// A new uniform buffer of one member, which the manifest tells the host to fill from `source`.
Variable *ir_host_value(Module *module, const char *type_name, const char *name, TypeId type, const char *source);

#endif
