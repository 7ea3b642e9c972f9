// Direct3D 9's effects. Records of parameters and techniques point into a block of types and values; strings, shaders
// and expressions follow them, each with the object or the state that it belongs to.
#include "frontend/d3d_effect/effect.h"
#include "frontend/hlsl/states.h"

#include <stdlib.h>

// D3DXPARAMETER_TYPE
enum {
    BASE_BOOL = 1,
    BASE_INT,
    BASE_FLOAT,
    BASE_STRING,
    BASE_SAMPLER = 10,
    BASE_SAMPLER_CUBE = 14,
    BASE_PIXEL_SHADER,
    BASE_VERTEX_SHADER
};
enum {
    STATE_VERTEX_SHADER = 146,
    STATE_PIXEL_SHADER,
    STATE_TEXTURE = 164,
    FIRST_INDEXED_STATE = 103,
    LIMIT_STATE_INDEX = 264
};
enum { HOLDS_CODE, NAMES_PARAMETER, PICKS_FROM_ARRAY };

// By the number that FXC writes.
static const char state_names[] =
    "ZEnable FillMode ShadeMode ZWriteEnable AlphaTestEnable LastPixel SrcBlend DestBlend CullMode ZFunc AlphaRef "
    "AlphaFunc DitherEnable AlphaBlendEnable FogEnable SpecularEnable FogColor FogTableMode FogStart FogEnd FogDensity "
    "RangeFogEnable StencilEnable StencilFail StencilZFail StencilPass StencilFunc StencilRef StencilMask "
    "StencilWriteMask TextureFactor Wrap0 Wrap1 Wrap2 Wrap3 Wrap4 Wrap5 Wrap6 Wrap7 Wrap8 Wrap9 Wrap10 Wrap11 Wrap12 "
    "Wrap13 Wrap14 Wrap15 Clipping Lighting Ambient FogVertexMode ColorVertex LocalViewer NormalizeNormals "
    "DiffuseMaterialSource SpecularMaterialSource AmbientMaterialSource EmissiveMaterialSource VertexBlend "
    "ClipPlaneEnable PointSize PointSize_Min PointSize_Max PointSpriteEnable PointScaleEnable PointScale_A "
    "PointScale_B PointScale_C MultiSampleAntialias MultiSampleMask PatchEdgeStyle DebugMonitorToken "
    "IndexedVertexBlendEnable ColorWriteEnable TweenFactor BlendOp PositionDegree NormalDegree ScissorTestEnable "
    "SlopeScaleDepthBias AntialiasedLineEnable MinTessellationLevel MaxTessellationLevel AdaptiveTess_X AdaptiveTess_Y "
    "AdaptiveTess_Z AdaptiveTess_W EnableAdaptiveTessellation TwoSidedStencilMode CCW_StencilFail CCW_StencilZFail "
    "CCW_StencilPass CCW_StencilFunc ColorWriteEnable1 ColorWriteEnable2 ColorWriteEnable3 BlendFactor SRGBWriteEnable "
    "DepthBias SeparateAlphaBlendEnable SrcBlendAlpha DestBlendAlpha BlendOpAlpha ColorOp ColorArg0 ColorArg1 "
    "ColorArg2 AlphaOp AlphaArg0 AlphaArg1 AlphaArg2 ResultArg BumpEnvMat00 BumpEnvMat01 BumpEnvMat10 BumpEnvMat11 "
    "TexCoordIndex BumpEnvLScale BumpEnvLOffset TextureTransformFlags Constant NPatchMode FVF ProjectionTransform "
    "ViewTransform WorldTransform TextureTransform MaterialDiffuse MaterialAmbient MaterialSpecular MaterialEmissive "
    "MaterialPower LightType LightDiffuse LightSpecular LightAmbient LightPosition LightDirection LightRange "
    "LightFalloff LightAttenuation0 LightAttenuation1 LightAttenuation2 LightTheta LightPhi LightEnable VertexShader "
    "PixelShader VertexShaderConstantF VertexShaderConstantB VertexShaderConstantI VertexShaderConstant "
    "VertexShaderConstant1 VertexShaderConstant2 VertexShaderConstant3 VertexShaderConstant4 PixelShaderConstantF "
    "PixelShaderConstantB PixelShaderConstantI PixelShaderConstant PixelShaderConstant1 PixelShaderConstant2 "
    "PixelShaderConstant3 PixelShaderConstant4 Texture AddressU AddressV AddressW BorderColor MagFilter MinFilter "
    "MipFilter MipMapLodBias MaxMipLevel MaxAnisotropy SRGBTexture ElementIndex DMapOffset Sampler";

