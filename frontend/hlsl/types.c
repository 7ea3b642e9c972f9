// The names of HLSL's types.
#include "frontend/hlsl/parts.h"
#include "ir/formats.h"

typedef struct ScalarWord {
    char name[12];
    uint8_t scalar;
} ScalarWord;

// clang-format off
static const ScalarWord scalars[] = {
    {"float", SCALAR_FLOAT}, {"int", SCALAR_INT}, {"uint", SCALAR_UINT}, {"bool", SCALAR_BOOL}, {"half", SCALAR_HALF},
    {"double", SCALAR_DOUBLE}, {"dword", SCALAR_UINT}, {"min16float", SCALAR_HALF}, {"min10float", SCALAR_HALF},
    {"min16int", SCALAR_INT}, {"min12int", SCALAR_INT}, {"min16uint", SCALAR_UINT}, {"float16_t", SCALAR_HALF},
    {"float32_t", SCALAR_FLOAT}, {"float64_t", SCALAR_DOUBLE}, {"int32_t", SCALAR_INT}, {"uint32_t", SCALAR_UINT},
    {"fixed", SCALAR_HALF}, // Cg's, and so the last
};
// clang-format on

static unsigned size_of(char digit) { return digit >= '1' && digit <= '4' ? (unsigned)(digit - '0') : 0; }

TypeId hlsl_numeric_type(const char *word, bool cg) {
    for (const ScalarWord *row = scalars; row < scalars + COUNT_OF(scalars) - !cg; row++) {
        if (word[0] != row->name[0] || word[1] != row->name[1]) continue;
        size_t length = strlen(row->name);
        if (strncmp(word, row->name, length) != 0) continue;
        const char *shape = word + length;
        if (!*shape) return type_vector(row->scalar, 1);
        if (!size_of(shape[0])) continue;
        if (!shape[1]) return type_vector(row->scalar, size_of(shape[0]));
        if (shape[1] == 'x' && size_of(shape[2]) && !shape[3])
            return type_matrix(row->scalar, size_of(shape[0]), size_of(shape[2]));
    }
    return TYPE_VOID;
}

typedef enum Family {
    FAMILY_PLAIN,
    FAMILY_CG,      // likewise, in Cg only
    FAMILY_ELEMENT, // angle brackets give the element
    FAMILY_SCALAR,  // the element itself
    FAMILY_VECTOR,
    FAMILY_MATRIX,
    FAMILY_PATCH,
    FAMILY_STRING,
    FAMILY_SHADER,
    FAMILY_STATE,
    FAMILY_REFUSED,
} Family;

typedef struct TypeWord {
    const char *name;
    uint8_t family;
    Type type;
} TypeWord;

// Arrays with `arrayed` set never reach the IR's users: their `format` says what they stand for.
enum { WRAPPER_CONSTANT_BUFFER = 1, WRAPPER_TEXTURE_BUFFER, WRAPPER_STREAM };

// clang-format off
#define HANDLE(kind_, dimension_, ...) {.kind = kind_, .dimension = DIMENSION_##dimension_, .element = TYPE_FLOAT4, __VA_ARGS__}
#define TEXTURE(dimension, ...) HANDLE(KIND_TEXTURE, dimension, __VA_ARGS__)
#define IMAGE(dimension, ...) HANDLE(KIND_IMAGE, dimension, .access = ACCESS_READ_WRITE, __VA_ARGS__)
#define COMBINED(dimension) HANDLE(KIND_COMBINED, dimension, )
#define BUFFER(kind_) {.kind = KIND_ARRAY, .buffer = BUFFER_##kind_, .element = TYPE_UINT}
#define WRAPPER(which) {.kind = KIND_ARRAY, .arrayed = true, .format = WRAPPER_##which, .count = 1, .element = TYPE_FLOAT4}

