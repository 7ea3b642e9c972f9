// What the command line asks for.
#ifndef SHX_RUNTIME_GL_SETTINGS_H
#define SHX_RUNTIME_GL_SETTINGS_H

#include "runtime/gl/picture.h"

typedef struct NamedPicture {
    const char *name; // of the texture that it is for, or NULL
    Picture picture;
} NamedPicture;

typedef struct Settings {
    bool diff;
    Strings files;
    Strings *paths_read; // grows while the shader is drawn; the output may be none of them
    Strings converter_options, include_folders, allowed_folders, macros, techniques;
    const char *output, *prelude;
    int width, height, frames;
    double time;
    VECTOR(NamedPicture) inputs;
    Picture depth;
    json_t *values; // of --set: a list of numbers for each name
    bool original, gpu_time;
    int threshold;
    double tolerance; // in percent
} Settings;

// Leaves the size at zero if nothing gives it.
Settings read_command_line(int count, char **arguments);

#endif
