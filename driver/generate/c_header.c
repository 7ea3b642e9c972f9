// A header for C11 and C++11.
#include "driver/generate/embed.h"

#include <stdlib.h>

// Visual C++ takes no longer string, and no longer piece of one.
enum { LONGEST_STRING = 65000, LONGEST_PIECE = 2000 };

typedef struct ScalarType {
    char name[8], c_name[12];
    uint32_t size;
} ScalarType;

static const char *global_name(Embedder *embedder, const char *words) {
    return unique_identifier(embedder, "", arena_format(embedder->arena, "%s_%s", embedder->results[0]->name, words));
}

static void add_string(Text *text, const char *bytes, size_t size) {
    text_char(text, '"');
    for (size_t i = 0, piece = 0; i < size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte == '\n')
            text_string(text, "\\n");
        else if (byte == '"' || byte == '\\' || (byte == '?' && i && bytes[i - 1] == '?'))
            text_format(text, "\\%c", byte);
        else if (byte < ' ' || byte > '~')
            text_format(text, "\\%03o", byte);
        else
            text_char(text, (char)byte);
        if ((byte == '\n' || ++piece == LONGEST_PIECE) && i + 1 < size) text_string(text, "\"\n    \""), piece = 0;
    }
    text_char(text, '"');
}

static void add_code(Embedder *embedder, const shx_result *result, const shx_file *file) {
    Text *text = &embedder->text;
    const char *part = result->file_count > 1 ? path_stem(embedder->arena, file->path) + strlen(result->name) : "";
    if (result->file_count > 1 && !*part) part = path_extension(file->path);
    const char *name = global_name(embedder, arena_format(embedder->arena, "%s%s", target_of(result), part));
    if (is_binary(file)) {
        text_format(text, "\nstatic const uint32_t %s[] = {", name);
        add_words(text, file);
        text_string(text, "};\n");
    } else if (file->size > LONGEST_STRING) {
        text_format(text, "\nstatic const char %s[] = {", name);
        for (size_t i = 0; i < file->size; i++) {
            unsigned char byte = ((const unsigned char *)file->bytes)[i];
            text_string(text, i % 24 ? "" : "\n    ");
            text_format(text, byte > '~' ? "'\\%o'," : "%u,", byte);
        }
        text_string(text, "0\n};\n");
    } else {
        text_format(text, "\nstatic const char %s[] =\n    ", name);
        add_string(text, file->bytes, file->size);
        text_string(text, ";\n");
    }
}

static const char *constant_name(Embedder *embedder, const shx_result *result, const char *label, const char *what) {
    return global_name(embedder, arena_format(embedder->arena, "%s_%s_%s", target_of(result), label, what));
}

static void add_interface(Embedder *embedder, const shx_result *result) {
    Text *text = &embedder->text;
    text_char(text, '\n');
    FOR_ITEMS (entry, manifest_of(result), "entry_points") {
        const char *label = label_of(embedder, entry), *stage = data_get_string(entry, "stage", "");
        text_format(text, "#define %s ",
                    constant_name(embedder, result, !strcmp(label, "main") ? stage : label, "entry"));
        add_string(text, name_of(entry), strlen(name_of(entry)));
        text_char(text, '\n');
    }
    FOR_ITEMS (resource, manifest_of(result), "resources") {
        const char *label = label_of(embedder, resource);
        text_format(text, "enum { %s = %u, ", constant_name(embedder, result, label, "group"),
                    number_in(resource, "group", 0));
        text_format(text, "%s = %u };\n", constant_name(embedder, result, label, "binding"),
                    number_in(resource, "binding", 0));
    }
}

static const ScalarType *scalar_of(const Data *member) {
    static const ScalarType types[] = {{"f32", "float", 4},     {"i32", "int32_t", 4},  {"u32", "uint32_t", 4},
                                       {"bool", "uint32_t", 4}, {"f16", "uint16_t", 2}, {"f64", "double", 8},
                                       {"struct", "uint8_t", 1}};
    const ScalarType *type = types;
    while (type->size > 1 && strcmp(type->name, data_get_string(member, "type", "")) != 0) type++;
    return type;
}

static uint32_t add_struct(Embedder *embedder, const Data *record, const char *name, uint32_t size, uint32_t room);

// Adds the bounds of one element, which is `stride` bytes long unless that is 0. Returns its bytes.
static uint32_t add_bounds(Text *bounds, const Data *member, uint32_t stride) {
    uint32_t scalar = scalar_of(member)->size, components = number_in(member, "components", 1),
             vectors = number_in(member, "vectors", 0);
    uint32_t across = number_in(member, "vector_stride", 0), down = number_in(member, "component_stride", 0);
    uint32_t line = across > down ? across : down, lines = across > down ? vectors : components;
    if (vectors && (!stride || stride == lines * line)) {
        text_format(bounds, "[%u][%u]", lines, line / scalar);
        return lines * line;
    }
    uint32_t bytes = stride ? stride : components * scalar;
    if (bytes > scalar) text_format(bounds, "[%u]", bytes / scalar);
    return bytes;
}

