// What the driver knows of the source languages.
#ifndef SHX_FRONTEND_FRONTEND_H
#define SHX_FRONTEND_FRONTEND_H

#include "ir/module.h"

// One file, or the stages of a linked program.
typedef struct Inputs {
    const SourceFile *const *files;
    uint32_t count;
} Inputs;

// Adds finished modules to the program and sets its language, or reports errors.
typedef void Reader(Program *program, Inputs inputs);

Reader read_glsl, read_shadertoy, read_shadertoy_json, read_hlsl, read_reshade, read_shaderlab, read_unity_compute;

#endif
