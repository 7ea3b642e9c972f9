// The values that the host sets, as in runtime/web/sources.js for a user who touches no key and no mouse button.
#include "runtime/gl/runner.h"

#include <math.h>

enum { SAMPLE_RATE = 44100, RANDOM_MAX = 32767, YEAR = 2025 };

static json_t *numbers(const double *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append(list, json_real(values[i]));
    return list;
}

#define NUMBERS(...) numbers((const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

// Plain GLSL says nothing of its uniforms, but its usual hosts agree on these names.
static const struct UsualName {
    const char *name, *source;
} usual_names[] = {
    {"time", "shadertoy.iTime"},
    {"u_time", "shadertoy.iTime"},
    {"resolution", "shadertoy.iResolution"},
    {"u_resolution", "shadertoy.iResolution"},
};

static const char *source_of(const json_t *member) {
    const char *name = text_field(member, "name", "");
    if (field(member, "source") || field(member, "default")) return text_field(member, "source", "");
    const struct UsualName *usual = FIND_WORD(usual_names, name);
    return usual ? usual->source : arena_format(&memory, "shadertoy.%s", name);
}

static double parameter(const json_t *member, const char *name, size_t index, double otherwise) {
    return number_at(field(field(member, "annotations"), name), index, otherwise);
}

// From 0 to RANDOM_MAX. It follows from the name and the frame, so that a run can be repeated.
static double random_for(const json_t *member, int frame) {
    uint32_t hash = (uint32_t)(frame + 1) * 0x9e3779b1U;
    for (const char *letter = text_field(member, "name", ""); *letter; letter++)
        hash = (hash ^ (uint8_t)*letter) * 0x01000193U;
    return (hash ^ hash >> 15) * 0x85ebca6bU >> 17;
}

static json_t *ping_pong(const json_t *member, int frame, const json_t *previous) {
    double value = number_at(previous, 0, 0), sign = number_at(previous, 1, 0) >= 0 ? 1 : -1;
    double slowest = parameter(member, "step", 0, 0), fastest = parameter(member, "step", 1, 0);
    double speed = fastest == 0 ? slowest : slowest + fmod(random_for(member, frame), fastest - slowest + 1);
    double end = sign > 0 ? parameter(member, "max", 0, 1) : parameter(member, "min", 0, 0);
    double braking = fmax(0, parameter(member, "smoothing", 0, 0) - sign * (end - value));
    double next = value + sign * fmax(speed - braking, 0.05) / FRAMES_A_SECOND;
    return sign * next >= sign * end ? NUMBERS(end, -sign) : NUMBERS(next, sign);
}

static json_t *random_in_range(const json_t *member, int frame) {
    double min = trunc(parameter(member, "min", 0, 0)), max = trunc(parameter(member, "max", 0, RANDOM_MAX));
    return NUMBERS(min + fmod(random_for(member, frame), fabs(max - min) + 1));
}

#define SOURCE(name, ...)                                                                                              \
    if (!strcmp(source, name)) return __VA_ARGS__

json_t *frame_source(const Runner *runner, const json_t *member, const json_t *previous) {
    const char *source = source_of(member);
    int frame = runner->frame;
    double delta = 1.0 / FRAMES_A_SECOND, time = runner->settings->time + frame * delta;
    SOURCE("reshade.timer", NUMBERS(time * 1000));
    SOURCE("reshade.frametime", NUMBERS(delta * 1000));
    SOURCE("reshade.framecount", NUMBERS(field_is(member, "type", "bool") ? 1 - frame % 2 : frame));
    SOURCE("reshade.date", NUMBERS(YEAR, 1, 1, floor(time)));
    SOURCE("reshade.pingpong", ping_pong(member, frame, previous));
    SOURCE("reshade.random", random_in_range(member, frame));
    SOURCE("reshade.bufready_depth", NUMBERS(runner->settings->depth.pixels != NULL));
    SOURCE("shadertoy.iTime", NUMBERS(time));
    SOURCE("shadertoy.iGlobalTime", NUMBERS(time));
    SOURCE("shadertoy.iTimeDelta", NUMBERS(delta));
    SOURCE("shadertoy.iFrameRate", NUMBERS(FRAMES_A_SECOND));
    SOURCE("shadertoy.iFrame", NUMBERS(frame));
    SOURCE("shadertoy.iSampleRate", NUMBERS(SAMPLE_RATE));
    SOURCE("shadertoy.iChannelTime", NUMBERS(time, time, time, time));
    SOURCE("shadertoy.iDate", NUMBERS(YEAR, 0, 1, time));
    SOURCE("unity._Time", NUMBERS(time / 20, time, time * 2, time * 3));
    SOURCE("unity._SinTime", NUMBERS(sin(time / 8), sin(time / 4), sin(time / 2), sin(time)));
    SOURCE("unity._CosTime", NUMBERS(cos(time / 8), cos(time / 4), cos(time / 2), cos(time)));
    SOURCE("unity._TimeParameters", NUMBERS(time, sin(time), cos(time), 0));
    SOURCE("unity.unity_DeltaTime", NUMBERS(delta, 1 / delta, delta, 1 / delta));
    SOURCE("semantic.TIME", NUMBERS(time));
    return NULL;
}

