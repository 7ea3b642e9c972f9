// GLSL's types and words.
#include "backends/glsl/glsl.h"
#include "base/prefix.h"

// clang-format off
// The keywords of every version, and the functions whose names are put together in hooks.
static const char *const reserved[] = {
    "active", "asm", "atomic_uint", "attribute", "bool", "break", "buffer", "case", "cast", "centroid", "class",
    "coherent", "common", "const", "continue", "default", "defined", "demote", "devicecoherent", "discard", "do", "double",
    "else", "enum", "extern", "external", "false", "filter", "fixed", "flat", "float", "for", "goto", "half", "highp", "if",
    "in", "inline", "inout", "input", "int", "interface", "invariant", "layout", "long", "lowp", "main", "mediump",
    "namespace", "noinline", "nonprivate", "nonuniformEXT", "noperspective", "out", "output", "packed", "partition", "patch",
    "precise", "precision", "public", "readonly", "resource", "restrict", "return", "row_major", "sample", "sampler",
    "samplerExternalOES", "samplerShadow", "shared", "short", "sizeof", "smooth", "static", "struct",
    "subroutine", "superp", "switch", "template", "this", "true", "typedef", "uint", "uniform", "union",
    "unsigned", "using", "varying", "void", "volatile", "while", "writeonly", "VULKAN",
    "barrier", "dFdxCoarse", "dFdxFine", "dFdyCoarse", "dFdyFine", "equal", "floatBitsToInt", "floatBitsToUint",
    "fwidthCoarse", "fwidthFine", "greaterThan", "greaterThanEqual", "intBitsToFloat", "lessThan", "lessThanEqual",
    "matrixCompMult", "memoryBarrierBuffer", "memoryBarrierImage", "memoryBarrierShared", "not", "notEqual",
    "textureGatherOffset", "textureGradOffset", "textureLodOffset", "textureOffset", "uintBitsToFloat",
};

static const char *const library[] = {
    "abs", "acos", "acosh", "all", "allInvocations", "any", "anyInvocation", "asin", "asinh", "atan", "atanh", "atomicAdd",
    "atomicAnd", "atomicCompSwap", "atomicCounter", "atomicExchange", "atomicMax", "atomicMin", "atomicOr", "atomicXor",
    "average", "bitCount", "bitfieldExtract", "bitfieldInsert", "bitfieldReverse", "ceil", "clamp", "cos", "cosh", "cross",
    "dFdx", "dFdy", "degrees", "determinant", "distance", "dot", "exp", "exp2", "faceforward", "findLSB", "findMSB", "floor",
    "fma", "fract", "frexp", "ftransform", "fwidth", "groupMemoryBarrier", "imageLoad", "imageSamples", "imageSize",
    "imageStore", "imulExtended", "interpolateAtCentroid", "interpolateAtOffset", "interpolateAtSample", "inverse",
    "inversesqrt", "isinf", "isnan", "ldexp", "length", "log", "log2", "max", "max3", "memoryBarrier", "mid3", "min", "min3",
    "mix", "mod", "modf", "noise1", "noise2", "noise3", "noise4", "normalize", "outerProduct", "packDouble2x32",
    "packHalf2x16", "packSnorm2x16", "packSnorm4x8", "packUnorm2x16", "packUnorm4x8", "pow", "radians", "reflect", "refract",
    "round", "roundEven", "sign", "sin", "sinh", "smoothstep", "sqrt", "step", "tan", "tanh", "texelFetch",
    "texelFetchOffset", "texture", "textureGather", "textureGatherOffsets", "textureGrad", "textureLod", "textureProj",
    "textureProjGrad", "textureProjLod", "textureProjOffset", "textureQueryLevels", "textureQueryLod", "textureSamples",
    "textureSize", "transpose", "trunc", "uaddCarry", "umulExtended", "unpackDouble2x32", "unpackHalf2x16",
    "unpackSnorm2x16", "unpackSnorm4x8", "unpackUnorm2x16", "unpackUnorm4x8", "usubBorrow",
    "atomicCounterDecrement", "atomicCounterIncrement", "memoryBarrierAtomicCounter", "textureProjGradOffset",
    "textureProjLodOffset",
    // glslang keeps these for extensions, even where they are not enabled.
    "absoluteDifference", "addSaturate", "atomicLoad", "atomicStore", "averageRounded", "controlBarrier",
    "countLeadingZeros", "countTrailingZeros", "pack16", "pack32", "pack64", "subtractSaturate", "unpack8", "unpack16",
    "unpack32",
};
// clang-format on

static bool is_type_or_texture_function(const char *word) {
    if (skip_prefix(&word, "vec")) return is_size_digit(word[0]) && !word[1];
    if (skip_prefix(&word, "mat"))
        return is_size_digit(word[0]) && (!word[1] || (word[1] == 'x' && is_size_digit(word[2]) && !word[3]));
    if (skip_prefix(&word, "subpassInput")) return true;
    if (!skip_prefix(&word, "sampler") && !skip_prefix(&word, "texture") && !skip_prefix(&word, "image") &&
        !skip_prefix(&word, "shadow"))
        return false;
    if (skip_prefix(&word, "Atomic")) return true;
    if (!skip_prefix(&word, "1D") && !skip_prefix(&word, "2D") && !skip_prefix(&word, "3D") &&
        !skip_prefix(&word, "Cube") && !skip_prefix(&word, "Buffer"))
        return false;
    static const char endings[][8] = {"Rect", "MS", "Array", "Shadow", "Proj", "Lod", "Grad", "EXT"};
    for (size_t index = 0; index < COUNT_OF(endings); index++) skip_prefix(&word, endings[index]);
    return !*word;
}

static bool is_reserved(const char *word) {
    if (!word[1]) return false;
    const char *rest = word;
    if (skip_prefix(&rest, "gl_") || skip_prefix(&rest, "GL_") || skip_prefix(&rest, "webgl_") ||
        skip_prefix(&rest, "_webgl_") || skip_prefix(&rest, "CONSTANT_ID_") || strstr(word, "__"))
        return true;
    if (skip_prefix(&rest, "subgroup")) return is_upper(*rest);
    return is_type_or_texture_function(word) || (strchr("bdfhiu", word[0]) && is_type_or_texture_function(word + 1));
}

const Syntax glsl_syntax = {
    .name = "GLSL",
    .scalars =
        {
            [SCALAR_BOOL] = {"bool", "bvecR", "", "", ""},
            [SCALAR_INT] = {"int", "ivecR", "", "", ""},
            [SCALAR_UINT] = {"uint", "uvecR", "", "u", ""},
            [SCALAR_FLOAT] = {"float", "vecR", "matCxR", "", "matC"},
            [SCALAR_DOUBLE] = {"double", "dvecR", "dmatCxR", "lf", "dmatC"},
        },
    .spellings = glsl_spellings,
    .reserved = WORD_TABLE(reserved),
    .library = WORD_TABLE(library),
    .is_reserved = is_reserved,
    .overloads = true,
    .anonymous_buffers = true,
    .line_directives = LINES_NUMBERED,
    .scope_after_initializer = true,
    .instruction = glsl_print_instruction,
    .type = glsl_print_handle_type,
    .local = glsl_print_local,
    .global = glsl_print_global,
    .function = glsl_print_function,
    .member = glsl_print_member,
};
