// The effect around a Shadertoy's passes: its inputs, textures and technique.
#include "backends/reshade/reshade.h"
#include "ir/inspect.h"
#include "ir/passes/conventions.h"
#include "ir/passes/lower.h"

// The parts of the effect that are written only if something needs them.
typedef enum Part {
    PART_TIMER,
    PART_FRAME_TIME,
    PART_FRAME_COUNT,
    PART_DATE,
    PART_MOUSE,
    PART_MIP_LEVELS,
    PART_COUNT,
    PART_NONE = PART_COUNT
} Part;

static const char *const parts[PART_COUNT] = {
    [PART_TIMER] = "uniform float Timer < source = \"timer\"; >;\n",
    [PART_FRAME_TIME] = "uniform float FrameTime < source = \"frametime\"; >;\n",
    [PART_FRAME_COUNT] = "", // ReShade's own count starts with the game, and a Shadertoy sets itself up in frame 0
    [PART_DATE] = "uniform float4 Date < source = \"date\"; >;\n",
    [PART_MOUSE] = "uniform float2 MousePoint < source = \"mousepoint\"; >;\n"
                   "uniform bool MouseDown < source = \"mousebutton\"; keycode = 0; >;\n"
                   "uniform bool MouseClicked < source = \"mousebutton\"; keycode = 0; mode = \"press\"; >;\n",
    [PART_MIP_LEVELS] =
        "#define SCREEN_SIDES (BUFFER_WIDTH | BUFFER_HEIGHT)\n"
        "#define SCREEN_LEVELS (1 + (SCREEN_SIDES > 1) + (SCREEN_SIDES > 3) + (SCREEN_SIDES > 7) + \\\n"
        "    (SCREEN_SIDES > 15) + (SCREEN_SIDES > 31) + (SCREEN_SIDES > 63) + (SCREEN_SIDES > 127) + \\\n"
        "    (SCREEN_SIDES > 255) + (SCREEN_SIDES > 511) + (SCREEN_SIDES > 1023) + \\\n"
        "    (SCREEN_SIDES > 2047) + (SCREEN_SIDES > 4095) + (SCREEN_SIDES > 8191))\n",
};

typedef struct SiteInput {
    const char *name, *value; // of each element, for an array
    Part part;
} SiteInput;

static const SiteInput site_inputs[] = {
    {"iResolution", "float3(BUFFER_WIDTH, BUFFER_HEIGHT, 1.0)", PART_NONE},
    {"iTime", "Timer / 1000.0", PART_TIMER},
    {"iGlobalTime", "Timer / 1000.0", PART_TIMER},
    {"iChannelTime", "Timer / 1000.0", PART_TIMER},
    {"iTimeDelta", "FrameTime / 1000.0", PART_FRAME_TIME},
    {"iFrameRate", "1000.0 / FrameTime", PART_FRAME_TIME},
    {"iFrame", "int(tex2Dfetch(Frames, int2(0, 0)).x) - 1", PART_FRAME_COUNT},
    {"iDate", "Date - float4(0.0, 1.0, 0.0, 0.0)", PART_DATE},
    {"iMouse", "tex2Dfetch(Mouse, int2(0, 0))", PART_MOUSE},
    {"iSampleRate", "44100.0", PART_NONE},
    {"iChannelResolution", NULL, PART_NONE},
};

// What the site keeps from frame to frame is kept in a texture of one texel. `before` is its last value.
static const char frames_step[] = "    return before + 1.0;\n";
static const char mouse_step[] = "    float2 at = float2(MousePoint.x, BUFFER_HEIGHT - MousePoint.y);\n"
                                 "    if (MouseClicked) return float4(at, at);\n"
                                 "    return MouseDown ? float4(at, abs(before.z), -abs(before.w))\n"
                                 "                     : float4(before.xy, -abs(before.zw));\n";

static const char covering_triangle[] = "void Cover(uint id : SV_VertexID, out float4 position : SV_Position) {\n"
                                        "    position = float4(id == 2 ? 3.0 : -1.0, id == 1 ? -3.0 : 1.0, 0.0, 1.0);\n"
                                        "}\n";

