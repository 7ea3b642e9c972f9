// Techniques and their passes, in the manifest's words.
#include "frontend/reshade/reshade.h"
#include "ir/constant.h"

enum { TARGET_COUNT = 8, POINT_LIST = 1 };

// ReShade numbers its words, and a state takes any word or number that means something to it.
// clang-format off
static const StateWord PASS_WORDS[] = {
    {"none", 0}, {"zero", 0}, {"one", 1}, {"SrcColor", 2}, {"InvSrcColor", 3}, {"DestColor", 4}, {"InvDestColor", 5},
    {"SrcAlpha", 6}, {"InvSrcAlpha", 7}, {"DestAlpha", 8}, {"InvDestAlpha", 9},
    {"add", 1}, {"subtract", 2}, {"RevSubtract", 3}, {"min", 4}, {"max", 5},
    {"keep", 1}, {"replace", 2}, {"IncrSat", 3}, {"DecrSat", 4}, {"invert", 5}, {"incr", 6}, {"decr", 7},
    {"never", 0}, {"less", 1}, {"equal", 2}, {"LEqual", 3}, {"LessEqual", 3}, {"greater", 4}, {"NEqual", 5},
    {"NotEqual", 5}, {"GEqual", 6}, {"GreaterEqual", 6}, {"always", 7},
    {"points", 1}, {"PointList", 1}, {"lines", 2}, {"LineList", 2}, {"LineStrip", 3}, {"triangles", 4},
    {"TriangleList", 4}, {"TriangleStrip", 5},
};
static const char *const FACTORS[] = {"zero", "one", "src", "one-minus-src", "dst", "one-minus-dst",
                                      "src-alpha", "one-minus-src-alpha", "dst-alpha", "one-minus-dst-alpha"};
static const char *const OPERATIONS[] = {NULL, "add", "subtract", "reverse-subtract", "min", "max"};
static const char *const STENCIL_OPS[] = {"zero", "keep", "replace", "increment-clamp", "decrement-clamp", "invert",
                                          "increment-wrap", "decrement-wrap"};
static const char *const COMPARISONS[] = {"never", "less", "equal", "less-equal", "greater", "not-equal",
                                          "greater-equal", "always"};
static const char *const TOPOLOGIES[] = {NULL, "point-list", "line-list", "line-strip", "triangle-list", "triangle-strip"};

typedef enum Setting {
    BLEND, WRITE_MASK, COLOR_SOURCE, COLOR_KEPT, COLOR_OPERATION, ALPHA_SOURCE, ALPHA_KEPT, ALPHA_OPERATION,
    SRGB, // from here on, the same for all targets
    CLEAR, MIPMAPS, VERTEX_COUNT, TOPOLOGY, DISPATCH_X, DISPATCH_Y, DISPATCH_Z,
    STENCIL, STENCIL_REFERENCE, STENCIL_READ_MASK, STENCIL_WRITE_MASK,
    STENCIL_COMPARE, STENCIL_PASS, STENCIL_FAIL, STENCIL_DEPTH_FAIL,
    SETTING_COUNT
} Setting;

#define CHOICES(table) table, COUNT_OF(table)
#define ANY_NUMBER NULL, 0

