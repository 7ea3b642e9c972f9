// A declaration together with the comments that belong to it.
#ifndef SHX_IR_GROUPS_H
#define SHX_IR_GROUPS_H

#include "ir/module.h"

typedef struct Group {
    Inst *first, *last;
    Inst *declaration; // NULL for comments that stand alone
} Group;

// The group that starts at `first`, among a module's declarations. A comment at the very top always stands alone: it
// describes or licenses the file.
Group ir_group_at(const Module *module, Inst *first);

// Declares a generated function ahead of all the others, and of their comments.
Inst *ir_declare_helper(Module *module, const Function *function);

#endif
