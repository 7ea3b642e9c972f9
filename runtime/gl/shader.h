// A shader that is ready for OpenGL: a manifest and the text of each file that it names.
#ifndef SHX_RUNTIME_GL_SHADER_H
#define SHX_RUNTIME_GL_SHADER_H

#include "runtime/gl/settings.h"

typedef struct Shader {
    const char *path; // of the first input
    json_t *manifest;
    json_t *code;  // by file name
    bool original; // the code is the input's own text
} Shader;

// Converts one file, or a linked pair, with the shxlate that is beside this program. A manifest is only read.
Shader convert_shader(const Settings *settings, Strings files);
// Puts the own text of a GLSL or Shadertoy input in place of its conversion. False for other languages.
bool use_original_text(Shader *shader, const Settings *settings, Strings files);

#endif