// Direct3D 9 has no 1D textures: a sampler1D reads a 2D one.
static const TypeWord type_words[] = {
    {"vector", FAMILY_VECTOR, {0}}, {"matrix", FAMILY_MATRIX, {0}},
    {"Vector", FAMILY_VECTOR, {0}}, {"Matrix", FAMILY_MATRIX, {0}},
    {"string", FAMILY_STRING, {0}}, {"String", FAMILY_STRING, {0}},

    // Direct3D 8's spellings.
    {"FLOAT", FAMILY_SCALAR, {.element = TYPE_FLOAT}}, {"DWORD", FAMILY_SCALAR, {.element = TYPE_UINT}},
    {"VECTOR", FAMILY_VECTOR, {0}}, {"MATRIX", FAMILY_MATRIX, {0}}, {"STRING", FAMILY_STRING, {0}},
    {"TEXTURE", FAMILY_PLAIN, TEXTURE(2D, )}, {"VERTEXSHADER", FAMILY_SHADER, {0}}, {"PIXELSHADER", FAMILY_SHADER, {0}},

    {"Texture1D", FAMILY_ELEMENT, TEXTURE(1D, )},     {"Texture1DArray", FAMILY_ELEMENT, TEXTURE(1D, .arrayed = true)},
    {"Texture2D", FAMILY_ELEMENT, TEXTURE(2D, )},     {"Texture2DArray", FAMILY_ELEMENT, TEXTURE(2D, .arrayed = true)},
    {"TextureCube", FAMILY_ELEMENT, TEXTURE(CUBE, )}, {"TextureCubeArray", FAMILY_ELEMENT, TEXTURE(CUBE, .arrayed = true)},
    {"Texture3D", FAMILY_ELEMENT, TEXTURE(3D, )},     {"Buffer", FAMILY_ELEMENT, TEXTURE(BUFFER, )},
    {"Texture2DMS", FAMILY_ELEMENT, TEXTURE(2D, .multisampled = true)},
    {"Texture2DMSArray", FAMILY_ELEMENT, TEXTURE(2D, .multisampled = true, .arrayed = true)},
    {"SubpassInput", FAMILY_ELEMENT, TEXTURE(2D, )},  {"SubpassInputMS", FAMILY_ELEMENT, TEXTURE(2D, .multisampled = true)},
    {"RWTexture1D", FAMILY_ELEMENT, IMAGE(1D, )},     {"RWTexture1DArray", FAMILY_ELEMENT, IMAGE(1D, .arrayed = true)},
    {"RWTexture2D", FAMILY_ELEMENT, IMAGE(2D, )},     {"RWTexture2DArray", FAMILY_ELEMENT, IMAGE(2D, .arrayed = true)},
    {"RWTexture3D", FAMILY_ELEMENT, IMAGE(3D, )},     {"RWBuffer", FAMILY_ELEMENT, IMAGE(BUFFER, )},

    {"texture", FAMILY_PLAIN, TEXTURE(2D, )},         {"Texture", FAMILY_PLAIN, TEXTURE(2D, )},
    {"texture1D", FAMILY_PLAIN, TEXTURE(2D, )},       {"texture2D", FAMILY_ELEMENT, TEXTURE(2D, )},
    {"texture3D", FAMILY_ELEMENT, TEXTURE(3D, )},     {"textureCUBE", FAMILY_ELEMENT, TEXTURE(CUBE, )},

    {"sampler", FAMILY_PLAIN, {.kind = KIND_SAMPLER}}, {"SamplerState", FAMILY_PLAIN, {.kind = KIND_SAMPLER}},
    {"SamplerComparisonState", FAMILY_PLAIN, {.kind = KIND_SAMPLER, .comparison = true}},
    {"sampler1D", FAMILY_PLAIN, COMBINED(2D)},        {"sampler2D", FAMILY_PLAIN, COMBINED(2D)},
    {"sampler3D", FAMILY_PLAIN, COMBINED(3D)},        {"samplerCUBE", FAMILY_PLAIN, COMBINED(CUBE)},
    {"sampler2D_half", FAMILY_CG, COMBINED(2D)},      {"sampler2D_float", FAMILY_CG, COMBINED(2D)},
    {"sampler3D_half", FAMILY_CG, COMBINED(3D)},      {"sampler3D_float", FAMILY_CG, COMBINED(3D)},
    {"samplerCUBE_half", FAMILY_CG, COMBINED(CUBE)},  {"samplerCUBE_float", FAMILY_CG, COMBINED(CUBE)},
    {"samplerRECT", FAMILY_CG, COMBINED(2D)},

    {"StructuredBuffer", FAMILY_ELEMENT, BUFFER(STRUCTURED)},   {"RWStructuredBuffer", FAMILY_ELEMENT, BUFFER(RW_STRUCTURED)},
    {"AppendStructuredBuffer", FAMILY_ELEMENT, BUFFER(APPEND)}, {"ConsumeStructuredBuffer", FAMILY_ELEMENT, BUFFER(CONSUME)},
    {"ByteAddressBuffer", FAMILY_PLAIN, BUFFER(BYTES)},         {"RWByteAddressBuffer", FAMILY_PLAIN, BUFFER(RW_BYTES)},
    {"ConstantBuffer", FAMILY_ELEMENT, WRAPPER(CONSTANT_BUFFER)}, {"TextureBuffer", FAMILY_ELEMENT, WRAPPER(TEXTURE_BUFFER)},

    // These let the rest of a file be converted beside a stage that is refused.
    {"PointStream", FAMILY_ELEMENT, WRAPPER(STREAM)}, {"LineStream", FAMILY_ELEMENT, WRAPPER(STREAM)},
    {"TriangleStream", FAMILY_ELEMENT, WRAPPER(STREAM)},
    {"InputPatch", FAMILY_PATCH, {.kind = KIND_ARRAY}}, {"OutputPatch", FAMILY_PATCH, {.kind = KIND_ARRAY}},

    {"VertexShader", FAMILY_SHADER, {0}}, {"PixelShader", FAMILY_SHADER, {0}}, {"ComputeShader", FAMILY_SHADER, {0}},
    {"vertexshader", FAMILY_SHADER, {0}}, {"pixelshader", FAMILY_SHADER, {0}}, {"GeometryShader", FAMILY_SHADER, {0}},
    {"HullShader", FAMILY_SHADER, {0}}, {"DomainShader", FAMILY_SHADER, {0}},
    {"BlendState", FAMILY_STATE, {0}}, {"DepthStencilState", FAMILY_STATE, {0}}, {"RasterizerState", FAMILY_STATE, {0}},

    {"int16_t", FAMILY_REFUSED, {0}}, {"uint16_t", FAMILY_REFUSED, {0}}, {"int64_t", FAMILY_REFUSED, {0}},
    {"uint64_t", FAMILY_REFUSED, {0}},
    {"RaytracingAccelerationStructure", FAMILY_REFUSED, {0}}, {"RayDesc", FAMILY_REFUSED, {0}},
    {"RayQuery", FAMILY_REFUSED, {0}}, {"RasterizerOrderedTexture2D", FAMILY_REFUSED, {0}},
    {"RasterizerOrderedStructuredBuffer", FAMILY_REFUSED, {0}}, {"RasterizerOrderedByteAddressBuffer", FAMILY_REFUSED, {0}},
    {"ResourceDescriptorHeap", FAMILY_REFUSED, {0}}, {"SamplerDescriptorHeap", FAMILY_REFUSED, {0}},
    {"RasterizerOrderedBuffer", FAMILY_REFUSED, {0}}, {"GlobalRootSignature", FAMILY_REFUSED, {0}},
    {"RenderTargetView", FAMILY_REFUSED, {0}}, {"DepthStencilView", FAMILY_REFUSED, {0}},
};
// clang-format on