// The keys that the keyboard texture shows: enter, shift, control, space, the arrows, digits and letters.
static const uint8_t key_ranges[][2] = {{13, 13}, {16, 17}, {32, 32}, {37, 40}, {48, 57}, {65, 90}};

typedef struct Effect {
    Program *program;
    Arena *arena;
    const char *space; // ReShade shares a texture between all the effects that give it the same full name
    Text textures, code, shaders, techniques;
    Text first_passes, passes; // of the technique that is being written
    NameTable declared;        // the names of the textures so far
    NameTable prepared;        // those that the technique fills before its passes
    Identifiers identifiers;
    bool needs[PART_COUNT + 1];
} Effect;

typedef struct PassPort {
    Port port;
    Effect *effect;
    const char *target;
    bool reads_target;
} PassPort;

static void add_pass(Text *passes, const Effect *effect, const char *shader, const char *target) {
    text_format(passes, "    pass { VertexShader = Cover; PixelShader = %s;", shader);
    if (target) text_format(passes, " RenderTarget = %s::%s;", effect->space, target);
    text_string(passes, " }\n");
}

static void declare_texture(Effect *effect, const char *name, const char *annotations, const char *states) {
    if (add_name(&effect->declared, name))
        text_format(&effect->textures, "    texture %s%s { %s };\n", name, annotations, states);
}

// A pass that copies a texture texel by texel.
static void add_copy(Effect *effect, Text *passes, const char *from, const char *to, bool flip) {
    const char *shader = arena_format(effect->arena, "CopyTo%s", to);
    add_pass(passes, effect, shader, to);
    if (!add_name(&effect->declared, shader)) return;
    text_format(&effect->shaders, "\nsampler %sSource { Texture = %s::%s; };\n", to, effect->space, from);
    text_format(&effect->shaders, "float4 %s(float4 position : SV_Position) : SV_Target {\n", shader);
    const char *row = flip ? arena_format(effect->arena, "tex2Dsize(%sSource).y - position.y", to) : "position.y";
    text_format(&effect->shaders, "    return tex2Dfetch(%sSource, int2(position.x, %s));\n}\n", to, row);
}

static void keep_state(Effect *effect, const char *name, const char *step) {
    if (!add_name(&effect->prepared, name)) return;
    const char *next = arena_format(effect->arena, "%sNext", name),
               *shader = arena_format(effect->arena, "Step%s", name);
    add_pass(&effect->first_passes, effect, shader, next);
    if (!has_name(&effect->declared, name)) {
        text_format(&effect->shaders, "\nsampler %s { Texture = %s::%s; };\n", name, effect->space, name);
        text_format(&effect->shaders, "float4 %s(float4 position : SV_Position) : SV_Target {\n", shader);
        text_format(&effect->shaders, "    float4 before = tex2Dfetch(%s, int2(0, 0));\n%s}\n", name, step);
    }
    declare_texture(effect, name, "", "Format = RGBA32F;");
    declare_texture(effect, next, "", "Format = RGBA32F;");
    add_copy(effect, &effect->first_passes, next, name, false);
}

static void add_keyboard(Effect *effect) {
    if (add_name(&effect->prepared, "Keyboard")) add_pass(&effect->first_passes, effect, "DrawKeyboard", "Keyboard");
    if (has_name(&effect->declared, "Keyboard")) return;
    declare_texture(effect, "Keyboard", "", "Width = 256; Height = 3; Format = R8;");
    Text keys = {.arena = effect->arena};
    for (size_t i = 0, count = 0; i < COUNT_OF(key_ranges); i++)
        for (int code = key_ranges[i][0]; code <= key_ranges[i][1]; code++)
            text_format(&keys, "%s KEY(%d)", count++ % 12 ? "" : " \\\n   ", code);
    text_format(
        &effect->shaders,
        "\n// The keys that the shader can see, by Windows key code.\n#define EACH_KEY(KEY)%s\n"
        "#define DECLARE_KEY(code) \\\n"
        "    uniform bool Down##code < source = \"key\"; keycode = code; >; \\\n"
        "    uniform bool Pressed##code < source = \"key\"; keycode = code; mode = \"press\"; >; \\\n"
        "    uniform bool Toggled##code < source = \"key\"; keycode = code; mode = \"toggle\"; >;\n"
        "#define READ_KEY(code) if (at.x == code) rows = float3(Down##code, Pressed##code, Toggled##code);\n"
        "EACH_KEY(DECLARE_KEY)\n"
        "float4 DrawKeyboard(float4 position : SV_Position) : SV_Target {\n"
        "    int2 at = int2(position.xy);\n    float3 rows = 0.0;\n    EACH_KEY(READ_KEY)\n    return rows[at.y];\n}\n",
        text_finish(&keys));
}

