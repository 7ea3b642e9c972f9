// Reads files and folders.
#include "driver/cli/disk.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_BYTES = 16 << 10 };

bool read_whole_file(Arena *arena, const char *path, size_t most, shx_file *file) {
    bool standard = !strcmp(path, "-");
    int descriptor = standard ? STDIN_FILENO : open_to_read(path);
    if (descriptor < 0) return false;
    struct stat status;
    bool sized = !fstat(descriptor, &status) && S_ISREG(status.st_mode) && status.st_size > 0;
    size_t expected = !sized ? PIPE_BYTES : (uint64_t)status.st_size > most ? most + 1 : (size_t)status.st_size;
    Text text = {.arena = arena};
    ptrdiff_t got;
    do {
        text_reserve(&text, expected);
        got = read(descriptor, text.next, (unsigned)expected);
        if (got > 0) text.next += got;
    } while ((got > 0 && text_length(&text) <= most && !(sized && text_length(&text) == expected)) ||
             (got < 0 && errno == EINTR));
    int failure = errno;
    if (!standard) close(descriptor);
    errno = failure;
    *file = (shx_file){standard ? "<stdin>" : path, text_finish(&text), text_length(&text)};
    return got >= 0;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// NULL after the last.
static const char *next_name(DIR *listing) {
    for (struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) return entry->d_name;
    return NULL;
}

bool is_empty_folder(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) return false;
    errno = 0;
    bool empty = !next_name(listing) && !errno;
    closedir(listing);
    return empty;
}

Strings list_folder(Arena *arena, const char *folder) {
    Strings names = {0};
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing) return names;
    for (const char *name; (name = next_name(listing));) PUSH(arena, names, arena_string(arena, name, strlen(name)));
    closedir(listing);
    if (names.count) qsort(names.items, names.count, sizeof *names.items, compare_names);
    return names;
}