// The states of a pass or a sampler, as later records find them.
typedef struct StateBlock {
    Bytes records;
    EffectPass *pass;
    Data *sampler; // its entry among the parameters
} StateBlock;

typedef VECTOR(StateBlock) StateBlocks;

typedef struct Parameter {
    StateBlocks samplers;
    EffectShader **shaders;
    uint32_t shader_count;
} Parameter;

// Where a string or a shader goes once it has been read.
typedef struct Object {
    Data *string;
    EffectShader **shader;
    const char *name;
} Object;

typedef struct Fx2 {
    EffectParser *parser;
    VECTOR(Parameter *) parameters;
    VECTOR(StateBlocks) techniques;
    Object *objects;
    uint32_t object_count;
} Fx2;

typedef struct ValueType {
    uint32_t base, class, elements, words; // `words` of one numeric element
    const char *name, *semantic;
} ValueType;

static ValueType read_type(EffectParser *parser, uint32_t offset) {
    Bytes from = bytes_from(parser->data, offset), words = effect_take(parser, &from, 20);
    ValueType type = {bytes_u32(words, 0),
                      bytes_u32(words, 4),
                      bytes_u32(words, 16),
                      0,
                      effect_text(parser, effect_block(parser, bytes_u32(words, 8))),
                      effect_text(parser, effect_block(parser, bytes_u32(words, 12)))};
    if (type.class > CLASS_STRUCT) effect_corrupt(parser);
    if (type.class < CLASS_OBJECT) type.words = (bytes_u32(from, 0) & 7) * (bytes_u32(from, 4) & 7);
    if (!type.elements) type.elements = 1;
    return type;
}

static Object *object_at(Fx2 *fx, uint32_t id) {
    if (id >= fx->object_count) effect_corrupt(fx->parser);
    return &fx->objects[id];
}

// NULL for what is neither numbers nor a string.
static Data *read_value(Fx2 *fx, const ValueType *type, uint32_t offset) {
    EffectParser *parser = fx->parser;
    Bytes from = bytes_from(parser->data, offset);
    if (type->base == BASE_STRING) return object_at(fx, bytes_u32(from, 0))->string = data_string(parser->arena, "");
    if (!type->words) return NULL;
    Scalar scalar = type->base == BASE_BOOL ? SCALAR_BOOL : type->base == BASE_INT ? SCALAR_INT : SCALAR_FLOAT;
    return effect_numbers(parser, effect_take(parser, &from, 4ULL * type->words * type->elements), scalar);
}

static Data *read_annotations(Fx2 *fx, uint32_t count) {
    effect_limit(fx->parser, count, LIMIT_ANNOTATIONS, "annotations on one thing");
    Data *annotations = count ? data_object(fx->parser->arena) : NULL;
    while (count--) {
        ValueType type = read_type(fx->parser, effect_word(fx->parser));
        Data *value = read_value(fx, &type, effect_word(fx->parser));
        if (value) data_set(annotations, type.name, value);
    }
    return annotations;
}

static const char *set_state(Fx2 *fx, const StateBlock *block, Bytes record, Data *value) {
    Arena *arena = fx->parser->arena;
    uint32_t number = bytes_u32(record, 0), index = bytes_u32(record, 4);
    const char *name = effect_state_name(fx->parser, state_names, number);
    bool is_indexed = block->pass && number >= FIRST_INDEXED_STATE && index < LIMIT_STATE_INDEX;
    // A mask or a colour fills all 32 bits.
    if (value->kind == DATA_NUMBER && value->number < 0 &&
        bytes_u32(fx->parser->data, bytes_u32(record, 8)) == BASE_INT)
        value->number += 0x1p32;
    state_set(arena, block->pass ? block->pass->states : data_get(block->sampler, "states"), name,
              is_indexed ? (int)index : -1, value);
    return name;
}