static const char *screen_states(Effect *effect, const char *format, bool mipmaps) {
    effect->needs[PART_MIP_LEVELS] |= mipmaps;
    return arena_format(effect->arena, "Width = BUFFER_WIDTH; Height = BUFFER_HEIGHT; Format = %s;%s", format,
                        mipmaps ? " MipLevels = SCREEN_LEVELS;" : "");
}

// A Shadertoy expects the bottom row first.
static const char *use_screen(Effect *effect) {
    if (add_name(&effect->declared, "BackBuffer")) text_string(&effect->textures, "    texture BackBuffer : COLOR;\n");
    declare_texture(effect, "Screen", "", screen_states(effect, "RGBA8", true));
    if (add_name(&effect->prepared, "Screen")) add_copy(effect, &effect->first_passes, "BackBuffer", "Screen", true);
    return "Screen";
}

static const char *use_image(Effect *effect, const char *name, const Data *texture) {
    enum { USUAL_SIDE = 256 };
    Arena *arena = effect->arena;
    const Data *size = data_get(texture, "size");
    unsigned width = (unsigned)data_number_at(size, 0, USUAL_SIDE),
             height = (unsigned)data_number_at(size, 1, USUAL_SIDE);
    const char *states = arena_format(arena, "Width = %u; Height = %u;", width, height), *with_levels = states;
    if (data_get_number(texture, "mip_levels", 1) != 1)
        with_levels = arena_format(arena, "%s MipLevels = %d;", states, 32 - __builtin_clz(width | height));
    const char *file = data_is(texture, "role", "image") ? data_get_string(texture, "file", NULL) : NULL;
    file = file ? as_label(arena, path_name(file)) : arena_format(arena, "%s.png", name);
    if (!has_name(&effect->declared, name))
        report_warning(effect->program->context, 0,
                       "the effect loads '%s' at %ux%u; put it in ReShade's Textures folder", file, width, height);
    const char *source = arena_format(arena, " < source = \"%s\"; >", file);
    if (data_get_number(texture, "flip_y", 0) == 0) {
        declare_texture(effect, name, source, with_levels);
        return name;
    }
    const char *loaded = arena_format(arena, "%sFile", name);
    declare_texture(effect, loaded, source, states);
    declare_texture(effect, name, "", with_levels);
    if (add_name(&effect->prepared, name)) add_copy(effect, &effect->first_passes, loaded, name, true);
    return name;
}

// Declares what a channel shows, and gives its name. A video, and a channel that nothing describes, is the screen.
static const char *use_texture(Effect *effect, const char *manifest_name) {
    const Data *texture = ir_find_texture(effect->program, manifest_name);
    if (!texture || data_is(texture, "role", "video")) return use_screen(effect);
    if (data_is(texture, "role", "keyboard")) {
        add_keyboard(effect);
        return "Keyboard";
    }
    const char *name = own_identifier(&effect->identifiers, manifest_name);
    if (data_is(texture, "role", "image") || data_is(texture, "role", "audio")) return use_image(effect, name, texture);
    declare_texture(effect, name, "", screen_states(effect, "RGBA32F", data_get_number(texture, "mip_levels", 1) != 1));
    return name;
}

static void print_sampler(PassPort *pass, const Variable *variable) {
    Printer *printer = &pass->port.printer;
    Effect *effect = pass->effect;
    const char *name = texture_name(variable);
    const Data *state = variable->resource->sampler_state;
    pass->reads_target |= name && pass->target && !strcmp(name, pass->target);
    print_declarator(printer, variable->type, variable->name);
    text_format(&printer->text, " { Texture = %s::%s;", effect->space, use_texture(effect, name));
    if (!state || data_is(state, "address_mode_u", "repeat")) print(printer, " AddressU = WRAP; AddressV = WRAP;");
    if (state && !data_is(state, "mag_filter", "linear")) print(printer, " MinFilter = POINT; MagFilter = POINT;");
    if (state && (!data_is(state, "mipmap_filter", "linear") || data_get_number(state, "lod_max_clamp", 1) == 0))
        print(printer, " MaxLOD = 0;");
    if (data_is(variable->resource->data, "color_space", "srgb") ||
        data_is(ir_find_texture(effect->program, name), "color_space", "srgb"))
        print(printer, " SRGBTexture = true;");
    print(printer, " };");
}

