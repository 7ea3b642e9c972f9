/* libshxlate: converts shaders between languages. docs/library.md has examples.
 *
 * The library has no global state, prints nothing, and reads files only through `shx_options.read`. Any number of
 * threads may convert at once. All text is UTF-8. */
#ifndef SHXLATE_H
#define SHXLATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined __GNUC__ && !defined _WIN32
#pragma GCC visibility push(default)
#endif

#define SHX_VERSION "0.1.0"

/* An input, an included file or an output. */
typedef struct shx_file {
    const char *path;
    const void *bytes; /* an output's are followed by a zero */
    size_t size;
} shx_file;

typedef struct shx_macro {
    const char *name;  /* may have parameters, as in "F(x)" */
    const char *value; /* NULL undefines */
} shx_macro;

typedef struct shx_binding {
    const char *name; /* of a resource, as in the source */
    uint32_t group, binding;
} shx_binding;

/* Gives the file at `path`, which has forward slashes, or returns false if there is none. `file->path` starts as
 * `path`. To refuse a file that exists, set `*refusal` to the reason and return true. What it gives must stay valid
 * until shx_convert returns. The library does not confine paths: a callback that serves untrusted shaders must. */
typedef bool shx_read(void *user, const char *path, shx_file *file, const char **refusal);

/* SPIR-V is read and written through GLSL, by tools that the caller runs. */
typedef enum shx_tool {
    SHX_GLSL_TO_SPIRV, /* glslang: from Vulkan GLSL */
    SHX_SPIRV_TO_GLSL  /* SPIRV-Cross: to Vulkan GLSL 4.50, for one entry point */
} shx_tool;

typedef struct shx_tool_call {
    shx_tool tool;
    const char *stage; /* "vert", "frag" or "comp" */
    const char *entry_point;
    shx_file input;
} shx_tool_call;

/* Sets `*output` and returns NULL, or returns why it failed. Either must stay valid until shx_convert returns. */
typedef const char *shx_run_tool(void *user, const shx_tool_call *call, shx_file *output);

/* Memory comes in blocks, most of them of 64 KB to 1 MB, which are released by shx_free. `allocate` gives NULL when it
 * has none.
 */
typedef struct shx_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block, size_t size);
    void *user;
} shx_allocator;

/* Start from all zeros, which is every default. Words are spelled as on the command line. */
typedef struct shx_options {
    const char *target;      /* see shx_target_name; NULL only checks the input */
    const char *language;    /* see shx_language_name; NULL works it out, as for the next four */
    const char *stage;       /* "vertex", "fragment" or "compute" */
    const char *entry_point; /* convert only this one */
    const char *clip_space;  /* what the source assumes: "gl", "d3d" or "vulkan" */
    const char *origin;      /* likewise: "top" or "bottom" */
    const char *alpha_test;  /* added to Direct3D 9 pixel bytecode: "greater", "less-equal", ... */
    const char *fog;         /* likewise: "exp", "exp2", "linear" or "vertex" */
    const char *name;        /* of the outputs; by default the first input's, without its language's extension */

    const shx_macro *macros;
    size_t macro_count;
    const char *const *include_folders;
    size_t include_folder_count;
    const shx_file *prelude; /* the host's declarations, read before the input */
    shx_read *read;          /* NULL: only the built-in headers can be included */
    shx_run_tool *run_tool;  /* NULL: SPIR-V is refused */
    void *user;              /* passed to both */
    shx_allocator allocator; /* all zeros: malloc and free */

    const shx_binding *bindings;
    size_t binding_count;
    uint32_t binding_shifts[4]; /* added to the registers b, t, s and u */

    uint32_t hlsl_version;  /* of HLSL input: 2018 or 2021 */
    uint32_t shader_model;  /* of HLSL output: 5 or 6 */
    uint32_t width, height; /* ReShade's BUFFER_WIDTH and BUFFER_HEIGHT */
    bool keep_unused, no_half_pixel, f16, variants, line_directives, optimize, approximate, no_bounds_checks;
    bool no_manifest; /* saves the time that `manifest` and `reflection` take */
    bool lint;        /* converts nothing: `manifest` and `reflection` are the report that docs/lint.md describes */
} shx_options;

typedef enum shx_status { SHX_OK, SHX_INVALID_INPUT, SHX_INVALID_OPTIONS, SHX_OUT_OF_MEMORY } shx_status;
typedef enum shx_severity { SHX_ERROR, SHX_WARNING, SHX_NOTE } shx_severity;

/* A note belongs to the error or warning before it. */
typedef struct shx_diagnostic {
    shx_severity severity;
    const char *message;
    const char *path;      /* NULL if it is about no file */
    uint32_t line, column; /* from 1, the column in characters; the line is 0 where there is none */
    int64_t offset;        /* in bytecode; otherwise -1 */
    const char *excerpt;   /* the line, shortened if it is long; NULL where there is none */
    uint32_t caret;        /* the column's byte in `excerpt` */
} shx_diagnostic;

/* A part of the manifest: an object, a list, a string, a number or a bool. */
typedef struct shx_value shx_value;

enum { SHX_VERTEX = 1, SHX_FRAGMENT = 2, SHX_COMPUTE = 4 };

typedef struct shx_result {
    shx_status status;
    const char *name;      /* what the outputs' names start with */
    const char *language;  /* of the input, once it is known */
    unsigned stages;       /* of the entry points: SHX_VERTEX and the others, OR-ed */
    const shx_file *files; /* the code; none unless the status is SHX_OK */
    size_t file_count;
    const char *manifest;        /* JSON, as docs/manifest.md describes it; NULL where the target has none */
    const shx_value *reflection; /* the same, as values */
    const shx_diagnostic *diagnostics;
    size_t diagnostic_count;
    const char *const *dependencies; /* the paths that `read` gave */
    size_t dependency_count;
} shx_result;

/* Converts one shader, or links several inputs that are the stages of one program. Never returns NULL. The result holds
 * no pointer into the arguments. */
const shx_result *shx_convert(const shx_file *inputs, size_t input_count, const shx_options *options);
typedef enum shx_embedding { SHX_C_HEADER, SHX_TYPESCRIPT_MODULE } shx_embedding;
/* Gives one file with the code, the bindings and the buffer layouts of one shader's results, one for each target. */
const shx_result *shx_embed(shx_embedding form, const shx_result *const *results, size_t result_count);

/* Frees a result and all that it points to. NULL is allowed. */
void shx_free(const shx_result *result);

/* Each of these takes NULL, and gives NULL or `otherwise` where there is no such value. */
const shx_value *shx_get(const shx_value *object, const char *key);
const shx_value *shx_first(const shx_value *list_or_object);
const shx_value *shx_next(const shx_value *item);
const char *shx_key(const shx_value *item);
const char *shx_string(const shx_value *value, const char *otherwise);
double shx_number(const shx_value *number_or_bool, double otherwise);

/* The names from index 0 on; NULL after the last. */
const char *shx_target_name(size_t index);
const char *shx_language_name(size_t index);
/* SHX_VERSION of the library that is linked. */
const char *shx_version(void);

#if defined __GNUC__ && !defined _WIN32
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