static bool sets_shader(const StateBlock *block, Bytes record, Stage *stage) {
    uint32_t number = bytes_u32(record, 0);
    *stage = number == STATE_VERTEX_SHADER ? STAGE_VERTEX : STAGE_FRAGMENT;
    return block->pass && (number == STATE_VERTEX_SHADER || number == STATE_PIXEL_SHADER);
}

static void read_states(Fx2 *fx, StateBlock *block, Bytes *from, uint32_t count) {
    effect_limit(fx->parser, count, LIMIT_STATES, "states in one block");
    block->records = effect_take(fx->parser, from, 16ULL * count);
    for (Bytes record = block->records; record.size; record = bytes_from(record, 16)) {
        ValueType type = read_type(fx->parser, bytes_u32(record, 8));
        Stage stage;
        if (sets_shader(block, record, &stage))
            block->pass->sets[stage] = true;
        else if (type.words && bytes_u32(record, 0) != STATE_TEXTURE)
            set_state(fx, block, record, read_value(fx, &type, bytes_u32(record, 12)));
    }
}

static void read_parameter(Fx2 *fx) {
    EffectParser *parser = fx->parser;
    Arena *arena = parser->arena;
    Bytes record = effect_take(parser, &parser->rest, 16), value = bytes_from(parser->data, bytes_u32(record, 4));
    ValueType type = read_type(parser, bytes_u32(record, 0));
    Data *entry = effect_add_parameter(parser, type.name, type.semantic, read_annotations(fx, bytes_u32(record, 12)));
    Parameter *parameter = NEW(arena, Parameter);
    PUSH(arena, fx->parameters, parameter);
    effect_remember(parser, type.name, parameter);
    bool is_shader = type.base == BASE_PIXEL_SHADER || type.base == BASE_VERTEX_SHADER;
    if (!is_shader && (type.base < BASE_SAMPLER || type.base > BASE_SAMPLER_CUBE)) return;
    if (!bytes_has(value, 0, 4ULL * type.elements)) effect_corrupt(parser);
    if (is_shader) parameter->shaders = NEW_ARRAY(arena, EffectShader *, parameter->shader_count = type.elements);
    for (uint32_t i = 0; i < type.elements; i++) {
        const char *name = type.elements > 1 ? arena_format(arena, "%.999s_%u", type.name, i) : type.name;
        uint32_t word = bytes_u32(effect_take(parser, &value, 4), 0);
        if (is_shader) {
            *object_at(fx, word) = (Object){.shader = &parameter->shaders[i], .name = name};
            continue;
        }
        StateBlock block = {.sampler = type.elements > 1 ? effect_add_parameter(parser, name, "", NULL) : entry};
        data_set(block.sampler, "states", data_object(arena));
        read_states(fx, &block, &value, word);
        PUSH(arena, parameter->samplers, block);
    }
}

static void read_technique(Fx2 *fx) {
    EffectParser *parser = fx->parser;
    Bytes record = effect_take(parser, &parser->rest, 12);
    const char *name = effect_text(parser, effect_block(parser, bytes_u32(record, 0)));
    Data *technique = effect_add_technique(parser, name, read_annotations(fx, bytes_u32(record, 4)));
    StateBlocks passes = {0};
    for (uint32_t left = bytes_u32(record, 8); left; left--) {
        record = effect_take(parser, &parser->rest, 12);
        name = effect_text(parser, effect_block(parser, bytes_u32(record, 0)));
        StateBlock block = {.pass =
                                effect_add_pass(parser, technique, name, read_annotations(fx, bytes_u32(record, 4)))};
        read_states(fx, &block, &parser->rest, bytes_u32(record, 8));
        PUSH(parser->arena, passes, block);
    }
    PUSH(parser->arena, fx->techniques, passes);
}

static Bytes read_padded(EffectParser *parser, Bytes *from) {
    uint32_t size = bytes_u32(effect_take(parser, from, 4), 0);
    return bytes_slice(effect_take(parser, from, (size + 3ULL) & ~3ULL), 0, size);
}

