#include "runtime/gl/runner.h"

#include "backends/manifest/images.h"

#include <math.h>

typedef struct Format {
    const char *name;
    GLenum format;
} Format;

#define FORMATS_OF_SIZE(name, NAME)                                                                                    \
    {name "uint", GL_##NAME##UI}, { name "sint", GL_##NAME##I }
#define NORMALIZED_FORMATS(name, NAME)                                                                                 \
    {name "unorm", GL_##NAME}, { name "snorm", GL_##NAME##_SNORM }
#define FORMATS_OF(name, NAME)                                                                                         \
    FORMATS_OF_SIZE(name "8", NAME##8), FORMATS_OF_SIZE(name "16", NAME##16), FORMATS_OF_SIZE(name "32", NAME##32),    \
        NORMALIZED_FORMATS(name "8", NAME##8), NORMALIZED_FORMATS(name "16", NAME##16),                                \
        {name "16float", GL_##NAME##16F}, {                                                                            \
        name "32float", GL_##NAME##32F                                                                                 \
    }

static const Format formats[] = {
    FORMATS_OF("r", R),
    FORMATS_OF("rg", RG),
    FORMATS_OF("rgba", RGBA),
    {"rgb10a2unorm", GL_RGB10_A2},
    {"rgb10a2uint", GL_RGB10_A2UI},
    {"rg11b10ufloat", GL_R11F_G11F_B10F},
    {"depth16unorm", GL_DEPTH_COMPONENT16},
};

typedef struct Shape {
    const char *name;
    GLenum target;
    int side, depth; // of a stand-in
} Shape;

static const Shape shapes[] = {
    {"1d", GL_TEXTURE_1D, 256, 1},
    {"2d", GL_TEXTURE_2D, 256, 1},
    {"2d-array", GL_TEXTURE_2D_ARRAY, 256, 1},
    {"3d", GL_TEXTURE_3D, 32, 32},
    {"cube", GL_TEXTURE_CUBE_MAP, 64, 1},
    {"cube-array", GL_TEXTURE_CUBE_MAP_ARRAY, 64, 1},
};

// What Unity's names for a default texture stand for.
static const struct PlainColor {
    const char *name;
    uint8_t color[4];
} plain_colors[] = {
    {"white", {255, 255, 255, 255}}, {"black", {0, 0, 0, 0}},        {"red", {255, 0, 0, 0}},
    {"bump", {128, 128, 255, 255}},  {"gray", {128, 128, 128, 128}}, {"grey", {128, 128, 128, 128}},
};

static bool is_cube(GLenum target) { return target == GL_TEXTURE_CUBE_MAP || target == GL_TEXTURE_CUBE_MAP_ARRAY; }

static int side_at(int side, int level) { return side >> level ? side >> level : 1; }

static int layers_at(const Texture *texture, int level) {
    return texture->target == GL_TEXTURE_3D ? side_at(texture->depth, level) : texture->depth;
}

Texture *new_texture_like(const Texture *model) {
    Texture *texture = NEW(&memory, Texture);
    *texture = *model;
    glCreateTextures(model->target, 1, &texture->object);
    if (model->target == GL_TEXTURE_1D)
        glTextureStorage1D(texture->object, model->levels, model->format, model->width);
    else if (model->target == GL_TEXTURE_2D || model->target == GL_TEXTURE_CUBE_MAP)
        glTextureStorage2D(texture->object, model->levels, model->format, model->width, model->height);
    else
        glTextureStorage3D(texture->object, model->levels, model->format, model->width, model->height, model->depth);
    for (int level = 0; level < model->levels; level++)
        glClearTexImage(texture->object, level, model->channels, GL_UNSIGNED_BYTE, NULL);
    return texture;
}

// `natural` gives the size where the description has none.
static Texture *new_texture(json_t *description, const Shape *shape, Picture natural) {
    const char *name = text_field(description, "name", ""), *format = text_field(description, "format", "rgba8unorm");
    const Format *known = FIND_WORD(formats, format);
    if (!known) fail(EXIT_CHECK_FAILED, "cannot create the texture '%s' with the format %s", name, format);
    const json_t *size = field(description, "size");
    Texture model = {.name = name, .description = description, .target = shape->target, .format = known->format};
    model.channels = ends_with(format, "int") ? GL_RGBA_INTEGER : GL_RGBA;
    if (model.format == GL_DEPTH_COMPONENT16) model.channels = GL_DEPTH_COMPONENT;
    model.width = (int)number_at(size, 0, natural.width);
    model.height = (int)number_at(size, 1, size ? 1 : natural.height);
    model.depth = (int)number_at(size, 2, size ? 1 : natural.depth);
    if (shape->target == GL_TEXTURE_1D) model.height = 1;
    if (is_cube(shape->target)) model.height = model.width, model.depth = CUBE_FACES;
    int chain = 1 + (int)log2(fmax(fmax(model.width, model.height), model.target == GL_TEXTURE_3D ? model.depth : 1));
    model.levels = int_field(description, "mip_levels", 1);
    if (!model.levels || model.levels > chain) model.levels = chain;
    return new_texture_like(&model);
}

static void blit(const Texture *from, const Texture *to, int layer, bool flip) {
    GLuint framebuffers[2];
    glCreateFramebuffers(2, framebuffers);
    glNamedFramebufferTexture(framebuffers[0], GL_COLOR_ATTACHMENT0, from->object, 0);
    if (to->target == GL_TEXTURE_1D || to->target == GL_TEXTURE_2D)
        glNamedFramebufferTexture(framebuffers[1], GL_COLOR_ATTACHMENT0, to->object, 0);
    else
        glNamedFramebufferTextureLayer(framebuffers[1], GL_COLOR_ATTACHMENT0, to->object, 0, layer);
    glColorMask(true, true, true, true);
    glBlitNamedFramebuffer(framebuffers[0], framebuffers[1], 0, 0, from->width, from->height, 0, flip ? to->height : 0,
                           to->width, flip ? 0 : to->height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glDeleteFramebuffers(2, framebuffers);
}

void fill_texture(const Texture *texture, Picture picture, bool flip) {
    if (texture->channels != GL_RGBA) return;
    Texture staging = {.width = picture.width, .height = picture.height};
    glCreateTextures(GL_TEXTURE_2D, 1, &staging.object);
    glTextureStorage2D(staging.object, 1, GL_RGBA8, picture.width, picture.height);
    for (int layer = 0; layer < texture->depth; layer++) {
        size_t start = 4 * (size_t)picture.width * (size_t)picture.height * (size_t)(layer % picture.depth);
        glTextureSubImage2D(staging.object, 0, 0, 0, picture.width, picture.height, GL_RGBA, GL_UNSIGNED_BYTE,
                            picture.pixels + start);
        blit(&staging, texture, layer, flip);
    }
    glDeleteTextures(1, &staging.object);
    if (texture->levels > 1) glGenerateTextureMipmap(texture->object);
}

void copy_texture(const Texture *from, const Texture *to) {
    if (from->format != to->format || from->width != to->width || from->height != to->height) {
        blit(from, to, 0, false);
        return;
    }
    for (int level = 0; level < from->levels && level < to->levels; level++)
        glCopyImageSubData(from->object, from->target, level, 0, 0, 0, to->object, to->target, level, 0, 0, 0,
                           side_at(from->width, level), side_at(from->height, level), layers_at(from, level));
}

// Only 8-bit colour has an sRGB form; as in ReShade, other formats ignore the request.
GLuint texture_view(const Texture *texture, const json_t *use) {
    const char *space = text_field(use, "color_space", text_field(texture->description, "color_space", ""));
    if (strcmp(space, "srgb") != 0 || texture->format != GL_RGBA8) return texture->object;
    GLuint view, layers = texture->target == GL_TEXTURE_3D ? 1 : (GLuint)texture->depth;
    glGenTextures(1, &view);
    glTextureView(view, texture->target, texture->object, GL_SRGB8_ALPHA8, 0, (GLuint)texture->levels, 0, layers);
    return view;
}

// The bytes are NULL if there is no such image, or the shader may not read it.
static shx_file find_image(const Runner *runner, const char *name) {
    if (!name || !is_picture_file(name)) return (shx_file){0};
    const Settings *settings = runner->settings;
    const char *input = runner->shader->path, *refusal = NULL;
    IncludeReader reader = {.arena = &memory,
                            .inputs = {&input, 1, 1},
                            .include_folders = settings->include_folders,
                            .allowed_folders = settings->allowed_folders};
    shx_file file = {0};
    uint32_t count = settings->include_folders.count;
    for (unsigned i = 0; i < IMAGE_PLACE_COUNT + count; i++)
        if (read_named_file(&reader, image_path(&memory, input, settings->include_folders.items, name, i), &file,
                            &refusal))
            break;
    if (refusal) note("cannot read '%s': %s", name, refusal);
    if (refusal || !file.bytes) return (shx_file){0};
    PUSH(&memory, *settings->paths_read, file.path);
    return file;
}

// The unnamed --input at `index`, or else the last one.
static Picture unnamed_input(const Runner *runner, int index) {
    Picture picture = {0};
    FOR_EACH (input, runner->settings->inputs)
        if (!input->name && index-- >= 0) picture = input->picture;
    return picture;
}

static Picture default_color(const Runner *runner, const char *name, const json_t *resource) {
    bool built_in = !strncmp(text_field(resource, "source", ""), "unity.", strlen("unity."));
    const struct PlainColor *plain = built_in ? FIND_WORD(plain_colors, "gray") : NULL;
    FOR_ITEMS (property, field(runner->shader->manifest, "properties"))
        if (field_is(property, "name", name)) plain = FIND_WORD(plain_colors, text_field(property, "default", ""));
    return (Picture){1, 1, 1, plain ? (uint8_t *)plain->color : NULL};
}

static Picture picture_for(const Runner *runner, const json_t *description, const json_t *resource,
                           const Shape *shape) {
    const char *name = text_field(description, "name", ""), *file = text_field(description, "file", NULL);
    const char *slot = text_field(resource, "name", name);
    FOR_EACH (input, runner->settings->inputs)
        if (input->name && (!strcmp(input->name, name) || !strcmp(input->name, slot))) return input->picture;
    shx_file image = find_image(runner, file);
    if (image.bytes) return decode_picture(image);

    bool is_channel = !strncmp(slot, "iChannel", strlen("iChannel")) && strlen(slot) == strlen("iChannel0");
    Picture given = unnamed_input(runner, is_channel ? slot[strlen("iChannel")] - '0' : 0);
    Picture plain = default_color(runner, name, resource);
    if (plain.pixels && !(given.pixels && !strcmp(name, "_MainTex"))) return plain;
    if (given.pixels) return given;

    note("'%s'%s is a generated stand-in; give a picture with --input", slot,
         file ? arena_format(&memory, " (%s)", file) : "");
    const json_t *size = field(description, "size");
    if (size)
        return stand_in_picture((int)number_at(size, 0, 1), (int)number_at(size, 1, 1), (int)number_at(size, 2, 1));
    if (shape->target == GL_TEXTURE_2D && (!file || field_is(description, "role", "video")))
        return stand_in_picture(runner->screen->width, runner->screen->height, 1);
    return stand_in_picture(shape->side, shape->side, shape->depth);
}

// A texture for a resource that the application is to supply.
static json_t *describe_unlisted(const Runner *runner, const char *name, const json_t *resource) {
    const char *type = text_field(resource, "sample_type", "");
    if (field_is(resource, "kind", "storage_texture"))
        return json_pack("{ssss}", "name", name, "format", text_field(resource, "format", "rgba8unorm"));
    if (!strcmp(type, "depth") || ends_with(type, "int")) {
        const char *format = !strcmp(type, "depth") ? "depth16unorm" : arena_format(&memory, "rgba8%s", type);
        return json_pack("{sssss[ii]}", "name", name, "format", format, "size", 1, 1);
    }
    return json_pack("{sssssisb}", "name", name, "role", "image", "mip_levels", 0, "flip_y", runner->bottom_up);
}

static json_t *find_description(const Runner *runner, const char *name) {
    FOR_ITEMS (description, field(runner->shader->manifest, "textures"))
        if (field_is(description, "name", name)) return description;
    return NULL;
}

static Texture *find_texture(const Runner *runner, const char *name) {
    if (!name || field_is(find_description(runner, name), "role", "color")) return runner->screen;
    FOR_EACH (texture, runner->textures)
        if (!strcmp((*texture)->name, name)) return *texture;
    return NULL;
}

Texture *use_texture(Runner *runner, const char *name, const json_t *resource) {
    Texture *texture = find_texture(runner, name);
    if (texture) return texture;

    json_t *description = find_description(runner, name);
    if (!description) description = describe_unlisted(runner, name, resource);
    const char *view = text_field(resource, "view_dimension", text_field(description, "dimension", "2d"));
    const Shape *shape = FIND_WORD(shapes, view);
    if (!shape || number_field(resource, "multisampled", 0))
        fail(EXIT_CHECK_FAILED, "cannot supply '%s', which is a %s texture", name, shape ? "multisampled" : view);

    const char *role = text_field(description, "role", "");
    Picture picture = {runner->screen->width, runner->screen->height, 1, NULL};
    if (!strcmp(role, "image") || !strcmp(role, "video") || !strcmp(role, "audio"))
        picture = picture_for(runner, description, resource, shape);
    texture = new_texture(description, shape, picture);
    if (picture.pixels) fill_texture(texture, picture, number_field(description, "flip_y", 0) != 0);
    if (!strcmp(role, "depth") && runner->settings->depth.pixels)
        fill_texture(texture, runner->settings->depth, !runner->top_first);
    PUSH(&memory, runner->textures, texture);
    return texture;
}

void create_screen(Runner *runner) {
    Picture size = {runner->settings->width, runner->settings->height, 1, NULL};
    runner->screen = new_texture(json_object(), FIND_WORD(shapes, "2d"), size);
    runner->backdrop = unnamed_input(runner, 0);
    if (runner->backdrop.pixels || !field_is(runner->shader->manifest, "language", "reshade")) return;
    note("the screen starts as a generated stand-in; give a picture with --input");
    runner->backdrop = stand_in_picture(size.width, size.height, 1);
}

Picture read_screen(const Runner *runner) {
    const Texture *upright = new_texture_like(runner->screen);
    blit(runner->screen, upright, 0, !runner->top_first);
    Picture picture = new_picture(upright->width, upright->height, 1);
    glGetTextureImage(upright->object, 0, GL_RGBA, GL_UNSIGNED_BYTE, 4 * picture.width * picture.height,
                      picture.pixels);
    return picture;
}
