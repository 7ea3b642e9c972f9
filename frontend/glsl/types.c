// The names of GLSL's types.
#include "base/prefix.h"
#include "frontend/glsl/reader.h"

static unsigned size_at(const char *word) { return *word >= '2' && *word <= '4' ? (unsigned)(*word - '0') : 0; }

// SCALAR_NONE is a width that is not supported.
static const struct ScalarName {
    char scalar[10], prefix[4];
    uint8_t type;
} scalar_names[] = {
    {"float", "", SCALAR_FLOAT},        {"int", "i", SCALAR_INT},
    {"uint", "u", SCALAR_UINT},         {"bool", "b", SCALAR_BOOL},
    {"double", "d", SCALAR_DOUBLE},     {"float16_t", "f16", SCALAR_HALF},
    {"float32_t", "f32", SCALAR_FLOAT}, {"float64_t", "f64", SCALAR_DOUBLE},
    {"int32_t", "i32", SCALAR_INT},     {"uint32_t", "u32", SCALAR_UINT},
    {"int8_t", "i8", SCALAR_NONE},      {"uint8_t", "u8", SCALAR_NONE},
    {"int16_t", "i16", SCALAR_NONE},    {"uint16_t", "u16", SCALAR_NONE},
    {"int64_t", "i64", SCALAR_NONE},    {"uint64_t", "u64", SCALAR_NONE},
};
enum { CORE_SCALARS = 5 };

// The shape bits of the TypeId that `vec3` or `mat2x4` names; -1 for another word.
static int shape_of(const char *word) {
    if (skip_prefix(&word, "vec")) return size_at(word) && !word[1] ? VECTOR_TYPE(0, (int)size_at(word)) : -1;
    if (!skip_prefix(&word, "mat") || !size_at(word)) return -1;
    unsigned rows = !word[1] ? size_at(word) : word[1] == 'x' && size_at(word + 2) && !word[3] ? size_at(word + 2) : 0;
    return rows ? (int)NUMERIC_TYPE(0, size_at(word), rows) : -1;
}

static bool bind(GlslReader *reader, Name *word, TypeId type) {
    check_bind_built_in(&reader->checker, word, SYMBOL_TYPE)->type = type;
    return true;
}

static bool bind_numeric_type(GlslReader *reader, Name *word) {
    char last = word->text[word->length - 1];
    bool sized = size_at(&last);
    if (!sized && last != 't' && last != 'l' && last != 'e') return false;
    size_t count = reader->version > 300 ? COUNT_OF(scalar_names) : CORE_SCALARS;
    for (const struct ScalarName *row = scalar_names; row < scalar_names + count; row++) {
        const char *rest = word->text;
        if (!skip_prefix(&rest, sized ? row->prefix : row->scalar)) continue;
        int shape = sized ? shape_of(rest) : *rest ? -1 : 0;
        if (shape < 0) continue;
        TypeId type = type_with_scalar((TypeId)shape, (Scalar)row->type);
        if (row->type) return (!type_is_matrix(type) || type_is_float(type)) && bind(reader, word, type);
        check_bind_built_in(&reader->checker, word, SYMBOL_UNSUPPORTED)->row =
            "8-, 16- and 64-bit integers are not supported";
        return true;
    }
    return false;
}

static const char dimension_names[][8] = {"1D", "2D", "3D", "Cube", "Buffer"};

static bool read_dimension(const char *word, Type *type) {
    while (!skip_prefix(&word, dimension_names[type->dimension]))
        if (++type->dimension == COUNT_OF(dimension_names)) return false;
    type->count = type->dimension == DIMENSION_2D && skip_prefix(&word, "Rect");
    type->multisampled = type->dimension == DIMENSION_2D && skip_prefix(&word, "MS");
    type->arrayed =
        type->dimension != DIMENSION_3D && type->dimension != DIMENSION_BUFFER && skip_prefix(&word, "Array");
    bool holds_depth = type->dimension != DIMENSION_3D && type->dimension != DIMENSION_BUFFER && !type->multisampled &&
                       type->element == TYPE_FLOAT4;
    type->comparison = type->kind == KIND_COMBINED && holds_depth && skip_prefix(&word, "Shadow");
    return !*word;
}

