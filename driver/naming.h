// What the extensions of a shader's file say.
#ifndef SHX_DRIVER_NAMING_H
#define SHX_DRIVER_NAMING_H

#include "base/arena.h"

// The file's name without its language's extension. A stage's extension stays, unless the file is `linked`.
const char *output_name(Arena *arena, const char *path, bool linked);
// Whether a folder's file of this name is a shader to convert. A header is not.
bool is_shader_name(const char *path);
bool is_header_name(const char *path);

#endif
