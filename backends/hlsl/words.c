// The names that FXC or DXC keep for themselves.
#include "backends/hlsl/hlsl.h"

// clang-format off
static const char *const reserved[] = {
    "AppendStructuredBuffer", "BlendState", "Buffer", "ByteAddressBuffer", "CompileShader", "ComputeShader",
    "ConstantBuffer", "ConsumeStructuredBuffer", "DepthStencilState", "DepthStencilView", "DomainShader", "FALSE",
    "GeometryShader", "HullShader", "InputPatch", "LineStream", "NULL", "OutputPatch", "PixelShader", "PointStream",
    "RWBuffer", "RWByteAddressBuffer", "RWStructuredBuffer", "RWTexture1D", "RWTexture1DArray", "RWTexture2D",
    "RWTexture2DArray", "RWTexture3D", "RasterizerState", "RayDesc", "RayQuery", "RenderTargetView", "Sampler",
    "SamplerComparisonState", "SamplerState", "StructuredBuffer", "TRUE", "Texture", "Texture1D", "Texture1DArray",
    "Texture2D", "Texture2DArray", "Texture2DMS", "Texture2DMSArray", "Texture3D", "TextureBuffer", "TextureCube",
    "TextureCubeArray", "TriangleStream", "VertexShader", "_Alignas", "_Alignof", "_Atomic", "_Bool", "_Complex",
    "asm_fragment", "auto", "break", "case", "catch", "cbuffer", "centroid", "char", "class", "column_major", "compile",
    "compile_fragment", "const", "const_cast", "continue", "default", "delete", "dimensions_", "discard", "do",
    "dynamic_cast", "else", "enum", "explicit", "export", "extern", "false", "for", "friend", "fxgroup",
    "globallycoherent", "goto", "groupshared", "if", "in", "inline", "inout", "interface", "line", "lineadj", "linear",
    "long", "matrix", "mutable", "namespace", "new", "nointerpolation", "noperspective", "operator", "out",
    "packoffset", "pixelfragment", "pixelshader", "point", "precise", "private", "protected", "public", "register",
    "reinterpret_cast", "return", "row_major", "sample", "sampler", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE",
    "sampler_state", "shared", "short", "signed", "sizeof", "snorm", "stateblock", "stateblock_state", "static",
    "static_cast", "string", "String", "struct", "switch", "tbuffer", "technique10", "technique11", "template",
    "texture", "texture1D", "texture2D", "texture3D", "textureCUBE", "this", "throw", "triangle", "triangleadj", "true",
    "try", "typedef", "typeid", "typename", "uniform", "union", "unorm", "unsigned", "using", "vector",
    "vertexfragment", "vertexshader", "virtual", "void", "volatile", "wchar_t", "while",
    // What the hooks write.
    "asfloat", "asint", "asuint", "ddx_coarse", "ddx_fine", "ddy_coarse", "ddy_fine", "f32tof16", "sign",
    "AllMemoryBarrier", "AllMemoryBarrierWithGroupSync", "DeviceMemoryBarrier", "DeviceMemoryBarrierWithGroupSync",
    "GroupMemoryBarrier", "GroupMemoryBarrierWithGroupSync",
};

static const char *const library[] = {
    "CheckAccessFullyMapped", "D3DCOLORtoUBYTE4", "abort", "and", "asdouble", "clip", "dot2add", "dst", "dx", "errorf",
    "fma", "fmod", "frexp", "hlsl", "isfinite", "isinf", "isnan", "isnormal", "lit", "modf", "msad4", "noise", "or",
    "printf", "rcp", "select", "sincos", "source_mark", "std", "tex1D", "tex1Dbias", "tex1Dgrad", "tex1Dlod",
    "tex1Dproj", "tex2D", "tex2Dbias", "tex2Dgrad", "tex2Dlod", "tex2Dproj", "tex3D", "tex3Dbias", "tex3Dgrad",
    "tex3Dlod", "tex3Dproj", "texCUBE", "texCUBEbias", "texCUBEgrad", "texCUBElod", "texCUBEproj", "vk",
    "EvaluateAttributeCentroid", "NonUniformResourceIndex", "WaveMatch", "pack_s8", "pack_u8", "unpack_s8s32", "unpack_u8u32",
};

static const char *const scalars[] = {
    "bool", "double", "dword", "float", "float16_t", "float32_t", "float64_t", "half", "int", "int16_t", "int32_t",
    "int64_t", "min10float", "min12int", "min16float", "min16int", "min16uint", "uint", "uint16_t", "uint32_t",
    "uint64_t",
};

// FXC knows these in any letter case.
static const char *const caseless[] = {"asm", "decl", "pass", "technique"};
// clang-format on

const WordTable hlsl_reserved_words = WORD_TABLE(reserved), hlsl_library_words = WORD_TABLE(library);

static bool is_size(char character) { return character >= '1' && character <= '4'; }

static bool is_numeric_type(const char *word) {
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        if (word[0] != scalars[i][0] || word[1] != scalars[i][1]) continue;
        size_t length = strlen(scalars[i]);
        if (strncmp(word, scalars[i], length) != 0) continue;
        const char *shape = word + length;
        if (!*shape || (is_size(shape[0]) && (!shape[1] || (shape[1] == 'x' && is_size(shape[2]) && !shape[3]))))
            return true;
    }
    return false;
}

bool hlsl_is_reserved(const char *word) {
    if (!word[1] || !word[2]) return false;
    if (word[0] == '_') return word[1] == '_';
    if (word[0] == 'A' && !strncmp(word, "ArrayResult", 11)) return true;
    if (word[0] == 'R') return !strncmp(word, "RasterizerOrdered", 17) || !strncmp(word, "RAY_FLAG", 8);
    if (word[0] == 'S') return !strncmp(word, "SPECIALIZATION_", 15);
    for (size_t i = 0; i < COUNT_OF(caseless); i++)
        if ((word[0] | 0x20) == caseless[i][0] && equal_ignoring_case(word, caseless[i])) return true;
    return is_numeric_type(word);
}
