// The HLSL dialect, and the reading of plain shaders and effect files.
#include "frontend/frontend.h"
#include "frontend/hlsl/parts.h"
#include "ir/passes/resources.h"

static void meet_word(Checker *checker, Name *word) {
    HlslReader *reader = reader_of(checker);
    if (word->length < 2 || hlsl_bind_type(reader, word)) return;
    const Intrinsic *intrinsic = word_index_find(reader->math, word->text);
    if (!intrinsic) intrinsic = word_index_find(reader->resource_functions, word->text);
    if (intrinsic)
        check_bind_built_in(checker, word, SYMBOL_INTRINSIC)->intrinsic = intrinsic;
    else if (word->text[0] == 'v' && !strcmp(word->text, "vk"))
        check_bind_built_in(checker, word, SYMBOL_NAMESPACE);
    else if ((word->text[0] == 'L' && !strcmp(word->text, "Load")) ||
             (word->text[0] == 'S' && !strcmp(word->text, "Store")))
        check_bind_built_in(checker, word, SYMBOL_GENERIC_METHOD);
}

static Inst *call_method(Checker *checker, Inst *object, Name *name, const TemplateArgument *types,
                         Arguments arguments) {
    Module *module = checker->module;
    if (type_info(module, object->type)->buffer) return hlsl_buffer_method(checker, object, name, types, arguments);
    if (!hlsl_is_stream(module, object->type)) return hlsl_texture_method(checker, object, name, arguments);
    if (checker->at.function) checker->at.function->function->stand_in = true;
    return object;
}

// The code of a stage that is not translated is checked, and like a stand-in's is never written out.
static void on_function(Checker *checker, Overload *overload) {
    if (hlsl_other_stage(checker, overload)) overload->function->stand_in = true;
}

const Dialect hlsl_dialect = {
    .language = LANGUAGE_HLSL,
    .rules = {.converts_freely = true,
              .for_scope_leaks = true,
              .unsigned_hexadecimals = true,
              .static_locals = true,
              .own_functions_win = OWN_IF_VIABLE,
              .half_suffix_scalar = SCALAR_HALF},
    .meet_word = meet_word,
    .describe_type = hlsl_describe_type,
    .undeclared_note = "if the application declares this, give its declarations with --prelude FILE",
    .declare_global = hlsl_declare_global,
    .declare_block = hlsl_declare_block,
    .on_member = hlsl_on_member,
    .on_declarator = hlsl_on_declarator,
    .on_function = on_function,
    .declare_object = hlsl_declare_object,
    .declare_technique = hlsl_declare_technique,
    .generic_type = hlsl_generic_type,
    .method = call_method,
    .member = hlsl_texture_member,
    .index = hlsl_texture_index,
    .handle_converts = hlsl_handle_converts,
    .convert_handle = hlsl_convert_handle,
    .allow_write = hlsl_allow_write,
};

void hlsl_on_directive(void *reader, const Directive *directive) {
    const Token *tokens = directive->tokens;
    if (directive->kind != DIRECTIVE_PRAGMA || directive->count < 4 || tokens[0].kind != TOKEN_WORD ||
        tokens[2].kind != TOKEN_WORD || !equal_ignoring_case(tokens[0].name->text, "pack_matrix"))
        return;
    uint32_t *order = &((HlslReader *)reader)->matrix_order;
    if (equal_ignoring_case(tokens[2].name->text, "row_major")) *order = QUALIFIER_ROW_MAJOR;
    if (equal_ignoring_case(tokens[2].name->text, "column_major")) *order = QUALIFIER_COLUMN_MAJOR;
}

void hlsl_reader_init(HlslReader *reader, Module *module, const Dialect *dialect, Preprocessor *preprocessor) {
    module->zero_outside = module->direct3d_integers = true;
    reader->entries.checker = &reader->checker;
    if (!reader->math) reader->math = word_index(module->arena, hlsl_math_intrinsics);
    if (!reader->resource_functions) reader->resource_functions = word_index(module->arena, hlsl_resource_intrinsics);
    checker_init(&reader->checker, module, dialect, preprocessor);
}

