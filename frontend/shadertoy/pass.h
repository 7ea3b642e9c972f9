// One pass of a Shadertoy: GLSL with the site's inputs, and a main function around the user's.
#ifndef SHX_FRONTEND_SHADERTOY_PASS_H
#define SHX_FRONTEND_SHADERTOY_PASS_H

#include "ir/module.h"

enum { CHANNEL_COUNT = 4 };

typedef enum PassKind { PASS_BUFFER, PASS_CUBE, PASS_IMAGE, PASS_SOUND, PASS_DETECTED } PassKind; // in running order

typedef struct Channel {
    bool declared; // otherwise the dimension follows from the code
    Dimension dimension;
    Data *data, *sampler, *texture; // the manifest's records; NULL for a file of text
} Channel;

typedef struct Pass {
    PassKind kind;
    const SourceFile *common, *code; // the first may be NULL
    Channel channels[CHANNEL_COUNT];
} Pass;

// Adds a module to the program and settles the pass's kind. Gives the entry point, or NULL after an error.
EntryPoint *shadertoy_read_pass(Program *program, Pass *pass, const char *module_name);

// The manifest's records: an entry of `textures`, a technique, and a pass of a technique.
Data *shadertoy_add_texture(Program *program, const char *name, const char *role);
Data *shadertoy_add_technique(Program *program, const char *name);
// `target` is the name of the texture that it draws into, or NULL for the screen.
Data *shadertoy_add_pass(Program *program, Data *technique, const char *name, EntryPoint *entry_point,
                         const char *target);
// The texture that a pass of this kind draws into.
Data *shadertoy_add_target(Program *program, const char *name, PassKind kind);

#endif
