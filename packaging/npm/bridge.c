// Lets index.js call the library. It passes a list of settings, and reads the shx_result in place.
#include "base/wide_text.h"
#include "base/words.h"
#include "driver/shxlate.h"

#ifdef __wasm32__
_Static_assert(offsetof(shx_result, dependency_count) == 11 * 4 && offsetof(shx_diagnostic, excerpt) == 8 * 4 &&
                   sizeof(shx_diagnostic) == 10 * 4 && sizeof(shx_file) == 3 * 4,
               "index.js knows these structs as words");
#endif

// An option, or one input, macro, include folder or binding.
typedef struct Setting {
    const char *key, *text, *contents;
    uint32_t number, group;
} Setting;

typedef enum OptionKind { OPTION_TEXT, OPTION_NUMBER, OPTION_FLAG } OptionKind;

typedef struct OptionRow {
    const char *key;
    OptionKind kind;
    size_t offset;
} OptionRow;

#define ROW(key, kind, field)                                                                                          \
    { key, OPTION_##kind, offsetof(shx_options, field) }

static const OptionRow option_rows[] = {
    ROW("target", TEXT, target),
    ROW("language", TEXT, language),
    ROW("stage", TEXT, stage),
    ROW("entryPoint", TEXT, entry_point),
    ROW("clipSpace", TEXT, clip_space),
    ROW("origin", TEXT, origin),
    ROW("name", TEXT, name),
    ROW("alphaTest", TEXT, alpha_test),
    ROW("fog", TEXT, fog),
    ROW("shift b", NUMBER, binding_shifts[0]),
    ROW("shift t", NUMBER, binding_shifts[1]),
    ROW("shift s", NUMBER, binding_shifts[2]),
    ROW("shift u", NUMBER, binding_shifts[3]),
    ROW("hlslVersion", NUMBER, hlsl_version),
    ROW("shaderModel", NUMBER, shader_model),
    ROW("width", NUMBER, width),
    ROW("height", NUMBER, height),
    ROW("keepUnused", FLAG, keep_unused),
    ROW("noHalfPixel", FLAG, no_half_pixel),
    ROW("noBoundsChecks", FLAG, no_bounds_checks),
    ROW("noManifest", FLAG, no_manifest),
    ROW("f16", FLAG, f16),
    ROW("variants", FLAG, variants),
    ROW("lineDirectives", FLAG, line_directives),
    ROW("optimize", FLAG, optimize),
    ROW("approximate", FLAG, approximate),
};

// In imports.cjs.
shx_read host_read;
size_t host_decode(const char *encoding, const char *bytes, size_t length, char *text);

const shx_result *bridge_convert(const Setting *settings, size_t count);

Text wide_to_utf8(Arena *arena, const char *encoding, const char *bytes, size_t length) {
    Text text = {.arena = arena};
    text_reserve(&text, 3 * length);
    text.next += host_decode(encoding, bytes, length, text.start);
    return text;
}

static void set_option(shx_options *options, const Setting *setting) {
    const OptionRow *row = FIND_WORD(option_rows, setting->key);
    if (!row) return;
    void *field = (char *)options + row->offset;
    if (row->kind == OPTION_TEXT) *(const char **)field = setting->text;
    if (row->kind == OPTION_NUMBER) *(uint32_t *)field = setting->number;
    if (row->kind == OPTION_FLAG) *(bool *)field = setting->number;
}

const shx_result *bridge_convert(const Setting *settings, size_t count) {
    shx_file inputs[count + 1], prelude;
    const char *folders[count + 1];
    shx_macro macros[count + 1];
    shx_binding bindings[count + 1];
    size_t input_count = 0;
    shx_options options = {.read = host_read, .include_folders = folders, .macros = macros, .bindings = bindings};
    for (const Setting *setting = settings; setting < settings + count; setting++) {
        shx_file file = {setting->text, setting->contents, setting->number};
        if (!strcmp(setting->key, "input"))
            inputs[input_count++] = file;
        else if (!strcmp(setting->key, "prelude"))
            prelude = file, options.prelude = &prelude;
        else if (!strcmp(setting->key, "folder"))
            folders[options.include_folder_count++] = setting->text;
        else if (!strcmp(setting->key, "macro"))
            macros[options.macro_count++] = (shx_macro){setting->text, setting->contents};
        else if (!strcmp(setting->key, "binding"))
            bindings[options.binding_count++] = (shx_binding){setting->text, setting->group, setting->number};
        else
            set_option(&options, setting);
    }
    return shx_convert(inputs, input_count, &options);
}
