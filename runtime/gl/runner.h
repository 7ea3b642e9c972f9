// Runs a shader's passes with OpenGL 4.5, as runtime/web does with WebGPU.
#ifndef SHX_RUNTIME_GL_RUNNER_H
#define SHX_RUNTIME_GL_RUNNER_H

#include "runtime/gl/shader.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

enum { FRAMES_A_SECOND = 60, CUBE_FACES = 6 };

typedef struct Texture {
    const char *name;
    json_t *description; // the manifest's
    GLenum target, format;
    GLenum channels; // GL_RGBA, GL_RGBA_INTEGER or GL_DEPTH_COMPONENT
    int width, height, depth, levels;
    GLuint object;
    struct Texture *snapshot; // where a pass that writes it finds its earlier contents
} Texture;

typedef struct Runner {
    const Settings *settings;
    const Shader *shader;
    Texture *screen;
    VECTOR(Texture *) textures;
    VECTOR(struct DepthStencil *) depth_stencils;
    Picture backdrop; // what each frame starts from
    bool top_first;   // whether the screen's first row is the picture's top
    bool bottom_up;   // whether the source language puts v = 0 at the bottom of a picture
    json_t *members;  // the uniforms, by name
    json_t *values;   // the uniforms that last from frame to frame, by name
    json_t *buffers;  // the storage buffers' objects, by name
    int frame;
} Runner;

// One pass, or one face of a cube pass.
typedef struct Step {
    json_t *pass, *vertex, *fragment, *compute;
    VECTOR(json_t *) resources;
    VECTOR(Texture *) written; // the targets come first
    uint32_t target_count;
    struct DepthStencil *depth_stencil;
    VECTOR(struct Binding) bindings;
    int module, face, width, height, vertex_count;
    GLuint program, framebuffer, vertex_array;
    GLenum topology;
} Step;

// context.c
void open_gl_context(void);

// textures.c
void create_screen(Runner *runner);
// Made and filled at its first use. A NULL name gives the screen; the resource is NULL for a target.
Texture *use_texture(Runner *runner, const char *name, const json_t *resource);
Texture *new_texture_like(const Texture *texture);
// The texture itself, or a view that encodes and decodes sRGB if `use` or the texture asks for that.
GLuint texture_view(const Texture *texture, const json_t *use);
void fill_texture(const Texture *texture, Picture picture, bool flip);
void copy_texture(const Texture *from, const Texture *to);
Picture read_screen(const Runner *runner);

// uniforms.c
// Gives uniforms their defaults and what --set says; adds the names that it knows to `known`.
void start_uniforms(Runner *runner, json_t *known);
void advance_uniforms(Runner *runner);
void set_loose_uniforms(Runner *runner, const Step *step);
void fill_uniform_buffer(Runner *runner, const Step *step, const json_t *resource, GLuint buffer);

// sources.c: the values that the host sets, as lists; NULL for a member that has no such source.
json_t *frame_source(const Runner *runner, const json_t *member, const json_t *previous);
json_t *draw_source(Runner *runner, const Step *step, const json_t *member);

// state.c
GLuint new_sampler(const json_t *resource);
void apply_state(const Step *step);
GLenum pass_topology(const json_t *pass);

// program.c
void link_program(const Runner *runner, Step *step);

// bindings.c
void make_bindings(Runner *runner, Step *step);
void apply_bindings(Runner *runner, const Step *step);

// runner.c
// Adds the names of its uniforms and textures to `known_names`.
Picture draw_shader(const Settings *settings, const Shader *shader, json_t *known_names);

#endif
