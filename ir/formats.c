#include "ir/formats.h"

#define X(id, name, glsl_name, scalar, channels)                                                                       \
    [FORMAT_##id] = {name, glsl_name, VECTOR_TYPE(SCALAR_##scalar, channels)},
const FormatInfo format_table[FORMAT_COUNT] = {TEXEL_FORMATS(X)};
#undef X
