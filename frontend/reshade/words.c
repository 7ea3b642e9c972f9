// The built-in words of ReShade FX. What is not here is as in HLSL.
#include "frontend/reshade/reshade.h"

typedef struct HandleWord {
    const char *name;
    uint8_t kind, dimension;
} HandleWord;

// clang-format off
static const HandleWord HANDLES[] = {
    {"texture2D", KIND_TEXTURE, DIMENSION_2D},  {"texture", KIND_TEXTURE, DIMENSION_2D},
    {"texture1D", KIND_TEXTURE, DIMENSION_1D},  {"texture3D", KIND_TEXTURE, DIMENSION_3D},
    {"sampler2D", KIND_COMBINED, DIMENSION_2D}, {"sampler", KIND_COMBINED, DIMENSION_2D},
    {"sampler1D", KIND_COMBINED, DIMENSION_1D}, {"sampler3D", KIND_COMBINED, DIMENSION_3D},
    {"storage2D", KIND_IMAGE, DIMENSION_2D},    {"storage", KIND_IMAGE, DIMENSION_2D},
    {"storage1D", KIND_IMAGE, DIMENSION_1D},    {"storage3D", KIND_IMAGE, DIMENSION_3D},
};
// clang-format on

static Inst *barrier(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    if (arguments.count) return check_no_overload(checker, intrinsic->name, arguments);
    return ir_make(checker->module, OP_BARRIER, TYPE_VOID, intrinsic->variant, NULL);
}

