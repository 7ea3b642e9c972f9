// One conversion, from the caller's options to the files of a target.
#include "backends/manifest/manifest.h"
#include "base/encoding.h"
#include "base/spelling.h"
#include "driver/conversion.h"
#include "driver/naming.h"
#include "frontend/bytecode/listing.h"
#include "frontend/frontend.h"
#include "ir/inspect.h"
#include "ir/lint/lint.h"
#include "ir/optimize/optimize.h"

enum { SNIFFED_BYTES = 256, LARGEST_SIZE = 16384 };

typedef struct Request {
    const shx_file *inputs;
    size_t input_count;
    const shx_options *options;
} Request;

const char *shx_target_name(size_t index) {
    for (const Target *const *target = targets; *target; target++)
        if (!index--) return (*target)->name;
    return NULL;
}

const char *shx_language_name(size_t index) {
    for (const SourceLanguage *language = source_languages; language->name; language++)
        if (!index--) return language->name;
    return NULL;
}

static const char *stage_word(size_t index) { return index < STAGE_UNKNOWN ? stage_name((Stage)index) : NULL; }
static const char *clip_space_word(size_t index) {
    return (const char *[]){[CLIP_D3D] = "d3d", [CLIP_GL] = "gl", [CLIP_VULKAN] = "vulkan", NULL}[index];
}
static const char *origin_word(size_t index) {
    return (const char *[]){[ORIGIN_TOP] = "top", [ORIGIN_BOTTOM] = "bottom", NULL}[index];
}

static const char *alpha_test_word(size_t index) {
    return (const char *[]){"never",     "less",          "equal",  "less-equal", "greater",
                            "not-equal", "greater-equal", "always", NULL}[index];
}
static const char *fog_word(size_t index) { return (const char *[]){"exp", "exp2", "linear", "vertex", NULL}[index]; }

static Choice choose(Conversion *conversion, const char *what, const char *given, const char *(*word_at)(size_t)) {
    if (!given) return (Choice){0};
    for (uint8_t i = 0; word_at(i); i++)
        if (!strcmp(word_at(i), given)) return (Choice){true, i};
    Text words = text_new(&conversion->context);
    Suggestion suggestion = {.written = given};
    for (size_t i = 0; word_at(i); i++) {
        text_format(&words, "%s%s", !i ? "choose " : word_at(i + 1) ? ", " : " or ", word_at(i));
        suggestion_offer(&suggestion, word_at(i));
    }
    if (suggestion.best) text_format(&words, " (did you mean '%s'?)", suggestion.best);
    refuse_options(conversion, 0, "there is no %s '%s'; %s", what, given, text_finish(&words));
}

static const char *copy(Conversion *conversion, const char *text) {
    return text ? arena_string(&conversion->context.arena, text, strlen(text)) : NULL;
}

static bool read_file(void *user, const char *path, HostFile *file) {
    Conversion *conversion = user;
    shx_file given = {.path = path};
    if (!conversion->read(conversion->user, path, &given, &file->refusal)) return false;
    file->path = copy(conversion, given.path);
    file->bytes = given.size ? given.bytes : "";
    file->size = given.size;
    return true;
}

static Text translate(void *user, HostTranslation translation) {
    Conversion *conversion = user;
    shx_tool_call call = {translation.to_spirv ? SHX_GLSL_TO_SPIRV : SHX_SPIRV_TO_GLSL,
                          translation.stage,
                          translation.entry_point,
                          {conversion->host.input, translation.bytes, translation.size}};
    shx_file output = {0};
    const char *failure =
        conversion->run_tool ? conversion->run_tool(conversion->user, &call, &output) : "this host does not run it";
    Text text = text_new(&conversion->context);
    if (failure)
        report_error(&conversion->context, 0, "SPIR-V goes through %s, which failed: %s",
                     translation.to_spirv ? "glslang" : "SPIRV-Cross", failure);
    else if (output.size)
        text_add(&text, output.bytes, output.size);
    text_finish(&text);
    return text;
}

static void set_host(Conversion *conversion, const shx_options *given) {
    Arena *arena = &conversion->context.arena;
    SourceHost *host = &conversion->host;
    conversion->read = given->read;
    conversion->user = given->user;
    host->read = given->read ? read_file : NULL;
    conversion->run_tool = given->run_tool;
    host->translate = translate;
    host->user = conversion;
    for (size_t i = 0; i < given->include_folder_count; i++)
        PUSH(arena, host->include_folders, given->include_folders[i]);
    for (const shx_macro *macro = given->macros; macro && macro < given->macros + given->macro_count; macro++) {
        if (strchr(macro->name, '\n') || (macro->value && strchr(macro->value, '\n')))
            refuse_options(conversion, 0, "a macro's definition must be one line");
        PUSH(arena, host->macros, (HostMacro){macro->name, macro->value});
    }
}

