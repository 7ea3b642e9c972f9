// Writes the program that a pass with no code stands for.
#include "frontend/shaderlab/shaderlab.h"

enum { MOST_STAGES = 8 };

typedef struct Writer {
    Shader *shader;
    Arena *arena;
    const Node *pass;
    Text uniforms, inputs, varyings, vertex, fragment;
    Words declared;
} Writer;

// Adds a declaration, unless its name has one.
static void declare(Writer *writer, Text *text, const char *type, const char *name, const char *suffix) {
    if (has_word(&writer->declared, name)) return;
    PUSH(writer->arena, writer->declared, name);
    text_format(text, "%s %s%s;\n", type, name, suffix);
}

static const char *uniform(Writer *writer, const char *type, const Node *node) {
    const char *end = node->text;
    while (is_word_character(*end)) end++;
    if (node->kind != NODE_BRACKETED || end == node->text || *end)
        report_fatal(writer->shader->context, node->pos, "expected a property's name in square brackets");
    declare(writer, &writer->uniforms, type, node->text, "");
    return node->text;
}

static const char *attribute(Writer *writer, const char *type, const char *name, const char *semantic) {
    declare(writer, &writer->inputs, type, name, arena_format(writer->arena, " : %s", semantic));
    return arena_format(writer->arena, "v.%s", name);
}

static const char *scalar(Writer *writer, const Node *node) {
    if (node->kind != NODE_NUMBER) return uniform(writer, "float", node);
    Text text = text_new(writer->shader->context);
    text_float(&text, (float)node->number);
    return text_finish(&text);
}

static const char *color(Writer *writer, const Node *command, const char *otherwise) {
    const Node *node = argument_of(command);
    if (!node) return otherwise;
    const Node *property = find_property(writer->shader, node->text);
    if (property && property_default(property)->kind == NODE_NUMBER)
        return arena_format(writer->arena, "%s.xxxx", scalar(writer, node));
    if (node->kind != NODE_VECTOR) return uniform(writer, "float4", node);
    const char *parts[] = {"0", "0", "0", "1"};
    node = node->arguments;
    for (size_t i = 0; node && i < COUNT_OF(parts); i++, node = node->next) parts[i] = scalar(writer, node);
    return arena_format(writer->arena, "float4(%s, %s, %s, %s)", parts[0], parts[1], parts[2], parts[3]);
}

static const char *material_color(Writer *writer, const char *name) {
    const Node *tracked = argument_of(inherited_command(writer->pass, "ColorMaterial"));
    bool is_lit = !strcmp(name, "Ambient") || !strcmp(name, "Diffuse");
    if (node_is(tracked, is_lit ? "AmbientAndDiffuse" : name)) return attribute(writer, "float4", "color", "COLOR");
    return color(writer, own_command(inherited_command(writer->pass, "Material"), name), "float4(0, 0, 0, 0)");
}

// True if the specular colour is to be added after the textures.
static bool write_primary_color(Writer *writer) {
    const Node *pass = writer->pass;
    if (!is_switched_on(writer->shader, inherited_command(pass, "Lighting"))) {
        const char *given = color(writer, inherited_command(pass, "Color"), NULL);
        text_format(&writer->vertex, "o.color = saturate(%s);\n",
                    given ? given : attribute(writer, "float4", "color", "COLOR"));
        return false;
    }
    const Node *material = inherited_command(pass, "Material"),
               *shininess = argument_of(own_command(material, "Shininess"));
    text_format(&writer->vertex, "float3 highlight;\nfloat4 lit = FixedFunctionLighting(v.vertex, %s, ",
                attribute(writer, "float3", "normal", "NORMAL"));
    static const char *const terms[] = {"Emission", "Ambient", "Diffuse", "Specular"};
    for (size_t i = 0; i < COUNT_OF(terms); i++) text_format(&writer->vertex, "%s, ", material_color(writer, terms[i]));
    text_format(&writer->vertex, "%s, highlight);\n", shininess ? scalar(writer, shininess) : "0");
    bool separate = is_switched_on(writer->shader, inherited_command(pass, "SeparateSpecular"));
    if (separate) text_string(&writer->varyings, "float3 highlight : COLOR1;\n");
    text_format(&writer->vertex, "%s;\no.color = saturate(lit);\n",
                separate ? "o.highlight = saturate(highlight)" : "lit.rgb += highlight");
    return separate;
}

typedef struct Combiner {
    Writer *writer;
    const Node *stage, *at;
    const char *texel;
} Combiner;

static bool accept(Combiner *combiner, const char *word) {
    if (!node_is(combiner->at, word)) return false;
    combiner->at = combiner->at->next;
    return true;
}

static _Noreturn void refuse_combiner(const Combiner *combiner, const char *wanted) {
    report_fatal(combiner->writer->shader->context, (combiner->at ? combiner->at : combiner->stage)->pos,
                 "expected %s in this combiner", wanted);
}