#define TEXTURE_CALLS(n)                                                                                               \
    {"tex" #n "D", OP_SAMPLE, DIMENSION_##n##D, reshade_sample},                                                       \
        {"tex" #n "Dlod", OP_SAMPLE_LEVEL, DIMENSION_##n##D, reshade_sample},                                          \
        {"tex" #n "Dgrad", OP_SAMPLE_GRADIENT, DIMENSION_##n##D, reshade_sample},                                      \
        {"tex" #n "Dfetch", OP_FETCH, DIMENSION_##n##D, reshade_fetch},                                                \
        {"tex" #n "Dsize", OP_TEXTURE_SIZE, DIMENSION_##n##D, reshade_size}, {                                         \
        "tex" #n "Dstore", OP_IMAGE_STORE, DIMENSION_##n##D, reshade_store                                             \
    }

static const Intrinsic INTRINSICS[] = {
    TEXTURE_CALLS(1),
    TEXTURE_CALLS(2),
    TEXTURE_CALLS(3),
    {"tex2DgatherR", OP_GATHER, 0, reshade_gather},
    {"tex2DgatherG", OP_GATHER, 1, reshade_gather},
    {"tex2DgatherB", OP_GATHER, 2, reshade_gather},
    {"tex2DgatherA", OP_GATHER, 3, reshade_gather},
    {"atomicAdd", OP_ATOMIC_ADD, 0, reshade_atomic},
    {"atomicAnd", OP_ATOMIC_AND, 0, reshade_atomic},
    {"atomicOr", OP_ATOMIC_OR, 0, reshade_atomic},
    {"atomicXor", OP_ATOMIC_XOR, 0, reshade_atomic},
    {"atomicMin", OP_ATOMIC_MIN, 0, reshade_atomic},
    {"atomicMax", OP_ATOMIC_MAX, 0, reshade_atomic},
    {"atomicExchange", OP_ATOMIC_EXCHANGE, 0, reshade_atomic},
    {"atomicCompareExchange", OP_ATOMIC_COMPARE_EXCHANGE, 0, reshade_atomic},
    {"barrier", OP_BARRIER, BARRIER_EXECUTION | BARRIER_WORKGROUP_MEMORY, barrier},
    {"groupMemoryBarrier", OP_BARRIER, BARRIER_WORKGROUP_MEMORY, barrier},
    {"memoryBarrier", OP_BARRIER, BARRIER_WORKGROUP_MEMORY | BARRIER_IMAGES, barrier},
    // These have overloads for fewer types than HLSL's, and `sign` keeps its argument's.
    {"abs", OP_ABS, SIGNED | FLOATS, reshade_ranked_op},
    {"sign", OP_SIGN, SIGNED | FLOATS, reshade_ranked_op},
    {"min", OP_MIN, SIGNED | FLOATS, reshade_ranked_op},
    {"max", OP_MAX, SIGNED | FLOATS, reshade_ranked_op},
    {"clamp", OP_CLAMP, NUMBERS, reshade_ranked_op},
    {"dot", OP_DOT, FLOATS, reshade_ranked_op},
    {"mad", OP_FMA, FLOATS, reshade_ranked_op},
    {"ldexp", OP_LDEXP, 0, NULL},
    {"firstbithigh", OP_FIND_HIGH_BIT, 0, NULL},
};

static TypeId handle_type(Module *module, const HandleWord *word, TypeId texel) {
    Type type = {.kind = word->kind, .dimension = word->dimension, .element = texel};
    if (word->kind == KIND_IMAGE) type.access = ACCESS_READ_WRITE;
    return type_intern(module, type);
}

void reshade_index_words(Effect *effect) {
    Arena *arena = &effect->program->context->arena;
    effect->intrinsics = word_index(arena, (WordTable)WORD_TABLE(INTRINSICS));
    effect->math = word_index(arena, hlsl_math_intrinsics);
}

void reshade_meet_word(Checker *checker, Name *word) {
    const Effect *effect = effect_of(checker);
    const Intrinsic *intrinsic = word_index_find(effect->intrinsics, word->text);
    if (!intrinsic) intrinsic = word_index_find(effect->math, word->text);
    if (intrinsic) {
        check_bind_built_in(checker, word, SYMBOL_INTRINSIC)->intrinsic = intrinsic;
        return;
    }
    TypeId type = strcmp(word->text, "string") ? hlsl_numeric_type(word->text, false) : checker->string_type;
    if (type != TYPE_VOID) check_bind_built_in(checker, word, SYMBOL_TYPE)->type = type;
    if (type != TYPE_VOID || !strchr("stvm", word->text[0])) return;

    const HandleWord *handle = FIND_WORD(HANDLES, word->text);
    bool is_vector = !strcmp(word->text, "vector");
    if (!handle && !is_vector && strcmp(word->text, "matrix") != 0) return;
    Symbol *symbol =
        check_bind_built_in(checker, word, handle && handle->kind == KIND_TEXTURE ? SYMBOL_TYPE : SYMBOL_GENERIC_TYPE);
    symbol->type =
        handle ? handle_type(checker->module, handle, TYPE_FLOAT4) : type_matrix(SCALAR_FLOAT, is_vector ? 0 : 4, 4);
    symbol->row = handle;
}

TypeId reshade_generic_type(Checker *checker, const void *row, const TemplateArgument *arguments) {
    TypeId texel = arguments->specifier.type;
    if (arguments->specifier.qualifiers & QUALIFIER_UNSIGNED) texel = type_with_scalar(texel, SCALAR_UINT);
    if (!row) return hlsl_vector_type(checker, arguments);
    bool has_shape = type_is_scalar(texel) || (type_is_vector(texel) && type_rows(texel) == 4);
    if (arguments->value || arguments->next || !has_shape || type_scalar(texel) == SCALAR_BOOL)
        return check_error(checker, "a texel is one or four of float, int or uint")->type;
    return handle_type(checker->module, row, type_is_float(texel) ? type_with_scalar(texel, SCALAR_FLOAT) : texel);
}

const char *reshade_describe_type(Checker *checker, TypeId type) {
    const Type *info = type_info(checker->module, type);
    for (const HandleWord *word = HANDLES; word < HANDLES + COUNT_OF(HANDLES); word++) {
        if (word->kind != info->kind || word->dimension != info->dimension) continue;
        if (info->element == TYPE_FLOAT4 || info->kind == KIND_TEXTURE) return word->name;
        return arena_format(checker->module->arena, "%s<%s>", word->name, check_type_name(checker, info->element));
    }
    return NULL;
}