static bool read_handle_type(const GlslReader *reader, const char *word, Type *type) {
    // In older versions these words are free, or name functions.
    bool has_vulkan_types = reader->version >= (reader->embedded ? 310U : 400U) || reader->vulkan;
    *type = (Type){.element = TYPE_FLOAT4};
    if (*word == 'u' || (word[0] == 'i' && word[1] != 'm')) type->element = *word++ == 'u' ? TYPE_UINT4 : TYPE_INT4;
    if (skip_prefix(&word, "sampler")) {
        if (!*word || !strcmp(word, "Shadow")) {
            bool plain = type->element == TYPE_FLOAT4;
            *type = (Type){.kind = KIND_SAMPLER, .comparison = *word};
            return plain && has_vulkan_types;
        }
        type->kind = KIND_COMBINED;
        if (!strcmp(word, "ExternalOES")) word = "2D";
    } else if (skip_prefix(&word, "image")) {
        type->kind = KIND_IMAGE;
        type->access = ACCESS_READ_WRITE;
    } else if (has_vulkan_types && skip_prefix(&word, "texture")) {
        type->kind = KIND_TEXTURE;
    } else if (has_vulkan_types && skip_prefix(&word, "subpassInput")) {
        type->kind = KIND_TEXTURE;
        type->dimension = DIMENSION_2D;
        type->multisampled = skip_prefix(&word, "MS");
        return !*word;
    }
    return type->kind && read_dimension(word, type);
}

bool glsl_bind_type(GlslReader *reader, Name *word) {
    Module *module = reader->checker.module;
    Type handle;
    switch (word->text[0]) {
    case 'b':
    case 'd':
    case 'f':
    case 'm':
    case 'v': return bind_numeric_type(reader, word);
    case 'i':
    case 'u':
        if (bind_numeric_type(reader, word)) return true;
        if (reader->has_extensions && !strncmp(word->text + 1, "64image", 7)) {
            check_bind_built_in(&reader->checker, word, SYMBOL_UNSUPPORTED)->row =
                "images of 64-bit integers are not translated";
            return true;
        }
        __attribute__((fallthrough));
    case 's':
    case 't': return read_handle_type(reader, word->text, &handle) && bind(reader, word, type_intern(module, handle));
    case 'a':
        if (strcmp(word->text, "atomic_uint")) return false;
        if (!reader->counter_type) reader->counter_type = type_new_struct(module, word, 0);
        return bind(reader, word, reader->counter_type);
    default: return false;
    }
}

const char *glsl_describe_type(Checker *checker, TypeId id) {
    Arena *arena = checker->module->arena;
    const Type *type = type_info(checker->module, id);
    if (type->kind == KIND_SAMPLER) return type->comparison ? "samplerShadow" : "sampler";
    if (type->kind != KIND_NUMERIC && type->kind < KIND_TEXTURE) return NULL;
    const struct ScalarName *row = scalar_names;
    while (row->type != type_scalar(type->kind == KIND_NUMERIC ? id : type->element)) row++;
    if (type_is_scalar(id)) return row->scalar;
    if (type_is_vector(id)) return arena_format(arena, "%svec%u", row->prefix, type_rows(id));
    if (type_is_matrix(id) && type_rows(id) == type_columns(id))
        return arena_format(arena, "%smat%u", row->prefix, type_rows(id));
    if (type_is_matrix(id)) return arena_format(arena, "%smat%ux%u", row->prefix, type_columns(id), type_rows(id));
    const char *kind = type->kind == KIND_COMBINED ? "sampler" : type->kind == KIND_IMAGE ? "image" : "texture";
    return arena_format(arena, "%s%s%s%s%s%s%s", row->prefix, kind, dimension_names[type->dimension],
                        is_rectangle(type) ? "Rect" : "", type->multisampled ? "MS" : "", type->arrayed ? "Array" : "",
                        type->comparison ? "Shadow" : "");
}