static void bind_type_word(Checker *checker, Name *word, const TypeWord *row) {
    static const ObjectKind objects[] = {OBJECT_SHADER, OBJECT_STATE};
    switch (row->family) {
    case FAMILY_PLAIN:
    case FAMILY_CG:
        check_bind_built_in(checker, word, SYMBOL_TYPE)->type = type_intern(checker->module, row->type);
        break;
    case FAMILY_SCALAR: check_bind_built_in(checker, word, SYMBOL_TYPE)->type = row->type.element; break;
    case FAMILY_STRING: check_bind_built_in(checker, word, SYMBOL_TYPE)->type = checker->string_type; break;
    case FAMILY_SHADER:
    case FAMILY_STATE:
        check_bind_built_in(checker, word, SYMBOL_OBJECT_TYPE)->row = &objects[row->family - FAMILY_SHADER];
        break;
    case FAMILY_REFUSED:
        check_bind_built_in(checker, word, SYMBOL_UNSUPPORTED)->row = "it has no counterpart in the other languages";
        break;
    default: {
        Symbol *symbol = check_bind_built_in(checker, word, SYMBOL_GENERIC_TYPE);
        symbol->row = row;
        symbol->type = row->family == FAMILY_ELEMENT  ? type_intern(checker->module, row->type)
                       : row->family == FAMILY_MATRIX ? type_matrix(SCALAR_FLOAT, 4, 4)
                                                      : TYPE_FLOAT4;
    }
    }
}

