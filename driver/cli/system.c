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
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/syscall.h>
#endif
#ifdef __APPLE__
#define st_mtim st_mtimespec
extern char **environ;
#endif

enum { KILLED = 128, HUGE_PAGE_BYTES = 2 << 20 };

FileStatus file_status(const char *path, bool follow_links) {
    struct stat status;
    if ((follow_links ? stat : lstat)(path, &status)) return (FileStatus){.kind = FILE_MISSING};
    mode_t mode = status.st_mode;
    FileKind kind = S_ISREG(mode)   ? FILE_REGULAR
                    : S_ISDIR(mode) ? FILE_FOLDER
                    : S_ISLNK(mode) ? FILE_LINK
                                    : FILE_SPECIAL;
    return (FileStatus){kind,
                        {(uint64_t)status.st_dev, status.st_ino},
                        (uint64_t)status.st_size,
                        (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec};
}

int open_to_read(const char *path) { return open(path, O_RDONLY | O_CLOEXEC); }

int open_to_write(const char *path, bool must_be_new) {
    return open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (must_be_new ? O_EXCL : O_APPEND), 0666);
}

bool move_file(const char *from, const char *to, bool to_exists) {
    (void)to_exists;
#ifdef SYS_renameat2
    enum { EXCHANGE = 2 }; // RENAME_EXCHANGE, which musl lacks
    // A rename over a file makes ext4 start writing to the disk, which takes longer than a conversion.
    if (to_exists && !syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, EXCHANGE)) return !unlink(from);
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

void prepare_process(void) {
    // A closed pipe or a full quota is then an error from write, after which the unfinished files are removed.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void *reserve_memory(size_t size) {
    char *memory = mmap(NULL, size + HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return NULL;
    memory += -(uintptr_t)memory % HUGE_PAGE_BYTES;
#ifdef MADV_HUGEPAGE
    // One huge page costs as much as thirty small ones, and a shader of ten kilobytes touches sixty.
    madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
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
