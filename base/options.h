// What the caller asked of a conversion. Zero is every default.
#ifndef SHX_BASE_OPTIONS_H
#define SHX_BASE_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

// What the user may say, or leave to be worked out.
typedef struct Choice {
    bool given;
    uint8_t value;
} Choice;

typedef struct NamedBinding {
    const char *name;
    uint32_t group, binding;
} NamedBinding;

typedef struct Options {
    const char *entry_point; // only the one with this name
    Choice stage;            // Stage
    Choice clip_space;       // ClipSpace
    Choice origin;           // Origin
    Choice alpha_test, fog;  // around Direct3D 9 bytecode: AlphaTest and Fog, less one
    uint32_t hlsl_version;   // 2018 or 2021
    uint32_t shader_model;   // of HLSL output: 5 or 6
    uint32_t width, height;
    uint32_t binding_shifts[4]; // added to the registers b, t, s and u
    const NamedBinding *bindings;
    uint32_t binding_count;
    bool keep_unused, no_half_pixel, no_bounds_checks, f16, variants, line_directives;
    bool optimize, approximate;
} Options;

#endif
