// Reads one variant of a pass's code into a module.
#include "frontend/hlsl/parts.h"
#include "frontend/shaderlab/shaderlab.h"
#include "ir/passes/edit.h"
#include "ir/usage.h"

enum { DEFAULT_SHADER_TARGET = 25, COMPUTE_SHADER_TARGET = 50, UNITY_VERSION = 202230 };

static void define(Arena *arena, Preprocessor *preprocessor, const char *macro) {
    const char *equals = strchr(macro, '=');
    preprocessor_define(preprocessor, equals ? arena_string(arena, macro, (size_t)(equals - macro)) : macro,
                        equals ? equals + 1 : "1");
}

static int shader_target(const Code *code) {
    const Pragma *target = find_pragma(code, "target");
    const char *version = target && target->words.count > 1 ? target->words.items[1] : "";
    if (!is_digit(*version)) return code->kernel ? COMPUTE_SHADER_TARGET : DEFAULT_SHADER_TARGET;
    return 10 * (*version - '0') + (version[1] == '.' && is_digit(version[2]) ? version[2] - '0' : 0);
}

void add_code(const Code *code, Preprocessor *preprocessor, const Words *keywords, Stage stage) {
    static const char *const stage_macros[] = {"SHADER_STAGE_VERTEX", "SHADER_STAGE_FRAGMENT", "SHADER_STAGE_COMPUTE"};
    static const char *const pass_macros[][2] = {{"ForwardBase", "UNITY_PASS_FORWARDBASE"},
                                                 {"ForwardAdd", "UNITY_PASS_FORWARDADD"},
                                                 {"ShadowCaster", "UNITY_PASS_SHADOWCASTER"},
                                                 {"Deferred", "UNITY_PASS_DEFERRED"},
                                                 {"Meta", "UNITY_PASS_META"}};
    Arena *arena = code->shader->arena;
    const char *const *pass_macro = code->light_mode ? FIND_WORD_IGNORING_CASE(pass_macros, code->light_mode) : NULL;
    if (pass_macro) define(arena, preprocessor, pass_macro[1]);
    define(arena, preprocessor, *code->language == 'G' ? "SHADER_API_GLCORE" : "SHADER_API_D3D11");
    define(arena, preprocessor, "SHADER_API_DESKTOP");
    define(arena, preprocessor, stage_macros[stage]);
    preprocessor_define_integer(preprocessor, "SHADER_TARGET", shader_target(code));
    preprocessor_define_integer(preprocessor, "UNITY_VERSION", UNITY_VERSION);
    FOR_EACH (macro, code->macros) define(arena, preprocessor, *macro);
    FOR_EACH (keyword, *keywords) define(arena, preprocessor, *keyword);
    if (code->prologue) preprocessor_add_text(preprocessor, "<generated>", code->prologue);
    preprocessor_add_prelude(preprocessor);
    FOR_EACH (block, code->blocks)
        preprocessor_add_part(preprocessor, code->shader->file, (*block)->start, (*block)->end);
}

typedef struct UnityReader {
    HlslReader hlsl;
    Dialect dialect;
    const Words *keywords;
    const Code *code;
} UnityReader;

// Code may test a keyword with `if`, as well as with #if.
static void meet_word(Checker *checker, Name *word) {
    hlsl_dialect.meet_word(checker, word);
    if (word->symbol || word->length == 1) return;
    const Code *code = ((UnityReader *)checker)->code;
    FOR_EACH (set, code->keyword_sets) {
        spend_on_keywords(code, set->names.count);
        if (!has_word(&set->names, word->text)) continue;
        check_bind_built_in(checker, word, SYMBOL_VALUE)->value = ir_bool(checker->module, false);
        return;
    }
}

