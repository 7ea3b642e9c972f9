// Surface shaders. The passes are shader source, in Internal/SurfacePasses.cginc; this file fits them to the user's
// code with macros.
#include "frontend/hlsl/semantics.h"
#include "frontend/shaderlab/shaderlab.h"
#include "ir/walk.h"

typedef enum Blending { BLEND_NONE, BLEND_FADE, BLEND_PREMULTIPLIED, BLEND_DECAL_ADD, BLEND_DECAL } Blending;

static const char *option(const Code *code, const char *name) {
    // The first two words are the names of functions.
    Pragma options = {.words = {code->surface->words.items + 2, code->surface->words.count - 2, 0}};
    return pragma_option(&options, name);
}

static const char *lighting_model(const Code *code) { return code->surface->words.items[2]; }

static Blending blending_of(const Code *code) {
    const char *alpha = option(code, "alpha"), *decal = option(code, "decal");
    if (decal) return !strcmp(decal, "add") ? BLEND_DECAL_ADD : BLEND_DECAL;
    if (!alpha) return BLEND_NONE;
    bool is_physical = !strcmp(lighting_model(code), "Standard") || !strcmp(lighting_model(code), "StandardSpecular");
    return !strcmp(alpha, "premul") || (is_physical && (!*alpha || !strcmp(alpha, "auto"))) ? BLEND_PREMULTIPLIED
                                                                                            : BLEND_FADE;
}

static bool is_transparent(Blending blending) { return blending == BLEND_FADE || blending == BLEND_PREMULTIPLIED; }

bool prepare_surface_pass(Code *code, SurfacePass pass) {
    Shader *shader = code->shader;
    const Pragma *surface = find_pragma(code, "surface");
    if (!surface || surface->words.count < 3)
        report_fatal(shader->context, surface ? surface->pos : code->pos,
                     "a program outside a Pass needs '#pragma surface FUNCTION LIGHTING'");
    code->surface = surface;
    code->surface_pass = pass;
    if (option(code, "tessellate"))
        report_fatal(shader->context, surface->pos,
                     "tessellation is not supported: only vertex, fragment and compute stages are translated");
    if (pass == SURFACE_ADD ? option(code, "noforwardadd") != NULL
                            : pass == SURFACE_SHADOW && !option(code, "addshadow"))
        return false;

    Blending blending = blending_of(code);
    bool shadowed = !option(code, "noshadow") && !is_transparent(blending);
    add_pragma(code, "vertex vert_surf");
    add_pragma(code, "fragment frag_surf");
    if (pass == SURFACE_BASE)
        add_pragma(code, arena_format(shader->arena, "multi_compile_fwdbase%s%s%s", shadowed ? "" : " noshadow",
                                      option(code, "nolightmap") ? " nolightmap" : "",
                                      option(code, "novertexlights") ? " novertexlight" : ""));
    if (pass == SURFACE_ADD)
        add_pragma(code, shadowed && option(code, "fullforwardshadows") ? "multi_compile_fwdadd_fullshadows"
                                                                        : "multi_compile_fwdadd");
    if (pass == SURFACE_SHADOW) add_pragma(code, "multi_compile_shadowcaster");
    if (pass != SURFACE_SHADOW && !option(code, "nofog") && !option(code, "finalcolor") &&
        !find_pragma(code, "multi_compile_fog"))
        add_pragma(code, "multi_compile_fog");
    if (pass != SURFACE_ADD && !option(code, "noinstancing") && !find_pragma(code, "multi_compile_instancing"))
        add_pragma(code, "multi_compile_instancing");
    if (is_transparent(blending))
        PUSH(shader->arena, code->macros, blending == BLEND_FADE ? "_ALPHABLEND_ON" : "_ALPHAPREMULTIPLY_ON");
    if (option(code, "noambient")) add_pragma(code, "skip_variants LIGHTPROBE_SH");
    code->prologue = "#include \"Internal/SurfaceInput.cginc\"\n";
    return true;
}