static const char *read_source(Combiner *combiner) {
    Writer *writer = combiner->writer;
    bool inverted = accept(combiner, "one");
    if (inverted && !accept(combiner, "-")) refuse_combiner(combiner, "'-' after 'one'");
    const char *value = accept(combiner, "texture")    ? combiner->texel
                        : accept(combiner, "previous") ? "color"
                        : accept(combiner, "primary")  ? "i.color"
                        : accept(combiner, "constant")
                            ? color(writer, own_command(combiner->stage, "ConstantColor"), "float4(0, 0, 0, 0)")
                            : NULL;
    if (!value) refuse_combiner(combiner, "texture, previous, primary or constant");
    return arena_format(writer->arena, inverted ? "(1 - %s%s)" : "%s%s", value,
                        accept(combiner, "alpha") ? ".aaaa" : "");
}

static const char *read_formula(Combiner *combiner) {
    Arena *arena = combiner->writer->arena;
    const char *value = read_source(combiner);
    if (accept(combiner, "lerp")) {
        if (!combiner->at || combiner->at->kind != NODE_VECTOR) refuse_combiner(combiner, "a source in brackets");
        Combiner inner = *combiner;
        inner.at = combiner->at->arguments;
        combiner->at = combiner->at->next;
        const char *weight = read_source(&inner);
        value = arena_format(arena, "lerp(%s, %s, %s.a)", read_source(combiner), value, weight);
    } else if (accept(combiner, "dot3") || accept(combiner, "dot3rgba")) {
        value = arena_format(arena, "(4 * dot(%s.rgb - 0.5, %s.rgb - 0.5)).xxxx", value, read_source(combiner));
    } else {
        if (accept(combiner, "*")) value = arena_format(arena, "%s * %s", value, read_source(combiner));
        const char *sum = accept(combiner, "+")    ? "+"
                          : accept(combiner, "-")  ? "-"
                          : accept(combiner, "+-") ? "- 0.5 +"
                                                   : NULL;
        if (sum) value = arena_format(arena, "%s %s %s", value, sum, read_source(combiner));
    }
    int scale = accept(combiner, "double") ? 2 : accept(combiner, "quad") ? 4 : 1;
    return scale == 1 ? value : arena_format(arena, "(%s) * %d", value, scale);
}

static void write_combiner(Writer *writer, const Node *stage, const char *texel) {
    Combiner combiner = {writer, stage, argument_of(own_command(stage, "Combine")), texel};
    const char *value = combiner.at ? read_formula(&combiner) : arena_format(writer->arena, "%s * color", texel);
    if (accept(&combiner, ","))
        value = arena_format(writer->arena, "float4((%s).rgb, (%s).a)", value, read_formula(&combiner));
    if (combiner.at) refuse_combiner(&combiner, "nothing more");
    text_format(&writer->fragment, "color = %s;\n", value);
}

// The mesh's coordinates that BindChannels gives a stage.
static const char *mesh_coordinates(Writer *writer, unsigned stage) {
    const Node *channels = inherited_command(writer->pass, "BindChannels");
    bool second = false;
    for (const Node *bind = channels ? channels->body : NULL; bind; bind = bind->next) {
        const Node *target = next_argument(bind->arguments);
        if (node_is(target, "texcoord") || node_is(target, arena_format(writer->arena, "texcoord%u", stage)))
            second = equal_ignoring_case(bind->arguments->text, "texcoord1");
    }
    return attribute(writer, "float4", second ? "texcoord1" : "texcoord", second ? "TEXCOORD1" : "TEXCOORD0");
}

static const char *stage_coordinates(Writer *writer, const Node *property, unsigned stage) {
    static const char *const modes[] = {"ObjectLinear", "EyeLinear", "SphereMap", "CubeReflect", "CubeNormal"};
    const Node *mode = argument_of(own_command(property ? property_default(property) : NULL, "TexGen"));
    if (!mode) return mesh_coordinates(writer, stage);
    const char *const *known = FIND_WORD_IGNORING_CASE(modes, mode->text);
    if (!known) report_fatal(writer->shader->context, mode->pos, "there is no TexGen mode '%s'", mode->text);
    return arena_format(writer->arena, "TexGen%s(v.vertex, %s)", *known,
                        attribute(writer, "float3", "normal", "NORMAL"));
}

static void write_stage(Writer *writer, const Node *stage, unsigned index) {
    Arena *arena = writer->arena;
    if (index == MOST_STAGES)
        report_fatal(writer->shader->context, stage->pos, "a pass has more textures than the limit of %d", MOST_STAGES);
    const Node *property = find_property(writer->shader, stage->arguments->text),
               *matrix = argument_of(own_command(stage, "Matrix"));
    const Node *type = property ? property_type(property) : NULL;
    const char *shape = node_is(type, "Cube") ? "CUBE" : node_is(type, "3D") ? "3D" : "2D";
    const char *texture = uniform(writer, arena_format(arena, "sampler%s", shape), stage->arguments);
    const char *coordinates = stage_coordinates(writer, property, index);
    if (matrix) coordinates = arena_format(arena, "mul(%s, %s)", uniform(writer, "float4x4", matrix), coordinates);
    bool flat = *shape == '2';
    text_format(&writer->varyings, "float%d uv%u : TEXCOORD%u;\n", flat ? 2 : 3, index, index);
    if (flat && !matrix) {
        declare(writer, &writer->uniforms, "float4", arena_format(arena, "%s_ST", texture), "");
        text_format(&writer->vertex, "o.uv%u = TRANSFORM_TEX(%s, %s);\n", index, coordinates, texture);
    } else {
        text_format(&writer->vertex, "o.uv%u = %s.%s;\n", index, coordinates, flat ? "xy" : "xyz");
    }
    text_format(&writer->fragment, "float4 texel%u = tex%s(%s, i.uv%u);\n", index, shape, texture, index);
    write_combiner(writer, stage, arena_format(arena, "texel%u", index));
}

