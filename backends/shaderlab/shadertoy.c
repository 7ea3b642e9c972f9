// A Shadertoy as a Unity shader: the image is drawn over a mesh's texture coordinates, and the script draws the
// buffers.
#include "backends/shaderlab/shaderlab.h"
#include "ir/inspect.h"
#include "ir/passes/resources.h"

typedef struct SiteInput {
    const char *name, *value; // of each element, for an array
    const char *variable;     // the Unity variable or the property that it needs, besides _Time
    const char *label, *property;
} SiteInput;

static const SiteInput site_inputs[] = {
    {"iResolution", "float3(size, 1.0)", NULL, NULL, NULL},
    {"iTime", "_Time.y", NULL, NULL, NULL},
    {"iGlobalTime", "_Time.y", NULL, NULL, NULL},
    {"iChannelTime", "_Time.y", NULL, NULL, NULL},
    {"iTimeDelta", "unity_DeltaTime.x", "unity_DeltaTime", NULL, NULL},
    {"iFrameRate", "unity_DeltaTime.y", "unity_DeltaTime", NULL, NULL},
    {"iFrame", "int(_Frame.x)", "_Frame", "Frame (x)", "Vector) = (0, 0, 0, 0)"},
    {"iDate", "float4(_Date.xyz, _Date.w < 0.0 ? _Time.y : _Date.w)", "_Date",
     "Year, month from 0, day, seconds (-1: since the start)", "Vector) = (2025, 0, 1, -1)"},
    {"iMouse", "_Mouse", "_Mouse", "Mouse", "Vector) = (0, 0, 0, 0)"},
    {"iSampleRate", "44100.0", NULL, NULL, NULL},
    {"iChannelResolution", NULL, NULL, NULL, NULL},
};

static const char stage_code[] =
    "\n"
    "            struct Port_Varyings {\n"
    "                float4 position : SV_POSITION;\n"
    "                float2 uv : TEXCOORD0;\n"
    "            };\n\n"
    "            Port_Varyings Port_Vertex(float4 vertex : POSITION, float2 uv : TEXCOORD0) {\n"
    "                Port_Varyings output;\n"
    "                output.position = mul(unity_MatrixVP, mul(unity_ObjectToWorld, vertex));\n"
    "                output.uv = uv;\n"
    "                return output;\n"
    "            }\n\n"
    "            float4 Port_Fragment(Port_Varyings input) : SV_Target {\n"
    "                bool in_pixels = %s;\n"
    "                float2 size = _Resolution.x > 0.0 ? _Resolution.xy : _ScreenParams.xy;\n"
    "                float2 at = in_pixels ? floor(input.uv * size) + 0.5 : input.uv * size;\n";

typedef struct Wrapper {
    UnityPort *port;
    const Data *pass;
    Text variables, body;
} Wrapper;

static void need_variable(Wrapper *wrapper, const char *name) {
    if (add_name(&wrapper->port->printed, name)) text_format(&wrapper->variables, "            float4 %s;\n", name);
}

static const char *channel_resolution(Wrapper *wrapper, unsigned channel) {
    UnityShader *shader = wrapper->port->shader;
    const char *name = channel_texture(shader->arena, wrapper->pass, channel);
    if (!name && data_get(shader->program->data, "textures")) return "0.0";
    if (!name && channel) name = arena_format(shader->arena, "iChannel%u", channel);
    const char *variable = arena_format(shader->arena, "%s_TexelSize", use_unity_texture(shader, name));
    need_variable(wrapper, variable);
    return arena_format(shader->arena, "float3(%s.zw, 1.0)", variable);
}

static void set_input(Wrapper *wrapper, const Uniform *uniform) {
    UnityShader *shader = wrapper->port->shader;
    const SiteInput *input =
        find_site_input(&wrapper->port->port, uniform, (WordTable)WORD_TABLE(site_inputs), "Unity");
    const Variable *variable = uniform->variable;
    if (!input) return;
    if (input->variable) need_variable(wrapper, input->variable);
    if (input->value && strstr(input->value, "_Time.")) need_variable(wrapper, "_Time");
    if (input->property) add_property(shader, "", input->variable, input->label, input->property);
    if (type_is_numeric(variable->type)) {
        text_format(&wrapper->body, "                %s = %s;\n", variable->name->text, input->value);
        return;
    }
    for (unsigned i = 0; i < type_length(wrapper->port->port.module, variable->type); i++)
        text_format(&wrapper->body, "                %s[%u] = %s;\n", variable->name->text, i,
                    input->value ? input->value : channel_resolution(wrapper, i));
}