static void print_global(Printer *printer, const Variable *variable, const Inst *initial) {
    const Uniform *uniform = uniform_of(variable);
    if (variable->storage == STORAGE_HANDLE) {
        print_sampler((PassPort *)printer, variable);
    } else if (uniform && !uniform_source(uniform)) {
        print(printer, "uniform ");
        print_declarator(printer, variable->type, variable->name);
        if (type_scalar(variable->type) != SCALAR_BOOL) print(printer, " < ui_type = \"drag\"; >");
        if (uniform->member->initial) print(printer, " = ");
        if (uniform->member->initial) print_expression(printer, uniform->member->initial, PRECEDENCE_ANY);
        print_char(printer, ';');
    } else {
        hlsl_print_global(printer, variable, initial);
    }
}

static const char *channel_resolution(Effect *effect, const Data *pass, unsigned channel) {
    const char *name = channel_texture(effect->arena, pass, channel);
    const Data *texture = ir_find_texture(effect->program, name), *size = data_get(texture, "size");
    if (!texture && data_get(effect->program->data, "textures")) return "0.0";
    if (!size && !data_is(texture, "role", "image")) return site_inputs[0].value;
    return arena_format(effect->arena, "float3(%d, %d, 1)", (int)data_number_at(size, 0, 256),
                        (int)data_number_at(size, 1, 256));
}

static void set_input(Effect *effect, Text *text, const Data *pass, const char *space, const Port *port,
                      const Uniform *uniform) {
    const SiteInput *input = find_site_input(port, uniform, (WordTable)WORD_TABLE(site_inputs), "ReShade");
    const Variable *variable = uniform->variable;
    if (!input) return;
    effect->needs[input->part] = true;
    if (input->part == PART_MOUSE) keep_state(effect, "Mouse", mouse_step);
    if (input->part == PART_FRAME_COUNT) keep_state(effect, "Frames", frames_step);
    if (type_is_numeric(variable->type)) {
        text_format(text, "    %s::%s = %s;\n", space, variable->name->text, input->value);
        return;
    }
    for (unsigned i = 0; i < type_length(port->module, variable->type); i++)
        text_format(text, "    %s::%s[%u] = %s;\n", space, variable->name->text, i,
                    input->value ? input->value : channel_resolution(effect, pass, i));
}

static Inst *refuse_cube_or_volume(Walk *walk, Inst *inst) {
    const Type *type = type_info(walk->module, inst->type);
    if (inst->op == OP_LOAD && (type->dimension == DIMENSION_CUBE || type->dimension == DIMENSION_3D))
        report_fatal(walk->module->context, inst->pos, "'%s' is a %s, which ReShade FX cannot load",
                     ir_variable(walk->module, inst)->name->text,
                     type->dimension == DIMENSION_CUBE ? "cube map" : "volume");
    return inst;
}

