// Serves included files to the library: in any letter case, and only from the places that the user has opened to it.
#include "driver/cli/disk.h"
#include "driver/naming.h"

#include <errno.h>
#include <stdlib.h>

typedef struct Listing {
    const char *folder;
    Strings names;
} Listing;

static Strings names_in(IncludeReader *reader, const char *folder) {
    FOR_EACH (listing, reader->listings)
        if (!strcmp(listing->folder, folder)) return listing->names;
    Listing listing = {arena_string(reader->arena, folder, strlen(folder)), list_folder(reader->arena, folder)};
    PUSH(reader->arena, reader->listings, listing);
    return listing.names;
}

// Shaders that were written on Windows name files in any letter case. NULL if no file matches.
static const char *match_case(IncludeReader *reader, const char *path, const char **refusal) {
    Text found = {.arena = reader->arena};
    // The folders that it shares with the input's path are known to be there.
    const char *input = reader->inputs.items[0];
    size_t shared = 0;
    for (size_t i = 0; path[i] && path[i] == input[i]; i++)
        if (path[i] == '/') shared = i + 1;
    text_add(&found, path, shared);
    path += shared;
    for (size_t length; *path; path += length + (path[length] != 0)) {
        length = strcspn(path, "/");
        const char *part = arena_string(reader->arena, path, length), *match = NULL;
        size_t folder_length = text_length(&found);
        text_string(&found, part);
        if (length && (!path[length] || !file_status(text_finish(&found), true).kind)) {
            found.next = found.start + folder_length;
            Strings names = names_in(reader, text_finish(&found));
            FOR_EACH (name, names) {
                if (!equal_ignoring_case(*name, part)) continue;
                if (match)
                    *refusal =
                        arena_format(reader->arena, "both '%s' and '%s' match it but for letter case", match, *name);
                match = *name;
            }
            if (!match) return NULL;
            text_string(&found, match);
        }
        if (path[length]) text_char(&found, '/');
    }
    return text_finish(&found);
}

static bool is_inside(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return !strncmp(path, folder, length) && (path[length] == '/' || folder[length - 1] == '/');
}

static void open_folder(IncludeReader *reader, const char *folder) {
    const char *real = folder ? real_path(reader->arena, folder) : NULL;
    if (real) PUSH(reader->arena, reader->open_folders, real);
}

static void find_open_folders(IncludeReader *reader) {
    FOR_EACH (path, reader->inputs) open_folder(reader, path_folder(reader->arena, *path));
    open_folder(reader, reader->tree);
    if (reader->prelude) open_folder(reader, path_folder(reader->arena, reader->prelude));
    FOR_EACH (folder, reader->include_folders) open_folder(reader, *folder);
    FOR_EACH (folder, reader->allowed_folders) open_folder(reader, *folder);
}

static bool holds(Arena *arena, const char *folder, const char *name) {
    return file_status(path_join(arena, folder, name), true).kind;
}

// People keep a checkout of their settings there, which is no project.
static bool is_home(Arena *arena, const char *folder) {
    const char *home = getenv("HOME"), *real = home && *home ? real_path(arena, home) : NULL;
    return real && !strcmp(real, folder);
}

// Whether the file is in the Git checkout or the Unity project of the input.
static bool is_in_project(IncludeReader *reader, const char *real) {
    Arena *arena = reader->arena;
    for (const char *folder = reader->open_folders.items[0]; *path_name(folder) && strchr(folder, '/');
         folder = path_join(arena, folder, ".."))
        if (holds(arena, folder, ".git") ||
            (holds(arena, folder, "Assets") &&
             (holds(arena, folder, "ProjectSettings") || holds(arena, folder, "Packages"))))
            return is_inside(real, folder) && !is_home(arena, folder);
    return false;
}

static bool is_allowed(IncludeReader *reader, const char *real) {
    if (!reader->open_folders.count) find_open_folders(reader);
    if (!reader->open_folders.count) return false;
    FOR_EACH (folder, reader->open_folders)
        if (is_inside(real, *folder)) return true;
    return (is_header_name(real) || is_shader_name(real)) && is_in_project(reader, real);
}

bool read_named_file(IncludeReader *reader, const char *path, shx_file *file, const char **refusal) {
    if (!strcmp(path, "-")) path = "./-";
    if (path[0] == '/' && path[1] == '/' && strncmp(path, reader->inputs.items[0], 2) != 0 &&
        !reader->include_folders.count) {
        *refusal = "it is on a network share"; // on Windows, even asking whether it exists would reach that host
        return true;
    }
    FileKind kind = file_status(path, true).kind;
    if (!kind && reader->missed) PUSH(reader->arena, *reader->missed, arena_string(reader->arena, path, strlen(path)));
    if (!kind && (path = match_case(reader, path, refusal))) kind = file_status(path, true).kind;
    if (!kind || kind == FILE_FOLDER) return false;
    file->path = path;
    const char *real = real_path(reader->arena, path);
    if (!real || !is_allowed(reader, real))
        *refusal = arena_format(
            reader->arena, "it is outside the input's folder and the include folders; allow it with --allow-read '%s'",
            path_folder(reader->arena, real ? real : path));
    else if (kind != FILE_REGULAR)
        *refusal = "it is not a regular file";
    else if (!*refusal && !read_whole_file(reader->arena, path, LIMIT_FILE_BYTES, file))
        *refusal = strerror(errno);
    return true;
}
