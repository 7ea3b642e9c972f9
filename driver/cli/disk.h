// How the programs read and write files. shxlate-render shares it, so it knows nothing of the settings.
#ifndef SHX_DRIVER_CLI_DISK_H
#define SHX_DRIVER_CLI_DISK_H

#include "base/files.h"
#include "driver/cli/system.h"
#include "driver/shxlate.h"

typedef VECTOR(const char *) Strings;
typedef VECTOR(shx_file) Files;

// reading.c
// Reads at most one byte more than `most`. False, with errno set, if it cannot. "-" is standard input.
bool read_whole_file(Arena *arena, const char *path, size_t most, shx_file *file);
// The names in a folder, sorted, without `.` and `..`.
Strings list_folder(Arena *arena, const char *folder);
// False for one that cannot be listed.
bool is_empty_folder(const char *folder);

// includes.c
// Reads the files that a shader names. The caller sets the members up to `missed`, and zeroes the rest.
typedef struct IncludeReader {
    Arena *arena;
    Strings inputs; // their folders are open to it, as are these
    Strings include_folders, allowed_folders;
    const char *tree, *prelude; // may be NULL
    Strings *missed;            // if not NULL, receives the paths that were not there
    Strings open_folders;       // real paths, found when the first file is
    VECTOR(struct Listing) listings;
} IncludeReader;

// As shx_read.
bool read_named_file(IncludeReader *reader, const char *path, shx_file *file, const char **refusal);

// writing.c
bool write_all(int descriptor, const void *bytes, size_t size);
// Writes the contents and closes the descriptor, which may be negative after a failure to open.
bool fill_file(int descriptor, const shx_file *file);
void make_folders_of(Arena *arena, const char *path);

typedef bool IsInput(const void *user, FileIdentity file);
// Writes all the files or none, and never over an input. Gives NULL, or a message that says why it failed.
// Each is made beside its destination or, where none of them can exist yet, in the folder `workshop` of that disk.
const char *write_whole_files(Arena *arena, Files files, const char *workshop, IsInput *is_input, const void *user);

#endif
