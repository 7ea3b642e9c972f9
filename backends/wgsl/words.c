// The names that WGSL code may not give to anything.
#include "backends/wgsl/wgsl.h"

// clang-format off
static const char *const reserved[] = {
    // Keywords.
    "_", "alias", "break", "case", "const", "const_assert", "continue", "continuing", "default", "diagnostic", "discard",
    "else", "enable", "false", "fn", "for", "if", "let", "loop", "override", "requires", "return", "struct", "switch",
    "true", "var", "while",

    // Reserved words.
    "NULL", "Self", "abstract", "active", "alignas", "alignof", "as", "asm", "asm_fragment", "async", "attribute", "auto",
    "await", "become", "binding_array", "cast", "catch", "class", "co_await", "co_return", "co_yield", "coherent",
    "column_major", "common", "compile", "compile_fragment", "concept", "const_cast", "consteval", "constexpr",
    "constinit", "crate", "debugger", "decltype", "delete", "demote", "demote_to_helper", "do", "dynamic_cast", "enum",
    "explicit", "export", "extends", "extern", "external", "fallthrough", "filter", "final", "finally", "friend", "from",
    "fxgroup", "get", "goto", "groupshared", "highp", "impl", "implements", "import", "inline", "instanceof", "interface",
    "layout", "lowp", "macro", "macro_rules", "match", "mediump", "meta", "mod", "module", "move", "mut", "mutable",
    "namespace", "new", "nil", "noexcept", "noinline", "nointerpolation", "non_coherent", "noncoherent", "noperspective",
    "null", "nullptr", "of", "operator", "package", "packoffset", "partition", "pass", "patch", "pixelfragment",
    "precise", "precision", "premerge", "priv", "protected", "pub", "public", "readonly", "ref", "regardless", "register",
    "reinterpret_cast", "require", "resource", "restrict", "self", "set", "shared", "sizeof", "smooth", "snorm", "static",
    "static_assert", "static_cast", "std", "subroutine", "super", "target", "template", "this", "thread_local", "throw",
    "trait", "try", "type", "typedef", "typeid", "typename", "typeof", "union", "unless", "unorm", "unsafe", "unsized",
    "use", "using", "varying", "virtual", "volatile", "wgsl", "where", "with", "writeonly", "yield",

    // Predeclared words that the output needs. wgsl_is_reserved has the families.
    "array", "atomic", "bitcast", "bool", "f16", "f32", "f64", "i32", "u32", "ptr", "sampler", "sampler_comparison",
    "function", "private", "workgroup", "uniform", "storage", "read", "write", "read_write", "dpdxCoarse", "dpdxFine",
    "dpdyCoarse", "dpdyFine", "fwidthCoarse", "fwidthFine", "storageBarrier", "textureBarrier", "workgroupBarrier",
    "textureDimensions", "textureGather", "textureGatherCompare", "textureLoad", "textureNumLayers", "textureNumLevels",
    "textureNumSamples", "textureSample", "textureSampleBias", "textureSampleCompare", "textureSampleCompareLevel",
    "textureSampleGrad", "textureSampleLevel", "textureStore", "atomicCompareExchangeWeak", "exchange_attempt",
    "texture_1d", "texture_2d", "texture_2d_array", "texture_3d", "texture_cube", "texture_cube_array",
    "texture_multisampled_2d", "texture_depth_2d", "texture_depth_2d_array", "texture_depth_cube",
    "texture_depth_cube_array", "texture_depth_multisampled_2d", "texture_storage_1d", "texture_storage_2d",
    "texture_storage_2d_array", "texture_storage_3d",
};
// clang-format on

const WordTable wgsl_reserved_words = WORD_TABLE(reserved);

static bool is_alias_suffix(const char *rest) { return !*rest || (strchr("fhiu", *rest) && !rest[1]); }

bool wgsl_is_reserved(const char *word) {
    switch (*word) {
    case 'R': return !strncmp(word, "RAY_FLAG_", 9) || !strncmp(word, "RAY_QUERY_", 10); // naga's own constants
    case '_': return word[1] == '_';
    case 'v': return !strncmp(word, "vec", 3) && is_size_digit(word[3]) && is_alias_suffix(word + 4);
    case 'm':
        return !strncmp(word, "mat", 3) && is_size_digit(word[3]) && word[4] == 'x' && is_size_digit(word[5]) &&
               is_alias_suffix(word + 6);
    default: return false;
    }
}
