// Global variables: uniforms, textures, samplers and storages.
#include "frontend/reshade/reshade.h"
#include "ir/formats.h"
#include "ir/passes/edit.h"
#include "ir/passes/resources.h"

enum { FILTER_LINEAR = 1, FILTER_ANISOTROPIC = 0x55, MAX_ANISOTROPY = 16 };

static const StateWord SAMPLER_WORDS[] = {
    {"none", 0},
    {"point", 0},
    {"linear", FILTER_LINEAR},
    {"anisotropic", FILTER_ANISOTROPIC},
    {"wrap", 1},
    {"repeat", 1},
    {"mirror", 2},
    {"clamp", 3},
    {"border", 4},
};
static const char *const ADDRESS_MODES[] = {NULL, "repeat", "mirror-repeat", "clamp-to-edge", "clamp-to-border"};

// clang-format off
static const StateWord FORMATS[] = {
    {"RGBA8", FORMAT_RGBA8_UNORM},      {"R8G8B8A8", FORMAT_RGBA8_UNORM},       {"R8", FORMAT_R8_UNORM},
    {"RGBA16F", FORMAT_RGBA16_FLOAT},   {"R16G16B16A16F", FORMAT_RGBA16_FLOAT}, {"R16F", FORMAT_R16_FLOAT},
    {"RGBA16", FORMAT_RGBA16_UNORM},    {"R16G16B16A16", FORMAT_RGBA16_UNORM},  {"R16", FORMAT_R16_UNORM},
    {"RGBA32F", FORMAT_RGBA32_FLOAT},   {"R32G32B32A32F", FORMAT_RGBA32_FLOAT}, {"R32F", FORMAT_R32_FLOAT},
    {"RGBA32I", FORMAT_RGBA32_INT},     {"R32G32B32A32I", FORMAT_RGBA32_INT},   {"R32I", FORMAT_R32_INT},
    {"RGBA32U", FORMAT_RGBA32_UINT},    {"R32G32B32A32U", FORMAT_RGBA32_UINT},  {"R32U", FORMAT_R32_UINT},
    {"RG8", FORMAT_RG8_UNORM},          {"R8G8", FORMAT_RG8_UNORM},
    {"RG16", FORMAT_RG16_UNORM},        {"R16G16", FORMAT_RG16_UNORM},
    {"RG16F", FORMAT_RG16_FLOAT},       {"R16G16F", FORMAT_RG16_FLOAT},
    {"RG32F", FORMAT_RG32_FLOAT},       {"R32G32F", FORMAT_RG32_FLOAT},
    {"RGB10A2", FORMAT_RGB10A2_UNORM},  {"R10G10B10A2", FORMAT_RGB10A2_UNORM},
    {"RG11B10F", FORMAT_RG11B10_FLOAT}, {"R11G11B10F", FORMAT_RG11B10_FLOAT},
};
// clang-format on

// A texture variable's scratch while the effect is read.
typedef struct Texture {
    TexelFormat format;
    uint32_t levels;
    Variable *views[2][2]; // by whether it decodes sRGB, and whether its texel is a scalar
    VECTOR(Variable *) storages;
} Texture;

static bool is_named(const State *state, const char *name) { return !strcmp(state->name.name->text, name); }

static int32_t number_of(Checker *checker, const State *state) {
    return reshade_state_number(checker, state, (WordTable)WORD_TABLE(SAMPLER_WORDS));
}

static uint32_t at_least(int32_t value, int32_t least) { return (uint32_t)(value < least ? least : value); }

static TexelFormat format_of(Checker *checker, const State *state) {
    bool is_word = state->value.count == 1 && state->value.items->kind == TOKEN_WORD;
    const StateWord *word = is_word ? FIND_WORD_IGNORING_CASE(FORMATS, state->value.items->name->text) : NULL;
    if (word) return (TexelFormat)word->number;
    reshade_state_choice(checker, state, 0, NULL, 0);
    return FORMAT_RGBA8_UNORM;
}

static void set_string(Checker *checker, Data *object, const char *key, const char *value) {
    if (value) data_set(object, key, data_string(checker->module->arena, value));
}

static void set_number(Checker *checker, Data *object, const char *key, double value) {
    data_set(object, key, data_number(checker->module->arena, value));
}

