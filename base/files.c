#include "base/files.h"

static bool is_slash(char character) { return character == '/' || character == '\\'; }

const char *path_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (is_slash(*path)) name = path + 1;
    return name;
}

char *path_folder(Arena *arena, const char *path) {
    return arena_string(arena, path, (size_t)(path_name(path) - path));
}

const char *path_extension(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *path_stem(Arena *arena, const char *path) {
    const char *name = path_name(path);
    return arena_string(arena, name, (size_t)(path_extension(path) - name));
}

// Adds each part with a slash after it. `kept` is the length of what no `..` can remove.
static void add_parts(Text *joined, size_t *kept, const char *path) {
    for (size_t length; *path; path += length + (path[length] != 0)) {
        length = strcspn(path, "/\\");
        bool parent = length == 2 && path[0] == '.' && path[1] == '.';
        if (!length || (length == 1 && *path == '.')) continue;
        if (parent && text_length(joined) > *kept) {
            do joined->next--;
            while (text_length(joined) > *kept && joined->next[-1] != '/');
            continue;
        }
        text_add(joined, path, length);
        text_char(joined, '/');
        if (parent) *kept = text_length(joined);
    }
}

char *path_join(Arena *arena, const char *folder, const char *name) {
    if (is_slash(*name) || (*name && name[1] == ':')) folder = "";
    Text joined = {.arena = arena};
    const char *first = *folder ? folder : name;
    for (int i = 0; i < 2 && is_slash(first[i]); i++) text_char(&joined, '/'); // two start a Windows share
    size_t root = text_length(&joined), kept = root;
    add_parts(&joined, &kept, folder);
    add_parts(&joined, &kept, name);
    if (text_length(&joined) > root) joined.next--;
    return text_finish(&joined);
}

HostFile *files_open(Context *context, const char *folder, const char *name) {
    SourceHost *host = context->sources.host;
    if (!host->read) return NULL;
    HostFile found = {.asked = intern(context, path_join(&context->arena, folder, name))};
    FOR_EACH (file, host->files)
        if ((*file)->asked == found.asked) return *file;
    if (!host->read(host->user, found.asked->text, &found)) return NULL;
    FOR_EACH (file, host->files) // the same file, asked for in another letter case
        if (!strcmp((*file)->path, found.path)) return *file;
    if (found.size > LIMIT_FILE_BYTES)
        found.refusal = arena_format(&context->arena, "it is larger than the limit of %d MB", LIMIT_FILE_BYTES >> 20);
    HostFile *file = arena_take(&context->arena, sizeof *file);
    *file = found;
    PUSH(&context->arena, host->files, file);
    return file;
}

bool files_usable(Context *context, const HostFile *file, SourcePos pos) {
    if (file->refusal) report_error(context, pos, "cannot read '%s': %s", file->path, file->refusal);
    return !file->refusal;
}
