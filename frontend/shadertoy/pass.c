#include "frontend/shadertoy/pass.h"

#include "frontend/glsl/reader.h"
#include "ir/walk.h"

typedef struct Input {
    const char *name, *current_name;
    TypeId type; // TYPE_VOID for a channel
    uint8_t count;
} Input;

static const Input inputs[] = {
    {"iChannel0", NULL, TYPE_VOID, 0},
    {"iChannel1", NULL, TYPE_VOID, 0},
    {"iChannel2", NULL, TYPE_VOID, 0},
    {"iChannel3", NULL, TYPE_VOID, 0},
    {"iResolution", NULL, TYPE_FLOAT3, 0},
    {"iTime", NULL, TYPE_FLOAT, 0},
    {"iMouse", NULL, TYPE_FLOAT4, 0},
    {"iFrame", NULL, TYPE_INT, 0},
    {"iTimeDelta", NULL, TYPE_FLOAT, 0},
    {"iFrameRate", NULL, TYPE_FLOAT, 0},
    {"iDate", NULL, TYPE_FLOAT4, 0},
    {"iSampleRate", NULL, TYPE_FLOAT, 0},
    {"iChannelTime", NULL, TYPE_FLOAT, CHANNEL_COUNT},
    {"iChannelResolution", NULL, TYPE_FLOAT3, CHANNEL_COUNT},
    {"iGlobalTime", "iTime", TYPE_FLOAT, 0},
    {"iGlobalFrame", "iFrame", TYPE_INT, 0},
    {"iGlobalDelta", "iTimeDelta", TYPE_FLOAT, 0},
    // Only the main functions below use these, under names that the user's code cannot have.
    {"i__Face", "iFace", TYPE_INT, 0},
    {"i__SampleOffset", "iSampleOffset", TYPE_INT, 0},
    {"i__Resolution", "iResolution", TYPE_FLOAT3, 0},
    {"i__SampleRate", "iSampleRate", TYPE_FLOAT, 0},
};
enum { RESOLUTION = CHANNEL_COUNT };

typedef struct PassReader {
    GlslReader glsl;
    Pass *pass;
    Variable *channels[CHANNEL_COUNT];
    uint32_t members[COUNT_OF(inputs)]; // of the loose buffer, plus one
    Variable *failure;                  // one more than the highest number of an st_assert that failed
    bool resolution_is_used, channel_was_retyped;
} PassReader;

static const Input *find_input(const Name *word) {
    if (word->text[0] != 'i' || word->length < 4) return NULL;
    if (word->length > 4) return FIND_WORD(inputs, word->text);
    unsigned channel = (unsigned)(word->text[3] - '0');
    return channel < CHANNEL_COUNT && !memcmp(word->text, "iCh", 3) ? &inputs[channel] : NULL;
}

static Inst *assertion(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    PassReader *reader = (PassReader *)checker;
    Module *module = checker->module;
    if (!arguments.count || arguments.count > 2 || arguments.first->type != TYPE_BOOL ||
        (arguments.count == 2 && arguments.first->next->type != TYPE_INT))
        return check_no_overload(checker, intrinsic->name, arguments);
    if (!reader->failure) {
        reader->failure = ir_new_variable(module, intern(module->context, "failure"), TYPE_INT, STORAGE_PRIVATE);
        reader->failure->flags |= VARIABLE_GENERATED;
        list_append(&reader->glsl.implicit, ir_declare(module, reader->failure, ir_int(module, 0)));
    }
    InstList before = {0};
    Inst *number = arguments.first->next, *holds = ir_pin(module, &before, OPERANDS(arguments.first), "holds");
    Inst *rank = ir_int(module, 1);
    if (number) {
        number = ir_pin(module, &before, number, "number");
        rank = IR(module, OP_SELECT, IR(module, OP_LESS, ir_clone(module, number), ir_int(module, 0)),
                  ir_int(module, 4), IR(module, OP_ADD, IR(module, OP_MIN, number, ir_int(module, 3)), rank));
    }
    Inst *highest = IR(module, OP_MAX, ir_load(module, reader->failure), rank);
    list_append(&before, ir_if(module, IR(module, OP_NOT, holds),
                               ir_store(module, ir_load(module, reader->failure), highest), NULL));
    return ir_make(module, OP_SEQUENCE, TYPE_VOID, 0, before.first);
}

