// The functions of runtime/lib/polyfills as constant IR, which tools/compile_polyfills.c writes at build time.
#ifndef SHX_IR_PASSES_POLYFILL_TABLE_H
#define SHX_IR_PASSES_POLYFILL_TABLE_H

#include "ir/ops.h"

// An instruction, followed by its operands. An immediate counts in polyfill_literals, or in the function's variables.
typedef struct PolyfillNode {
    uint8_t op, form, operand_count, type;
    uint16_t immediate;
} PolyfillNode;

typedef struct PolyfillLiteral {
    double value;
    char spelling[16];
} PolyfillLiteral;

typedef struct PolyfillVariable {
    char name[15];
    uint8_t type;
} PolyfillVariable;

// The parameters are the first variables.
typedef struct Polyfill {
    uint8_t op, result, parameter_count, variable_count;
    uint16_t first_variable, first_node;
} Polyfill;

extern const PolyfillNode polyfill_nodes[];
extern const PolyfillLiteral polyfill_literals[];
extern const PolyfillVariable polyfill_variables[];
extern const Polyfill polyfills[]; // ends with one that has no parameters

#endif