static void write_pass(Effect *effect, const Data *pass) {
    Arena *arena = effect->arena;
    const EntryPoint *entry_point = pass_entry_point(pass, "fragment");
    Module *module = entry_point->module;
    PassPort own = {{.program = effect->program, .module = module}, effect, pass_target(pass), false};
    Port *port = &own.port;
    RUN_PASS(module, move_global_initializers(module));
    RUN_PASS(module, fix_conventions(module, CONVENTIONS_D3D));
    start_port(port);
    RUN_PASS(module, ir_rewrite_all(module, FEATURE_TEXTURE | FEATURE_COMPOUND, refuse_cube_or_volume));
    RUN_PASS(module, open_shadertoy_pass(port));
    lower_for_reshade(module);

    const char *space = arena_format(arena, "%sPass", as_identifier(arena, module->name ? module->name : "Image"));
    Syntax syntax = reshade_syntax(arena);
    syntax.global = print_global;
    text_format(&effect->code, "\nnamespace %s {\n\n", space);
    print_port(port, &syntax, &effect->code, 0, NULL);
    text_string(&effect->code, "\n}\n");
    if (module->context->error_count) return;

    Text *text = &effect->code;
    text_format(text, "\nfloat4 Draw%s(float4 position : SV_Position) : SV_Target {\n", space);
    FOR_EACH (uniform, port->uniforms)
        if (uniform_source(uniform)) set_input(effect, text, pass, space, port, uniform);
    if (port->position) text_format(text, "    %s::%s = position;\n", space, port->position->name->text);
    text_format(text, "    %s::%s();\n", space, entry_point->function->name->text);
    text_format(text, "    return %s::%s;\n}\n", space, port->color->name->text);

    // No pass may read what it draws to.
    const char *target = own.target ? use_texture(effect, own.target) : NULL, *drawn = target;
    if (own.reads_target) {
        drawn = arena_format(arena, "%sNext", target);
        declare_texture(effect, drawn, "", screen_states(effect, "RGBA32F", false));
    }
    add_pass(&effect->passes, effect, arena_format(arena, "Draw%s", space), drawn);
    if (own.reads_target) add_copy(effect, &effect->passes, drawn, target, false);
}

static void write_technique(Effect *effect, const Data *technique, unsigned number) {
    Arena *arena = effect->arena;
    effect->prepared = (NameTable){.arena = arena};
    effect->first_passes = effect->passes = (Text){.arena = arena};
    FOR_DATA (pass, data_get(technique, "passes"))
        if (!is_left_out(effect->program, pass)) write_pass(effect, pass);
    const char *suffix = number ? arena_format(arena, "%u", number + 1) : "";
    text_format(&effect->techniques, "\ntechnique %s%s < ui_label = \"%s\"; > {\n%s%s}\n", effect->space, suffix,
                as_label(arena, data_get_string(technique, "name", "")), text_finish(&effect->first_passes),
                text_finish(&effect->passes));
}

static void write_effect(const Target *target, Program *program, const char *stem, OutputFiles *files) {
    Context *context = program->context;
    Arena *arena = &context->arena;
    if (strcmp(program->language, "shadertoy") != 0) {
        report_error(context, 0, "-t reshade ports a Shadertoy, and this input is %s", program->language);
        return;
    }
    Effect effect = {.program = program, .arena = arena, .declared.arena = arena};
    effect.identifiers = (Identifiers){.taken.arena = arena, .texts.arena = arena};
    static const char *const own_textures[] = {"Screen",    "BackBuffer", "Keyboard",  "Mouse",
                                               "MouseNext", "Frames",     "FramesNext"};
    for (size_t i = 0; i < COUNT_OF(own_textures); i++) add_name(&effect.identifiers.taken, own_textures[i]);
    effect.space = arena_format(arena, "Toy%s", as_identifier(arena, program->name));
    effect.textures = effect.code = effect.shaders = effect.techniques = text_new(context);
    unsigned number = 0;
    FOR_DATA (technique, data_get(program->data, "techniques")) write_technique(&effect, technique, number++);

    Text text = text_new(context);
    text_format(&text, "// %s: a Shadertoy as a ReShade effect, for Direct3D 10 or later, OpenGL or Vulkan.\n\n",
                as_label(arena, program->name));
    size_t head = text_length(&text);
    for (Part part = 0; part < PART_COUNT; part++)
        if (effect.needs[part]) text_string(&text, parts[part]);
    if (text_length(&text) > head) text_char(&text, '\n');
    if (text_length(&effect.textures))
        text_format(&text, "namespace %s {\n%s}\n\n", effect.space, text_finish(&effect.textures));
    text_format(&text, "%s%s%s%s", covering_triangle, text_finish(&effect.shaders), text_finish(&effect.code),
                text_finish(&effect.techniques));
    PUSH(arena, *files,
         (OutputFile){arena_format(arena, "%s.%s", stem, target->extension), text_finish(&text), text_length(&text)});
}

const Target target_reshade = {.name = "reshade", .extension = "fx", .write_program = write_effect};
