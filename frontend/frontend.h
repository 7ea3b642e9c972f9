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

typedef struct SourceLanguage {
    const char *name; // as -f spells it
    Reader *read;
    bool (*recognises)(const void *bytes, size_t size); // set for bytecode, which is not decoded as text
} SourceLanguage;

// Ended by a row with no name.
extern const SourceLanguage source_languages[];

// The name of a text's language, worked out from its content. Text that cannot be read is a fatal error.
const char *detect_language(Context *context, const SourceFile *file);

#endif