static const struct StateRow {
    const char *name;
    Setting setting;
    const char *const *choices;
    size_t choice_count;
} STATES[] = {
    {"BlendEnable", BLEND, ANY_NUMBER},
    {"RenderTargetWriteMask", WRITE_MASK, ANY_NUMBER},   {"ColorWriteMask", WRITE_MASK, ANY_NUMBER},
    {"SrcBlend", COLOR_SOURCE, CHOICES(FACTORS)},        {"SrcBlendAlpha", ALPHA_SOURCE, CHOICES(FACTORS)},
    {"DestBlend", COLOR_KEPT, CHOICES(FACTORS)},         {"DestBlendAlpha", ALPHA_KEPT, CHOICES(FACTORS)},
    {"BlendOp", COLOR_OPERATION, CHOICES(OPERATIONS)},   {"BlendOpAlpha", ALPHA_OPERATION, CHOICES(OPERATIONS)},
    {"SRGBWriteEnable", SRGB, ANY_NUMBER},               {"ClearRenderTargets", CLEAR, ANY_NUMBER},
    {"GenerateMipMaps", MIPMAPS, ANY_NUMBER},            {"GenerateMipmaps", MIPMAPS, ANY_NUMBER},
    {"PrimitiveTopology", TOPOLOGY, CHOICES(TOPOLOGIES)}, {"PrimitiveType", TOPOLOGY, CHOICES(TOPOLOGIES)},
    {"VertexCount", VERTEX_COUNT, ANY_NUMBER},           {"DispatchSizeX", DISPATCH_X, ANY_NUMBER},
    {"DispatchSizeY", DISPATCH_Y, ANY_NUMBER},           {"DispatchSizeZ", DISPATCH_Z, ANY_NUMBER},
    {"StencilEnable", STENCIL, ANY_NUMBER},              {"StencilRef", STENCIL_REFERENCE, ANY_NUMBER},
    {"StencilReadMask", STENCIL_READ_MASK, ANY_NUMBER},  {"StencilMask", STENCIL_READ_MASK, ANY_NUMBER},
    {"StencilWriteMask", STENCIL_WRITE_MASK, ANY_NUMBER}, {"StencilFunc", STENCIL_COMPARE, CHOICES(COMPARISONS)},
    {"StencilPassOp", STENCIL_PASS, CHOICES(STENCIL_OPS)}, {"StencilPass", STENCIL_PASS, CHOICES(STENCIL_OPS)},
    {"StencilFailOp", STENCIL_FAIL, CHOICES(STENCIL_OPS)}, {"StencilFail", STENCIL_FAIL, CHOICES(STENCIL_OPS)},
    {"StencilDepthFailOp", STENCIL_DEPTH_FAIL, CHOICES(STENCIL_OPS)},
    {"StencilDepthFail", STENCIL_DEPTH_FAIL, CHOICES(STENCIL_OPS)},
    {"StencilZFail", STENCIL_DEPTH_FAIL, CHOICES(STENCIL_OPS)},
};

static const uint32_t DEFAULTS[SETTING_COUNT] = {
    [WRITE_MASK] = 0xF, [COLOR_SOURCE] = 1, [COLOR_OPERATION] = 1, [ALPHA_SOURCE] = 1, [ALPHA_OPERATION] = 1,
    [MIPMAPS] = true, [VERTEX_COUNT] = 3, [TOPOLOGY] = 4, [DISPATCH_Z] = 1,
    [STENCIL_READ_MASK] = 0xFF, [STENCIL_WRITE_MASK] = 0xFF, [STENCIL_COMPARE] = 7,
    [STENCIL_PASS] = 1, [STENCIL_FAIL] = 1, [STENCIL_DEPTH_FAIL] = 1,
};
// clang-format on

typedef struct Pass {
    Checker *checker;
    Arena *arena;
    const char *name; // or NULL
    SourcePos pos;
    EntryRequest shaders[STAGE_UNKNOWN];
    const Data *targets[TARGET_COUNT];
    uint32_t settings[TARGET_COUNT][SETTING_COUNT];
    Data *data;
} Pass;

static void read_workgroup_size(Pass *pass, Tokens bracketed) {
    Checker *checker = pass->checker;
    Arguments sides = check_read_arguments(checker, tokens_inside(bracketed));
    checker->module->pos = bracketed.items->pos;
    if (sides.count != 2 && sides.count != 3) check_error(checker, "a thread group's size has two or three numbers");
    const Inst *side = sides.first;
    for (unsigned axis = 0; axis < 3; axis++, side = side ? side->next : NULL) {
        double threads = 1;
        if (side && !is_error(side) && !(ir_evaluate_scalar(checker->module, side, &threads) && threads >= 1))
            check_error(checker, "a thread group's size must be a positive constant");
        pass->shaders[STAGE_COMPUTE].workgroup_size[axis] =
            threads >= 1 && threads < UINT32_MAX ? (uint32_t)threads : 1;
    }
}

