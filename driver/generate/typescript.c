// A TypeScript module.
#include "backends/manifest/manifest.h"
#include "driver/generate/embed.h"

static void add_quoted(Embedder *embedder, const char *string) {
    write_json(&embedder->text, data_string(embedder->arena, string), false);
}

static void add_code(Embedder *embedder, const shx_result *result) {
    Text *text = &embedder->text;
    for (const shx_file *file = result->files; file < result->files + result->file_count; file++) {
        text_string(text, "    ");
        add_quoted(embedder, file->path);
        text_string(text, ": ");
        if (is_binary(file)) {
            text_string(text, "new Uint32Array([");
            add_words(text, file);
            text_string(text, "    ])");
        } else {
            add_quoted(embedder, file->bytes);
        }
        text_string(text, ",\n");
    }
}

static void add_bindings(Embedder *embedder, const shx_result *result) {
    FOR_ITEMS (resource, manifest_of(result), "resources")
        text_format(&embedder->text, "    %s: { group: %u, binding: %u },\n",
                    unique_identifier(embedder, target_of(result), label_of(embedder, resource)),
                    number_in(resource, "group", 0), number_in(resource, "binding", 0));
}

static void add_manifest(Embedder *embedder, const shx_result *result) {
    for (const Data *field = manifest_of(result)->first; field; field = field->next) {
        text_format(&embedder->text, "    %s: ", field->key);
        write_json(&embedder->text, field, false);
        text_string(&embedder->text, ",\n");
    }
}

static void add_table(Embedder *embedder, const char *name, void (*add_fields)(Embedder *, const shx_result *),
                      const char *ending) {
    text_format(&embedder->text, "\nexport const %s = {\n", unique_identifier(embedder, "", name));
    for (size_t i = 0; i < embedder->count; i++) {
        text_format(&embedder->text, "  %s: {\n", target_of(embedder->results[i]));
        add_fields(embedder, embedder->results[i]);
        text_string(&embedder->text, "  },\n");
    }
    text_format(&embedder->text, "}%s;\n", ending);
}

static bool is_single(const Data *member) {
    return !data_get(member, "count") && !data_get(member, "components") && !data_get(member, "vectors");
}

// `number`, which counts an array's scalars in the manifest's order, as a distance in bytes.
static void add_distance(Text *text, const Data *member, const char *number) {
    const char *type = data_get_string(member, "type", "");
    uint32_t components = number_in(member, "components", 1), vectors = number_in(member, "vectors", 1);
    uint32_t scalar = !strcmp(type, "f64") ? 8 : !strcmp(type, "f16") ? 2 : 4;
    if (data_get(member, "count") && components * vectors == 1)
        text_format(text, " + %s * %u", number, number_in(member, "stride", 0));
    else if (data_get(member, "count"))
        text_format(text, " + Math.floor(%s / %u) * %u", number, components * vectors, number_in(member, "stride", 0));
    if (vectors > 1)
        text_format(text, " + (Math.floor(%s / %u) %% %u) * %u", number, components, vectors,
                    number_in(member, "vector_stride", 0));
    if (components > 1)
        text_format(text, " + (%s %% %u) * %u", number, components, number_in(member, "component_stride", scalar));
}

static const char *setter_of(const char *type) {
    return !strcmp(type, "f32")   ? "Float32"
           : !strcmp(type, "f64") ? "Float64"
           : !strcmp(type, "i32") ? "Int32"
           : !strcmp(type, "f16") ? "Uint16"
                                  : "Uint32";
}

// Adds an interface and the function that writes it. Returns the interface's name.
static const char *add_struct(Embedder *embedder, const Data *record, const char *label) {
    Arena *arena = embedder->arena;
    const char *name = unique_identifier(embedder, "", label);
    Text fields = text_new(embedder->context), stores = text_new(embedder->context);
    FOR_ITEMS (member, record, "members") {
        const char *field = unique_identifier(embedder, arena_format(arena, ".%s", name), name_of(member)),
                   *scalar = data_get_string(member, "type", "");
        const char *inner = data_get(member, "members")
                                ? add_struct(embedder, member, arena_format(arena, "%s_%s", name, field))
                                : NULL;
        bool is_bool = !strcmp(scalar, "bool"), single = is_single(member);
        text_format(&fields, single ? "  %s?: %s;\n" : "  %s?: ArrayLike<%s>;\n", field,
                    inner     ? inner
                    : is_bool ? "boolean"
                              : "number");
        Text offset = text_new(embedder->context);
        text_format(&offset, "offset + %u", number_in(member, "offset", 0));
        add_distance(&offset, member, "i");
        const char *value = arena_format(arena, single ? "values.%s" : "values.%s[i]!", field);
        text_format(&stores, "  if (values.%s !== undefined)\n    ", field);
        if (!single) text_format(&stores, "for (let i = 0; i < values.%s.length; i++) ", field);
        if (inner)
            text_format(&stores, "write_%s(view, %s, %s);\n", inner, value, text_finish(&offset));
        else
            text_format(&stores, "view.set%s(%s, %s%s, true);\n", setter_of(scalar), text_finish(&offset), value,
                        is_bool ? " ? 1 : 0" : "");
    }
    text_format(&embedder->text, "\nexport interface %s {\n%s}\n", name, text_finish(&fields));
    if (data_get(record, "size"))
        text_format(&embedder->text, "export const size_%s = %u;\n", name, number_in(record, "size", 0));
    text_format(&embedder->text, "export function write_%s(view: DataView, values: %s, offset = 0): void {\n%s}\n",
                name, name, text_finish(&stores));
    return name;
}

void write_typescript_module(Embedder *embedder) {
    text_string(&embedder->text, "// Written by shxlate. Change the shader, not this file.\n");
    unique_identifier(embedder, "", "DataView");
    unique_identifier(embedder, "", "ArrayLike");
    add_table(embedder, "code", add_code, "");
    add_table(embedder, "bindings", add_bindings, " as const");
    add_table(embedder, "manifests", add_manifest, " as const");
    for (size_t i = 0; i < embedder->count; i++) {
        const char *label;
        FOR_ITEMS (resource, manifest_of(embedder->results[i]), "resources")
            if (is_new_buffer(embedder, embedder->results[i], resource, &label)) add_struct(embedder, resource, label);
    }
}