bool repeats_uniform(Checker *checker, const Declaration *declaration, bool second_reading) {
    Module *module = checker->module;
    const Symbol *known = check_lookup(checker, declaration->name);
    TypeId type = declaration->specifier.type;
    if ((known ? !known->built_in : !second_reading) || declaration->specifier.qualifiers & QUALIFIER_STATIC)
        return false;
    if (known && known->kind == SYMBOL_VARIABLE)
        return known->variable->storage == STORAGE_HANDLE && known->variable->type == type;
    Struct *loose = checker->loose_uniforms ? type_struct(module, checker->loose_uniforms->type) : NULL;
    int32_t number = loose ? ir_find_member(module, loose, declaration->name) : -1;
    if (number < 0) return false;
    const Member *member = &loose->members.items[number];
    if (type_scalar_count(module, type) > type_scalar_count(module, member->type))
        report_error(checker->context, declaration->pos, "Unity declares '%s' as %s", member->name->text,
                     check_type_name(checker, member->type));
    Symbol *symbol = check_bind(checker, declaration->name, SYMBOL_MEMBER, declaration->pos);
    symbol->variable = checker->loose_uniforms;
    symbol->index = (uint32_t)number;
    return true;
}

static void declare_global(Checker *checker, Declaration *declaration) {
    if (!repeats_uniform(checker, declaration, checker->earlier_variables)) hlsl_declare_global(checker, declaration);
}

static void read_stage(UnityReader *reader, Module *module, Stage stage) {
    const Code *code = reader->code;
    Checker *checker = &reader->hlsl.checker;
    PreprocessorSetup setup = {
        .dialect = PREPROCESS_UNITY,
        .stand_ins = "unity",
        .include_folders = code->shader->include_folders,
        .missing_include_note =
            "the usual headers of Unity's built-in pipeline and of URP are built in; for HDRP or any "
            "other package, give -I the folder that holds Packages/",
        .on_directive = hlsl_on_directive,
        .user = reader};
    Preprocessor *preprocessor = preprocessor_new(module->context, &setup);
    add_code(code, preprocessor, reader->keywords, stage);
    Variable *loose_uniforms = checker->loose_uniforms;
    hlsl_reader_init(&reader->hlsl, module, &reader->dialect, preprocessor);
    checker->loose_uniforms = loose_uniforms;
    checker_read(checker);
    const char *entries =
        code->surface && !module->context->error_count ? generate_surface_entries(code, checker) : NULL;
    if (!entries) return;
    preprocessor_add_text(preprocessor, "<generated>", entries);
    checker_read(checker);
}

static EntryRequest find_entry(UnityReader *reader, const Pragma *pragma, Stage stage) {
    Checker *checker = &reader->hlsl.checker;
    EntryRequest request = {.stage = stage, .pos = pragma ? pragma->pos : reader->code->pos};
    if (checker->context->error_count) return request;
    if (!pragma || pragma->words.count < 2)
        report_error(checker->context, request.pos, "this program needs '#pragma %s NAME'",
                     stage == STAGE_COMPUTE ? "kernel" : stage_name(stage));
    else
        request.overload =
            hlsl_find_entry_function(checker, intern(checker->context, pragma->words.items[1]), request.pos);
    return request;
}

// Cg links varyings that have no semantic.
static void supply_semantics(Module *module, const Declaration *holder) {
    const Struct *varyings = holder && !holder->semantic ? type_struct(module, holder->specifier.type) : NULL;
    if (!varyings) return;
    FOR_EACH (member, varyings->members)
        if (!member->declared->semantic && type_is_numeric(member->type))
            ((Declaration *)member->declared)->semantic =
                intern(module->context, arena_format(module->arena, "VARYING_%s_", member->name->text));
}

static bool tells_stages_apart(const Context *context) {
    FOR_EACH (file, context->sources.files) {
        const char *text = (*file)->stand_in ? NULL : (*file)->text;
        // A text that starts with the macro is its own definition.
        if (text && *text && strstr(text + 1, "SHADER_STAGE_")) return true;
    }
    return false;
}