static void read_shader(Pass *pass, const State *state, Stage stage) {
    Checker *checker = pass->checker;
    const Token *tokens = state->value.items;
    uint32_t count = state->value.count;
    bool sized = count > 2 && tokens[1].kind == TOKEN_LESS && tokens[count - 1].kind == TOKEN_GREATER;
    const Symbol *symbol =
        (count == 1 || sized) && tokens->kind == TOKEN_WORD ? check_find(checker, tokens->name) : NULL;
    checker->module->pos = count ? tokens->pos : state->name.pos;
    if (!symbol || symbol->kind != SYMBOL_FUNCTION || !symbol->overloads->function->body) {
        check_error(checker, "'%s' must name a function with a body", state->name.name->text);
        return;
    }
    pass->shaders[stage] =
        (EntryRequest){.overload = symbol->overloads, .stage = stage, .pos = tokens->pos, .variant = pass->name};
    if (sized) read_workgroup_size(pass, (Tokens){tokens + 1, count - 1});
}

static void read_target(Pass *pass, const State *state, unsigned index) {
    const Variable *texture = reshade_state_texture(pass->checker, state);
    if (!texture) return;
    const Data *description = texture->resource->description;
    pass->checker->module->pos = state->value.items->pos;
    if (!data_get(description, "size") || data_get(description, "dimension"))
        check_error(pass->checker, "a render target must be a 2D texture with no semantic");
    else
        pass->targets[index] = description;
}

static void read_state(Pass *pass, const State *state) {
    static const char SHADERS[STAGE_UNKNOWN][16] = {"VertexShader", "PixelShader", "ComputeShader"};
    const Name *name = state->name.name;
    for (Stage stage = 0; stage < STAGE_UNKNOWN; stage++) {
        if (strcmp(name->text, SHADERS[stage]) != 0) continue;
        read_shader(pass, state, stage);
        return;
    }
    unsigned index = (unsigned)(name->text[name->length - 1] - '0');
    bool indexed = index < TARGET_COUNT;
    const char *stem = indexed ? arena_string(pass->arena, name->text, name->length - 1) : name->text;
    if (!strcmp(stem, "RenderTarget")) {
        read_target(pass, state, indexed ? index : 0);
        return;
    }
    const struct StateRow *row = FIND_WORD(STATES, stem);
    if (!row || (indexed && row->setting >= SRGB)) {
        reshade_unknown_state(pass->checker, state, "pass");
        return;
    }
    int32_t number = reshade_state_number(pass->checker, state, (WordTable)WORD_TABLE(PASS_WORDS));
    if (row->choices && !reshade_state_choice(pass->checker, state, number, row->choices, row->choice_count)) return;
    bool is_count = row->setting == VERTEX_COUNT || (row->setting >= DISPATCH_X && row->setting <= DISPATCH_Z);
    if (is_count && number < 0) check_error(pass->checker, "'%s' must be from 0 to %d", stem, INT32_MAX);
    for (unsigned target = 0; target < TARGET_COUNT; target++)
        if (!indexed || target == index) pass->settings[target][row->setting] = (uint32_t)number;
}

static void set_word(const Pass *pass, Data *object, const char *key, const char *word) {
    data_set(object, key, data_string(pass->arena, word));
}

static void set_number(const Pass *pass, Data *object, const char *key, uint32_t number) {
    data_set(object, key, data_number(pass->arena, number));
}

static void set_entry_point(const Pass *pass, EntryPoint *entry) {
    if (entry) data_set(pass->data, stage_name(entry->stage), data_entry_point(pass->arena, entry));
}

