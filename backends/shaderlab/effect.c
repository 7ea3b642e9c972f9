// A ReShade effect as a Unity shader. Its passes keep their own vertex shaders, and the script draws them.
#include "backends/shaderlab/shaderlab.h"
#include "ir/inspect.h"
#include "ir/passes/resources.h"
#include "ir/passes/textures.h"

typedef struct Word {
    const char *name, *unity_name;
} Word;

// clang-format off
static const Word state_words[] = {
    {"zero", "Zero"}, {"one", "One"}, {"src", "SrcColor"}, {"one-minus-src", "OneMinusSrcColor"},
    {"src-alpha", "SrcAlpha"}, {"one-minus-src-alpha", "OneMinusSrcAlpha"}, {"dst", "DstColor"},
    {"one-minus-dst", "OneMinusDstColor"}, {"dst-alpha", "DstAlpha"}, {"one-minus-dst-alpha", "OneMinusDstAlpha"},
    {"add", "Add"}, {"subtract", "Sub"}, {"reverse-subtract", "RevSub"}, {"min", "Min"}, {"max", "Max"},
    {"never", "Never"}, {"less", "Less"}, {"equal", "Equal"}, {"less-equal", "LEqual"}, {"greater", "Greater"},
    {"not-equal", "NotEqual"}, {"greater-equal", "GEqual"}, {"always", "Always"},
    {"keep", "Keep"}, {"replace", "Replace"}, {"invert", "Invert"}, {"increment-clamp", "IncrSat"},
    {"decrement-clamp", "DecrSat"}, {"increment-wrap", "IncrWrap"}, {"decrement-wrap", "DecrWrap"},
    {"point-list", "Points"}, {"line-list", "Lines"}, {"line-strip", "LineStrip"}, {"triangle-list", "Triangles"},
};
// clang-format on

static const char *word(UnityShader *shader, const Data *state, const char *key, const char *otherwise) {
    const char *name = data_get_string(state, key, otherwise);
    const Word *known = FIND_WORD(state_words, name);
    if (!known) report_error(shader->program->context, 0, "Unity has no %s '%s'", key, name);
    return known ? known->unity_name : "";
}

static void write_target_state(UnityShader *shader, const Data *target, unsigned index) {
    Text *text = &shader->passes;
    const Data *blend = data_get(target, "blend"), *color = data_get(blend, "color"), *alpha = data_get(blend, "alpha");
    if (blend) {
        text_format(text, "            Blend %u %s %s, %s %s\n", index, word(shader, color, "src_factor", "one"),
                    word(shader, color, "dst_factor", "zero"), word(shader, alpha, "src_factor", "one"),
                    word(shader, alpha, "dst_factor", "zero"));
        text_format(text, "            BlendOp %u %s, %s\n", index, word(shader, color, "operation", "add"),
                    word(shader, alpha, "operation", "add"));
    }
    unsigned mask = (unsigned)data_get_number(target, "write_mask", 15) & 15;
    if (mask == 15) return;
    text_string(text, mask ? "            ColorMask " : "            ColorMask 0");
    for (unsigned i = 0; i < 4; i++)
        if (mask >> i & 1) text_char(text, "RGBA"[i]);
    text_format(text, " %u\n", index);
}

static void write_stencil(UnityShader *shader, const Data *stencil) {
    const Data *face = data_get(stencil, "front");
    text_format(&shader->passes, "            Stencil { Ref %d ReadMask %d WriteMask %d Comp %s Pass %s Fail %s }\n",
                (int)data_get_number(stencil, "reference", 0), (int)data_get_number(stencil, "read_mask", UINT8_MAX),
                (int)data_get_number(stencil, "write_mask", UINT8_MAX), word(shader, face, "compare", "always"),
                word(shader, face, "pass_op", "keep"), word(shader, face, "fail_op", "keep"));
}