static void read_object(Fx2 *fx) {
    const Object *object = object_at(fx, effect_word(fx->parser));
    Bytes bytes = read_padded(fx->parser, &fx->parser->rest);
    if (object->string) object->string->string = effect_text(fx->parser, bytes);
    if (object->shader) *object->shader = effect_add_shader(fx->parser, object->name, bytes);
}

static void read_shader_state(Fx2 *fx, EffectPass *pass, Stage stage, uint32_t use, Bytes bytes) {
    EffectParser *parser = fx->parser;
    if (use == HOLDS_CODE) {
        pass->shaders[stage] = effect_add_shader(parser, pass->name, bytes);
        return;
    }
    const char *name = effect_text(parser, use == PICKS_FROM_ARRAY ? read_padded(parser, &bytes) : bytes),
               *bracket = strchr(name, '[');
    const Parameter *array = effect_find(parser, arena_string(parser->arena, name, strcspn(name, "[")));
    unsigned long index = bracket ? strtoul(bracket + 1, NULL, 10) : 0;
    if (!array || index >= array->shader_count) effect_corrupt(parser);
    pass->shaders[stage] = array->shaders[index];
    if (use == PICKS_FROM_ARRAY)
        PUSH(parser->arena, parser->effect->expressions,
             (EffectExpression){bytes, name, NULL, array->shaders, &pass->shaders[stage], array->shader_count});
}

static void read_state_value(Fx2 *fx) {
    EffectParser *parser = fx->parser;
    Bytes place = effect_take(parser, &parser->rest, 20), bytes = read_padded(parser, &parser->rest);
    uint32_t technique = bytes_u32(place, 0), number = bytes_u32(place, 4), element = bytes_u32(place, 8),
             use = bytes_u32(place, 16);
    bool in_sampler = technique == UINT32_MAX;
    if (in_sampler ? number >= fx->parameters.count : technique >= fx->techniques.count) effect_corrupt(parser);
    StateBlocks blocks = in_sampler ? fx->parameters.items[number]->samplers : fx->techniques.items[technique];
    if (in_sampler) number = element == UINT32_MAX ? 0 : element;
    if (number >= blocks.count) effect_corrupt(parser);
    const StateBlock *block = &blocks.items[number];
    Bytes record = bytes_slice(block->records, 16ULL * bytes_u32(place, 12), 16);
    Stage stage;
    if (!record.size || use > PICKS_FROM_ARRAY) effect_corrupt(parser);
    if (sets_shader(block, record, &stage)) {
        read_shader_state(fx, block->pass, stage, use, bytes);
    } else if (use != HOLDS_CODE) {
        Data *name = data_string(parser->arena,
                                 effect_text(parser, use == NAMES_PARAMETER ? bytes : read_padded(parser, &bytes)));
        if (in_sampler && bytes_u32(record, 0) == STATE_TEXTURE)
            data_set(block->sampler, "texture", name);
        else
            set_state(fx, block, record, name);
    } else if (bytes.size) {
        Data *value = data_number(parser->arena, 0);
        PUSH(parser->arena, parser->effect->expressions,
             (EffectExpression){.preshader = bytes, .state = set_state(fx, block, record, value), .value = value});
    }
}

void effect_parse_fx2(EffectParser *parser, Bytes bytes) {
    parser->rest = bytes_from(bytes, 8);
    parser->data = effect_take(parser, &parser->rest, bytes_u32(bytes, 4));
    Bytes counts = effect_take(parser, &parser->rest, 16);
    Fx2 fx = {.parser = parser, .object_count = bytes_u32(counts, 12)};
    if (fx.object_count > parser->data.size) effect_corrupt(parser);
    fx.objects = NEW_ARRAY(parser->arena, Object, fx.object_count);
    for (uint32_t left = bytes_u32(counts, 0); left; left--) read_parameter(&fx);
    for (uint32_t left = bytes_u32(counts, 4); left; left--) read_technique(&fx);
    counts = effect_take(parser, &parser->rest, 8);
    for (uint32_t left = bytes_u32(counts, 0); left; left--) read_object(&fx);
    for (uint32_t left = bytes_u32(counts, 4); left; left--) read_state_value(&fx);
}
