// What the driver knows of the targets.
#ifndef SHX_BACKENDS_BACKEND_H
#define SHX_BACKENDS_BACKEND_H

#include "ir/module.h"

typedef struct OutputFile {
    const char *name; // with its extension, and no folder
    const char *bytes;
    size_t size;
} OutputFile;

typedef VECTOR(OutputFile) OutputFiles;

typedef struct Target {
    const char *name, *extension;
    // Lowers the module in place, adds its code to `files` under names that start with `stem`, and sets the `file` of
    // each entry point. The manifest is then written from the lowered module.
    void (*write)(const struct Target *target, Module *module, const char *stem, OutputFiles *files);
    const void *profile;    // the back end's own
    bool links_by_location; // a fragment stage may leave out an input without moving the others
    // Set in place of `write` by a target that needs all the modules at once.
    void (*write_program)(const struct Target *target, Program *program, const char *stem, OutputFiles *files);
} Target;

extern const Target target_wgsl, target_hlsl, target_msl, target_glsl, target_glsl330, target_essl100, target_essl300,
    target_essl310, target_vulkan, target_spirv, target_html, target_reshade, target_shaderlab;

#endif
