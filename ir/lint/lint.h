// Reports what is slow or unportable. docs/lint.md describes the report.
#ifndef SHX_IR_LINT_LINT_H
#define SHX_IR_LINT_LINT_H

#include "ir/module.h"

// An object with `findings` and `entry_points`. It optimises the modules, which are of no use afterwards.
Data *lint_program(Program *program);

#endif