// `settings` starts at the source's factor.
static Data *blend_component(const Pass *pass, const uint32_t *settings) {
    Data *component = data_object(pass->arena);
    const char *operation = OPERATIONS[settings[2]];
    bool has_factors = strcmp(operation, "min") != 0 && strcmp(operation, "max") != 0;
    set_word(pass, component, "src_factor", has_factors ? FACTORS[settings[0]] : "one");
    set_word(pass, component, "dst_factor", has_factors ? FACTORS[settings[1]] : "one");
    set_word(pass, component, "operation", operation);
    return component;
}

static Data *describe_target(const Pass *pass, unsigned index) {
    const uint32_t *settings = pass->settings[index];
    const Data *texture = pass->targets[index];
    Data *target = data_object(pass->arena);
    if (texture) set_word(pass, target, "texture", data_get_string(texture, "name", NULL));
    if (settings[SRGB]) set_word(pass, target, "color_space", "srgb");
    if (settings[SRGB] && texture && !data_is(texture, "format", "rgba8unorm"))
        check_error(pass->checker, "only a render target with the format RGBA8 can encode sRGB");
    if ((settings[WRITE_MASK] & 0xF) != 0xF) set_number(pass, target, "write_mask", settings[WRITE_MASK] & 0xF);
    if (!settings[BLEND]) return target;
    Data *blend = data_set(target, "blend", data_object(pass->arena));
    data_set(blend, "color", blend_component(pass, settings + COLOR_SOURCE));
    data_set(blend, "alpha", blend_component(pass, settings + ALPHA_SOURCE));
    return target;
}

static bool has_size(const Data *texture, double width, double height) {
    const Data *side = data_get(texture, "size")->first;
    return side->number == width && side->next->number == height;
}

static void describe_stencil(const Pass *pass) {
    const uint32_t *settings = pass->settings[0];
    const Effect *effect = effect_of(pass->checker);
    // ReShade has one stencil buffer, of the screen's size.
    if (!settings[STENCIL] || (pass->targets[0] && !has_size(pass->targets[0], effect->width, effect->height))) return;
    Data *stencil = data_set(pass->data, "stencil", data_object(pass->arena));
    set_number(pass, stencil, "reference", settings[STENCIL_REFERENCE] & 0xFF);
    set_number(pass, stencil, "read_mask", settings[STENCIL_READ_MASK] & 0xFF);
    set_number(pass, stencil, "write_mask", settings[STENCIL_WRITE_MASK] & 0xFF);
    Data *front = data_set(stencil, "front", data_object(pass->arena));
    set_word(pass, front, "compare", COMPARISONS[settings[STENCIL_COMPARE]]);
    set_word(pass, front, "pass_op", STENCIL_OPS[settings[STENCIL_PASS]]);
    set_word(pass, front, "fail_op", STENCIL_OPS[settings[STENCIL_FAIL]]);
    set_word(pass, front, "depth_fail_op", STENCIL_OPS[settings[STENCIL_DEPTH_FAIL]]);
}

