// What differs between POSIX (system.c) and Windows (packaging/windows/system.c).
#ifndef SHX_DRIVER_CLI_SYSTEM_H
#define SHX_DRIVER_CLI_SYSTEM_H

#include "base/text.h"

typedef enum FileKind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_LINK, FILE_SPECIAL } FileKind;

// Tells files apart.
typedef struct FileIdentity {
    uint64_t device, number;
} FileIdentity;

typedef struct FileStatus {
    FileKind kind;
    FileIdentity identity;
    uint64_t size, changed;
} FileStatus;

// These set errno when they fail.
FileStatus file_status(const char *path, bool follow_links);
int open_to_read(const char *path);
int open_to_write(const char *path, bool must_be_new);
bool move_file(const char *from, const char *to, bool to_exists);
bool make_folder(const char *path);
// Absolute, with forward slashes and no links; NULL if there is no such file.
char *real_path(Arena *arena, const char *path);
// A new, private folder, with a slash at the end; NULL if it cannot be made.
char *make_temporary_folder(Arena *arena);

enum { PROGRAM_NOT_FOUND = -1 };
// Runs a program from the PATH, with no shell, and returns its exit status. Its output goes to `log` unless that is
// NULL.
int run_program(Arena *arena, const char *const *arguments, const char *log);
// NULL if it is not known.
char *own_folder(Arena *arena);

void prepare_process(void);
// Address space for the life of the process, which costs nothing until it is touched; NULL if there is none.
void *reserve_memory(size_t size);
bool shows_colour(int descriptor);
unsigned processor_count(void);
void pause_for(unsigned milliseconds);

#endif
