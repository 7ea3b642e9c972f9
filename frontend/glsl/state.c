// The state of the fixed-function pipeline, as loose uniforms that the host sets.
#include "frontend/glsl/reader.h"

enum { MAT3 = NUMERIC_TYPE(SCALAR_FLOAT, 3, 3), MAT4 = NUMERIC_TYPE(SCALAR_FLOAT, 4, 4), UNITS = 8 };

typedef struct StateUniform {
    const char *name;
    TypeId type;
    uint8_t count;                // of an array
    const char *record, *members; // each member is its number of floats, a digit, and its name
} StateUniform;

#define MATRICES(name, count)                                                                                          \
    {name, MAT4, count, NULL, NULL}, {name "Inverse", MAT4, count, NULL, NULL},                                        \
        {name "Transpose", MAT4, count, NULL, NULL}, {                                                                 \
        name "InverseTranspose", MAT4, count, NULL, NULL                                                               \
    }
#define PLANES(name)                                                                                                   \
    {name "S", TYPE_FLOAT4, UNITS, NULL, NULL}, {name "T", TYPE_FLOAT4, UNITS, NULL, NULL},                            \
        {name "R", TYPE_FLOAT4, UNITS, NULL, NULL}, {                                                                  \
        name "Q", TYPE_FLOAT4, UNITS, NULL, NULL                                                                       \
    }
#define SIDES(name, count, record, members)                                                                            \
    {"gl_Front" name, 0, count, record, members}, { "gl_Back" name, 0, count, record, members }

static const StateUniform uniforms[] = {
    MATRICES("gl_ModelViewMatrix", 0),
    MATRICES("gl_ProjectionMatrix", 0),
    MATRICES("gl_ModelViewProjectionMatrix", 0),
    MATRICES("gl_TextureMatrix", UNITS),
    PLANES("gl_EyePlane"),
    PLANES("gl_ObjectPlane"),
    {"gl_NormalMatrix", MAT3, 0, NULL, NULL},
    {"gl_NormalScale", TYPE_FLOAT, 0, NULL, NULL},
    {"gl_NumSamples", TYPE_INT, 0, NULL, NULL},
    {"gl_ClipPlane", TYPE_FLOAT4, UNITS, NULL, NULL},
    {"gl_TextureEnvColor", TYPE_FLOAT4, UNITS, NULL, NULL},
    {"gl_DepthRange", 0, 0, "DepthRangeParameters", "1near 1far 1diff"},
    {"gl_Fog", 0, 0, "FogParameters", "4color 1density 1start 1end 1scale"},
    {"gl_Point", 0, 0, "PointParameters",
     "1size 1sizeMin 1sizeMax 1fadeThresholdSize 1distanceConstantAttenuation 1distanceLinearAttenuation "
     "1distanceQuadraticAttenuation"},
    {"gl_LightSource", 0, UNITS, "LightSourceParameters",
     "4ambient 4diffuse 4specular 4position 4halfVector 3spotDirection 1spotExponent 1spotCutoff 1spotCosCutoff "
     "1constantAttenuation 1linearAttenuation 1quadraticAttenuation"},
    {"gl_LightModel", 0, 0, "LightModelParameters", "4ambient"},
    SIDES("Material", 0, "MaterialParameters", "4emission 4ambient 4diffuse 4specular 1shininess"),
    SIDES("LightModelProduct", 0, "LightModelProducts", "4sceneColor"),
    SIDES("LightProduct", UNITS, "LightProducts", "4ambient 4diffuse 4specular"),
};

uint32_t glsl_implicit_uniform(GlslReader *reader, Name *name, TypeId type, const char *source) {
    Module *module = reader->checker.module;
    Struct *record = type_struct(module, check_loose_buffer(&reader->checker, RULES_STD140)->type);
    Member *member = ir_add_member(module, record, name, type);
    member->data = data_object(module->arena);
    data_set(member->data, "source", data_string(module->arena, source));
    return record->members.count - 1;
}

Inst *glsl_load_uniform(GlslReader *reader, uint32_t member) {
    Module *module = reader->checker.module;
    return ir_member(module, ir_load(module, reader->checker.loose_uniforms), member);
}

static TypeId state_record(GlslReader *reader, const StateUniform *uniform) {
    Module *module = reader->checker.module;
    Name *name = intern(module->context, uniform->record);
    FOR_EACH (type, module->types)
        if ((*type)->record && (*type)->record->name == name && (*type)->record->generated)
            return (*type)->record->type;
    TypeId type = type_new_struct(module, name, module->pos);
    Struct *record = type_struct(module, type);
    record->generated = true;
    for (const char *at = uniform->members; *at;) {
        size_t length = strcspn(at, " ");
        Name *member = names_intern(&module->context->names, at + 1, length - 1);
        ir_add_member(module, record, member, type_vector(SCALAR_FLOAT, (unsigned)(*at - '0')));
        at += length + (at[length] != 0);
    }
    list_prepend(&reader->implicit, ir_declare_struct(module, type));
    return type;
}

bool glsl_bind_state_type(GlslReader *reader, Name *word) {
    for (const StateUniform *uniform = uniforms; uniform < uniforms + COUNT_OF(uniforms); uniform++) {
        if (!uniform->record || strcmp(uniform->record, word->text + strlen("gl_")) != 0) continue;
        check_bind_built_in(&reader->checker, word, SYMBOL_TYPE)->type = state_record(reader, uniform);
        return true;
    }
    return false;
}

bool glsl_is_state(const Name *name) { return FIND_WORD(uniforms, name->text); }

Inst *glsl_load_state(GlslReader *reader, Name *name) {
    Module *module = reader->checker.module;
    Struct *loose = type_struct(module, check_loose_buffer(&reader->checker, RULES_STD140)->type);
    int32_t known = ir_find_member(module, loose, name);
    if (known >= 0) return glsl_load_uniform(reader, (uint32_t)known);
    const StateUniform *uniform = FIND_WORD(uniforms, name->text);
    TypeId type = uniform->record ? state_record(reader, uniform) : uniform->type;
    if (uniform->count) type = type_array(module, type, uniform->count);
    uint32_t member = glsl_implicit_uniform(reader, name, type, arena_format(module->arena, "opengl.%s", name->text));
    // Few hosts change the depth range, so few would think of setting it.
    if (!strcmp(name->text, "gl_DepthRange"))
        loose->members.items[member].initial =
            ir_construct(module, type, OPERANDS(ir_float(module, 0), ir_float(module, 1), ir_float(module, 1)));
    return glsl_load_uniform(reader, member);
}