static void read_texture_states(Checker *checker, const Declaration *declaration, Texture *texture, Data *description) {
    static const char SIDES[3][8] = {"Width", "Height", "Depth"};
    unsigned dimensions = type_coordinates(type_info(checker->module, declaration->specifier.type));
    uint32_t size[3] = {1, 1, 1};
    State state;
    for (Tokens states = tokens_inside(declaration->block); check_next_state(checker, &states, &state);) {
        unsigned axis = 0;
        while (axis < dimensions && !is_named(&state, SIDES[axis])) axis++;
        if (axis < dimensions)
            size[axis] = at_least(number_of(checker, &state), 1);
        else if (is_named(&state, "MipLevels"))
            texture->levels = at_least(number_of(checker, &state), 1);
        else if (is_named(&state, "Format"))
            texture->format = format_of(checker, &state);
        else
            reshade_unknown_state(checker, &state, "texture");
    }
    Data *sides = data_set(description, "size", data_list(checker->module->arena));
    for (unsigned axis = 0; axis < 3; axis++) data_append(sides, data_number(checker->module->arena, size[axis]));
    if (dimensions != 2) set_string(checker, description, "dimension", dimensions == 1 ? "1d" : "3d");
    uint32_t whole_chain = 32 - (uint32_t)__builtin_clz(size[0] | size[1] | size[2]);
    if (texture->levels > whole_chain) texture->levels = whole_chain;
    if (texture->levels > 1) set_number(checker, description, "mip_levels", texture->levels);
}

// What a binding of the texture says in the manifest.
static Data *binding_of(Checker *checker, const Data *description, bool srgb) {
    Data *data = data_object(checker->module->arena);
    set_string(checker, data, "texture", data_get_string(description, "name", NULL));
    if (srgb) set_string(checker, data, "color_space", "srgb");
    return data;
}

static void declare_texture(Effect *effect, Declaration *declaration) {
    Checker *checker = &effect->checker;
    Arena *arena = checker->module->arena;
    Texture *texture = NEW(arena, Texture);
    *texture = (Texture){.format = FORMAT_RGBA8_UNORM, .levels = 1};
    Data *description = data_add_record(arena, effect->program->data, "textures",
                                        check_qualified_name(checker, checker->at.space, declaration->name, "::"));
    if (declaration->semantic) {
        bool is_color = equal_ignoring_case(declaration->semantic->text, "COLOR");
        bool is_depth = equal_ignoring_case(declaration->semantic->text, "DEPTH");
        if (is_depth) texture->format = FORMAT_R32_FLOAT;
        // An add-on supplies a texture with any other semantic.
        set_string(checker, description, "role", is_color ? "color" : is_depth ? "depth" : "image");
    } else {
        read_texture_states(checker, declaration, texture, description);
        const char *file = data_get_string(declaration->annotations, "source", NULL);
        if (file) set_string(checker, description, "role", "image");
        set_string(checker, description, "file", file);
    }
    set_string(checker, description, "format", format_table[texture->format].name);
    if (declaration->annotations) data_set(description, "annotations", declaration->annotations);

    Type type = *type_info(checker->module, declaration->specifier.type);
    type.element = type_vector(type_scalar(format_table[texture->format].texel), 4);
    declaration->specifier.type = type_intern(checker->module, type);
    Variable *variable = check_declare_variable(checker, declaration, STORAGE_HANDLE);
    variable->resource->description = description;
    variable->resource->data = binding_of(checker, description, false);
    variable->scratch = texture;
    texture->views[false][false] = variable;
    PUSH(arena, effect->textures, variable);
}

// A target that binds textures apart from samplers needs a binding for each way of reading one.
static Variable *view_of(Checker *checker, const Variable *variable, TypeId texel, bool srgb) {
    Module *module = checker->module;
    Variable **view = &((Texture *)variable->scratch)->views[srgb][type_is_scalar(texel)];
    if (*view) return *view;
    Type type = *type_info(module, variable->type);
    type.element = texel;
    Name *name = join_names(module, variable->name, srgb ? "srgb" : "red");
    *view = ir_new_variable(module, name, type_intern(module, type), STORAGE_HANDLE);
    (*view)->flags |= VARIABLE_GENERATED | (variable->flags & VARIABLE_STAND_IN);
    (*view)->resource->description = variable->resource->description;
    (*view)->resource->data = binding_of(checker, variable->resource->description, srgb);
    list_append(&module->declarations, ir_declare(module, *view, NULL));
    return *view;
}

// What the block of a sampler or a storage says.
typedef struct Block {
    Variable *texture;
    bool names_texture, srgb, anisotropic;
    uint32_t level;
    Data *sampler;
} Block;

static const char FILTER_KEYS[3][16] = {"min_filter", "mag_filter", "mipmap_filter"};

