// Finds the user's own struct that a front end has split into stage inputs or outputs, so that it can be the
// signature's.
#ifndef SHX_IR_PASSES_STAGE_STRUCTS_H
#define SHX_IR_PASSES_STAGE_STRUCTS_H

#include "ir/module.h"

// Whether an instruction builds a struct from the first of `inputs`, in their order.
bool gathers_inputs(const Module *module, const Inst *inst, VariableList inputs);
// If the statements from `first` on copy the members of a local to all of `outputs`, in their order: that local.
const Variable *scattered_to_outputs(const Module *module, const Inst *first, VariableList outputs);

// The struct of the first such place in an entry function, or NULL.
Struct *find_input_struct(const Module *module, const EntryPoint *entry_point);
Struct *find_output_struct(const Module *module, const EntryPoint *entry_point);

// Gives the members the interfaces of the variables. False if another entry point has given them different ones.
bool adopt_struct(Struct *record, const EntryPoint *entry_point, Variable *const *variables);

#endif
