// A shader's own text, with what its usual host puts around it. Only the wiring of passes and textures comes from the
// conversion, so a fault in the translation of code shows as a difference.
#include "runtime/gl/shader.h"

static const char shadertoy_head[] = "#version 300 es\n"
                                     "precision highp float;\n"
                                     "precision highp int;\n"
                                     "precision highp sampler2D;\n"
                                     "precision highp sampler3D;\n"
                                     "precision highp samplerCube;\n"
                                     "#define mediump highp\n" // as in every desktop browser
                                     "#define lowp highp\n"
                                     "#define HW_PERFORMANCE 1\n"
                                     "out vec4 shx_color;\n";

// The site's inputs, and names from its early years. Each is declared unless the text declares it itself.
static const struct {
    const char *name, *declaration;
} shadertoy_inputs[] = {
    {"iResolution", "uniform vec3 iResolution;"},
    {"iTime", "uniform float iTime;"},
    {"iGlobalTime", "uniform float iGlobalTime;"},
    {"iTimeDelta", "uniform float iTimeDelta;"},
    {"iFrameRate", "uniform float iFrameRate;"},
    {"iFrame", "uniform int iFrame;"},
    {"iChannelTime", "uniform float iChannelTime[4];"},
    {"iChannelResolution", "uniform vec3 iChannelResolution[4];"},
    {"iMouse", "uniform vec4 iMouse;"},
    {"iDate", "uniform vec4 iDate;"},
    {"iSampleRate", "uniform float iSampleRate;"},
    {"texture2D", "#define texture2D texture"},
    {"textureCube", "#define textureCube texture"},
};

static const char image_tail[] = "\nvoid main() {\n"
                                 "    vec4 shx_result = vec4(0.0);\n"
                                 "    mainImage(shx_result, gl_FragCoord.xy);\n"
                                 "    shx_color = shx_result;\n"
                                 "}\n";

static const char cube_tail[] =
    "\nuniform int iFace;\n"
    "void main() {\n"
    "    vec2 p = 2.0 * gl_FragCoord.xy / iResolution.xy - 1.0;\n"
    "    vec3 rays[6] = vec3[6](vec3(1, -p.y, -p.x), vec3(-1, -p.y, p.x), vec3(p.x, 1, p.y),\n"
    "                           vec3(p.x, -1, -p.y), vec3(p.x, -p.y, 1), vec3(-p.x, -p.y, -1));\n"
    "    vec4 shx_result = vec4(0.0);\n"
    "    mainCubemap(shx_result, gl_FragCoord.xy, vec3(0.0), normalize(rays[iFace]));\n"
    "    shx_color = shx_result;\n"
    "}\n";

// Whether a line that starts with `uniform` names it.
static bool declares(const char *code, const char *name) {
    for (const char *at = code; (at = strstr(at, name)); at++) {
        const char *line = at;
        while (line > code && line[-1] != '\n') line--;
        bool whole = at > line && !is_word_character(at[-1]) && !is_word_character(at[strlen(name)]);
        bool before_end = line + strcspn(line, ";") > at;
        if (whole && before_end && !strncmp(line + strspn(line, " \t"), "uniform", strlen("uniform"))) return true;
    }
    return false;
}

static void add_host_text(Text *text, const Settings *settings) {
    FOR_EACH (macro, settings->macros) {
        int length = (int)strcspn(*macro, "=");
        text_format(text, "#define %.*s %s\n", length, *macro, (*macro)[length] ? *macro + length + 1 : "1");
    }
    if (settings->prelude) text_format(text, "%s\n", read_text(settings->prelude));
}

static const char *sampler_type(const Shader *shader, const json_t *pass, const char *channel) {
    const char *texture = text_field(field(pass, "annotations"), channel, "");
    FOR_ITEMS (described, field(shader->manifest, "textures")) {
        if (!field_is(described, "name", texture)) continue;
        if (field_is(described, "dimension", "cube")) return "samplerCube";
        if (field_is(described, "dimension", "3d")) return "sampler3D";
    }
    FOR_ITEMS (resource, field(shader->manifest, "resources")) {
        if (field(resource, "texture") || !field_is(resource, "name", channel)) continue;
        if (field_is(resource, "view_dimension", "cube")) return "samplerCube";
        if (field_is(resource, "view_dimension", "3d")) return "sampler3D";
    }
    return "sampler2D";
}

