// What is known of the signs of floats, for ops that some languages define only for positive ones.
#ifndef SHX_IR_SIGNS_H
#define SHX_IR_SIGNS_H

#include "ir/build.h"

// Whether a value plainly needs no abs().
bool is_never_negative(const Module *module, const Inst *value);

// OP_POW is undefined for a negative base, but a source's compilers multiply some whole powers out, and code relies on
// that. If `is_multiplied_out` holds for the constant exponent, gives a form that takes any base; otherwise `power`.
Inst *ir_power_of_any_sign(Module *module, Inst *power, bool (*is_multiplied_out)(int exponent, unsigned components));

// Whether the first edge is below the second in every component.
typedef enum Edges { EDGES_UNKNOWN, EDGES_RISING, EDGES_NOT_RISING } Edges;
Edges smoothstep_edges(const Module *module, const Inst *smoothstep);

#endif