bool hlsl_bind_type(HlslReader *reader, Name *word) {
    TypeId numeric = hlsl_numeric_type(word->text, reader->cg);
    if (numeric) {
        reader->has_short_floats |= type_scalar(numeric) == SCALAR_HALF && word->text[1] == 'l';
        Symbol *symbol = check_bind_built_in(&reader->checker, word, SYMBOL_TYPE);
        symbol->type = numeric;
        if (type_is_scalar(numeric) && word->text[word->length - 1] == '1')
            symbol->qualifiers = QUALIFIER_ONE_COMPONENT;
        reader->checker.rules.has_one_component_vectors |= symbol->qualifiers || type_is_thin_matrix(numeric);
        if (!strncmp(word->text, "min", 3)) symbol->qualifiers |= QUALIFIER_MINIMUM;
        return true;
    }
    if (!reader->types) reader->types = word_index(reader->checker.module->arena, (WordTable)WORD_TABLE(type_words));
    const TypeWord *row = word_index_find(reader->types, word->text);
    // A vector of 16- or 64-bit integers is refused as its scalar is.
    if (!row && word->length > strlen("int16_t") && word->text[word->length - 3] == '_' &&
        word->text[word->length - 2] == 't' && size_of(word->text[word->length - 1]))
        row = word_index_find(reader->types, arena_string(reader->checker.module->arena, word->text, word->length - 1));
    if (!row || (row->family == FAMILY_CG && !reader->cg)) return false;
    bind_type_word(&reader->checker, word, row);
    return true;
}

// 0 after an error.
static unsigned size_argument(Checker *checker, const TemplateArgument *argument, int64_t most) {
    int64_t size = 0;
    if (argument && argument->value && !check_constant_integer(checker, argument->value, "a size", &size)) return 0;
    if (size >= 1 && size <= most) return (unsigned)size;
    check_error(checker, "expected a size from 1 to %d between the angle brackets", (int)most);
    return 0;
}

TypeId hlsl_vector_type(Checker *checker, const TemplateArgument *arguments) {
    TypeId element = arguments && !arguments->value ? arguments->specifier.type : TYPE_VOID;
    if (!type_is_scalar(element)) return check_error(checker, "the components must be of a scalar type")->type;
    unsigned first = size_argument(checker, arguments->next, 4);
    if (!first) return TYPE_ERROR;
    if (!arguments->next->next) return type_vector(type_scalar(element), first);
    unsigned second = size_argument(checker, arguments->next->next, 4);
    return second ? type_matrix(type_scalar(element), first, second) : TYPE_ERROR;
}

// The format that `unorm` or `snorm` suggests for a storage texture.
static uint8_t normalized_format(const Specifier *texel) {
    static const uint8_t formats[][4] = {{FORMAT_R8_UNORM, FORMAT_RG8_UNORM, FORMAT_RGBA8_UNORM, FORMAT_RGBA8_UNORM},
                                         {FORMAT_R8_SNORM, FORMAT_RG8_SNORM, FORMAT_RGBA8_SNORM, FORMAT_RGBA8_SNORM}};
    if (!(texel->qualifiers & (QUALIFIER_UNORM | QUALIFIER_SNORM)) || !type_is_float(texel->type)) return FORMAT_NONE;
    return formats[(texel->qualifiers & QUALIFIER_SNORM) != 0][type_rows(texel->type) - 1];
}