static void meet_word(Checker *checker, Name *word) {
    static const Intrinsic site_assert = {"st_assert", 0, 0, assertion};
    const Input *input = find_input(word);
    if (input)
        check_bind_built_in(checker, word, SYMBOL_BUILT_IN)->row = input;
    else if (word->length == sizeof "st_assert" - 1 && !strcmp(word->text, site_assert.name))
        check_bind_built_in(checker, word, SYMBOL_INTRINSIC)->intrinsic = &site_assert;
    else
        glsl_meet_word(checker, word);
}

static TypeId channel_type(Module *module, Dimension dimension) {
    return type_intern(module, (Type){.kind = KIND_COMBINED, .dimension = (uint8_t)dimension, .element = TYPE_FLOAT4});
}

static Variable *channel_variable(PassReader *reader, size_t index) {
    if (reader->channels[index]) return reader->channels[index];
    Module *module = reader->glsl.checker.module;
    const Channel *channel = &reader->pass->channels[index];
    TypeId type = channel_type(module, channel->declared ? channel->dimension : DIMENSION_2D);
    Variable *variable = ir_new_variable(module, intern(module->context, inputs[index].name), type, STORAGE_HANDLE);
    variable->pos = module->pos;
    variable->resource->data = channel->data;
    variable->resource->description = channel->texture;
    variable->resource->sampler_state = channel->sampler;
    return reader->channels[index] = variable;
}

static uint32_t uniform_member(PassReader *reader, const Input *input, TypeId type) {
    Module *module = reader->glsl.checker.module;
    const char *name = input->current_name ? input->current_name : input->name;
    const Input *current = input->current_name ? FIND_WORD(inputs, name) : NULL;
    uint32_t *member = &reader->members[(current ? current : input) - inputs];
    if (!*member) {
        Text source = text_new(module->context);
        text_string(&source, "shadertoy.");
        text_string(&source, name);
        *member = 1 + glsl_implicit_uniform(&reader->glsl, intern(module->context, name), type, text_finish(&source));
    }
    return *member - 1;
}

static Inst *built_in_value(Checker *checker, const void *row) {
    PassReader *reader = (PassReader *)checker;
    size_t index = ((uintptr_t)row - (uintptr_t)inputs) / sizeof *inputs;
    if (index >= COUNT_OF(inputs)) return glsl_built_in_value(checker, row);
    if (index < CHANNEL_COUNT) return ir_load(checker->module, channel_variable(reader, index));
    const Input *input = row;
    reader->resolution_is_used |= index == RESOLUTION;
    TypeId type = input->count ? type_array(checker->module, input->type, input->count) : input->type;
    return glsl_load_uniform(&reader->glsl, uniform_member(reader, input, type));
}

// iCh0 is iChannel0, with its size and time as members.
static Inst *member(Checker *checker, Inst *object, Name *name) {
    PassReader *reader = (PassReader *)checker;
    for (uint32_t index = 0; index < CHANNEL_COUNT && object->op == OP_LOAD; index++) {
        if (!reader->channels[index] || reader->channels[index]->id != object->immediate) continue;
        if (!strcmp(name->text, "sampler")) return object;
        if (!strcmp(name->text, "loaded")) return ir_int(checker->module, 1);
        bool size = !strcmp(name->text, "size");
        if (!size && strcmp(name->text, "time") != 0) return NULL;
        Inst *all = built_in_value(checker, FIND_WORD(inputs, size ? "iChannelResolution" : "iChannelTime"));
        return ir_part(checker->module, all, index);
    }
    return glsl_stage_block_member(checker, object, name);
}

// The channel that a value names, if its dimension is still open.
static Channel *open_channel(PassReader *reader, const Inst *value) {
    for (size_t index = 0; index < CHANNEL_COUNT && value->op == OP_LOAD; index++)
        if (reader->channels[index] && reader->channels[index]->id == value->immediate)
            return reader->pass->channels[index].declared ? NULL : &reader->pass->channels[index];
    return NULL;
}

static void settle_channel(PassReader *reader, Channel *channel, Inst *load, TypeId type) {
    channel->declared = true;
    reader->channel_was_retyped |= load->type != type;
    ir_variable(reader->glsl.checker.module, load)->type = load->type = type;
}

static void on_texture_use(GlslReader *glsl, Inst *texture, unsigned coordinates, bool volume) {
    Channel *channel = open_channel((PassReader *)glsl, texture);
    if (!channel) return;
    Dimension dimension = coordinates != 3 ? DIMENSION_2D : volume ? DIMENSION_3D : DIMENSION_CUBE;
    settle_channel((PassReader *)glsl, channel, texture, channel_type(glsl->checker.module, dimension));
}

