// Lets index.js call the library. Options and results cross as JSON, and a file as [path, address, size].
#include "base/wide_text.h"
#include "driver/shxlate.h"

#include <jansson.h>
#include <stdlib.h>

// In imports.cjs.
char *host_read(const char *path);
size_t host_decode(const char *encoding, const char *bytes, size_t length, char *text);
void host_finish(const char *result);

void bridge_convert(const char *request_text);

Text wide_to_utf8(Arena *arena, const char *encoding, const char *bytes, size_t length) {
    Text text = {.arena = arena};
    text_reserve(&text, 3 * length);
    text.next += host_decode(encoding, bytes, length, text.start);
    return text;
}

static shx_file file_from(json_t *json) {
    return (shx_file){
        json_string_value(json_array_get(json, 0)),
        (const void *)(uintptr_t)json_integer_value(json_array_get(json, 1)), // NOLINT(performance-no-int-to-ptr)
        (size_t)json_integer_value(json_array_get(json, 2))};
}

static json_t *file_to(const char *path, const void *bytes, size_t size) {
    return json_pack("[sII]", path, (json_int_t)(uintptr_t)bytes, (json_int_t)size);
}

// `replies` keeps their strings until the conversion ends. A reply's fourth item is a refusal.
static bool read_from_host(void *replies, const char *path, shx_file *file, const char **refusal) {
    const char *text = host_read(path);
    json_t *reply = text ? json_loads(text, 0, NULL) : NULL;
    if (json_array_append_new(replies, reply)) return false;
    *file = file_from(reply);
    *refusal = json_string_value(json_array_get(reply, 3));
    return true;
}

static const char *string_at(json_t *options, const char *key) {
    return json_string_value(json_object_get(options, key));
}
static uint32_t number_at(json_t *options, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(options, key));
}
static bool flag_at(json_t *options, const char *key) { return json_is_true(json_object_get(options, key)); }

static shx_options options_from(json_t *json) {
    json_t *shifts = json_object_get(json, "bindingShifts");
    return (shx_options){
        .target = string_at(json, "target"),
        .language = string_at(json, "language"),
        .stage = string_at(json, "stage"),
        .entry_point = string_at(json, "entryPoint"),
        .clip_space = string_at(json, "clipSpace"),
        .origin = string_at(json, "origin"),
        .name = string_at(json, "name"),
        .alpha_test = string_at(json, "alphaTest"),
        .fog = string_at(json, "fog"),
        .read = read_from_host,
        .binding_shifts = {number_at(shifts, "b"), number_at(shifts, "t"), number_at(shifts, "s"),
                           number_at(shifts, "u")},
        .hlsl_version = number_at(json, "hlslVersion"),
        .shader_model = number_at(json, "shaderModel"),
        .width = number_at(json, "width"),
        .height = number_at(json, "height"),
        .keep_unused = flag_at(json, "keepUnused"),
        .no_half_pixel = flag_at(json, "noHalfPixel"),
        .no_bounds_checks = flag_at(json, "noBoundsChecks"),
        .f16 = flag_at(json, "f16"),
        .variants = flag_at(json, "variants"),
        .line_directives = flag_at(json, "lineDirectives"),
        .optimize = flag_at(json, "optimize"),
        .approximate = flag_at(json, "approximate"),
    };
}

static json_t *describe(const shx_result *result) {
    static const char *const severities[] = {[SHX_ERROR] = "error", [SHX_WARNING] = "warning", [SHX_NOTE] = "note"};
    json_t *files = json_array(), *diagnostics = json_array(), *dependencies = json_array();
    for (size_t i = 0; i < result->file_count; i++)
        json_array_append_new(files, file_to(result->files[i].path, result->files[i].bytes, result->files[i].size));
    for (size_t i = 0; i < result->dependency_count; i++)
        json_array_append_new(dependencies, json_string(result->dependencies[i]));
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const shx_diagnostic *item = &result->diagnostics[i];
        json_t *message = json_string(item->message); // NULL for a name from bytecode that is not UTF-8
        json_array_append_new(diagnostics, json_pack("{ss so ss* si si ss*}", "severity", severities[item->severity],
                                                     "message", message ? message : json_string("the input is damaged"),
                                                     "path", item->path, "line", (int)item->line, "column",
                                                     (int)item->column, "excerpt", item->excerpt));
    }
    return json_pack("{sb ss* so so so so*}", "ok", result->status == SHX_OK, "language", result->language, "files",
                     files, "diagnostics", diagnostics, "dependencies", dependencies, "manifest",
                     result->manifest ? file_to("", result->manifest, strlen(result->manifest)) : NULL);
}

// Calls host_finish while the result's memory is valid, unless memory runs out.
void bridge_convert(const char *request_text) {
    json_object_seed(1);
    json_t *request = json_loads(request_text, 0, NULL), *replies = json_array();
    json_t *inputs = json_object_get(request, "inputs"), *folders = json_object_get(request, "includeFolders");
    json_t *defines = json_object_get(request, "defines"), *named = json_object_get(request, "bindings"), *item;
    shx_file files[json_array_size(inputs) + 1], prelude = file_from(json_object_get(request, "prelude"));
    const char *folder_names[json_array_size(folders) + 1], *key;
    shx_macro macros[json_object_size(defines) + 1];
    shx_binding bindings[json_object_size(named) + 1];

    shx_options options = options_from(request);
    options.user = replies;
    options.prelude = prelude.path ? &prelude : NULL;
    options.include_folders = folder_names;
    options.macros = macros;
    options.bindings = bindings;
    for (size_t i = 0; i < json_array_size(inputs); i++) files[i] = file_from(json_array_get(inputs, i));
    for (size_t i = 0; i < json_array_size(folders); i++)
        folder_names[options.include_folder_count++] = json_string_value(json_array_get(folders, i));
    json_object_foreach(defines, key, item) macros[options.macro_count++] = (shx_macro){key, json_string_value(item)};
    json_object_foreach(named, key, item) bindings[options.binding_count++] =
        (shx_binding){key, number_at(item, "group"), number_at(item, "binding")};

    const shx_result *result = shx_convert(files, json_array_size(inputs), &options);
    json_t *description = describe(result);
    char *text = json_dumps(description, JSON_COMPACT);
    if (text) host_finish(text);
    free(text);
    json_decref(description);
    shx_free(result);
    json_decref(replies);
    json_decref(request);
}
