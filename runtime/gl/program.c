// Compiles a step's shaders, and gives a vertex shader with inputs a quad that covers the target.
#include "runtime/gl/runner.h"

#include <stdlib.h>

enum { LOG_BYTES = 4096, QUAD_CORNERS = 4 };

static void attach(const Runner *runner, GLuint program, GLenum stage, const char *code) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &code, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[LOG_BYTES];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fail(EXIT_CHECK_FAILED, "OpenGL refuses the %s of %s:\n%s",
             runner->shader->original ? "own text" : "conversion", runner->shader->path, log);
    }
    glAttachShader(program, shader);
}

static const char *code_of(const Runner *runner, const json_t *entry_point) {
    return text_field(runner->shader->code, text_field(entry_point, "file", ""), "");
}

static const char *code_name(const Runner *runner, const json_t *value) {
    const char *name = text_field(value, "name", "");
    return runner->shader->original ? name : text_field(value, "code_name", name);
}

// Two stages meet by location or by name, but not by one of each.
static bool is_declared_with_location(const char *code, const char *name) {
    const char *end = strstr(code, arena_format(&memory, " %s;", name)), *start = end;
    while (start && start > code && start[-1] != '\n' && start[-1] != ';') start--;
    return end && strstr(arena_string(&memory, start, (size_t)(end - start)), "location");
}

// For a pass with no vertex shader, in the fragment shader's version. Each float input gets the texture coordinates.
static const char *covering_shader(const Runner *runner, const json_t *fragment) {
    static const char *const types[] = {"float", "vec2", "vec3", "vec4"};
    const char *code = code_of(runner, fragment), *version = strstr(code, "#version");
    long number = version ? strtol(version + strlen("#version"), NULL, 10) : 0;
    bool modern = number >= 130;
    Text head = {.arena = &memory}, body = head;
    if (version) text_format(&head, "%.*s\n", (int)strcspn(version, "\n"), version);
    text_format(&head, "%s vec4 shx_corner;\n", modern ? "in" : "attribute");
    FOR_ITEMS (input, field(fragment, "inputs")) {
        if (!field(input, "location") || !field_is(input, "type", "f32") || field(input, "vectors")) continue;
        const char *type = types[int_field(input, "components", 1) - 1];
        if (is_declared_with_location(code, code_name(runner, input)))
            text_format(&head, "layout(location = %d) ", int_field(input, "location", 0));
        text_format(&head, "%s %s %s;\n", modern ? "out" : "varying", type, code_name(runner, input));
        text_format(&body, "%s = %s(vec4(shx_corner.xy * 0.5 + 0.5, 0.0, 1.0));\n", code_name(runner, input), type);
    }
    text_format(&head, "void main() {\n%sgl_Position = shx_corner;\n}\n", text_finish(&body));
    return text_finish(&head);
}

static void set_attribute(GLuint vertex_array, GLuint location, const float *corners, size_t count) {
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, (GLsizeiptr)(count * 4 * sizeof *corners), corners, 0);
    glVertexArrayVertexBuffer(vertex_array, location, buffer, 0, 4 * sizeof *corners);
    glVertexArrayAttribFormat(vertex_array, location, 4, GL_FLOAT, false, 0);
    glEnableVertexArrayAttrib(vertex_array, location);
}

static bool mentions(const char *name, const char *word) {
    for (size_t length = strlen(word); strlen(name) >= length; name++)
        if (equal_ignoring_case(arena_string(&memory, name, length), word)) return true;
    return false;
}

// The quad is a strip whose front faces the viewer. An input is known by its semantic, or else by its name.
static void set_quad_input(const Runner *runner, const Step *step, const json_t *input) {
    const char *name = text_field(input, "semantic", text_field(input, "name", ""));
    bool clockwise = field_is(step->pass, "front_face", "cw");
    float corners[QUAD_CORNERS][4];
    for (int i = 0; i < QUAD_CORNERS; i++) {
        float x = (float)(clockwise ? i / 2 : i % 2), y = (float)(clockwise ? i % 2 : i / 2);
        const float position[] = {2 * x - 1, 2 * y - 1, 0.5F, 1}, uv[] = {x, runner->bottom_up ? y : 1 - y, 0, 1};
        const float normal[] = {0, 0, -1, 0}, tangent[] = {1, 0, 0, -1}, white[] = {1, 1, 1, 1};
        const float *value = mentions(name, "tex") || mentions(name, "uv") ? uv
                             : mentions(name, "normal")                    ? normal
                             : mentions(name, "tangent")                   ? tangent
                             : mentions(name, "col")                       ? white
                                                                           : position;
        memcpy(corners[i], value, sizeof corners[i]);
    }
    GLint location = runner->shader->original ? glGetAttribLocation(step->program, text_field(input, "name", ""))
                                              : int_field(input, "location", -1);
    if (location >= 0) set_attribute(step->vertex_array, (GLuint)location, *corners, QUAD_CORNERS);
}

static void set_vertices(const Runner *runner, Step *step) {
    static const float triangle[] = {-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1};
    glCreateVertexArrays(1, &step->vertex_array);
    step->topology = pass_topology(step->pass);
    step->vertex_count = step->vertex ? int_field(step->pass, "vertex_count", -1) : 3;
    if (!step->vertex) set_attribute(step->vertex_array, 0, triangle, 3);
    if (step->vertex_count >= 0) return;
    step->topology = GL_TRIANGLE_STRIP;
    step->vertex_count = QUAD_CORNERS;
    FOR_ITEMS (input, field(step->vertex, "inputs"))
        if (field(input, "location")) set_quad_input(runner, step, input);
}

void link_program(const Runner *runner, Step *step) {
    GLuint program = step->program = glCreateProgram();
    if (step->compute) attach(runner, program, GL_COMPUTE_SHADER, code_of(runner, step->compute));
    if (step->fragment) attach(runner, program, GL_FRAGMENT_SHADER, code_of(runner, step->fragment));
    if (step->vertex) {
        attach(runner, program, GL_VERTEX_SHADER, code_of(runner, step->vertex));
    } else if (step->fragment) {
        attach(runner, program, GL_VERTEX_SHADER, covering_shader(runner, step->fragment));
        glBindAttribLocation(program, 0, "shx_corner");
    }
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_BYTES];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail(EXIT_CHECK_FAILED, "OpenGL cannot link %s:\n%s", runner->shader->path, log);
    }
    if (!step->compute) set_vertices(runner, step);
}