static bool handle_converts(Checker *checker, const Inst *value, TypeId type) {
    const Type *info = type_info(checker->module, type);
    return open_channel((PassReader *)checker, value) &&
           type == channel_type(checker->module, (Dimension)info->dimension);
}

static Inst *convert_handle(Checker *checker, Inst *value, TypeId type) {
    Channel *channel = open_channel((PassReader *)checker, value);
    if (channel) settle_channel((PassReader *)checker, channel, value, type);
    return value;
}

// Code that has been run elsewhere declares the site's inputs itself, sometimes with other types.
static void declare_global(Checker *checker, Declaration *declaration) {
    PassReader *reader = (PassReader *)checker;
    Module *module = checker->module;
    TypeId type = declaration->specifier.type;
    const Input *input =
        declaration->specifier.qualifiers & QUALIFIER_UNIFORM ? FIND_WORD(inputs, declaration->name->text) : NULL;
    if (!input || (input->type == TYPE_VOID) != type_is_handle(module, type)) {
        glsl_declare_global(checker, declaration);
    } else if (input->type == TYPE_VOID) {
        Inst *load = ir_load(module, channel_variable(reader, (size_t)(input - inputs)));
        Channel *channel = open_channel(reader, load);
        if (channel) settle_channel(reader, channel, load, type);
        if (load->type != type) check_error(checker, "%s is a %s", input->name, check_type_name(checker, load->type));
    } else {
        uint32_t index = uniform_member(reader, input, type);
        Member *member = &type_struct(module, checker->loose_uniforms->type)->members.items[index];
        if (input == &inputs[RESOLUTION] && !reader->resolution_is_used && type_is_vector(type) && type_is_float(type))
            member->type = type;
        if (member->type != type)
            check_error(checker, "%s is a %s", input->name, check_type_name(checker, member->type));
    }
}

// The names with two underscores, which GLSL reserves, lose them afterwards.
#define MAIN(body) "out vec4 __outColor;\nvoid main() {\n" body "}\n"

#define IMAGE_MAIN(last)                                                                                               \
    MAIN("vec4 __color = vec4(0.0);\nmainImage(__color, gl_FragCoord.xy);\n" last "__outColor = __color;\n")

// A pixel that failed an assertion is red, green, blue or yellow.
static const char asserting_main[] = IMAGE_MAIN("if (__failure > 0) __color = vec4(__failure == 1 || __failure == 4, "
                                                "__failure == 2 || __failure == 4, __failure == 3, 1);\n");

static const char cube_main[] = MAIN("vec2 __p = 2.0 * gl_FragCoord.xy / i__Resolution.xy - 1.0;\n"
                                     "float __side = i__Face == 0 || i__Face == 2 || i__Face == 4 ? 1.0 : -1.0;\n"
                                     "vec3 __direction = vec3(__side * __p[0], -__p[1], __side);\n"
                                     "if (i__Face < 2) __direction = vec3(__side, -__p[1], -__side * __p[0]);\n"
                                     "else if (i__Face < 4) __direction = vec3(__p[0], __side, __side * __p[1]);\n"
                                     "vec4 __color = vec4(0.0);\n"
                                     "mainCubemap(__color, gl_FragCoord.xy, vec3(0.0), normalize(__direction));\n"
                                     "__outColor = __color;\n");

#define SOUND_MAIN(arguments)                                                                                          \
    MAIN("int __index = i__SampleOffset + 512 * int(gl_FragCoord[1]) + int(gl_FragCoord[0]);\n"                        \
         "__outColor = vec4(mainSound(" arguments "float(__index) / i__SampleRate), 0.0, 1.0);\n")

static const Symbol *find_function(Checker *checker, const char *name) {
    const Symbol *symbol = check_lookup(checker, intern(checker->context, name));
    return symbol && symbol->kind == SYMBOL_FUNCTION ? symbol : NULL;
}

static bool defines(Checker *checker, const char *name) {
    return find_function(checker, name) ||
           preprocessor_is_defined(checker->preprocessor, intern(checker->context, name));
}

