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

static Shader read_converted(const Settings *settings, const char *path) {
    Shader shader = {.path = path, .manifest = read_json(path), .code = json_object()};
    const char *target = text_field(shader.manifest, "target", "");
    if (strncmp(target, "glsl", strlen("glsl")) != 0 && strncmp(target, "essl", strlen("essl")) != 0)
        fail(EXIT_USAGE, "%s is for '%s'; OpenGL needs one that was converted with -t glsl", path, target);
    const json_t *size = field(shader.manifest, "size");
    int width = (int)number_at(size, 0, settings->width), height = (int)number_at(size, 1, settings->height);
    if (width != settings->width || height != settings->height)
        fail(EXIT_USAGE, "%s has its size built in; give --size %dx%d", path, width, height);
    FOR_ITEMS (entry_point, field(shader.manifest, "entry_points")) {
        const char *file = text_field(entry_point, "file", "");
        json_object_set(shader.code, file,
                        json_string(read_text(path_join(&memory, path_folder(&memory, path), file))));
    }
    return shader;
}

Shader convert_shader(const Settings *settings, Strings files) {
    if (ends_with(files.items[0], ".manifest.json")) return read_converted(settings, files.items[0]);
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
