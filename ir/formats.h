// The formats of storage textures.
#ifndef SHX_IR_FORMATS_H
#define SHX_IR_FORMATS_H

#include "ir/types.h"

// X(ID, the manifest's name, GLSL's name, scalar, channels)
// clang-format off
#define TEXEL_FORMATS(X)                                                                                               \
    X(R8_UNORM, "r8unorm", "r8", FLOAT, 1)                  X(R8_SNORM, "r8snorm", "r8_snorm", FLOAT, 1)               \
    X(R8_UINT, "r8uint", "r8ui", UINT, 1)                   X(R8_INT, "r8sint", "r8i", INT, 1)                         \
    X(RG8_UNORM, "rg8unorm", "rg8", FLOAT, 2)               X(RG8_SNORM, "rg8snorm", "rg8_snorm", FLOAT, 2)            \
    X(RG8_UINT, "rg8uint", "rg8ui", UINT, 2)                X(RG8_INT, "rg8sint", "rg8i", INT, 2)                      \
    X(RGBA8_UNORM, "rgba8unorm", "rgba8", FLOAT, 4)         X(RGBA8_SNORM, "rgba8snorm", "rgba8_snorm", FLOAT, 4)      \
    X(RGBA8_UINT, "rgba8uint", "rgba8ui", UINT, 4)          X(RGBA8_INT, "rgba8sint", "rgba8i", INT, 4)                \
    X(R16_UNORM, "r16unorm", "r16", FLOAT, 1)               X(R16_SNORM, "r16snorm", "r16_snorm", FLOAT, 1)            \
    X(R16_UINT, "r16uint", "r16ui", UINT, 1)                X(R16_INT, "r16sint", "r16i", INT, 1)                      \
    X(RG16_UNORM, "rg16unorm", "rg16", FLOAT, 2)            X(RG16_SNORM, "rg16snorm", "rg16_snorm", FLOAT, 2)         \
    X(RG16_UINT, "rg16uint", "rg16ui", UINT, 2)             X(RG16_INT, "rg16sint", "rg16i", INT, 2)                   \
    X(RGBA16_UNORM, "rgba16unorm", "rgba16", FLOAT, 4)      X(RGBA16_SNORM, "rgba16snorm", "rgba16_snorm", FLOAT, 4)   \
    X(RGBA16_UINT, "rgba16uint", "rgba16ui", UINT, 4)       X(RGBA16_INT, "rgba16sint", "rgba16i", INT, 4)             \
    X(R16_FLOAT, "r16float", "r16f", FLOAT, 1)              X(RG16_FLOAT, "rg16float", "rg16f", FLOAT, 2)              \
    X(RGBA16_FLOAT, "rgba16float", "rgba16f", FLOAT, 4)     X(R32_FLOAT, "r32float", "r32f", FLOAT, 1)                 \
    X(R32_UINT, "r32uint", "r32ui", UINT, 1)                X(R32_INT, "r32sint", "r32i", INT, 1)                      \
    X(RG32_FLOAT, "rg32float", "rg32f", FLOAT, 2)           X(RG32_UINT, "rg32uint", "rg32ui", UINT, 2)                \
    X(RG32_INT, "rg32sint", "rg32i", INT, 2)                X(RGBA32_FLOAT, "rgba32float", "rgba32f", FLOAT, 4)        \
    X(RGBA32_UINT, "rgba32uint", "rgba32ui", UINT, 4)       X(RGBA32_INT, "rgba32sint", "rgba32i", INT, 4)             \
    X(RGB10A2_UNORM, "rgb10a2unorm", "rgb10_a2", FLOAT, 4)  X(RGB10A2_UINT, "rgb10a2uint", "rgb10_a2ui", UINT, 4)      \
    X(RG11B10_FLOAT, "rg11b10ufloat", "r11f_g11f_b10f", FLOAT, 3)

typedef enum TexelFormat {
    FORMAT_NONE,
#define X(id, name, glsl_name, scalar, channels) FORMAT_##id,
    TEXEL_FORMATS(X)
#undef X
    FORMAT_COUNT
} TexelFormat;
// clang-format on

typedef struct FormatInfo {
    const char *name, *glsl_name;
    TypeId texel;
} FormatInfo;

extern const FormatInfo format_table[FORMAT_COUNT];

// An image with no format gets one that does.
static inline bool format_takes_atomics(TexelFormat format) {
    return !format || format == FORMAT_R32_INT || format == FORMAT_R32_UINT;
}

#endif
