#define _GNU_SOURCE
#include "driver/cli/system.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif
#ifdef __APPLE__
#define st_mtim st_mtimespec
extern char **environ;
#endif

enum { KILLED = 128, KEPT_HEAP_BYTES = 32 << 20 };

FileStatus file_status(const char *path, bool follow_links) {
    struct stat status;
    if ((follow_links ? stat : lstat)(path, &status)) return (FileStatus){.kind = FILE_MISSING};
    mode_t mode = status.st_mode;
    FileKind kind = S_ISREG(mode)   ? FILE_REGULAR
                    : S_ISDIR(mode) ? FILE_FOLDER
                    : S_ISLNK(mode) ? FILE_LINK
                                    : FILE_SPECIAL;
    return (FileStatus){kind, (uint64_t)status.st_dev, status.st_ino, (uint64_t)status.st_size,
                        (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec};
}

int open_to_read(const char *path) { return open(path, O_RDONLY | O_CLOEXEC); }

int open_to_write(const char *path, bool must_be_new) {
    return open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (must_be_new ? O_EXCL : O_APPEND), 0666);
}

bool replace_file(const char *from, const char *to) {
#ifdef RENAME_EXCHANGE
    // A rename over a file makes ext4 start writing to the disk, which takes longer than a conversion.
    if (!renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_EXCHANGE)) return !unlink(from);
#endif
    return !rename(from, to);
}

bool make_folder(const char *path) { return !mkdir(path, 0777); }

char *real_path(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(*path ? path : ".", resolved) ? arena_string(arena, resolved, strlen(resolved)) : NULL;
}

char *make_temporary_folder(Arena *arena) {
    const char *parent = getenv("TMPDIR");
    char *folder = mkdtemp(arena_format(arena, "%s/shxlate-XXXXXX", parent && *parent ? parent : "/tmp"));
    return folder ? arena_format(arena, "%s/", folder) : NULL;
}

int run_program(Arena *arena, const char *const *arguments, const char *log) {
    (void)arena;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (log) {
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC, 0666);
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    }
    pid_t child;
    int status = 0, failure = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure) return PROGRAM_NOT_FOUND;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return WIFEXITED(status) ? WEXITSTATUS(status) : KILLED + WTERMSIG(status);
}

char *own_folder(Arena *arena) {
    char *program = real_path(arena, "/proc/self/exe");
    return program ? path_folder(arena, program) : NULL;
}

#ifdef __GLIBC__
// One huge page costs as much as a dozen small ones, and a shader of ten kilobytes touches sixty.
static void start_heap_on_huge_page(void) {
    enum { HUGE_PAGE_BYTES = 2 << 20, ROOM_FOR_HEADERS = 64 };
    char *top = sbrk(0);
    size_t gap = HUGE_PAGE_BYTES - (uintptr_t)top % HUGE_PAGE_BYTES;
    // Never touched: it takes what is free of the heap up to the boundary.
    static void *volatile padding;
    padding = malloc(mallinfo2().keepcost + gap - ROOM_FOR_HEADERS);
    if (padding) madvise(top + gap, (size_t)((char *)sbrk(0) - top) - gap, MADV_HUGEPAGE);
}
#endif

void prepare_process(void) {
    // A closed pipe or a full quota is then an error from write, after which the unfinished files are removed.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Memory that went back to the system after one conversion would have to be faulted in again for the next.
    mallopt(M_TRIM_THRESHOLD, KEPT_HEAP_BYTES);
    mallopt(M_MMAP_THRESHOLD, KEPT_HEAP_BYTES);
    mallopt(M_TOP_PAD, KEPT_HEAP_BYTES - (4 << 20));
    start_heap_on_huge_page();
#endif
}

bool shows_colour(int descriptor) {
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && terminal && strcmp(terminal, "dumb") != 0;
}

unsigned processor_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed)) return (unsigned)CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

void pause_for(unsigned milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}