void write_surface_states(const Code *code, Data *pass) {
    enum { RED_GREEN_BLUE = 7 };
    static const char *const factors[][2] = {[BLEND_NONE] = {"one", "zero"},
                                             [BLEND_FADE] = {"src-alpha", "one-minus-src-alpha"},
                                             [BLEND_PREMULTIPLIED] = {"one", "one-minus-src-alpha"},
                                             [BLEND_DECAL_ADD] = {"one", "one"},
                                             [BLEND_DECAL] = {"src-alpha", "one-minus-src-alpha"}};
    Arena *arena = code->shader->arena;
    Blending blending = blending_of(code);
    bool adds = code->surface_pass == SURFACE_ADD;
    Data *depth = data_get(pass, "depth"), *target = data_get(pass, "targets")->first;
    if (code->surface_pass == SURFACE_SHADOW) {
        data_set(depth, "write", data_bool(arena, true));
        data_set(depth, "compare", data_string(arena, "less-equal"));
        return;
    }
    if (blending || adds) {
        set_blend(arena, pass, factors[blending][0], adds ? "one" : factors[blending][1]);
        data_set(depth, "write", data_bool(arena, false));
    }
    if ((is_transparent(blending) || option(code, "alphatest")) && !data_get(target, "write_mask"))
        data_set(target, "write_mask", data_number(arena, RED_GREEN_BLUE));
}

typedef struct Generator {
    const Code *code;
    Checker *checker;
    Module *module;
    Text text, varyings, pack, unpack; // the last three are the bodies of macros
    const Struct *vertex;
    unsigned slot;
    bool has_custom_data;
} Generator;

static void define(Generator *generator, const char *name, const char *body) {
    text_format(&generator->text, "#define SURFACE_%s %s\n", name, body);
}

static const Member *member_named(const Struct *record, const char *name) {
    FOR_EACH (member, record->members)
        if (!strcmp(member->name->text, name)) return member;
    return NULL;
}

static const Struct *parameter_struct(const Module *module, const Function *function, uint32_t index) {
    return index < function->parameters.count ? type_struct(module, function->parameters.items[index]->type) : NULL;
}

// Looks for a write to the member Normal of a parameter, in a function and in those that it passes the parameter to.
typedef struct NormalSearch {
    const Module *module;
    const Variable *surface;
    unsigned budget;
    bool found;
} NormalSearch;

static bool holds_normal(const NormalSearch *search, const Inst *place) {
    for (; place->op != OP_LOAD; place = place->first)
        if (!place->first ||
            (place->op == OP_MEMBER && strcmp(ir_member_of(search->module, place)->name->text, "Normal") != 0))
            return false;
    return place->immediate == search->surface->id;
}

static bool find_normal_write(void *state, Inst *inst) {
    NormalSearch *search = state;
    if (inst->op == OP_STORE || inst->op == OP_UPDATE) search->found |= holds_normal(search, inst->first);
    if (inst->op != OP_CALL) return true;
    const Function *callee = ir_function(search->module, inst);
    Variable *const *parameter = callee->parameters.items;
    for (const Inst *argument = inst->first; argument; argument = argument->next, parameter++) {
        if (!((*parameter)->flags & VARIABLE_OUT) || !holds_normal(search, argument)) continue;
        NormalSearch inner = {search->module, *parameter, search->budget - 1,
                              argument->op != OP_LOAD || !search->budget};
        if (!inner.found) ir_visit(callee->body, FEATURES_EVERYTHING, find_normal_write, &inner);
        search->found |= inner.found;
        if (search->budget) search->budget = inner.budget;
    }
    return true;
}

static bool writes_normal(const Module *module, const Function *surface) {
    NormalSearch search = {module, surface->parameters.items[1], LIMIT_NESTING, false};
    ir_visit(surface->body, FEATURES_EVERYTHING, find_normal_write, &search);
    return search.found;
}

// A field of the vertex, or `otherwise` if the user's struct lacks it.
static const char *attribute(Generator *generator, const char *name, const char *otherwise) {
    const Member *member = member_named(generator->vertex, name);
    return member ? arena_format(generator->module->arena, "v.%s", name) : otherwise;
}

