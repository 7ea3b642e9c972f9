// Keeps the uniforms' values, and writes them where the manifest or the program says that they go.
#include "runtime/gl/runner.h"

static size_t scalar_count(const json_t *member) {
    return (size_t)int_field(member, "count", 1) * (size_t)int_field(member, "vectors", 1) *
           (size_t)int_field(member, "components", 1);
}

// What is left of a struct's default.
typedef struct Defaults {
    const json_t *values;
    size_t taken;
} Defaults;

static void take_default(json_t *leaf, Defaults *defaults) {
    json_t *own = json_array();
    while (json_array_size(own) < scalar_count(leaf) && defaults->taken < json_array_size(defaults->values))
        json_array_append(own, json_array_get(defaults->values, defaults->taken++));
    json_object_set(leaf, "default", own);
}

// Adds the members that hold numbers. Those of a struct get names such as `lights[1].color`, and offsets from the
// buffer's start.
static void add_leaves(json_t *leaves, const json_t *members, const json_t *outer, Defaults *of_outer) {
    FOR_ITEMS (member, members) {
        const char *name = text_field(member, "name", "");
        json_t *leaf = json_copy(member);
        if (outer) {
            const char *code_name = text_field(member, "code_name", name);
            json_object_set(leaf, "name", json_sprintf("%s.%s", text_field(outer, "name", ""), name));
            json_object_set(leaf, "code_name", json_sprintf("%s.%s", text_field(outer, "code_name", ""), code_name));
            json_object_set(leaf, "offset",
                            json_integer(int_field(outer, "offset", 0) + int_field(member, "offset", 0)));
            json_object_set(leaf, "module", json_integer(int_field(outer, "module", 0)));
        } else if (!field(leaf, "code_name")) {
            json_object_set(leaf, "code_name", field(leaf, "name"));
        }
        Defaults own = {field(member, "default"), 0}, *defaults = outer ? of_outer : &own;
        if (!field(member, "members") && defaults->values) take_default(leaf, defaults);
        if (!field(member, "members")) json_array_append(leaves, leaf);
        for (int i = 0; field(member, "members") && i < int_field(member, "count", 1); i++) {
            const char *index = field(member, "count") ? arena_format(&memory, "[%d]", i) : "";
            json_t *element = json_copy(leaf);
            json_object_set(element, "name", json_sprintf("%s%s", text_field(leaf, "name", ""), index));
            json_object_set(element, "code_name", json_sprintf("%s%s", text_field(leaf, "code_name", ""), index));
            json_object_set(element, "offset",
                            json_integer(int_field(leaf, "offset", 0) + i * int_field(leaf, "stride", 0)));
            add_leaves(leaves, field(member, "members"), element, defaults);
        }
    }
}

// Puts the leaves in place of the members.
static void flatten(json_t *holder, const char *key, json_t *by_name) {
    json_t *leaves = json_array();
    add_leaves(leaves, field(holder, key), NULL, NULL);
    json_object_set(holder, key, leaves);
    FOR_ITEMS (leaf, leaves) json_object_set(by_name, text_field(leaf, "name", ""), leaf);
}

void start_uniforms(Runner *runner, json_t *known) {
    json_t *manifest = runner->shader->manifest, *member;
    const char *name;
    flatten(manifest, "uniforms", runner->members);
    FOR_ITEMS (resource, field(manifest, "resources"))
        if (field_is(resource, "kind", "uniform_buffer")) flatten(resource, "members", runner->members);
    json_object_foreach(runner->members, name, member) {
        if (field(member, "default")) json_object_set(runner->values, name, field(member, "default"));
    }
    FOR_ITEMS (property, field(manifest, "properties"))
        if (json_is_array(field(property, "default")))
            json_object_set(runner->values, text_field(property, "name", ""), field(property, "default"));
    json_object_update(runner->values, runner->settings->values);
    json_object_update(known, runner->members);
}

void advance_uniforms(Runner *runner) {
    const char *name;
    json_t *member;
    json_object_foreach(runner->members, name, member) {
        json_t *value = frame_source(runner, member, field(runner->values, name));
        if (value && !field(runner->settings->values, name)) json_object_set(runner->values, name, value);
    }
}

static const json_t *value_of(Runner *runner, const Step *step, const json_t *member) {
    const json_t *kept = field(runner->values, text_field(member, "name", ""));
    return kept ? kept : draw_source(runner, step, member);
}

typedef union Word {
    float real;
    int32_t integer;
    uint32_t natural;
} Word;

static Word word_of(const json_t *member, double value) {
    if (field_is(member, "type", "bool")) return (Word){.natural = value != 0};
    if (field_is(member, "type", "f32")) return (Word){.real = (float)value};
    return (Word){.natural = (uint32_t)(int64_t)value};
}

static void set_loose_uniform(const json_t *member, GLint location, const Word *words) {
    static const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    static const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    static const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
    static const PFNGLUNIFORMMATRIX2FVPROC matrices[3][3] = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
        {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};
    int count = int_field(member, "count", 1), vectors = int_field(member, "vectors", 1);
    int components = int_field(member, "components", 1);
    if (field_is(member, "type", "f32") && vectors > 1 && components > 1)
        matrices[vectors - 2][components - 2](location, count, false, &words->real);
    else if (field_is(member, "type", "f32"))
        floats[components - 1](location, count * vectors, &words->real);
    else if (field_is(member, "type", "u32"))
        uints[components - 1](location, count * vectors, &words->natural);
    else
        ints[components - 1](location, count * vectors, &words->integer);
}

static void refuse_doubles(const json_t *member) {
    if (field_is(member, "type", "f64"))
        fail(EXIT_CHECK_FAILED, "cannot set '%s', which is a double", text_field(member, "name", ""));
}

void set_loose_uniforms(Runner *runner, const Step *step) {
    FOR_ITEMS (member, field(runner->shader->manifest, "uniforms")) {
        if (int_field(member, "module", 0) != step->module) continue;
        const char *name = text_field(member, runner->shader->original ? "name" : "code_name", "");
        GLint location = glGetUniformLocation(step->program, name);
        const json_t *value = location < 0 ? NULL : value_of(runner, step, member);
        if (!value) continue;
        refuse_doubles(member);
        Word *words = NEW_ARRAY(&memory, Word, scalar_count(member));
        for (size_t i = 0; i < scalar_count(member); i++) words[i] = word_of(member, number_at(value, i, 0));
        set_loose_uniform(member, location, words);
    }
}

void fill_uniform_buffer(Runner *runner, const Step *step, const json_t *resource, GLuint buffer) {
    size_t size = ((size_t)int_field(resource, "size", 0) + 15) / 16 * 16;
    char *bytes = arena_zeroed(&memory, size);
    FOR_ITEMS (member, field(resource, "members")) {
        const json_t *value = value_of(runner, step, member);
        if (value) refuse_doubles(member);
        int components = int_field(member, "components", 1), vectors = int_field(member, "vectors", 1);
        for (int i = 0; (size_t)i < scalar_count(member) && (size_t)i < json_array_size(value); i++) {
            int vector = i / components;
            int at = int_field(member, "offset", 0) + vector / vectors * int_field(member, "stride", 0) +
                     vector % vectors * int_field(member, "vector_stride", 0) +
                     i % components * int_field(member, "component_stride", sizeof(Word));
            Word word = word_of(member, number_at(value, (size_t)i, 0));
            memcpy(bytes + at, &word, sizeof word);
        }
    }
    glNamedBufferData(buffer, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}
