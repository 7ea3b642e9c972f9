// Instructions that Direct3D 9 and the ARB programs have in common. Operands are float4 values that may be cloned.
#ifndef SHX_FRONTEND_BYTECODE_LEGACY_H
#define SHX_FRONTEND_BYTECODE_LEGACY_H

#include "frontend/bytecode/machine.h"

// A copy of one component, or of the first few.
Inst *component_of(Module *module, const Inst *vector, unsigned lane);
Inst *leading_components(Module *module, const Inst *vector, unsigned count);
Inst *dot_product(Module *module, const Inst *a, const Inst *b, unsigned count);
Inst *with_w(Module *module, Inst *xyz, double w);

Inst *cross_product(Module *module, const Inst *a, const Inst *b);
Inst *cosine_and_sine(Module *module, const Inst *scalar);
Inst *lighting_coefficients(Module *module, const Inst *terms);      // lit
Inst *distance_vector(Module *module, const Inst *a, const Inst *b); // dst
Inst *exponent_parts(Module *module, const Inst *scalar);            // the first form of exp
// Zero to the power of zero is one.
Inst *total_power(Module *module, Inst *base, Inst *exponent);
void discard_if_negative(Machine *machine, Inst *value);

#endif
