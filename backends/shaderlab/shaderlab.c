#include "backends/shaderlab/shaderlab.h"

extern const unsigned char unity_script_template[];

// Fills the template's marks, each of which is a name between two `@`.
static Text script_of(UnityShader *shader, const char *name) {
    Arena *arena = shader->arena;
    const Data *size = data_get(shader->program->data, "size");
    const struct Mark {
        const char *name, *text;
    } marks[] = {
        {"NAME", name},
        {"WIDTH", as_number(arena, data_number_at(size, 0, 0))},
        {"HEIGHT", as_number(arena, data_number_at(size, 1, 0))},
        {"IS_EFFECT", size ? "true" : "false"},
        {"SURFACES", text_finish(&shader->surfaces)},
        {"STEPS", text_finish(&shader->steps)},
        {"SOURCES", text_finish(&shader->sources)},
    };
    Text script = {.arena = arena};
    const char *rest = (const char *)unity_script_template;
    for (const char *start; (start = strchr(rest, '@'));) {
        const char *end = strchr(start + 1, '@');
        const struct Mark *mark = FIND_WORD(marks, arena_string(arena, start + 1, (size_t)(end - start - 1)));
        text_add(&script, rest, (size_t)(start - rest));
        text_string(&script, mark->text);
        rest = end + 1 + (start[-1] == '\n');
    }
    text_string(&script, rest);
    return script;
}

static void add_file(Arena *arena, OutputFiles *files, const char *stem, const char *extension, Text text) {
    const char *name = arena_format(arena, "%s.%s", stem, extension), *bytes = text_finish(&text);
    PUSH(arena, *files, (OutputFile){name, bytes, text_length(&text)});
}

static void write_shaderlab(const Target *target, Program *program, const char *stem, OutputFiles *files) {
    Context *context = program->context;
    Arena *arena = &context->arena;
    UnityShader shader = {.program = program, .arena = arena, .declared.arena = arena};
    shader.properties = shader.shared_code = shader.passes = text_new(context);
    shader.surfaces = shader.steps = shader.sources = text_new(context);
    static const char *const taken[] = {"MainTex",    "Time",  "SinTime", "CosTime", "ScreenParams",
                                        "Resolution", "Frame", "Date",    "Mouse"};
    shader.identifiers = (Identifiers){.taken.arena = arena, .texts.arena = arena};
    for (size_t i = 0; i < COUNT_OF(taken); i++) add_name(&shader.identifiers.taken, taken[i]);
    bool is_effect = !strcmp(program->language, "reshade");
    if (is_effect)
        port_effect_to_unity(&shader);
    else if (!strcmp(program->language, "shadertoy"))
        port_shadertoy_to_unity(&shader);
    else
        report_error(context, 0, "-t shaderlab ports a Shadertoy or a ReShade effect, and this input is %s",
                     program->language);
    if (context->error_count) return;

    const char *name = as_identifier(arena, program->name);
    Text text = text_new(context);
    text_string(&text, "// For Unity's built-in render pipeline and for URP.");
    if (shader.needs_script) text_format(&text, " The script %sRunner.cs runs its passes.", name);
    text_format(&text, "\nShader \"%s/%s\" {\n    Properties {\n%s    }\n    SubShader {\n%s%s    }\n}\n",
                is_effect ? "ReShade" : "Shadertoy", name, text_finish(&shader.properties),
                text_finish(&shader.shared_code), text_finish(&shader.passes) + !is_effect);
    add_file(arena, files, stem, target->extension, text);
    if (shader.needs_script)
        add_file(arena, files, arena_format(arena, "%sRunner", name), "cs", script_of(&shader, name));
}

const Target target_shaderlab = {.name = "shaderlab", .extension = "shader", .write_program = write_shaderlab};