static void write_alpha_test(Writer *writer) {
    // What fails each test.
    static const char *const failures[][2] = {{"Greater", "<="}, {"GEqual", "<"}, {"Less", ">="},
                                              {"LEqual", ">"},   {"Equal", "!="}, {"NotEqual", "=="}};
    const Node *test = argument_of(inherited_command(writer->pass, "AlphaTest"));
    if (!test || node_is(test, "Off") || node_is(test, "Always")) return;
    const char *const *failure = FIND_WORD_IGNORING_CASE(failures, test->text);
    if (node_is(test, "Never"))
        text_string(&writer->fragment, "clip(-1);\n");
    else if (failure && test->next)
        text_format(&writer->fragment, "if (color.a %s %s) discard;\n", failure[1], scalar(writer, test->next));
    else
        report_error(writer->shader->context, test->pos, "expected Off, or a comparison such as 'Greater 0.5'");
}

static void write_fog(Writer *writer, Code *code) {
    const Node *fog = inherited_command(writer->pass, "Fog"), *mode = argument_of(own_command(fog, "Mode"));
    if (node_is(mode, "Off")) return;
    if (!mode || node_is(mode, "Global"))
        add_pragma(code, "multi_compile_fog");
    else if (node_is(mode, "Linear") || node_is(mode, "Exp") || node_is(mode, "Exp2"))
        PUSH(writer->arena, code->macros,
             node_is(mode, "Linear") ? "FOG_LINEAR"
             : node_is(mode, "Exp")  ? "FOG_EXP"
                                     : "FOG_EXP2");
    else
        report_error(writer->shader->context, mode->pos, "expected Off, Global, Linear, Exp or Exp2");
    const Node *density = argument_of(own_command(fog, "Density")), *start = argument_of(own_command(fog, "Range"));
    const char *parameters = "unity_FogParams";
    if (density)
        parameters = arena_format(writer->arena, "FogWithDensity(%s, %s)", parameters, scalar(writer, density));
    if (start && next_argument(start)) {
        const char *end = scalar(writer, next_argument(start));
        parameters = arena_format(writer->arena, "FogWithRange(%s, %s, %s)", parameters, scalar(writer, start), end);
    }
    text_format(&writer->varyings, "UNITY_FOG_COORDS(%d)\n", MOST_STAGES);
    text_string(&writer->vertex, "UNITY_TRANSFER_FOG(o, o.pos);\n");
    text_format(&writer->fragment, "FIXED_FUNCTION_FOG(i.fogCoord, color, %s, %s);\n",
                color(writer, own_command(fog, "Color"), "unity_FogColor"), parameters);
}

void generate_fixed_function(Code *code, const Node *pass) {
    Shader *shader = code->shader;
    Text empty = text_new(shader->context);
    Writer writer = {shader, shader->arena, pass, empty, empty, empty, empty, empty, {0}};
    bool separate_specular = write_primary_color(&writer);
    const Node *last_stage = inherited_command(pass, "SetTexture");
    unsigned count = 0;
    for (const Node *node = last_stage ? last_stage->parent->body : NULL; node; node = node->next)
        if (node_is(node, "SetTexture")) write_stage(&writer, node, count++);
    if (separate_specular) text_string(&writer.fragment, "color.rgb += i.highlight;\n");
    write_alpha_test(&writer);
    write_fog(&writer, code);
    add_pragma(code, "vertex vert");
    add_pragma(code, "fragment frag");
    code->prologue =
        arena_format(shader->arena,
                     "#include \"Internal/FixedFunction.cginc\"\n%s"
                     "struct appdata {\nfloat4 vertex : POSITION;\n%s};\n"
                     "struct v2f {\nfloat4 pos : SV_POSITION;\nfloat4 color : COLOR0;\n%s};\n"
                     "v2f vert(appdata v) {\nv2f o;\no.pos = UnityObjectToClipPos(v.vertex);\n%sreturn o;\n}\n"
                     "float4 frag(v2f i) : SV_Target {\nfloat4 color = i.color;\n%sreturn color;\n}\n",
                     text_finish(&writer.uniforms), text_finish(&writer.inputs), text_finish(&writer.varyings),
                     text_finish(&writer.vertex), text_finish(&writer.fragment));
}
