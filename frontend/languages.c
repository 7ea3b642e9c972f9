// One row for each language that can be read.
#include "frontend/bytecode/kinds.h"
#include "frontend/frontend.h"
#include "frontend/spirv/spirv.h"

// clang-format off
const SourceLanguage source_languages[] = {
    {"glsl", read_glsl, NULL},
    {"shadertoy", read_shadertoy, NULL},
    {"shadertoy-json", read_shadertoy_json, NULL},
    {"hlsl", read_hlsl, NULL},
    {"reshade", read_reshade, NULL},
    {"shaderlab", read_shaderlab, NULL},
    {"unity-compute", read_unity_compute, NULL},
    {"spirv", read_spirv, is_spirv},
    {"arb", read_arb, NULL},
    {"dxbc", read_dxbc, is_dxbc},
    {"d3d9", read_d3d9, is_d3d9},
    {"d3d-effect", read_d3d_effect, is_d3d_effect},
    {0},
};
// clang-format on
