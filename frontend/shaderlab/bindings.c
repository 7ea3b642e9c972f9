// What fills each uniform, texture and sampler. It goes by name, as in Unity, so it holds for Unity's own headers too.
#include "frontend/shaderlab/shaderlab.h"

// A name that ends in `*` stands for all that start so.
// clang-format off
static const char engine_names[][28] = {
    "unity_*", "glstate_*", "_WorldSpaceCameraPos", "_WorldSpaceLightPos0", "_Time", "_SinTime", "_CosTime", "_TimeParameters",
    "_ProjectionParams", "_ScreenParams", "_ScaledScreenParams", "_ScreenSize", "_ZBufferParams", "_GlobalMipBias",
    "_LightColor0", "_LightTexture0", "_LightTextureB0", "_LightPositionRange", "_LightProjectionParams", "_LightShadowData",
    "_LightSplits*", "_LightDirection", "_LightPosition", "_ShadowMapTexture*", "_ShadowOffsets", "_ShadowBias",
    "_CameraDepth*", "_CameraOpaqueTexture*", "_CameraNormalsTexture*", "_CameraSortingLayerTexture", "_CameraMotionVectors*",
    "_CameraGBufferTexture*", "_MainLight*", "_AdditionalLights*", "_AdditionalShadow*", "_GlossyEnvironment*",
    "_CascadeShadowSplit*", "_SubtractiveShadowColor", "_ScreenSpaceShadowmap*", "_ScreenSpaceOcclusion*",
    "_AmbientOcclusionParam", "_BlitTexture*", "_BlitScaleBias*", "_BlitMipLevel", "_RTHandleScale", "_ScaleBiasRt",
    "_TextureSampleAdd", "_ClipRect", "_RendererColor", "_Flip",
};
// clang-format on

static bool is_engines(const char *name) {
    for (size_t i = 0; i < COUNT_OF(engine_names); i++) {
        const char *pattern = engine_names[i], *at = name;
        while (*pattern && *pattern == *at) pattern++, at++;
        if (*pattern == '*' || (!*pattern && !*at)) return true;
    }
    return false;
}

static void set_field(Arena *arena, Data **record, const char *key, Data *value) {
    if (!*record) *record = data_object(arena);
    data_set(*record, key, value);
}

static void mark_source(Shader *shader, Data **record, const char *name) {
    if (is_engines(name) && !find_property(shader, name))
        set_field(shader->arena, record, "source",
                  data_string(shader->arena, arena_format(shader->arena, "unity.%s", name)));
}

const Data *find_record(const Shader *shader, const char *list, const char *name) {
    FOR_DATA (record, data_get(shader->program->data, list)) {
        spend_steps(shader->context, 0, STEPS_FOR_A_NAME, "there are too many properties and uniforms");
        if (!strcmp(record->first->string, name)) return record;
    }
    return NULL;
}

static void describe_member(Shader *shader, Member *member) {
    Arena *arena = shader->arena;
    const Name *name = member->name;
    mark_source(shader, &member->data, name->text);
    if (!type_is_numeric(member->type) || type_is_matrix(member->type)) return;
    const Data *given = data_get(find_record(shader, "properties", name->text), "default");
    bool is_tiling =
        !given && name->length > 3 && !strcmp(name->text + name->length - 3, "_ST") && !is_engines(name->text);
    if (!is_tiling && (!given || given->kind != DATA_LIST)) return;
    Data *values = data_list(arena);
    const Data *number = data_first(given);
    for (unsigned i = 0; i < type_rows(member->type); i++, number = number ? number->next : NULL)
        data_append(values, data_number(arena, number ? number->number : is_tiling && i < 2));
    set_field(arena, &member->data, "default", values);
}

// A sampler whose name holds a filter and a wrap mode, as `my_point_clamp_sampler` does, has that state.
static Data *inline_sampler(Arena *arena, const Name *name) {
    static const char *const wraps[][2] = {
        {"clamp", "clamp-to-edge"}, {"repeat", "repeat"}, {"mirror", "mirror-repeat"}};
    static const char *const axes[] = {"address_mode_u", "address_mode_v", "address_mode_w"};
    char *words = arena_string(arena, name->text, name->length);
    for (char *at = words; *at; at++) *at = to_lower(*at);
    const char *filter = strstr(words, "linear") ? "linear" : strstr(words, "point") ? "nearest" : NULL;
    Data *state = data_object(arena);
    for (size_t i = 0; i < COUNT_OF(wraps); i++)
        for (const char *at = words; (at = strstr(at, wraps[i][0]));) {
            at += strlen(wraps[i][0]);
            size_t named = strspn(at, "uvw");
            for (int axis = 0; axis < 3; axis++)
                if (named ? memchr(at, 'u' + axis, named) != NULL : !data_get(state, axes[axis]))
                    data_set(state, axes[axis], data_string(arena, wraps[i][1]));
        }
    if (!filter || !state->first) return NULL;
    data_set(state, "min_filter", data_string(arena, filter));
    data_set(state, "mag_filter", data_string(arena, filter));
    data_set(state, "mipmap_filter", data_string(arena, strstr(words, "trilinear") ? "linear" : "nearest"));
    const char *anisotropy = strstr(words, "aniso");
    if (anisotropy && is_digit(anisotropy[5]))
        data_set(state, "max_anisotropy", data_number(arena, parse_decimal(anisotropy + 5, NULL)));
    if (strstr(words, "compare")) data_set(state, "compare", data_string(arena, "less-equal"));
    return state;
}

static void describe_handle(Shader *shader, Module *module, Variable *variable) {
    Resource *resource = variable->resource;
    const char *name = variable->name->text;
    if (type_kind(module, variable->type) == KIND_SAMPLER) {
        if (!resource->sampler_state) resource->sampler_state = inline_sampler(shader->arena, variable->name);
    } else if (find_record(shader, "textures", name)) {
        set_field(shader->arena, &resource->data, "texture", data_string(shader->arena, name));
    } else {
        mark_source(shader, &resource->data, name);
    }
}

void describe_bindings(Shader *shader, Module *module) {
    FOR_EACH (slot, module->variables) {
        Variable *variable = *slot;
        Struct *record = variable->storage == STORAGE_UNIFORM ? type_struct(module, variable->type) : NULL;
        if (record)
            FOR_EACH (member, record->members) describe_member(shader, member);
        if (variable->storage == STORAGE_HANDLE) describe_handle(shader, module, variable);
    }
}
