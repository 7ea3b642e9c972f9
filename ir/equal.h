#ifndef SHX_IR_EQUAL_H
#define SHX_IR_EQUAL_H

#include "ir/module.h"

// Whether two expressions are the same code, however their literals are spelled. It says nothing of what lies between.
bool ir_equal(const Module *module, const Inst *a, const Inst *b);

#endif