static void write_pass(UnityShader *shader, const char *technique, const Data *pass) {
    const EntryPoint *vertex = pass_entry_point(pass, "vertex"), *fragment = pass_entry_point(pass, "fragment");
    if (!vertex || !fragment) {
        const EntryPoint *only = vertex ? vertex : fragment;
        report_error(shader->program->context, only ? only->function->pos : 0,
                     "a Unity pass needs a vertex and a pixel shader");
        return;
    }
    Text *text = &shader->passes, *step = &shader->steps;
    text_format(text, "\n        Pass {\n            Name \"%s %s\"\n", technique,
                as_label(shader->arena, data_get_string(pass, "name", as_number(shader->arena, shader->pass_count))));
    text_format(step, "        new Step(\"%s\", %u", technique, shader->pass_count++);
    unsigned index = 0;
    const Data *targets = data_get(pass, "targets");
    FOR_DATA (target, targets) {
        write_target_state(shader, target, index++);
        text_format(step, ", \"%s\"", use_unity_texture(shader, data_get_string(target, "texture", NULL)));
    }
    if (data_get(pass, "stencil")) write_stencil(shader, data_get(pass, "stencil"));
    text_format(step, ") { vertices = %d", (int)data_get_number(pass, "vertex_count", 3));
    if (data_get(pass, "topology"))
        text_format(step, ", topology = MeshTopology.%s", word(shader, pass, "topology", ""));
    if (data_get_number(pass, "clear", 0)) text_string(step, ", clear = true");
    if (data_is(data_first(targets), "color_space", "srgb")) text_string(step, ", encodes = true");
    text_string(step, " },\n");
    text_format(text,
                "            HLSLPROGRAM\n            #pragma vertex %s\n            #pragma fragment %s\n"
                "            ENDHLSL\n        }\n",
                vertex->function->name->text, fragment->function->name->text);
}

// The script has a method for each source. It takes these annotations, in this order.
static const struct Source {
    const char *name, *method;
    const char *parameters[4];
    double defaults[4];
} sources[] = {
    {"timer", "Timer", {0}, {0}},
    {"frametime", "FrameTime", {0}, {0}},
    {"framecount", "FrameCount", {0}, {0}},
    {"date", "Date", {0}, {0}},
    {"mousepoint", "MousePoint", {0}, {0}},
    {"random", "Random", {"min", "max"}, {0, 32767}},
    {"pingpong", "PingPong", {"min", "max", "step", "smoothing"}, {0, 1, 0, 0}},
};

static void write_source(UnityShader *shader, const Uniform *uniform) {
    const struct Source *source = FIND_WORD(sources, uniform_source(uniform));
    const char *name = uniform->variable->name->text;
    if (!source) {
        report_warning(shader->program->context, uniform->member->pos,
                       "Unity has nothing for the source '%s'; set the material's '%s' yourself",
                       uniform_source(uniform), name);
        return;
    }
    text_format(&shader->sources, "        Set%s(\"%s\"", source->method, name);
    const Data *annotations = data_get(uniform->member->data, "annotations");
    for (size_t i = 0; i < COUNT_OF(source->parameters) && source->parameters[i]; i++)
        text_format(&shader->sources, ", %sf",
                    as_number(shader->arena,
                              data_number_at(data_get(annotations, source->parameters[i]), 0, source->defaults[i])));
    text_string(&shader->sources, ");\n");
}

void port_effect_to_unity(UnityShader *shader) {
    Program *program = shader->program;
    Module *module = program->modules.items[0];
    FOR_EACH (entry_point, module->entry_points)
        if ((*entry_point)->stage == STAGE_COMPUTE)
            report_error(program->context, (*entry_point)->function->pos, "a Unity shader has no compute passes");
    UnityPort port = {{.program = program, .module = module}, shader, {.arena = shader->arena}};
    start_port(&port.port);
    RUN_PASS(module, hlsl_lower_interfaces(module));
    RUN_PASS(module, split_combined_samplers(module));
    bool emulates = false;
    FOR_EACH (variable, module->variables)
        emulates |= (*variable)->storage == STORAGE_HANDLE && sampler_needs_emulation(*variable);
    if (emulates) RUN_PASS(module, specialize_functions(module, parameter_is_handle));
    RUN_PASS(module, emulate_samplers(module));
    RUN_PASS(module, build_entry_signatures(module, (SignatureStyle){.always_structs = true}));

    // The passes count on Direct3D's rows, which Unity keeps in every other API.
    text_string(&shader->shared_code,
                "        Cull Off ZTest Always ZWrite Off\n\n        HLSLINCLUDE\n"
                "        #pragma target 4.5\n        #pragma exclude_renderers glcore gles gles3\n\n");
    Syntax syntax = hlsl_syntax();
    print_unity_program(&port, &syntax, &shader->shared_code, 2);
    if (program->context->error_count) return;
    text_string(&shader->shared_code, "        ENDHLSL\n");

    shader->needs_script = true;
    FOR_DATA (technique, data_get(program->data, "techniques"))
        FOR_DATA (pass, data_get(technique, "passes"))
            write_pass(shader, as_label(shader->arena, data_get_string(technique, "name", "")), pass);
    FOR_EACH (uniform, port.port.uniforms)
        if (uniform_source(uniform)) write_source(shader, uniform);
}