static bool read_sampler_state(Checker *checker, const State *state, Block *block) {
    static const char FILTERS[3][12] = {"MinFilter", "MagFilter", "MipFilter"};
    static const char AXES[3][2][16] = {
        {"AddressU", "address_mode_u"}, {"AddressV", "address_mode_v"}, {"AddressW", "address_mode_w"}};
    int32_t number = number_of(checker, state);
    for (unsigned i = 0; i < 3; i++) {
        if (is_named(state, FILTERS[i])) {
            block->anisotropic |= number == FILTER_ANISOTROPIC;
            set_string(checker, block->sampler, FILTER_KEYS[i], number & FILTER_LINEAR ? "linear" : "nearest");
            return true;
        }
        if (is_named(state, AXES[i][0])) {
            const char *mode = reshade_state_choice(checker, state, number, ADDRESS_MODES, COUNT_OF(ADDRESS_MODES));
            set_string(checker, block->sampler, AXES[i][1], mode);
            return true;
        }
    }
    if (is_named(state, "SRGBTexture") || is_named(state, "SRGBReadEnable"))
        block->srgb = number;
    else if (is_named(state, "MinLOD") || is_named(state, "MaxMipLevel"))
        set_number(checker, block->sampler, "lod_min_clamp", at_least(number, 0));
    else if (is_named(state, "MaxLOD"))
        set_number(checker, block->sampler, "lod_max_clamp", at_least(number, 0));
    else if (is_named(state, "MipLODBias") || is_named(state, "MipMapLodBias"))
        set_number(checker, block->sampler, "lod_bias", number);
    else
        return false;
    return true;
}

static void set_filters(Checker *checker, Data *sampler, const char *filter) {
    for (unsigned i = 0; i < 3; i++) set_string(checker, sampler, FILTER_KEYS[i], filter);
}

static Block read_block(Checker *checker, const Declaration *declaration, bool is_sampler) {
    Block block = {.sampler = is_sampler ? data_object(checker->module->arena) : NULL};
    if (is_sampler) set_filters(checker, block.sampler, "linear");
    State state;
    for (Tokens states = tokens_inside(declaration->block); check_next_state(checker, &states, &state);) {
        if (is_named(&state, "Texture")) {
            block.names_texture = true;
            block.texture = reshade_state_texture(checker, &state);
        } else if (!is_sampler && (is_named(&state, "MipLevel") || is_named(&state, "MipLOD"))) {
            block.level = at_least(number_of(checker, &state), 0);
        } else if (!is_sampler || !read_sampler_state(checker, &state, &block)) {
            reshade_unknown_state(checker, &state, is_sampler ? "sampler" : "storage");
        }
    }
    if (is_sampler && type_is_integer(type_info(checker->module, declaration->specifier.type)->element)) {
        // OpenGL reads zeros from an integer texture whose sampler filters.
        set_filters(checker, block.sampler, "nearest");
    } else if (block.anisotropic) {
        set_filters(checker, block.sampler, "linear");
        set_number(checker, block.sampler, "max_anisotropy", MAX_ANISOTROPY);
    }
    return block;
}

static bool fits_texture(Checker *checker, const Declaration *declaration, const Block *block) {
    const char *name = declaration->name->text;
    checker->module->pos = declaration->pos;
    if (!block->names_texture) check_error(checker, "'%s' needs a 'Texture' state", name);
    if (!block->texture) return false;
    const Type *type = type_info(checker->module, declaration->specifier.type);
    const Type *texture = type_info(checker->module, block->texture->type);
    const char *texture_name = block->texture->name->text;
    if (type->dimension != texture->dimension)
        check_error(checker, "'%s' and its texture '%s' differ in their number of dimensions", name, texture_name);
    else if (type_scalar(type->element) != type_scalar(texture->element))
        check_error(checker, "the texel type of '%s' does not fit the format of '%s'", name, texture_name);
    else if (block->srgb && ((Texture *)block->texture->scratch)->format != FORMAT_RGBA8_UNORM)
        check_error(checker, "'%s' cannot decode sRGB, as the format of '%s' is not RGBA8", name, texture_name);
    else if (!block->sampler && !data_get(block->texture->resource->description, "size"))
        check_error(checker, "'%s' has a semantic, so it cannot be written through '%s'", texture_name, name);
    else
        return true;
    return false;
}

// WebGPU binds a level for writing only once, so a second storage like an earlier one is another name for it.
static bool alias_storage(Checker *checker, const Declaration *declaration, const Texture *texture, uint32_t level) {
    FOR_EACH (storage, texture->storages) {
        if ((*storage)->type != declaration->specifier.type) continue;
        if (data_get_number((*storage)->resource->data, "mip_level", 0) != level) continue;
        check_bind(checker, declaration->name, SYMBOL_VARIABLE, declaration->pos)->variable = *storage;
        return true;
    }
    return false;
}

