#include "runtime/gl/runner.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_TARGETS = 8 };

typedef struct DepthStencil {
    int width, height;
    GLuint object;
    bool cleared; // in the technique that is running
} DepthStencil;

typedef VECTOR(Step) Steps;

static json_t *entry_point_of(const Runner *runner, Step *step, const char *stage) {
    json_t *manifest = runner->shader->manifest;
    json_t *entry_point = json_array_get(field(manifest, "entry_points"), (size_t)int_field(step->pass, stage, -1));
    if (entry_point) step->module = int_field(entry_point, "module", 0);
    FOR_ITEMS (index, field(entry_point, "resources")) {
        json_t *resource = json_array_get(field(manifest, "resources"), (size_t)json_integer_value(index));
        bool known = false;
        FOR_EACH (other, step->resources) known |= *other == resource;
        if (!known) PUSH(&memory, step->resources, resource);
    }
    return entry_point;
}

static DepthStencil *depth_stencil_for(Runner *runner, const Step *step) {
    FOR_EACH (known, runner->depth_stencils)
        if ((*known)->width == step->width && (*known)->height == step->height) return *known;
    DepthStencil *made = NEW(&memory, DepthStencil);
    *made = (DepthStencil){.width = step->width, .height = step->height};
    glCreateRenderbuffers(1, &made->object);
    glNamedRenderbufferStorage(made->object, GL_DEPTH24_STENCIL8, step->width, step->height);
    PUSH(&memory, runner->depth_stencils, made);
    return made;
}

static void attach_targets(Runner *runner, Step *step) {
    GLenum attachments[MOST_TARGETS];
    const json_t *targets = field(step->pass, "targets");
    GLenum count = 0;
    glCreateFramebuffers(1, &step->framebuffer);
    for (; count == 0 || (count < json_array_size(targets) && count < MOST_TARGETS); count++) {
        const json_t *target = json_array_get(targets, count);
        Texture *texture = use_texture(runner, text_field(target, "texture", NULL), NULL);
        attachments[count] = GL_COLOR_ATTACHMENT0 + count;
        if (texture->target == GL_TEXTURE_CUBE_MAP)
            glNamedFramebufferTextureLayer(step->framebuffer, attachments[count], texture->object, 0, step->face);
        else
            glNamedFramebufferTexture(step->framebuffer, attachments[count], texture_view(texture, target), 0);
        PUSH(&memory, step->written, texture);
        step->width = texture->width;
        step->height = texture->height;
    }
    step->target_count = count;
    glNamedFramebufferDrawBuffers(step->framebuffer, (GLsizei)count, attachments);
    if (!field(step->pass, "depth") && !field(step->pass, "stencil")) return;
    step->depth_stencil = depth_stencil_for(runner, step);
    glNamedFramebufferRenderbuffer(step->framebuffer, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                   step->depth_stencil->object);
}

static Texture *first_target(Runner *runner, const json_t *pass) {
    return use_texture(runner, text_field(json_array_get(field(pass, "targets"), 0), "texture", NULL), NULL);
}

// Unity's other passes are for shadows, further lights and tools.
static bool is_part_of_frame(Runner *runner, const json_t *pass) {
    static const char *const drawn[] = {"Always",          "ForwardBase", "UniversalForward", "UniversalForwardOnly",
                                        "SRPDefaultUnlit", "Vertex"};
    if (field_is(pass, "kind", "external") || field_is(first_target(runner, pass)->description, "role", "sound"))
        return false;
    return FIND_WORD_IGNORING_CASE(drawn, text_field(field(pass, "tags"), "LightMode", "Always"));
}

static void add_steps(Runner *runner, json_t *pass, Steps *steps) {
    int faces = first_target(runner, pass)->target == GL_TEXTURE_CUBE_MAP ? CUBE_FACES : 1;
    for (int face = 0; face < faces; face++) {
        Step step = {.pass = pass, .face = face, .width = runner->screen->width, .height = runner->screen->height};
        step.vertex = entry_point_of(runner, &step, "vertex");
        step.fragment = entry_point_of(runner, &step, "fragment");
        step.compute = entry_point_of(runner, &step, "compute");
        if (!field_is(pass, "kind", "copy")) {
            if (!step.compute) attach_targets(runner, &step);
            link_program(runner, &step);
            make_bindings(runner, &step);
        }
        PUSH(&memory, *steps, step);
    }
}

static void clear_attachments(const Runner *runner, const Step *step) {
    glColorMask(true, true, true, true);
    glDepthMask(true);
    glStencilMask(UINT8_MAX);
    for (uint32_t i = 0; number_field(step->pass, "clear", 0) && i < step->target_count; i++)
        glClearTexImage(step->written.items[i]->object, 0, step->written.items[i]->channels, GL_UNSIGNED_BYTE, NULL);
    if (!step->depth_stencil || step->depth_stencil->cleared) return;
    step->depth_stencil->cleared = true;
    bool reversed = number_field(field(runner->shader->manifest, "conventions"), "reversed_z", 0) != 0;
    glClearBufferfi(GL_DEPTH_STENCIL, 0, reversed ? 0 : 1, 0);
}