static void set_options(Conversion *conversion, const shx_options *given) {
    if (given->hlsl_version && given->hlsl_version != 2018 && given->hlsl_version != 2021)
        refuse_options(conversion, 0, "the HLSL version must be 2018 or 2021");
    if (given->shader_model && given->shader_model != 5 && given->shader_model != 6)
        refuse_options(conversion, 0, "the shader model must be 5 or 6");
    if (given->width > LARGEST_SIZE || given->height > LARGEST_SIZE || !given->width != !given->height)
        refuse_options(conversion, 0, "the width and the height must be from 1 to %d", LARGEST_SIZE);
    NamedBinding *bindings = NEW_ARRAY(&conversion->context.arena, NamedBinding, given->binding_count);
    for (size_t i = 0; i < given->binding_count; i++)
        bindings[i] = (NamedBinding){given->bindings[i].name, given->bindings[i].group, given->bindings[i].binding};
    conversion->context.options = (Options){
        .entry_point = copy(conversion, given->entry_point),
        .stage = choose(conversion, "stage", given->stage, stage_word),
        .clip_space = choose(conversion, "clip space", given->clip_space, clip_space_word),
        .origin = choose(conversion, "origin", given->origin, origin_word),
        .alpha_test = choose(conversion, "alpha test", given->alpha_test, alpha_test_word),
        .fog = choose(conversion, "fog", given->fog, fog_word),
        .hlsl_version = given->hlsl_version,
        .shader_model = given->shader_model,
        .width = given->width,
        .height = given->height,
        .bindings = bindings,
        .binding_count = (uint32_t)given->binding_count,
        .keep_unused = given->keep_unused,
        .no_half_pixel = given->no_half_pixel,
        .no_bounds_checks = given->no_bounds_checks,
        .f16 = given->f16,
        .variants = given->variants,
        .line_directives = given->line_directives,
        .optimize = given->optimize || given->approximate,
        .approximate = given->approximate,
    };
    memcpy(conversion->context.options.binding_shifts, given->binding_shifts, sizeof given->binding_shifts);
}

static void refuse_binary(Context *context, const char *bytes, size_t size) {
    if (wide_encoding(bytes, size)) return;
    while (size && !bytes[size - 1]) size--;
    const char *end = bytes + (size < SNIFFED_BYTES ? size : SNIFFED_BYTES),
               *zero = memchr(bytes, 0, (size_t)(end - bytes));
    if (!zero || !memchr(zero + 1, 0, (size_t)(end - zero - 1))) return;
    bool wide = size > 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3];
    report_fatal(context, 0,
                 wide ? "this looks like UTF-16 with no byte-order mark; save it with one, or as UTF-8"
                      : "this is a binary file, not shader source or known bytecode; `shxlate scan` finds shaders "
                        "inside other files");
}

// Sets `*bytecode` if the file is not text.
static const SourceFile *add_input(Conversion *conversion, const shx_file *input, const SourceLanguage **bytecode) {
    Context *context = &conversion->context;
    const char *path = conversion->host.input = copy(conversion, input->path ? input->path : "<input>");
    const char *bytes = input->size ? input->bytes : "";
    if (input->size > LIMIT_FILE_BYTES)
        report_fatal(context, 0, "the file is larger than the limit of %d MB", LIMIT_FILE_BYTES >> 20);
    for (const SourceLanguage *language = source_languages; bytecode && language->name; language++) {
        if (!language->recognises || !language->recognises(bytes, input->size)) continue;
        *bytecode = language;
        return source_add_bytecode(&context->sources, path, arena_string(&context->arena, bytes, input->size),
                                   (uint32_t)input->size);
    }
    refuse_binary(context, bytes, input->size);
    return source_add_file(&context->sources, path, bytes, (uint32_t)input->size, 0);
}

static const SourceLanguage *language_of(Conversion *conversion, const SourceFile *file, const SourceLanguage *stated) {
    if (stated && stated->recognises)
        report_fatal(&conversion->context, 0, "this file is not %s bytecode", stated->name);
    if (stated) return stated;
    const char *name = detect_language(&conversion->context, file);
    return &source_languages[choose(conversion, "language", name, shx_language_name).value];
}

