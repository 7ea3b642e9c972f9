#define _XOPEN_SOURCE 700
#include "runtime/gl/shader.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const char *converter_path(void) {
    char own[PATH_MAX];
    return realpath("/proc/self/exe", own) ? path_join(&memory, path_folder(&memory, own), "shxlate") : "shxlate";
}

// Gives its exit status.
static int run_converter(const Settings *settings, Strings files, const char *folder) {
    const char *size = arena_format(&memory, "%dx%d", settings->width, settings->height);
    const char *start[] = {converter_path(), "-t", "glsl", "-o", folder, "--size", size};
    Strings command = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++) PUSH(&memory, command, start[i]);
    FOR_EACH (option, settings->converter_options) PUSH(&memory, command, *option);
    PUSH(&memory, command, "--");
    FOR_EACH (file, files) PUSH(&memory, command, *file);
    PUSH(&memory, command, NULL);

    pid_t child;
    int status, error = posix_spawnp(&child, start[0], NULL, NULL, (char *const *)command.items, environ);
    if (error) note("cannot run %s: %s", start[0], strerror(error));
    return !error && waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_USAGE;
}

Shader convert_shader(const Settings *settings, Strings files) {
    const char *temporary = getenv("TMPDIR");
    char *folder = path_join(&memory, temporary && *temporary ? temporary : "/tmp", "shxlate-XXXXXX");
    if (!mkdtemp(folder)) fail(EXIT_USAGE, "cannot make %s: %s", folder, strerror(errno));
    int status = run_converter(settings, files, arena_format(&memory, "%s/", folder)), manifests = 0;

    Shader shader = {.path = files.items[0], .code = json_object()};
    DIR *listing = opendir(folder);
    if (!listing) fail(EXIT_USAGE, "cannot read %s: %s", folder, strerror(errno));
    for (struct dirent *entry; (entry = readdir(listing));) {
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
        const char *path = path_join(&memory, folder, entry->d_name);
        if (ends_with(path, ".manifest.json")) {
            shader.manifest = read_json(path);
            manifests++;
        } else {
            json_object_set_nocheck(shader.code, entry->d_name, json_string(read_text(path)));
        }
        unlink(path);
    }
    closedir(listing);
    rmdir(folder);
    if (status) exit(status);
    if (manifests != 1) fail(EXIT_USAGE, "give one shader, or one vertex and one fragment shader");
    return shader;
}
