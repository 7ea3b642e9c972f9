// Writes outputs so that a failure, or a kill, leaves each file either as it was or complete.
#include "driver/cli/cli.h"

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

// Opens a new file beside the destination.
static int open_temporary(Arena *arena, Staged *staged) {
    bool made_folders = false;
    for (int attempt = 0;; attempt++) {
        Text name = {.arena = arena};
        text_string(&name, staged->destination);
        text_string(&name, ".tmp");
        text_integer(&name, attempt);
        int descriptor = open_to_write(text_finish(&name), true);
        if (descriptor >= 0) staged->temporary = name.start;
        if (descriptor >= 0 || (errno != EEXIST && (errno != ENOENT || made_folders))) return descriptor;
        if (errno == ENOENT) make_folders_of(arena, staged->destination), made_folders = true;
    }
}

static bool was_read(const Plan *plan, const Outcome *outcome, FileIdentity file) {
    if (is_input(plan, file)) return true;
    FOR_EACH (path, outcome->read) {
        FileIdentity included = file_status(*path, true).identity;
        if (!compare_files(&included, &file)) return true;
    }
    return false;
}

// The reason why it failed, or NULL.
static const char *stage(const Plan *plan, Outcome *outcome, const shx_file *file, Staged *staged) {
    staged->destination = file->path;
    FileStatus status = file_status(file->path, false);
    if (status.kind == FILE_LINK) {
        status = file_status(file->path, true);
        // A link into /dev or /proc stands for an open descriptor, whose file must not be replaced.
        if (status.kind == FILE_REGULAR && !strncmp(file->path, "/dev/", 5)) status.kind = FILE_SPECIAL;
        const char *real = status.kind == FILE_REGULAR ? real_path(&outcome->arena, file->path) : NULL;
        if (real) staged->destination = real;
    }
    if (status.kind == FILE_FOLDER) return "it is a folder; to write into a folder, end its name with a slash";
    if (status.kind == FILE_REGULAR && was_read(plan, outcome, status.identity)) return "it is an input";
    staged->replaces = status.kind == FILE_REGULAR;
    int descriptor =
        status.kind == FILE_SPECIAL ? open_to_write(file->path, false) : open_temporary(&outcome->arena, staged);
    return fill_file(descriptor, file) ? NULL : strerror(errno);
}

void write_files(const Plan *plan, Outcome *outcome, Files files) {
    Staged *staged = NEW_ARRAY(&outcome->arena, Staged, files.count);
    const char *failure = NULL;
    uint32_t at = 0;
    for (; at < files.count && !failure; at++) {
        for (uint32_t earlier = 0; earlier < at; earlier++)
            if (staged[earlier].temporary && !strcmp(files.items[earlier].path, files.items[at].path))
                failure = "two outputs have that name";
        if (!failure) failure = stage(plan, outcome, &files.items[at], &staged[at]);
    }
    for (uint32_t i = 0; i < files.count; i++) {
        if (!staged[i].temporary ||
            (!failure && move_file(staged[i].temporary, staged[i].destination, staged[i].replaces)))
            continue;
        if (!failure) failure = strerror(errno), at = i + 1;
        remove(staged[i].temporary);
    }
    if (failure) add_error(outcome, EXIT_BAD_USE, NULL, "cannot write '%s': %s", files.items[at - 1].path, failure);
}
