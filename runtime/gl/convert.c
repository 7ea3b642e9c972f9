#include "runtime/gl/shader.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

// Gives its exit status.
static int run_converter(const Settings *settings, Strings files, const char *folder) {
    const char *size = arena_format(&memory, "%dx%d", settings->width, settings->height);
    const char *own = own_folder(&memory);
    const char *start[] = {path_join(&memory, own ? own : "", "shxlate"), "-t", "glsl", "-o", folder, "--size", size};
    Strings command = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++) PUSH(&memory, command, start[i]);
    FOR_EACH (option, settings->converter_options) PUSH(&memory, command, *option);
    PUSH(&memory, command, "--");
    FOR_EACH (file, files) PUSH(&memory, command, *file);
    PUSH(&memory, command, NULL);

    int status = run_program(&memory, command.items, NULL);
    if (status == PROGRAM_NOT_FOUND) note("cannot run %s", start[0]);
    return status == PROGRAM_NOT_FOUND ? EXIT_USAGE : status;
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
                        json_string(read_text(path_join(&memory, path_folder(&memory, path), path_name(file)))));
    }
    return shader;
}

Shader convert_shader(const Settings *settings, Strings files) {
    if (ends_with(files.items[0], ".manifest.json")) return read_converted(settings, files.items[0]);
    const char *folder = make_temporary_folder(&memory);
    if (!folder) fail(EXIT_USAGE, "cannot make a temporary folder: %s", strerror(errno));
    int status = run_converter(settings, files, folder), manifests = 0;

    Shader shader = {.path = files.items[0], .code = json_object()};
    Strings names = list_folder(&memory, folder);
    FOR_EACH (name, names) {
        const char *path = path_join(&memory, folder, *name);
        if (ends_with(path, ".manifest.json")) {
            shader.manifest = read_json(path);
            manifests++;
        } else {
            json_object_set_nocheck(shader.code, *name, json_string(read_text(path)));
        }
        remove(path);
    }
    remove(folder);
    if (status) exit(status);
    if (manifests != 1) fail(EXIT_USAGE, "give one shader, or one vertex and one fragment shader");
    return shader;
}