static Stages read_pair(UnityReader *reader, Module *module) {
    read_stage(reader, module, STAGE_VERTEX);
    EntryRequest vertex = find_entry(reader, find_pragma(reader->code, "vertex"), STAGE_VERTEX);
    if (!module->context->error_count && tells_stages_apart(module->context)) {
        checker_end_reading(&reader->hlsl.checker);
        read_stage(reader, module, STAGE_FRAGMENT);
    }
    EntryRequest fragment = find_entry(reader, find_pragma(reader->code, "fragment"), STAGE_FRAGMENT);
    if (module->context->error_count) return (Stages){0};
    supply_semantics(module, vertex.overload->declaration);
    supply_semantics(module, fragment.overload->parameters);
    EntryPair pair = hlsl_request_pass(&reader->hlsl.entries, vertex, fragment);
    return (Stages){pair.vertex, pair.fragment, NULL};
}

static void state_conventions(Shader *shader, Preprocessor *preprocessor) {
    Arena *arena = shader->arena;
    Data *conventions = data_get(shader->program->data, "conventions");
    if (preprocessor_is_defined(preprocessor, intern(shader->context, "UNITY_REVERSED_Z")))
        data_set(conventions, "reversed_z", data_bool(arena, true));
    if (preprocessor_is_defined(preprocessor, intern(shader->context, "UNITY_COLORSPACE_GAMMA")))
        data_set(conventions, "color_space", data_string(arena, "gamma"));
}

static Stages read_hlsl_variant(Code *code, Module *module, const Words *keywords) {
    Shader *shader = code->shader;
    UnityReader reader = {.hlsl = {.cg = true, .math = shader->math, .resource_functions = shader->resource_functions},
                          .dialect = hlsl_dialect,
                          .keywords = keywords,
                          .code = code};
    reader.dialect.rules.writes_const_locals = reader.dialect.rules.pads_short_vectors = true;
    reader.dialect.meet_word = meet_word;
    reader.dialect.declare_global = declare_global;
    reader.dialect.undeclared_note =
        "if Unity declares this, include its header; if the built-in stand-in lacks it, give "
        "Unity's own headers with -I, or a definition with --prelude FILE";
    Stages stages = {0};
    if (code->kernel) {
        read_stage(&reader, module, STAGE_COMPUTE);
        stages.compute = hlsl_request_entry(&reader.hlsl.entries, find_entry(&reader, code->kernel, STAGE_COMPUTE));
    } else {
        stages = read_pair(&reader, module);
    }
    state_conventions(shader, reader.hlsl.checker.preprocessor);
    hlsl_reader_finish(&reader.hlsl);
    shader->math = reader.hlsl.math;
    shader->resource_functions = reader.hlsl.resource_functions;
    return stages;
}

// -e names a function, and -S a stage.
static void keep_if_asked(Module *module, EntryPoint **entry_point) {
    const Options *options = &module->context->options;
    const EntryPoint *entry = *entry_point;
    if (entry && (!options->entry_point || !strcmp(entry->source_name->text, options->entry_point)) &&
        (!options->stage.given || options->stage.value == entry->stage))
        PUSH(module->arena, module->entry_points, *entry_point);
    else
        *entry_point = NULL;
}

static void drop_unasked_entry_functions(Module *module) {
    ir_mark_used(module);
    FOR_DECLARATIONS (inst, module)
        if (inst->op == OP_FUNCTION && ir_function(module, inst)->entry_point && !ir_function(module, inst)->used)
            drop_declaration(inst);
    sweep_declarations(module);
}

Stages read_variant(Code *code, const Words *keywords) {
    Context *context = code->shader->context;
    Module *module = ir_new_module(code->shader->program);
    module->name = code->name;
    Stages stages = (*code->language == 'G' ? read_glsl_variant : read_hlsl_variant)(code, module, keywords);
    if (context->error_count) return (Stages){0};
    describe_bindings(code->shader, module);
    module->entry_points.count = 0;
    keep_if_asked(module, &stages.vertex);
    keep_if_asked(module, &stages.fragment);
    keep_if_asked(module, &stages.compute);
    if (context->options.keep_unused) drop_unasked_entry_functions(module);
    return stages;
}
