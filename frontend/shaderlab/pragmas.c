// The pragmas of a program. They choose its keywords, so they are gathered before it is preprocessed.
#include "base/files.h"
#include "frontend/shaderlab/shaderlab.h"

enum { MOST_PRAGMAS = 512, MOST_WORDS = 128, DEEPEST_INCLUDE = 8, BYTES_FOR_A_STEP = 4 };

static const SourceFile *open_include(Code *code, const SourceFile *from, const Pragma *include) {
    Context *context = code->shader->context;
    const char *name = include->words.items[0], *project = code->shader->include_folders[0];
    HostFile *file = files_open(context, path_folder(&context->arena, from->path), name);
    FOR_EACH (folder, context->sources.host->include_folders)
        if (!file) file = files_open(context, *folder, name);
    if (!file && project) file = files_open(context, project, name);
    if (!file || file->refusal) return NULL; // the preprocessor reports it
    if (!file->source)
        file->source = source_add_file(&context->sources, file->path, file->bytes, (uint32_t)file->size, include->pos);
    return file->source;
}

static void gather(Code *code, const SourceFile *file, uint32_t start, uint32_t end, unsigned depth) {
    Shader *shader = code->shader;
    spend_steps(shader->context, code->pos, (end - start) / BYTES_FOR_A_STEP, "too much code is searched for pragmas");
    Scanner scanner = {shader->context, file, file->text + start, NULL};
    for (Pragma pragma; shaderlab_scan_pragma(&scanner, file->text + end, &pragma);) {
        if (code->pragmas.count == MOST_PRAGMAS)
            report_fatal(shader->context, pragma.pos, "a program has more pragmas than the limit of %d", MOST_PRAGMAS);
        if (pragma.words.count > MOST_WORDS)
            report_fatal(shader->context, pragma.pos, "a pragma has more words than the limit of %d", MOST_WORDS);
        PUSH(shader->arena, code->pragmas, pragma);
        const SourceFile *included =
            pragma.is_include && depth < DEEPEST_INCLUDE ? open_include(code, file, &pragma) : NULL;
        if (included) gather(code, included, 0, included->length, depth + 1);
    }
}

void gather_pragmas(Code *code, const SourceFile *file, uint32_t start, uint32_t end) {
    gather(code, file, start, end, 0);
}

Words split_words(Arena *arena, const char *line) {
    Words words = {0};
    while (*line) {
        size_t length = strcspn(line, " ");
        PUSH(arena, words, arena_string(arena, line, length));
        line += length + (line[length] == ' ');
    }
    return words;
}

void add_pragma(Code *code, const char *line) {
    Arena *arena = code->shader->arena;
    PUSH(arena, code->pragmas, (Pragma){.pos = code->pos, .words = split_words(arena, line)});
}

const Pragma *find_pragma(const Code *code, const char *name) {
    const Pragma *found = NULL;
    FOR_EACH (pragma, code->pragmas)
        if (!pragma->is_include && !strcmp(pragma->words.items[0], name)) found = pragma;
    return found;
}

const char *pragma_option(const Pragma *pragma, const char *name) {
    size_t length = strlen(name);
    for (uint32_t i = pragma->words.count; i-- > 1;) {
        const char *word = pragma->words.items[i];
        if (!strncmp(word, name, length) && (!word[length] || word[length] == ':'))
            return word + length + !!word[length];
    }
    return NULL;
}

bool has_word(const Words *words, const char *word) {
    FOR_EACH (known, *words)
        if (!strcmp(*known, word)) return true;
    return false;
}