static void describe_draw(Pass *pass) {
    const uint32_t *settings = pass->settings[0];
    Entries *entries = &effect_of(pass->checker)->entries;
    EntryPair pair = hlsl_request_pass(entries, pass->shaders[STAGE_VERTEX], pass->shaders[STAGE_FRAGMENT]);
    pass->checker->module->pos = pass->pos;
    if (pair.vertex && settings[TOPOLOGY] == POINT_LIST) pair.vertex->draws_points = true;
    set_entry_point(pass, pair.vertex);
    set_entry_point(pass, pair.fragment);
    set_number(pass, pass->data, "vertex_count", settings[VERTEX_COUNT]);
    if (settings[TOPOLOGY] != DEFAULTS[TOPOLOGY])
        set_word(pass, pass->data, "topology", TOPOLOGIES[settings[TOPOLOGY]]);
    if (settings[CLEAR]) data_set(pass->data, "clear", data_bool(pass->arena, true));
    Data *targets = data_set(pass->data, "targets", data_list(pass->arena));
    data_append(targets, describe_target(pass, 0));
    bool has_levels = data_get(pass->targets[0], "mip_levels");
    // The targets end at the first that is not set.
    for (unsigned index = 1; index < TARGET_COUNT && pass->targets[index - 1] && pass->targets[index]; index++) {
        const Data *side = data_get(pass->targets[0], "size")->first;
        if (!has_size(pass->targets[index], side->number, side->next->number))
            check_error(pass->checker, "the render targets of a pass must have one size");
        has_levels |= data_get(pass->targets[index], "mip_levels") != NULL;
        data_append(targets, describe_target(pass, index));
    }
    if (has_levels && settings[MIPMAPS]) data_set(pass->data, "generate_mipmaps", data_bool(pass->arena, true));
    describe_stencil(pass);
}

static void describe_dispatch(Pass *pass) {
    const uint32_t *settings = pass->settings[0];
    if (!settings[DISPATCH_X] || !settings[DISPATCH_Y])
        check_error(pass->checker, "a compute pass needs 'DispatchSizeX' and 'DispatchSizeY'");
    set_word(pass, pass->data, "kind", "compute");
    EntryRequest request = pass->shaders[STAGE_COMPUTE];
    if (!request.workgroup_size[0] &&
        !find_attribute(request.overload->declaration->specifier.attributes, "numthreads"))
        request.workgroup_size[0] = request.workgroup_size[1] = request.workgroup_size[2] = 1;
    set_entry_point(pass, hlsl_request_entry(&effect_of(pass->checker)->entries, request));
    Data *dispatch = data_set(pass->data, "dispatch", data_list(pass->arena));
    for (unsigned axis = 0; axis < 3; axis++)
        data_append(dispatch, data_number(pass->arena, settings[DISPATCH_X + axis]));
    if (settings[MIPMAPS]) data_set(pass->data, "generate_mipmaps", data_bool(pass->arena, true));
}

static Data *read_pass(Checker *checker, const Declaration *declaration) {
    Arena *arena = checker->module->arena;
    Pass pass = {.checker = checker, .arena = arena, .pos = declaration->pos, .data = data_object(arena)};
    for (unsigned target = 0; target < TARGET_COUNT; target++) memcpy(pass.settings[target], DEFAULTS, sizeof DEFAULTS);
    if (declaration->name) set_word(&pass, pass.data, "name", pass.name = declaration->name->text);
    uint32_t errors = checker->context->error_count;
    State state;
    for (Tokens states = tokens_inside(declaration->block); check_next_state(checker, &states, &state);)
        read_state(&pass, &state);
    checker->module->pos = declaration->pos;
    if (checker->context->error_count != errors) return pass.data;
    if (pass.shaders[STAGE_COMPUTE].overload)
        describe_dispatch(&pass);
    else if (pass.shaders[STAGE_VERTEX].overload)
        describe_draw(&pass);
    else
        check_error(checker, "a pass needs a 'VertexShader' or a 'ComputeShader'");
    return pass.data;
}

void reshade_declare_technique(Checker *checker, Name *keyword, Declaration *technique, Declaration *passes) {
    Arena *arena = checker->module->arena;
    if (!technique->name) {
        check_error(checker, "a %s needs a name", keyword->text);
        return;
    }
    Data *data = data_add_record(arena, effect_of(checker)->program->data, "techniques", technique->name->text);
    if (data_get_number(technique->annotations, "enabled", 0) != 0) data_set(data, "enabled", data_bool(arena, true));
    if (technique->annotations) data_set(data, "annotations", technique->annotations);
    Data *list = data_set(data, "passes", data_list(arena));
    for (const Declaration *pass = passes; pass; pass = pass->next) data_append(list, read_pass(checker, pass));
}
