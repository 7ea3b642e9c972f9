// The ReShade FX target: a Shadertoy, with its buffers, as one effect.
#ifndef SHX_BACKENDS_RESHADE_RESHADE_H
#define SHX_BACKENDS_RESHADE_RESHADE_H

#include "backends/port/port.h"

// hlsl_lower_code, and what ReShade FX lacks of HLSL.
void lower_for_reshade(Module *module);
// Afterwards no struct has a member that is a struct.
void flatten_nested_structs(Module *module);
// `global` is left to the caller.
Syntax reshade_syntax(Arena *arena);

#endif
