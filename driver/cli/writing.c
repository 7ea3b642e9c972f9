// Writes outputs so that a failure, or a kill, leaves each file either as it was or complete.
#include "driver/cli/disk.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { LARGEST_WRITE = 1 << 30 };

typedef struct Staged {
    const char *temporary, *destination;
    bool replaces;
} Staged;

bool write_all(int descriptor, const void *bytes, size_t size) {
    for (const char *at = bytes; size;) {
        ptrdiff_t written = write(descriptor, at, (unsigned)(size < LARGEST_WRITE ? size : LARGEST_WRITE));
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) at += written, size -= (size_t)written;
    }
    return true;
}

bool fill_file(int descriptor, const shx_file *file) {
    if (descriptor < 0) return false;
    bool written = write_all(descriptor, file->bytes, file->size);
    int failure = errno;
    if (close(descriptor)) return false;
    errno = failure;
    return written;
}

void make_folders_of(Arena *arena, const char *path) {
    for (const char *slash = path; (slash = strpbrk(slash + 1, "/\\"));)
        make_folder(arena_string(arena, path, (size_t)(slash - path)));
}

// Opens a new file whose path starts with `stem`.
static int open_temporary(Arena *arena, const char *stem, Staged *staged) {
    bool made_folders = false;
    for (int attempt = 0;; attempt++) {
        Text name = {.arena = arena};
        text_string(&name, stem);
        text_string(&name, ".tmp");
        text_integer(&name, attempt);
        int descriptor = open_to_write(text_finish(&name), true);
        if (descriptor >= 0) staged->temporary = name.start;
        if (descriptor >= 0 || (errno != EEXIST && (errno != ENOENT || made_folders))) return descriptor;
        if (errno == ENOENT) make_folders_of(arena, stem), made_folders = true;
    }
}

// The reason why it failed, or NULL.
static const char *stage(Arena *arena, const shx_file *file, Staged *staged, IsInput *is_input, const void *user) {
    staged->destination = file->path;
    FileStatus status = file_status(file->path, false);
    if (status.kind == FILE_LINK) {
        status = file_status(file->path, true);
        // A link into /dev or /proc stands for an open descriptor, whose file must not be replaced.
        if (status.kind == FILE_REGULAR && !strncmp(file->path, "/dev/", 5)) status.kind = FILE_SPECIAL;
        const char *real = status.kind == FILE_REGULAR ? real_path(arena, file->path) : NULL;
        if (real) staged->destination = real;
    }
    if (status.kind == FILE_FOLDER) return "it is a folder; to write into a folder, end its name with a slash";
    if (status.kind == FILE_REGULAR && is_input(user, status.identity)) return "it is an input";
    staged->replaces = status.kind == FILE_REGULAR;
    int descriptor = status.kind == FILE_SPECIAL ? open_to_write(file->path, false)
                                                 : open_temporary(arena, staged->destination, staged);
    return fill_file(descriptor, file) ? NULL : strerror(errno);
}

static const char *stage_in(Arena *arena, const char *workshop, const shx_file *file, Staged *staged) {
    staged->destination = file->path;
    Text stem = {.arena = arena};
    text_string(&stem, workshop);
    text_string(&stem, path_name(file->path));
    return fill_file(open_temporary(arena, text_finish(&stem), staged), file) ? NULL : strerror(errno);
}

static bool move_into_place(Arena *arena, const Staged *staged) {
    if (move_file(staged->temporary, staged->destination, staged->replaces)) return true;
    make_folders_of(arena, staged->destination);
    return move_file(staged->temporary, staged->destination, staged->replaces);
}

const char *write_whole_files(Arena *arena, Files files, const char *workshop, IsInput *is_input, const void *user) {
    NameTable paths = {.arena = arena};
    Staged *staged = NEW_ARRAY(arena, Staged, files.count);
    const char *failure = NULL;
    uint32_t at = 0;
    for (; at < files.count && !failure; at++) {
        const char *path = files.items[at].path;
        uint32_t *taken = files.count > 1 ? &names_intern(&paths, path, strlen(path))->mark : &(uint32_t){0};
        failure = *taken     ? "two outputs have that name"
                  : workshop ? stage_in(arena, workshop, &files.items[at], &staged[at])
                             : stage(arena, &files.items[at], &staged[at], is_input, user);
        *taken = staged[at].temporary != NULL;
    }
    for (uint32_t i = 0; i < files.count; i++) {
        if (!staged[i].temporary || (!failure && move_into_place(arena, &staged[i]))) continue;
        if (!failure) failure = strerror(errno), at = i + 1;
        remove(staged[i].temporary);
    }
    return failure ? arena_format(arena, "cannot write '%s': %s", files.items[at - 1].path, failure) : NULL;
}