static void run_step(Runner *runner, const Step *step) {
    if (!step->program) {
        copy_texture(runner->screen, first_target(runner, step->pass));
        return;
    }
    apply_bindings(runner, step);
    if (step->compute) {
        const json_t *groups = field(step->pass, "dispatch");
        glDispatchCompute((GLuint)number_at(groups, 0, 1), (GLuint)number_at(groups, 1, 1),
                          (GLuint)number_at(groups, 2, 1));
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, step->framebuffer);
        glViewport(0, 0, step->width, step->height);
        clear_attachments(runner, step);
        apply_state(step);
        glBindVertexArray(step->vertex_array);
        glDrawArrays(step->topology, 0, step->vertex_count);
    }
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    if (!number_field(step->pass, "generate_mipmaps", 0)) return;
    FOR_EACH (written, step->written)
        if ((*written)->levels > 1 && (*written)->channels == GL_RGBA) glGenerateTextureMipmap((*written)->object);
}

// A shader with no techniques draws with its first vertex and fragment stage.
static json_t *implied_technique(const Shader *shader) {
    json_t *pass = json_object();
    FOR_ITEMS (entry_point, field(shader->manifest, "entry_points")) {
        const char *stage = text_field(entry_point, "stage", "");
        if (field(pass, stage) || !strcmp(stage, "compute")) continue;
        json_object_set(pass, stage, json_integer((json_int_t)entry_point_index));
        bool has_attributes = false;
        FOR_ITEMS (input, field(entry_point, "inputs")) has_attributes |= field(input, "location") != NULL;
        if (!strcmp(stage, "vertex") && !has_attributes) json_object_set(pass, "vertex_count", json_integer(3));
    }
    if (!field(pass, "fragment"))
        fail(EXIT_CHECK_FAILED, "%s has no fragment shader, so it draws nothing", shader->path);
    return json_pack("{s[o]}", "passes", pass);
}

static json_t *chosen_techniques(const Runner *runner) {
    json_t *all = field(runner->shader->manifest, "techniques"), *chosen = json_array();
    if (!json_array_size(all)) return json_pack("[o]", implied_technique(runner->shader));
    FOR_EACH (name, runner->settings->techniques) {
        size_t before = json_array_size(chosen);
        FOR_ITEMS (technique, all)
            if (field_is(technique, "name", *name)) json_array_append(chosen, technique);
        if (json_array_size(chosen) == before)
            fail(EXIT_USAGE, "%s has no technique named '%s'", runner->shader->path, *name);
    }
    FOR_ITEMS (technique, all)
        if (!runner->settings->techniques.count && number_field(technique, "enabled", 0))
            json_array_append(chosen, technique);
    if (!json_array_size(chosen)) json_array_append(chosen, json_array_get(all, 0));
    return chosen;
}

static int compare_times(const void *a, const void *b) {
    GLuint64 left = *(const GLuint64 *)a, right = *(const GLuint64 *)b;
    return (left > right) - (left < right);
}

// Gives the nanoseconds that the device took.
static GLuint64 draw_frame(Runner *runner, const Steps *techniques, size_t count) {
    advance_uniforms(runner);
    if (runner->backdrop.pixels)
        fill_texture(runner->screen, runner->backdrop, !runner->top_first);
    else
        glClearTexImage(runner->screen->object, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    GLuint queries[2];
    glGenQueries(2, queries);
    glQueryCounter(queries[0], GL_TIMESTAMP);
    for (size_t i = 0; i < count; i++) {
        FOR_EACH (buffer, runner->depth_stencils) (*buffer)->cleared = false;
        FOR_EACH (step, techniques[i]) run_step(runner, step);
    }
    glQueryCounter(queries[1], GL_TIMESTAMP);
    GLuint64 times[2];
    for (int i = 0; i < 2; i++) glGetQueryObjectui64v(queries[i], GL_QUERY_RESULT, &times[i]);
    glDeleteQueries(2, queries);
    return times[1] - times[0];
}

Picture draw_shader(const Settings *settings, const Shader *shader, json_t *known_names) {
    const json_t *manifest = shader->manifest;
    bool from_opengl = field_is(manifest, "language", "shadertoy") || field_is(manifest, "language", "glsl");
    Runner runner = {.settings = settings,
                     .shader = shader,
                     .top_first = field_is(manifest, "language", "reshade"),
                     .bottom_up = from_opengl || field_is(manifest, "language", "shaderlab"),
                     .members = json_object(),
                     .values = json_object(),
                     .buffers = json_object()};
    create_screen(&runner);
    start_uniforms(&runner, known_names);
    FOR_ITEMS (resource, field(manifest, "resources")) {
        json_object_set(known_names, text_field(resource, "name", ""), resource);
        json_object_set(known_names, text_field(resource, "texture", ""), resource);
    }

    json_t *chosen = chosen_techniques(&runner);
    Steps *techniques = NEW_ARRAY(&memory, Steps, json_array_size(chosen));
    FOR_ITEMS (technique, chosen)
        FOR_ITEMS (pass, field(technique, "passes"))
            if (is_part_of_frame(&runner, pass)) add_steps(&runner, pass, &techniques[technique_index]);

    GLuint64 *times = NEW_ARRAY(&memory, GLuint64, settings->frames);
    for (; runner.frame < settings->frames; runner.frame++)
        times[runner.frame] = draw_frame(&runner, techniques, json_array_size(chosen));
    qsort(times, (size_t)settings->frames, sizeof *times, compare_times);
    GLuint64 median = times[settings->frames / 2];
    if (settings->gpu_time)
        printf("%.4f ms a frame on %s: %s%s\n", (double)median / 1e6, (const char *)glGetString(GL_RENDERER),
               shader->path, shader->original ? "" : ", converted");
    return read_screen(&runner);
}
