// The buffers, textures and images that one step binds. Slots are given out by name, which suits an original too.
#include "runtime/gl/runner.h"

typedef enum BindingKind { BIND_UNIFORMS, BIND_STORAGE, BIND_TEXTURE, BIND_IMAGE, BINDING_KINDS } BindingKind;

typedef struct Binding {
    BindingKind kind;
    const json_t *resource;
    GLuint slot, object, sampler;
    Texture *texture;
    bool fed_back;
} Binding;

static bool is_written(const Step *step, const Texture *texture) {
    FOR_EACH (written, step->written)
        if (*written == texture) return true;
    return false;
}

static Texture *texture_of(Runner *runner, const json_t *resource) {
    return use_texture(runner, text_field(resource, "texture", text_field(resource, "name", "")), resource);
}

static GLuint storage_buffer(Runner *runner, const json_t *resource) {
    const char *name = text_field(resource, "name", "");
    GLuint buffer = (GLuint)int_field(runner->buffers, name, 0);
    if (buffer) return buffer;
    size_t size = (size_t)int_field(resource, "size", 0) + 4;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, (GLsizeiptr)size, arena_zeroed(&memory, size), 0);
    json_object_set(runner->buffers, name, json_integer(buffer));
    return buffer;
}

static void bind_buffer(Runner *runner, const Step *step, Binding *binding) {
    bool uniform = binding->kind == BIND_UNIFORMS;
    binding->slot = (GLuint)int_field(binding->resource, "binding", 0);
    GLuint block = glGetProgramResourceIndex(step->program, uniform ? GL_UNIFORM_BLOCK : GL_SHADER_STORAGE_BLOCK,
                                             text_field(binding->resource, "name", ""));
    if (block != GL_INVALID_INDEX)
        (uniform ? glUniformBlockBinding : glShaderStorageBlockBinding)(step->program, block, binding->slot);
    if (uniform)
        glCreateBuffers(1, &binding->object);
    else
        binding->object = storage_buffer(runner, binding->resource);
}

static void bind_texture(Runner *runner, const Step *step, Binding *binding) {
    const char *name = text_field(binding->resource, "name", "");
    if (!runner->shader->original) name = text_field(binding->resource, "code_name", name);
    glProgramUniform1i(step->program, glGetUniformLocation(step->program, name), (GLint)binding->slot);
    Texture *texture = binding->texture = texture_of(runner, binding->resource);
    if (binding->kind == BIND_IMAGE) return;
    binding->fed_back = is_written(step, texture);
    if (binding->fed_back && !texture->snapshot) texture->snapshot = new_texture_like(texture);
    binding->object = texture_view(binding->fed_back ? texture->snapshot : texture, binding->resource);
    binding->sampler = new_sampler(binding->resource);
}

void make_bindings(Runner *runner, Step *step) {
    static const char *const kinds[BINDING_KINDS] = {"uniform_buffer", "storage_buffer", "texture", "storage_texture"};
    FOR_EACH (resource, step->resources) {
        if (!field_is(*resource, "kind", "storage_texture") || field_is(*resource, "access", "read-only")) continue;
        Texture *texture = texture_of(runner, *resource);
        PUSH(&memory, step->written, texture);
    }
    for (BindingKind kind = 0; kind < BINDING_KINDS; kind++) {
        GLuint slot = 0;
        FOR_EACH (resource, step->resources) {
            if (!field_is(*resource, "kind", kinds[kind])) continue;
            Binding binding = {.kind = kind, .resource = *resource, .slot = slot++};
            (kind < BIND_TEXTURE ? bind_buffer : bind_texture)(runner, step, &binding);
            PUSH(&memory, step->bindings, binding);
        }
    }
}

void apply_bindings(Runner *runner, const Step *step) {
    glUseProgram(step->program);
    set_loose_uniforms(runner, step);
    FOR_EACH (binding, step->bindings) {
        const Texture *texture = binding->texture;
        if (binding->kind == BIND_UNIFORMS) {
            fill_uniform_buffer(runner, step, binding->resource, binding->object);
            glBindBufferBase(GL_UNIFORM_BUFFER, binding->slot, binding->object);
        } else if (binding->kind == BIND_STORAGE) {
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding->slot, binding->object);
        } else if (binding->kind == BIND_IMAGE) {
            glBindImageTexture(binding->slot, texture->object, int_field(binding->resource, "mip_level", 0), true, 0,
                               GL_READ_WRITE, texture->format);
        } else {
            if (binding->fed_back && step->face == 0) copy_texture(texture, texture->snapshot);
            glBindTextureUnit(binding->slot, binding->object);
            glBindSampler(binding->slot, binding->sampler);
        }
    }
}