static const char *main_text(Checker *checker, Pass *pass) {
    static const char *const names[] = {"mainImage", "mainCubemap", "mainImage", "mainSound"};
    if (pass->kind == PASS_DETECTED) {
        pass->kind = PASS_IMAGE;
        if (!defines(checker, "mainImage"))
            pass->kind = defines(checker, "mainCubemap") ? PASS_CUBE
                         : defines(checker, "mainSound") ? PASS_SOUND
                                                         : PASS_IMAGE;
    }
    if (!defines(checker, names[pass->kind])) {
        report_error(checker->context, pass->code->start, "there is no %s function", names[pass->kind]);
        return NULL;
    }
    // A macro of that name may wrap the function, as one for antialiasing does; the site's call comes before it.
    if (find_function(checker, names[pass->kind])) preprocessor_define(checker->preprocessor, names[pass->kind], NULL);
    Variable *failure = ((PassReader *)checker)->failure;
    if (failure && pass->kind == PASS_IMAGE) {
        check_bind(checker, intern(checker->context, "__failure"), SYMBOL_VARIABLE, failure->pos)->variable = failure;
        return asserting_main;
    }
    if (pass->kind != PASS_SOUND) return pass->kind == PASS_CUBE ? cube_main : IMAGE_MAIN("");
    const Symbol *sound = find_function(checker, "mainSound");
    return sound && sound->overloads->function->parameters.count == 1 ? SOUND_MAIN("") : SOUND_MAIN("__index, ");
}

static void rename_generated(Module *module, uint32_t first_variable) {
    for (uint32_t index = first_variable; index < module->variables.count; index++) {
        Variable *variable = module->variables.items[index];
        if (memcmp(variable->name->text, "__", 2)) continue;
        variable->name = intern(module->context, variable->name->text + 2);
        variable->flags |= VARIABLE_GENERATED;
    }
}

EntryPoint *shadertoy_read_pass(Program *program, Pass *pass, const char *module_name) {
    Context *context = program->context;
    uint32_t earlier_errors = context->error_count;
    Module *module = ir_new_module(program);
    PassReader reader = {.glsl.on_texture_use = on_texture_use, .pass = pass};
    Checker *checker = &reader.glsl.checker;
    Dialect dialect = glsl_dialect;
    dialect.meet_word = meet_word;
    dialect.built_in_value = built_in_value;
    dialect.member = member;
    dialect.declare_global = declare_global;
    dialect.handle_converts = handle_converts;
    dialect.convert_handle = convert_handle;
    module->name = module_name;
    glsl_begin(&reader.glsl, module, &dialect);
    reader.glsl.stage = STAGE_FRAGMENT;
    reader.glsl.version = 300;
    reader.glsl.embedded = true;
    module->target_size_member = uniform_member(&reader, &inputs[RESOLUTION], TYPE_FLOAT3);
    module->target_size = checker->loose_uniforms;
    reader.glsl.implicit = module->declarations;
    module->declarations = (InstList){0};
    module->target_size->resource->source_name = type_struct(module, module->target_size->type)->name =
        intern(context, "Inputs");

    Preprocessor *preprocessor = checker->preprocessor;
    preprocessor_define_integer(preprocessor, "__VERSION__", 300);
    preprocessor_define_integer(preprocessor, "GL_ES", 1);
    preprocessor_define_integer(preprocessor, "GL_FRAGMENT_PRECISION_HIGH", 1);
    preprocessor_define_integer(preprocessor, "HW_PERFORMANCE", 1);
    preprocessor_add_prelude(preprocessor);
    if (pass->common) preprocessor_add_file(preprocessor, pass->common);
    preprocessor_add_file(preprocessor, pass->code);
    checker_read(checker);
    const char *text = context->error_count == earlier_errors ? main_text(checker, pass) : NULL;
    if (!text) return NULL;
    uint32_t first_variable = module->variables.count;
    preprocessor_add_text(preprocessor, "<Shadertoy's main function>", text);
    checker_read(checker);
    rename_generated(module, first_variable);
    for (size_t index = 0; index < CHANNEL_COUNT; index++)
        if (reader.channels[index])
            list_append(&reader.glsl.implicit, ir_declare(module, reader.channels[index], NULL));
    glsl_end(&reader.glsl);
    if (context->error_count) return NULL;
    if (reader.channel_was_retyped) ir_refresh_module(module);
    glsl_assign_locations(&reader.glsl);
    module->clip_space = CLIP_GL;
    module->origin = pass->kind == PASS_IMAGE ? ORIGIN_BOTTOM : ORIGIN_FIRST_ROW;
    ir_finish_module(module);
    return reader.glsl.entry_point;
}