static void pass_on(Generator *generator, const Member *member, const char *value) {
    const char *name = member->name->text;
    text_format(&generator->varyings, "%s input_%s : TEXCOORD%u; ", check_type_name(generator->checker, member->type),
                name, generator->slot);
    generator->slot += type_is_matrix(member->type) ? 4 : 1;
    text_format(&generator->pack, "o.input_%s = %s; ", name, value);
    text_format(&generator->unpack, "surfaceInput.%s = i.input_%s; ", name, name);
}

static void declare_uniform(Generator *generator, const char *type, const char *name) {
    if (!check_find(generator->checker, intern(generator->module->context, name)))
        text_format(&generator->text, "%s %s;\n", type, name);
}

// `uv_MainTex` is the first set with the tiling of _MainTex; `uv2_MainTex` is the second.
static void add_coordinates(Generator *generator, const Member *member) {
    static const char *const sets[] = {"texcoord", "texcoord1", "texcoord2", "texcoord3"};
    Arena *arena = generator->module->arena;
    const char *texture = member->name->text + 2;
    int set = *texture >= '2' && *texture <= '4' ? *texture++ - '1' : 0;
    const char *tiling = arena_format(arena, "%s_ST", texture);
    declare_uniform(generator, "float4", tiling);
    if (!member_named(generator->vertex, sets[set]))
        report_error(generator->module->context, member->pos, "'%s' needs the field '%s' in '%s'", member->name->text,
                     sets[set], generator->vertex->name->text);
    pass_on(generator, member, arena_format(arena, "v.%s.xy * %s.xy + %s.zw", sets[set], tiling, tiling));
}

static void add_input(Generator *generator, const Member *member) {
    static const char *const computed[][2] = {
        {"worldPos", "i.worldPos"},
        {"worldNormal", "i.worldNormal"},
        {"worldRefl", "reflect(-worldViewDir, i.worldNormal)"},
        {"viewDir", "SURFACE_FROM_WORLD(worldViewDir)"},
        {"internalSurfaceIncident", "-worldViewDir"},
        {"internalSurfaceToWorld", "SURFACE_TO_WORLD"},
    };
    const char *name = member->name->text, *const *row = FIND_WORD(computed, name);
    Semantic semantic = semantic_parse(member->declared->semantic ? member->declared->semantic->text : "");
    if (row) {
        text_format(&generator->unpack, "surfaceInput.%s = %s; ", name, row[1]);
    } else if (semantic_is(&semantic, "VFACE") || semantic_is(&semantic, "SV_ISFRONTFACE")) {
        define(generator, "FACING", "1");
        text_format(&generator->unpack, "surfaceInput.%s = isFront%s; ", name,
                    *semantic.name == 'V' ? " ? 1.0 : -1.0" : "");
    } else if (!strncmp(name, "uv", 2) && name[2] &&
               (name[2] == '_' || name[3] == '_' || !generator->has_custom_data)) {
        add_coordinates(generator, member);
    } else if (!strcmp(name, "screenPos")) {
        pass_on(generator, member, "ComputeScreenPos(o.pos)");
    } else if (semantic_is(&semantic, "COLOR") && !semantic.index) {
        pass_on(generator, member, attribute(generator, "color", "1"));
    } else if (generator->has_custom_data) {
        pass_on(generator, member, arena_format(generator->module->arena, "custom.%s", name));
    }
}

static const Function *find_function(Generator *generator, const char *name) {
    const Overload *overload = hlsl_find_entry_function(generator->checker, intern(generator->module->context, name),
                                                        generator->code->surface->pos);
    return overload ? overload->function : NULL;
}

static bool add_vertex_function(Generator *generator) {
    Module *module = generator->module;
    const char *name = option(generator->code, "vertex");
    const Function *function = name ? find_function(generator, name) : NULL;
    if (name && !function) return false;
    const Symbol *usual = function ? NULL : check_find(generator->checker, intern(module->context, "appdata_full"));
    generator->vertex = function ? parameter_struct(module, function, 0)
                        : usual  ? type_struct(module, usual->type)
                                 : NULL;
    if (!generator->vertex || !member_named(generator->vertex, "vertex")) {
        report_error(module->context, generator->code->surface->pos,
                     "the vertex function must take a struct with the field 'vertex', such as appdata_full");
        return false;
    }
    generator->has_custom_data = function && function->parameters.count > 1;
    if (function) define(generator, generator->has_custom_data ? "VERTEX_WITH_DATA" : "VERTEX_FUNCTION", name);
    define(generator, "VERTEX", generator->vertex->name->text);
    define(generator, "NORMAL", attribute(generator, "normal", "float3(0, 0, 1)"));
    define(generator, "TANGENT", attribute(generator, "tangent", "float4(1, 0, 0, 1)"));
    define(generator, "LIGHTMAP_UV", attribute(generator, "texcoord1", "float2(0, 0)"));
    if (member_named(generator->vertex, "instanceID")) define(generator, "HAS_INSTANCE_ID", "1");
    return true;
}