static void set_code(Shader *shader, json_t *entry_point, Text *text) {
    json_object_set(shader->code, text_field(entry_point, "file", ""), json_string(text_finish(text)));
}

static void wrap_pass(Shader *shader, const Settings *settings, const json_t *pass, const char *code, bool cube) {
    Text text = {.arena = &memory};
    text_string(&text, shadertoy_head);
    for (size_t i = 0; i < COUNT_OF(shadertoy_inputs); i++)
        if (!declares(code, shadertoy_inputs[i].name)) text_format(&text, "%s\n", shadertoy_inputs[i].declaration);
    for (int i = 0; i < 4; i++) {
        const char *channel = arena_format(&memory, "iChannel%d", i);
        if (!declares(code, channel))
            text_format(&text, "uniform %s %s;\n", sampler_type(shader, pass, channel), channel);
    }
    add_host_text(&text, settings);
    text_format(&text, "#line 1\n%s%s", code, cube ? cube_tail : image_tail);
    size_t fragment = (size_t)int_field(pass, "fragment", 0);
    set_code(shader, json_array_get(field(shader->manifest, "entry_points"), fragment), &text);
}

// The passes of the file's shader number `index`, in any of the site's forms.
static json_t *render_passes(json_t *file, size_t index) {
    json_t *list = json_is_array(file) ? file : field(file, "shaders");
    json_t *one = list ? json_array_get(list, index) : file;
    return field(field(one, "Shader") ? field(one, "Shader") : one, "renderpass");
}

static void use_shadertoy_text(Shader *shader, const Settings *settings) {
    const char *text = read_text(shader->path), *start = text + strspn(text, " \t\n");
    json_t *file = *start == '{' || *start == '[' ? read_json(shader->path) : NULL;
    json_t *techniques = field(shader->manifest, "techniques");
    if (!file) {
        const json_t *pass = json_array_get(field(json_array_get(techniques, 0), "passes"), 0);
        wrap_pass(shader, settings, pass, text, field(pass, "targets") != NULL);
        return;
    }
    FOR_ITEMS (technique, techniques) {
        json_t *sources = render_passes(file, technique_index);
        const char *common = "";
        FOR_ITEMS (source, sources)
            if (field_is(source, "type", "common")) common = text_field(source, "code", "");
        FOR_ITEMS (pass, field(technique, "passes")) {
            json_t *source = json_array_get(sources, (size_t)int_field(field(pass, "annotations"), "renderpass", 0));
            const char *code = arena_format(&memory, "%s\n#line 1\n%s", common, text_field(source, "code", ""));
            wrap_pass(shader, settings, pass, code, field_is(source, "type", "cubemap"));
        }
    }
}

static void use_glsl_text(Shader *shader, const Settings *settings, json_t *entry_point, const char *code) {
    const char *version = strstr(code, "#version");
    const char *body = version ? version + strcspn(version, "\n") : code;
    Text text = {.arena = &memory};
    text_add(&text, code, (size_t)(body - code));
    // Only OpenGL ES lets a file without a version state a precision.
    text_string(&text, !version && strstr(code, "precision ") ? "#version 100\n" : "\n");
    add_host_text(&text, settings);
    text_string(&text, body);
    set_code(shader, entry_point, &text);
}

bool use_original_text(Shader *shader, const Settings *settings, Strings files) {
    if (ends_with(shader->path, ".manifest.json")) return false;
    if (field_is(shader->manifest, "language", "shadertoy")) {
        use_shadertoy_text(shader, settings);
    } else if (field_is(shader->manifest, "language", "glsl")) {
        // Of a pair, the vertex shader is the one that sets the position.
        FOR_ITEMS (entry_point, field(shader->manifest, "entry_points")) {
            FOR_EACH (file, files) {
                const char *code = read_text(*file);
                if (files.count == 1 || field_is(entry_point, "stage", "vertex") == !!strstr(code, "gl_Position"))
                    use_glsl_text(shader, settings, entry_point, code);
            }
        }
    } else {
        return false;
    }
    return shader->original = true;
}
