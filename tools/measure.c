// Prints the least processor time of several runs, in microseconds, and the peak memory in kilobytes.
// Usage: measure RUNS process COMMAND... | measure RUNS library FILE TARGET [manifest]
#define _GNU_SOURCE
#include "driver/shxlate.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double microseconds(struct timeval time) { return (double)time.tv_sec * 1e6 + (double)time.tv_usec; }

static double run_process(char **command, long *peak) {
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status;
    struct rusage usage;
    if (posix_spawnp(&child, *command, &quiet, NULL, command, environ) || wait4(child, &status, 0, &usage) < 0 ||
        status)
        exit(1);
    posix_spawn_file_actions_destroy(&quiet);
    *peak = usage.ru_maxrss;
    return microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static double run_library(const shx_file *input, const char *target, bool manifest) {
    double start = now();
    const shx_result *result = shx_convert(input, 1, &(shx_options){.target = target, .no_manifest = !manifest});
    if (result->status) exit(1);
    shx_free(result);
    return now() - start;
}

int main(int count, char **arguments) {
    if (count < 4) return 2;
    bool library = !strcmp(arguments[2], "library");
    shx_file input = {.path = arguments[3]};
    if (library) {
        int descriptor = open(input.path, O_RDONLY);
        input.size = (size_t)lseek(descriptor, 0, SEEK_END);
        input.bytes = mmap(NULL, input.size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if (input.bytes == MAP_FAILED) return 2;
    }
    double least = 1e30;
    long peak = 0;
    for (long runs = strtol(arguments[1], NULL, 10); runs > 0; runs--) {
        double time = library ? run_library(&input, arguments[4], count > 5) : run_process(arguments + 3, &peak);
        if (time < least) least = time;
    }
    printf("%.1f %ld\n", least, peak);
}