static void write_stages(UnityPort *own, const Data *pass, bool uses_dfdy) {
    const Port *port = &own->port;
    Text *text = &own->shader->passes;
    Wrapper wrapper = {own, pass, {.arena = text->arena}, {.arena = text->arena}};
    FOR_EACH (uniform, port->uniforms)
        if (uniform_source(uniform)) set_input(&wrapper, uniform);
    text_format(text,
                "\n            float4x4 unity_ObjectToWorld;\n            float4x4 unity_MatrixVP;\n"
                "            float4 _ScreenParams;\n            float4 _Resolution;\n%s",
                text_finish(&wrapper.variables));
    text_format(text, stage_code, pass_target(pass) ? "true" : "_Resolution.x <= 0.0");
    text_string(text, text_finish(&wrapper.body));
    if (uses_dfdy) text_string(text, "                Port_Upwards = ddy(input.uv.y) < 0.0 ? -1.0 : 1.0;\n");
    if (port->position) text_format(text, "                %s = float4(at, 0.5, 1.0);\n", port->position->name->text);
    text_format(text, "                %s();\n                return %s;\n            }\n",
                port->module->entry_points.items[0]->function->name->text, port->color->name->text);
}

static void write_pass(UnityShader *shader, const Data *pass) {
    Arena *arena = shader->arena;
    Module *module = pass_entry_point(pass, "fragment")->module;
    UnityPort port = {{.program = shader->program, .module = module}, shader, {.arena = shader->arena}};
    start_port(&port.port);
    RUN_PASS(module, open_shadertoy_pass(&port.port));
    RUN_PASS(module, split_combined_samplers(module));

    // A mesh's v may run either way on the screen, and dFdy follows v.
    Syntax syntax = hlsl_syntax();
    respell(arena, &syntax, &(Respelling){OP_DDY, "ddy($0) * Port_Upwards"}, 1);
    Text code = {.arena = arena}, *text = &shader->passes;
    print_unity_program(&port, &syntax, &code, 3);
    if (module->context->error_count) return;
    bool uses_dfdy = strstr(text_finish(&code), "Port_Upwards");

    const char *target = pass_target(pass);
    text_format(text, "\n        Pass {\n            Name \"%s\"\n",
                as_identifier(arena, module->name ? module->name : "Image"));
    if (target) {
        // No render pipeline draws a pass of an unknown light mode.
        text_string(
            text,
            "            Tags { \"LightMode\" = \"ShadertoyBuffer\" }\n            Cull Off ZTest Always ZWrite Off\n");
        text_format(&shader->steps, "        new Step(\"\", %u, \"%s\"),\n", shader->pass_count,
                    use_unity_texture(shader, target));
    }
    text_format(text,
                "            HLSLPROGRAM\n            #pragma target 4.5\n            #pragma vertex Port_Vertex\n"
                "            #pragma fragment Port_Fragment\n\n%s%s",
                uses_dfdy ? "            static float Port_Upwards;\n\n" : "", text_finish(&code));
    write_stages(&port, pass, uses_dfdy);
    text_string(text, "            ENDHLSL\n        }\n");
    shader->pass_count++;
}

void port_shadertoy_to_unity(UnityShader *shader) {
    const Data *technique = data_first(data_get(shader->program->data, "techniques"));
    if (technique && technique->next) {
        report_error(shader->program->context, 0,
                     "the file holds several shaders, and a Unity shader is one; export each alone");
        return;
    }
    add_property(shader, "", "_Resolution", "Resolution (0 for the screen's)", "Vector) = (0, 0, 0, 0)");
    FOR_DATA (pass, data_get(technique, "passes"))
        if (!is_left_out(shader->program, pass)) write_pass(shader, pass);
    text_string(&shader->sources, "        SetShadertoyInputs();\n");
}