// A lighting function takes a UnityGI, or in the older form a direction and an attenuation. Either may take the view.
static bool add_lighting(Generator *generator) {
    Module *module = generator->module;
    const char *name = arena_format(module->arena, "Lighting%s", lighting_model(generator->code));
    const Function *function = find_function(generator, name);
    if (!function) return false;
    uint32_t count = function->parameters.count;
    bool takes_gi = parameter_struct(module, function, count - 1);
    const char *view = count == (takes_gi ? 3 : 4) ? "worldViewDir, " : "";
    define(generator, "LIGHTING",
           arena_format(module->arena, takes_gi ? "%s(o, %sgi)" : "%s(o, lightDir, %satten)", name, view));
    if (takes_gi) define(generator, "TAKES_GI", "1");
    const char *gi = arena_format(module->arena, "%s_GI", name);
    if (takes_gi && generator->code->surface_pass == SURFACE_BASE &&
        check_find(generator->checker, intern(module->context, gi)))
        define(generator, "GI", gi);
    if (takes_gi && strcmp(name, "LightingLambert") != 0 && strcmp(name, "LightingBlinnPhong") != 0)
        define(generator, "REFLECTS", "1");
    return true;
}

static void add_options(Generator *generator) {
    const Code *code = generator->code;
    const char *cutoff = option(code, "alphatest"), *final = option(code, "finalcolor");
    if (cutoff) declare_uniform(generator, "float", cutoff);
    if (cutoff) define(generator, "CUTOFF", cutoff);
    if (final && find_function(generator, final)) define(generator, "FINAL_COLOR", final);
    if (!final && !option(code, "nofog")) define(generator, "FOG", "1");
    if (blending_of(code) || cutoff || option(code, "keepalpha")) define(generator, "KEEPS_ALPHA", "1");
}

const char *generate_surface_entries(const Code *code, Checker *checker) {
    enum { FIRST_FREE_SLOT = 8 };
    Module *module = checker->module;
    Text empty = text_new(checker->context);
    Generator generator = {code, checker, module, empty, empty, empty, empty, .slot = FIRST_FREE_SLOT};
    const Function *surface = find_function(&generator, code->surface->words.items[1]);
    if (!surface) return NULL;
    const Struct *input = parameter_struct(module, surface, 0), *output = parameter_struct(module, surface, 1);
    if (!input || !output) {
        report_error(checker->context, surface->pos,
                     "a surface function takes two structs, as in (Input IN, inout SurfaceOutput o)");
        return NULL;
    }
    if (!add_vertex_function(&generator) || (code->surface_pass != SURFACE_SHADOW && !add_lighting(&generator)))
        return NULL;
    define(&generator, "FUNCTION", surface->name->text);
    define(&generator, "INPUT", input->name->text);
    define(&generator, "OUTPUT", output->name->text);
    if (writes_normal(module, surface)) define(&generator, "WRITES_NORMAL", "1");
    if (member_named(output, "Occlusion")) define(&generator, "HAS_OCCLUSION", "1");
    if (member_named(output, "Emission")) define(&generator, "HAS_EMISSION", "1");
    add_options(&generator);
    FOR_EACH (member, input->members) add_input(&generator, member);
    define(&generator, "VARYINGS", text_finish(&generator.varyings));
    define(&generator, "PACK", text_finish(&generator.pack));
    define(&generator, "UNPACK", text_finish(&generator.unpack));
    text_string(&generator.text, "#include \"Internal/SurfacePasses.cginc\"\n");
    return checker->context->error_count ? NULL : text_finish(&generator.text);
}