static void declare_access(Effect *effect, Declaration *declaration, bool is_sampler) {
    Checker *checker = &effect->checker;
    Block block = read_block(checker, declaration, is_sampler);
    bool fits = fits_texture(checker, declaration, &block);
    TypeId texel = type_info(checker->module, declaration->specifier.type)->element;
    Variable *view = fits && is_sampler ? view_of(checker, block.texture, texel, block.srgb) : block.texture;
    Texture *texture = fits ? block.texture->scratch : NULL;
    if (fits && block.level >= texture->levels) block.level = texture->levels - 1;
    if (fits && !is_sampler && alias_storage(checker, declaration, texture, block.level)) return;
    Variable *variable = check_declare_variable(checker, declaration, STORAGE_HANDLE);
    if (!fits) return;
    Resource *resource = variable->resource;
    resource->texture = is_sampler ? view : NULL;
    resource->description = view->resource->description;
    resource->data = binding_of(checker, resource->description, block.srgb);
    resource->sampler_state = block.sampler;
    if (declaration->annotations) data_set(resource->data, "annotations", declaration->annotations);
    if (is_sampler) return;
    if (block.level) set_number(checker, resource->data, "mip_level", block.level);
    PUSH(checker->module->arena, texture->storages, variable);
}

static void declare_uniform(Checker *checker, const Declaration *declaration) {
    Member *member = check_declare_loose_uniform(checker, declaration, RULES_CBUFFER);
    if (!declaration->annotations) return;
    Arena *arena = checker->module->arena;
    member->data = data_object(arena);
    const char *source = data_get_string(declaration->annotations, "source", NULL);
    if (source) set_string(checker, member->data, "source", arena_format(arena, "reshade.%s", source));
    data_set(member->data, "annotations", declaration->annotations);
}

void reshade_declare_global(Checker *checker, Declaration *declaration) {
    Module *module = checker->module;
    uint32_t qualifiers = declaration->specifier.qualifiers;
    TypeKind kind = type_kind(module, declaration->specifier.type);
    const char *name = declaration->name->text;
    if (kind == KIND_TEXTURE) {
        declare_texture(effect_of(checker), declaration);
    } else if (kind == KIND_COMBINED || kind == KIND_IMAGE) {
        declare_access(effect_of(checker), declaration, kind == KIND_COMBINED);
    } else if (type_holds_handle(module, declaration->specifier.type)) {
        check_error(checker, "'%s' cannot hold textures, samplers or storages; declare each alone", name);
        check_declare_variable(checker, declaration, STORAGE_HANDLE);
    } else if (qualifiers & QUALIFIER_WORKGROUP) {
        if (declaration->initial)
            check_error(checker, "the groupshared variable '%s' cannot have an initial value", name);
        check_declare_variable(checker, declaration, STORAGE_WORKGROUP);
    } else if (qualifiers & QUALIFIER_STATIC) {
        check_declare_variable(checker, declaration, STORAGE_PRIVATE);
    } else {
        if (qualifiers & QUALIFIER_CONST)
            check_error(checker, "'%s' is a uniform, which cannot be 'const'; a constant is 'static const'", name);
        declare_uniform(checker, declaration);
    }
}

static bool is_storage(const Module *module, const Variable *parameter) {
    return type_kind(module, parameter->type) == KIND_IMAGE;
}

static bool check_atomic_format(void *module, Inst *inst) {
    const Inst *texel = op_is_atomic_update(inst->op) ? ir_root(inst->first) : NULL;
    if (texel && texel->op == OP_IMAGE_LOAD && !format_takes_atomics(type_info(module, texel->first->type)->format))
        report_error(((Module *)module)->context, inst->pos, "atomics need a texture of format R32I or R32U");
    return true;
}

void reshade_settle_storages(Effect *effect) {
    Module *module = effect->checker.module;
    bool any = false;
    FOR_EACH (variable, effect->textures) {
        const Texture *texture = (*variable)->scratch;
        (*variable)->scratch = NULL;
        FOR_EACH (storage, texture->storages) {
            Type type = *type_info(module, (*storage)->type);
            type.format = texture->format;
            (*storage)->type = type_intern(module, type);
            any = true;
        }
    }
    if (!any) return;
    specialize_functions(module, is_storage);
    ir_refresh_module(module);
    ir_visit_functions(module, FEATURE_ATOMIC, check_atomic_format, module);
}