static json_t *channel_resolutions(Runner *runner, const Step *step) {
    json_t *sizes = json_array();
    for (int i = 0; i < 4; i++) {
        const char *channel = arena_format(&memory, "iChannel%d", i);
        const char *name = text_field(field(step->pass, "annotations"), channel, NULL);
        bool described = name || field(runner->shader->manifest, "textures");
        const Texture *texture = !described ? use_texture(runner, channel, NULL)
                                 : name     ? use_texture(runner, name, NULL)
                                            : NULL;
        json_array_extend(sizes, !texture ? NUMBERS(0, 0, 0)
                                          : NUMBERS(texture->width, texture->height,
                                                    texture->target == GL_TEXTURE_3D ? texture->depth : 1));
    }
    return sizes;
}

// Unity derives two uniforms from each texture.
static json_t *derived_from_texture(Runner *runner, const char *name) {
    if (ends_with(name, "_ST")) return NUMBERS(1, 1, 0, 0);
    if (!ends_with(name, "_TexelSize")) return NULL;
    const Texture *texture =
        use_texture(runner, arena_string(&memory, name, strlen(name) - strlen("_TexelSize")), NULL);
    return NUMBERS(1.0 / texture->width, 1.0 / texture->height, texture->width, texture->height);
}

json_t *draw_source(Runner *runner, const Step *step, const json_t *member) {
    const char *source = source_of(member);
    double width = step->width, height = step->height;
    SOURCE("shadertoy.iResolution", NUMBERS(width, height, 1));
    SOURCE("shadertoy.iChannelResolution", channel_resolutions(runner, step));
    SOURCE("shadertoy.iFace", NUMBERS(step->face));
    SOURCE("target.half_pixel", NUMBERS(1 / width, -1 / height));
    SOURCE("target.size", NUMBERS(width, height));
    SOURCE("unity._ScreenParams", NUMBERS(width, height, 1 + 1 / width, 1 + 1 / height));
    SOURCE("unity._ScaledScreenParams", NUMBERS(width, height, 1 + 1 / width, 1 + 1 / height));
    SOURCE("unity._ScreenSize", NUMBERS(width, height, 1 / width, 1 / height));
    SOURCE("unity.unity_LightData", NUMBERS(0, 0, 1, 0));
    SOURCE("unity._RendererColor", NUMBERS(1, 1, 1, 1));
    SOURCE("unity._Flip", NUMBERS(1, 1));
    SOURCE("unity._BlitScaleBias", NUMBERS(1, 1, 0, 0));
    SOURCE("unity._ProjectionParams", NUMBERS(1, 0.1, 100, 0.01));
    SOURCE("unity._WorldSpaceCameraPos", NUMBERS(0, 0, -3));
    SOURCE("unity.unity_WorldTransformParams", NUMBERS(0, 0, 0, 1));
    SOURCE("unity._WorldSpaceLightPos0", NUMBERS(0, 0.6, -0.8, 0));
    SOURCE("unity._MainLightPosition", NUMBERS(0, 0.6, -0.8, 0));
    SOURCE("unity._LightColor0", NUMBERS(1, 1, 1, 1));
    SOURCE("unity._MainLightColor", NUMBERS(1, 1, 1, 1));
    // With no transform a vertex shader leaves the quad where it is.
    if (int_field(member, "vectors", 1) == 4 && int_field(member, "components", 1) == 4)
        return NUMBERS(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    if (!field_is(runner->shader->manifest, "language", "shaderlab")) return NULL;
    return derived_from_texture(runner, text_field(member, "name", ""));
}
