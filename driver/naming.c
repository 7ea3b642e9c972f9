#include "driver/naming.h"

#include "base/files.h"

typedef char Extension[sizeof ".fragment"];

static const Extension stages[] = {".vert", ".frag", ".comp", ".geom",   ".tesc",     ".tese",  ".vs",
                                   ".fs",   ".ps",   ".cs",   ".gs",     ".vsh",      ".fsh",   ".psh",
                                   ".csh",  ".vp",   ".fp",   ".vertex", ".fragment", ".glslv", ".glslf"};
static const Extension languages[] = {".fx",   ".hlsl", ".glsl", ".shader", ".compute", ".spv",
                                      ".dxbc", ".cso",  ".fxo",  ".vso",    ".pso"};
static const Extension headers[] = {".fxh", ".h", ".hlsli", ".cginc", ".inc", ".glsli", ".glslinc", ".ush"};

static bool has_one_of(const char *path, const Extension *extensions, size_t count) {
    const char *extension = path_extension(path);
    for (size_t i = 0; i < count; i++)
        if (equal_ignoring_case(extension, extensions[i])) return true;
    return false;
}

static bool has_stage(const char *path) { return has_one_of(path, stages, COUNT_OF(stages)); }

const char *output_name(Arena *arena, const char *path, bool linked) {
    const char *name = has_stage(path) ? path_name(path) : path_stem(arena, path);
    return linked && has_stage(name) ? path_stem(arena, name) : name;
}

bool is_shader_name(const char *path) { return has_stage(path) || has_one_of(path, languages, COUNT_OF(languages)); }

bool is_header_name(const char *path) { return has_one_of(path, headers, COUNT_OF(headers)); }
