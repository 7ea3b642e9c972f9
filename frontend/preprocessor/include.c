// Finds and opens included files.
#include "frontend/preprocessor/state.h"

const char *read_include_name(Preprocessor *preprocessor, SourcePos *pos) {
    Lexer *lexer = &preprocessor->input.lexer;
    const char *open = lexer->cursor + strspn(lexer->cursor, " \t");
    if (preprocessor->pending.count == preprocessor->level.first_pending && (*open == '"' || *open == '<')) {
        // Read as it stands: a backslash here is a Windows path's, and no escape.
        size_t length = strcspn(open + 1, *open == '"' ? "\"\n" : ">\n");
        if (open[length + 1] && open[length + 1] != '\n') {
            *pos = lexer_pos(lexer, open);
            lexer->cursor = open + length + 2;
            return arena_string(preprocessor->arena, open + 1, length);
        }
    }
    Token token = next_expanded(preprocessor);
    *pos = source_outside_macros(&preprocessor->context->sources, token.pos);
    if (token.kind == TOKEN_STRING) return token.name->text;
    if (token.kind == TOKEN_LESS) {
        Text name = text_new(preprocessor->context);
        while ((token = next_expanded(preprocessor)).kind != TOKEN_GREATER && token.kind != TOKEN_LINE_END &&
               text_length(&name) < LIMIT_FILE_BYTES)
            text_string(&name, token_spelling(token));
        if (token.kind == TOKEN_GREATER) return text_finish(&name);
    }
    report_expected(preprocessor, "the name of a file in quotes", token);
    return NULL;
}

static HostFile *open_beside(Preprocessor *preprocessor, const Input *input, const char *name) {
    if (input->file->stand_in) return NULL;
    return files_open(preprocessor->context,
                      input->folder ? input->folder : path_folder(preprocessor->arena, input->file->path), name);
}

// Looks beside the including file, beside those that included it, as FXC does, and then in the folders.
static HostFile *find_file(Preprocessor *preprocessor, const char *name) {
    Context *context = preprocessor->context;
    const SourceHost *host = context->sources.host;
    // The stand-ins that we include ourselves give way only to -I: each place that is searched costs system calls.
    const Input *input = &preprocessor->input;
    int stand_in = input->file->stand_in || input->folder ? find_stand_in(preprocessor, name) : -1;
    bool ours = input->file->stand_in || stand_in >= 0;
    // A package's `Core.hlsl` is not the user's file of that name.
    if (input->file->stand_in && stand_in >= 0) name = stand_in_text + stand_in_files[stand_in].path;
    HostFile *file = ours ? NULL : open_beside(preprocessor, input, name);
    for (uint32_t i = preprocessor->includers.count; !file && !ours && i > 0; i--)
        file = open_beside(preprocessor, &preprocessor->includers.items[i - 1], name);
    for (uint32_t i = 0; !file && i < host->include_folders.count; i++)
        file = files_open(context, host->include_folders.items[i], name);
    for (const char *const *folder = preprocessor->setup.include_folders; !file && !ours && folder && *folder; folder++)
        file = files_open(context, *folder, name);
    // Unity, and hosts with a tree of their own, put a folder before any name.
    return file || *name != '/' ? file : find_file(preprocessor, name + strspn(name, "/"));
}

bool include_exists(Preprocessor *preprocessor, const char *name) {
    HostFile *file = find_file(preprocessor, name);
    return (file && !file->refusal) || find_stand_in(preprocessor, name) >= 0;
}

static bool open_file(Preprocessor *preprocessor, HostFile *file, SourcePos pos, Input *input) {
    Context *context = preprocessor->context;
    bool again = file->included_by == preprocessor;
    if (again && file->once) return false;
    file->included_by = preprocessor;
    file->once = false;
    const SourceFile *first = file->source;
    const SourceFile *source =
        first ? source_add_decoded(&context->sources, file->path, first->text, first->length, pos)
              : source_add_file(&context->sources, file->path, file->bytes, (uint32_t)file->size, pos);
    if (!first) file->source = source;
    preprocessor->included_bytes += source->length;
    if (preprocessor->included_bytes > LIMIT_INCLUDED_BYTES)
        report_fatal(context, pos, "the included files add up to more than the limit of %d MB",
                     LIMIT_INCLUDED_BYTES >> 20);
    *input = input_of(preprocessor, source, source->text, 0);
    input->host_file = file;
    if (again) input->lexer.stream = NULL; // its comments have been kept once
    return true;
}

void include(Preprocessor *preprocessor, const char *name, SourcePos pos) {
    Context *context = preprocessor->context;
    if (preprocessor->includers.count == LIMIT_INCLUDE_DEPTH)
        report_fatal(context, pos, "includes are nested deeper than the limit of %d; does '%s' include itself?",
                     LIMIT_INCLUDE_DEPTH, name);
    if (++preprocessor->include_count > LIMIT_INCLUDES)
        report_fatal(context, pos, "there are more includes than the limit of %d", LIMIT_INCLUDES);
    HostFile *file = find_file(preprocessor, name);
    int stand_in = file ? -1 : find_stand_in(preprocessor, name);
    if (file ? !files_usable(context, file, pos) : stand_in < 0) {
        if (!file) {
            const char *note = preprocessor->setup.missing_include_note;
            report_error(context, pos, "cannot find the include '%s'; name its folder with -I", name);
            if (note) report_note(context, 0, "%s", note);
        }
        longjmp(context->escape, ESCAPE_FATAL_ERROR); // every use of what it declares would be one more error
    }
    Input input;
    if (file ? !open_file(preprocessor, file, pos, &input) : !open_stand_in(preprocessor, stand_in, pos, &input))
        return;
    PUSH(preprocessor->arena, preprocessor->includers, preprocessor->input);
    preprocessor->input = input;
}