// Returns the bytes that it takes of the `room` before the next member.
static uint32_t add_member(Embedder *embedder, Text *body, const Data *member, const char *owner, const char *name,
                           uint32_t room) {
    const ScalarType *scalar = scalar_of(member);
    const char *type = scalar->c_name;
    uint32_t stride = number_in(member, "stride", 0), count = number_in(member, "count", 1), bytes;
    Text bounds = text_new(embedder->context);
    if (stride) text_format(&bounds, "[%u]", count ? count : 1);
    if (data_get(member, "members")) {
        type = unique_identifier(embedder, "", arena_format(embedder->arena, "%s_%s", owner, name));
        bytes = add_struct(embedder, member, type, stride, stride ? stride : room);
    } else {
        bytes = add_bounds(&bounds, member, stride);
    }
    if (count) bytes *= count;
    if (bytes > room) { // a cbuffer puts the next member into the padding of the last element
        text_format(body, "    %s %s[%u]; /* the last element has no padding */\n", scalar->c_name, name,
                    room / scalar->size);
        return room / scalar->size * scalar->size;
    }
    bool transposed = number_in(member, "component_stride", 0) > number_in(member, "vector_stride", 0);
    text_format(body, "    %s %s%s;%s%s\n", type, name, text_finish(&bounds),
                count ? "" : " /* as many as the buffer holds */",
                transposed ? " /* the shader's m[i][j] is m[j][i] here */" : "");
    return bytes;
}

static int compare_offsets(const void *a, const void *b) {
    uint32_t left = number_in(*(const Data *const *)a, "offset", 0),
             right = number_in(*(const Data *const *)b, "offset", 0);
    return (left > right) - (left < right);
}

static void add_padding(Embedder *embedder, Text *body, const char *owner, uint32_t from, uint32_t to) {
    if (from < to)
        text_format(body, "    uint8_t %s[%u];\n",
                    unique_identifier(embedder, owner, arena_format(embedder->arena, "padding_%u", from)), to - from);
}

// The struct is padded to `size`, and may not pass `room`. Returns its bytes.
static uint32_t add_struct(Embedder *embedder, const Data *record, const char *name, uint32_t size, uint32_t room) {
    VECTOR(const Data *) members = {0};
    FOR_ITEMS (member, record, "members") PUSH(embedder->arena, members, member);
    if (members.count) qsort(members.items, members.count, sizeof(const Data *), compare_offsets);
    Text body = text_new(embedder->context), checks = text_new(embedder->context);
    uint32_t end = 0;
    for (uint32_t i = 0; i < members.count; i++) {
        uint32_t offset = number_in(members.items[i], "offset", 0);
        uint32_t limit = i + 1 < members.count ? number_in(members.items[i + 1], "offset", 0) : room;
        const char *member = unique_identifier(embedder, name, name_of(members.items[i]));
        add_padding(embedder, &body, name, end, offset);
        end = offset + add_member(embedder, &body, members.items[i], name, member, limit - offset);
        text_format(&checks, "static_assert(offsetof(%s, %s) == %u, \"the shader's layout\");\n", name, member, offset);
    }
    add_padding(embedder, &body, name, end, size);
    if (size) text_format(&checks, "static_assert(sizeof(%s) == %u, \"the shader's layout\");\n", name, size);
    text_format(&embedder->text, "\ntypedef struct %s {\n%s} %s;\n%s", name, text_finish(&body), name,
                text_finish(&checks));
    return size ? size : end;
}

void write_c_header(Embedder *embedder) {
    const char *guard = global_name(embedder, "SHXLATE_H");
    text_format(&embedder->text,
                "/* Written by shxlate. Change the shader, not this file. */\n#ifndef %s\n#define %s\n\n"
                "#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n",
                guard, guard);
    for (size_t i = 0; i < embedder->count; i++) {
        const char *label;
        FOR_ITEMS (resource, manifest_of(embedder->results[i]), "resources") {
            uint32_t size = number_in(resource, "size", 0);
            if (is_new_buffer(embedder, embedder->results[i], resource, &label))
                add_struct(embedder, resource, global_name(embedder, label), size, size);
        }
    }
    for (size_t i = 0; i < embedder->count; i++) {
        const shx_result *result = embedder->results[i];
        add_interface(embedder, result);
        for (size_t file = 0; file < result->file_count; file++) add_code(embedder, result, &result->files[file]);
    }
    text_string(&embedder->text, "\n#endif\n");
}
