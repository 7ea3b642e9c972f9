// The ShaderLab target: a Shadertoy or a ReShade effect as a Unity shader, and a script that runs its passes.
#ifndef SHX_BACKENDS_SHADERLAB_SHADERLAB_H
#define SHX_BACKENDS_SHADERLAB_SHADERLAB_H

#include "backends/port/port.h"

// The parts of the shader, and the rows of the script's tables.
typedef struct UnityShader {
    Program *program;
    Arena *arena;
    Text properties, shared_code, passes;
    Text surfaces, steps, sources;
    NameTable declared;      // the names of the properties and surfaces so far
    Identifiers identifiers; // of the textures
    unsigned pass_count;
    bool needs_script;
} UnityShader;

typedef struct UnityPort {
    Port port;
    UnityShader *shader;
    NameTable printed; // the names of the textures and samplers that this program has declared
} UnityPort;

// `rest` is the type and default: `Float) = 1`.
void add_property(UnityShader *shader, const char *attributes, const char *name, const char *label, const char *rest);
// A texture's property, with a surface of the script if passes draw to it. NULL is the picture that Unity passes in.
const char *use_unity_texture(UnityShader *shader, const char *manifest_name);

// Lowers and prints a port whose textures and samplers have been split.
void print_unity_program(UnityPort *port, Syntax *syntax, Text *text, uint32_t indent);

void port_shadertoy_to_unity(UnityShader *shader);
void port_effect_to_unity(UnityShader *shader);

#endif