static const char *name_outputs(Conversion *conversion, const Request *request) {
    Context *context = &conversion->context;
    const char *first = request->inputs->path ? copy(conversion, request->inputs->path) : "<input>";
    return conversion->result.name = request->options->name
                                         ? copy(conversion, request->options->name)
                                         : output_name(&context->arena, first, request->input_count > 1);
}

static void read_program(Conversion *conversion, const Request *request, const SourceLanguage *stated,
                         Program *program) {
    Context *context = &conversion->context;
    if (request->options->prelude) conversion->host.prelude = add_input(conversion, request->options->prelude, NULL);
    const SourceFile **files = NEW_ARRAY(&context->arena, const SourceFile *, request->input_count);
    const SourceLanguage *language = NULL;
    for (size_t i = 0; i < request->input_count; i++) {
        const SourceLanguage *own = NULL;
        files[i] = add_input(conversion, &request->inputs[i], &own);
        if (!own) own = language_of(conversion, files[i], stated);
        if (language && own != language)
            report_fatal(context, 0,
                         "this is %s, so it cannot be linked with '%s', which is %s; convert them one at a time",
                         own->name, files[0]->path, language->name);
        language = own;
    }
    conversion->host.input = files[0]->path;
    conversion->result.language = language->name;
    program->name = name_outputs(conversion, request);
    language->read(program, (Inputs){files, (uint32_t)request->input_count});
    FOR_EACH (module, program->modules) {
        if (!context->error_count) IR_VERIFY(*module, "reading");
        FOR_EACH (entry_point, (*module)->entry_points) conversion->result.stages |= 1U << (*entry_point)->stage;
    }
}

static void set_manifest(Conversion *conversion, const Data *manifest) {
    Text json = text_new(&conversion->context);
    write_json(&json, manifest, true);
    conversion->result.manifest = text_finish(&json);
    conversion->result.reflection = (const shx_value *)manifest;
}

static void write_program(Conversion *conversion, const Target *target, Program *program, bool describes) {
    Context *context = &conversion->context;
    if (context->options.optimize)
        FOR_EACH (module, program->modules) optimize_module(*module, !target->links_by_location, NULL);
    if (target->write_program) {
        target->write_program(target, program, program->name, &conversion->outputs);
        return;
    }
    FOR_EACH (module, program->modules) {
        const char *stem =
            (*module)->name ? arena_format(&context->arena, "%s.%s", program->name, (*module)->name) : program->name;
        if (!context->error_count) target->write(target, *module, stem, &conversion->outputs);
    }
    if (context->error_count || !describes || !strcmp(target->name, "ir")) return;
    set_manifest(conversion, describe_program(program, target->name));
}

static void write_disassembly(Conversion *conversion, const Request *request) {
    Context *context = &conversion->context;
    Text text = text_new(context);
    for (size_t i = 0; i < request->input_count; i++) {
        Text listing = disassemble(context, add_input(conversion, &request->inputs[i], &(const SourceLanguage *){0}));
        if (i) text_char(&text, '\n');
        text_add(&text, listing.start, text_length(&listing));
    }
    const char *name = arena_format(&context->arena, "%s.asm", name_outputs(conversion, request));
    PUSH(&context->arena, conversion->outputs, (OutputFile){name, text_finish(&text), text_length(&text)});
}

static void convert(Conversion *conversion, const void *argument) {
    const Request *request = argument;
    const shx_options *options = request->options;
    conversion->context.arena.allowance = LIMIT_MEMORY;
    Choice target = choose(conversion, "target", options->target, shx_target_name);
    Choice language = choose(conversion, "language", options->language, shx_language_name);
    set_options(conversion, options);
    set_host(conversion, options);
    if (!request->input_count) refuse_options(conversion, 0, "there is no input");
    if (target.given && !strcmp(targets[target.value]->name, "asm")) {
        write_disassembly(conversion, request);
        return;
    }

    Program *program = NEW(&conversion->context.arena, Program);
    *program = (Program){.context = &conversion->context, .data = data_object(&conversion->context.arena)};
    read_program(conversion, request, language.given ? &source_languages[language.value] : NULL, program);
    if (conversion->context.error_count) return;
    if (options->lint)
        set_manifest(conversion, lint_program(program));
    else if (target.given)
        write_program(conversion, targets[target.value], program, !options->no_manifest);
}

const shx_result *shx_convert(const shx_file *inputs, size_t input_count, const shx_options *options) {
    Request request = {inputs, input_count, options ? options : &(shx_options){0}};
    const shx_allocator *given = &request.options->allocator;
    return run_conversion((Allocator){given->allocate, given->release, given->user}, convert, &request);
}