void hlsl_reader_finish(HlslReader *reader) {
    Module *module = reader->checker.module;
    hlsl_build_entries(&reader->entries);
    checker_finish(&reader->checker);
    if (module->context->error_count) return;
    hlsl_supply_pixel(reader);
    hlsl_settle_samplers(reader);
    ir_finish_module(module);
    if (reader->compares_integers) compare_as_floats(module);
    hlsl_pass_counters(reader);
    hlsl_finish_globals(reader);
    if (reader->direct3d9) use_direct3d9_arithmetic(module);
}

// True if the file turns out to be HLSL 2021, and was not read as that.
static bool read_file(HlslReader *reader, Module *module, const SourceFile *file, bool is_2021) {
    PreprocessorSetup setup = {
        .dialect = is_2021 ? PREPROCESS_DXC : PREPROCESS_FXC, .on_directive = hlsl_on_directive, .user = reader};
    Preprocessor *preprocessor = preprocessor_new(module->context, &setup);
    if (is_2021) preprocessor_define_integer(preprocessor, "__HLSL_VERSION", 2021);
    preprocessor_add_prelude(preprocessor);
    preprocessor_add_file(preprocessor, file);
    Variable *loose_uniforms = reader->checker.loose_uniforms;
    reader->matrix_order = 0;
    hlsl_reader_init(reader, module, &hlsl_dialect, preprocessor);
    reader->checker.loose_uniforms = loose_uniforms;
    Rules *rules = &reader->checker.rules;
    rules->short_circuits = is_2021;
    rules->for_scope_leaks = rules->unsigned_hexadecimals = !is_2021;
    if (is_2021) rules->own_functions_win = OWN_NEVER;
    checker_read(&reader->checker);
    Context *context = module->context;
    if (is_2021 || context->options.hlsl_version) return false;
    return reader->calls_select || intern(context, "template")->token || intern(context, "operator")->token;
}

// One vertex and one fragment function belong together.
static void request_entries(HlslReader *reader, EntryRequests requests) {
    EntryRequest last[STAGE_UNKNOWN] = {0};
    uint32_t counts[STAGE_UNKNOWN] = {0};
    bool direct3d9 = requests.count;
    FOR_EACH (request, requests) direct3d9 &= request->direct3d9;
    FOR_EACH (request, requests) {
        request->direct3d9 = direct3d9;
        last[request->stage] = *request;
        counts[request->stage]++;
    }
    reader->direct3d9 |= direct3d9;
    bool paired = counts[STAGE_VERTEX] == 1 && counts[STAGE_FRAGMENT] == 1;
    if (paired) hlsl_request_pass(&reader->entries, last[STAGE_VERTEX], last[STAGE_FRAGMENT]);
    FOR_EACH (request, requests)
        if (!paired || request->stage == STAGE_COMPUTE) hlsl_request_entry(&reader->entries, *request);
}

// False if it must all be read again, as HLSL 2021.
static bool read_module(Program *program, Inputs inputs, bool is_2021) {
    Context *context = program->context;
    Module *module = ir_new_module(program);
    HlslReader reader = {0};
    EntryRequests requests = {0};
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (i) checker_end_reading(&reader.checker);
        uint32_t known = module->entry_points.count;
        if (read_file(&reader, module, inputs.files[i], is_2021)) return false;
        if (module->entry_points.count == known && !context->error_count)
            hlsl_discover_entries(&reader, inputs.files[i], &requests);
    }
    request_entries(&reader, requests);
    const char *only = context->options.entry_point;
    if (!module->entry_points.count && !context->error_count && (only || !context->options.keep_unused))
        report_error(context, inputs.files[0]->start,
                     only ? "there is no function '%s'" : "no function has the semantics of an entry point%s",
                     only ? only : "; name one with -e, or convert the functions alone with --keep-unused");
    hlsl_reader_finish(&reader);
    module->half_pixel = reader.direct3d9;
    if (reader.techniques && !only) {
        data_set(program->data, "techniques", reader.techniques);
    }
    return true;
}

void read_hlsl(Program *program, Inputs inputs) {
    Context *context = program->context;
    uint32_t diagnostics = context->diagnostics.count, errors = context->error_count;
    program->language = "hlsl";
    if (read_module(program, inputs, context->options.hlsl_version == 2021)) return;
    program->modules.count--;
    context->diagnostics.count = diagnostics;
    context->error_count = errors;
    read_module(program, inputs, true);
}