TypeId hlsl_generic_type(Checker *checker, const void *row, const TemplateArgument *arguments) {
    const TypeWord *word = row;
    if (!arguments || arguments->value) return check_error(checker, "'%s' takes a type first", word->name)->type;
    TypeId element = arguments->specifier.type;
    if (element == TYPE_ERROR) return TYPE_ERROR;
    if (word->family == FAMILY_PATCH) {
        unsigned points = size_argument(checker, arguments->next, 32);
        return points ? type_array(checker->module, element, points) : TYPE_ERROR;
    }
    if (word->family != FAMILY_ELEMENT) return hlsl_vector_type(checker, arguments);

    Type type = word->type;
    bool fits = type.kind != KIND_ARRAY
                    ? type_is_numeric(element) && !type_is_matrix(element) && type_scalar(element) != SCALAR_DOUBLE
                : type.arrayed && type.format != WRAPPER_STREAM
                    ? type_struct(checker->module, element) != NULL
                    : element != TYPE_VOID && !type_holds_handle(checker->module, element) &&
                          !type_holds_buffer(checker->module, element);
    if (!fits)
        return check_error(checker, "a %s of %s is not supported", word->name, check_type_name(checker, element))->type;
    type.element = element;
    if (type.kind != KIND_ARRAY && type_scalar(element) == SCALAR_BOOL)
        type.element = type_with_scalar(element, SCALAR_UINT);
    if (type.kind != KIND_ARRAY && type_is_float(element)) type.element = type_with_scalar(element, SCALAR_FLOAT);
    if (type.kind == KIND_IMAGE) type.format = normalized_format(&arguments->specifier);
    return type_intern(checker->module, type);
}

void hlsl_check_stored_type(Checker *checker, TypeId type, SourcePos pos) {
    if (reader_of(checker)->has_short_floats && type_holds_half(checker->module, type))
        report_error(checker->context, pos, "16-bit floats in buffers are not supported");
}

bool hlsl_is_stream(const Module *module, TypeId type) {
    const Type *info = type_info(module, type);
    return info->kind == KIND_ARRAY && info->format == WRAPPER_STREAM;
}

static TypeId unwrapped(HlslReader *reader, const Declaration *declaration, TypeId type) {
    Module *module = reader->checker.module;
    const Type *info = type_info(module, type);
    if (info->kind != KIND_ARRAY || info->buffer || info->format == WRAPPER_STREAM) return type;
    if (!info->arrayed) return type_array(module, unwrapped(reader, declaration, info->element), info->count);
    reader->buffer_declaration = declaration;
    reader->is_texture_buffer = info->format == WRAPPER_TEXTURE_BUFFER;
    return info->element;
}

uint32_t hlsl_matrix_order(Checker *checker, uint32_t qualifiers) {
    uint32_t stated = qualifiers & (QUALIFIER_ROW_MAJOR | QUALIFIER_COLUMN_MAJOR);
    return stated ? stated : reader_of(checker)->matrix_order;
}

void hlsl_on_declarator(Checker *checker, Declaration *declaration) {
    Specifier *specifier = &declaration->specifier;
    if (specifier->qualifiers & QUALIFIER_TYPEDEF && type_is_matrix(type_innermost(checker->module, specifier->type)))
        specifier->qualifiers |= hlsl_matrix_order(checker, specifier->qualifiers);
    if (specifier->type >= TYPE_FIRST_COMPOUND)
        specifier->type = unwrapped(reader_of(checker), declaration, specifier->type);
}

const char *hlsl_describe_type(Checker *checker, TypeId type) {
    const Type *info = type_info(checker->module, type);
    if (info->kind < KIND_TEXTURE && !info->buffer) return NULL;
    for (const TypeWord *row = type_words; row < type_words + COUNT_OF(type_words); row++) {
        const Type *known = &row->type;
        if (known->kind != info->kind || known->dimension != info->dimension || known->buffer != info->buffer ||
            known->arrayed != info->arrayed || known->multisampled != info->multisampled ||
            known->comparison != info->comparison || !strcmp(row->name, "sampler1D"))
            continue;
        if (row->family != FAMILY_ELEMENT) return row->name;
        return arena_format(checker->module->arena, "%s<%s>", row->name, check_type_name(checker, info->element));
    }
    return NULL;
}
