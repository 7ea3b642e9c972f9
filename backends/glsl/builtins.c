// GLSL's built-in variables.
#include "backends/glsl/glsl.h"
#include "ir/walk.h"

typedef struct BuiltinSpelling {
    Builtin builtin;
    unsigned profiles;
    const char *name, *extension;
    Stage stage; // STAGE_UNKNOWN for any
} BuiltinSpelling;

#define DRAW_PARAMETERS "GL_ARB_shader_draw_parameters"
#define LAYERS "GL_ARB_shader_viewport_layer_array"
#define SAMPLES "GL_OES_sample_variables"
#define ANY STAGE_UNKNOWN

// The first row that fits counts.
static const BuiltinSpelling spellings[] = {
    {BUILTIN_POSITION, EVERY_PROFILE, "gl_Position", NULL, ANY},
    {BUILTIN_FRAG_COORD, EVERY_PROFILE, "gl_FragCoord", NULL, ANY},
    {BUILTIN_POINT_SIZE, EVERY_PROFILE, "gl_PointSize", NULL, ANY},
    {BUILTIN_CLIP_DISTANCE, DESKTOP, "gl_ClipDistance", NULL, ANY},
    {BUILTIN_CULL_DISTANCE, FROM_450, "gl_CullDistance", NULL, ANY},
    {BUILTIN_VERTEX_INDEX, VULKAN, "gl_VertexIndex", NULL, ANY},
    {BUILTIN_VERTEX_INDEX, FROM_300, "gl_VertexID", NULL, ANY},
    {BUILTIN_INSTANCE_INDEX, VULKAN, "gl_InstanceIndex", NULL, ANY},
    {BUILTIN_INSTANCE_INDEX, GLSL450, "(gl_InstanceID + gl_BaseInstanceARB)", DRAW_PARAMETERS, ANY},
    {BUILTIN_INSTANCE_INDEX, FROM_300, "gl_InstanceID", NULL, ANY}, // these APIs draw from instance 0
    {BUILTIN_INSTANCE_ID, VULKAN, "(gl_InstanceIndex - gl_BaseInstanceARB)", DRAW_PARAMETERS, ANY},
    {BUILTIN_INSTANCE_ID, FROM_300, "gl_InstanceID", NULL, ANY},
    {BUILTIN_BASE_VERTEX, FROM_450, "gl_BaseVertexARB", DRAW_PARAMETERS, ANY},
    {BUILTIN_BASE_INSTANCE, FROM_450, "gl_BaseInstanceARB", DRAW_PARAMETERS, ANY},
    {BUILTIN_DRAW_INDEX, FROM_450, "gl_DrawIDARB", DRAW_PARAMETERS, ANY},
    {BUILTIN_VIEW_INDEX, VULKAN, "gl_ViewIndex", "GL_EXT_multiview", ANY},
    {BUILTIN_LAYER, FROM_450, "gl_Layer", LAYERS, STAGE_VERTEX},
    {BUILTIN_LAYER, FROM_450, "gl_Layer", NULL, ANY},
    {BUILTIN_VIEWPORT_INDEX, FROM_450, "gl_ViewportIndex", LAYERS, STAGE_VERTEX},
    {BUILTIN_VIEWPORT_INDEX, FROM_450, "gl_ViewportIndex", NULL, ANY},
    {BUILTIN_FRONT_FACING, EVERY_PROFILE, "gl_FrontFacing", NULL, ANY},
    {BUILTIN_POINT_COORD, EVERY_PROFILE, "gl_PointCoord", NULL, ANY},
    {BUILTIN_PRIMITIVE_INDEX, DESKTOP, "gl_PrimitiveID", NULL, ANY},
    {BUILTIN_PRIMITIVE_INDEX, ESSL310, "gl_PrimitiveID", "GL_EXT_geometry_shader", ANY},
    {BUILTIN_SAMPLE_INDEX, FROM_450, "gl_SampleID", NULL, ANY},
    {BUILTIN_SAMPLE_INDEX, ESSL310, "gl_SampleID", SAMPLES, ANY},
    {BUILTIN_SAMPLE_POSITION, FROM_450, "gl_SamplePosition", NULL, ANY},
    {BUILTIN_SAMPLE_POSITION, ESSL310, "gl_SamplePosition", SAMPLES, ANY},
    {BUILTIN_SAMPLE_MASK, FROM_450, "gl_SampleMask[0]", NULL, ANY},
    {BUILTIN_SAMPLE_MASK, ESSL310, "gl_SampleMask[0]", SAMPLES, ANY},
    {BUILTIN_FRAG_DEPTH, FROM_300, "gl_FragDepth", NULL, ANY},
    {BUILTIN_FRAG_DEPTH, ESSL100, "gl_FragDepthEXT", "GL_EXT_frag_depth", ANY},
    {BUILTIN_LOCAL_ID, FROM_310, "gl_LocalInvocationID", NULL, ANY},
    {BUILTIN_LOCAL_INDEX, FROM_310, "gl_LocalInvocationIndex", NULL, ANY},
    {BUILTIN_GLOBAL_ID, FROM_310, "gl_GlobalInvocationID", NULL, ANY},
    {BUILTIN_WORKGROUP_ID, FROM_310, "gl_WorkGroupID", NULL, ANY},
    {BUILTIN_WORKGROUP_COUNT, FROM_310, "gl_NumWorkGroups", NULL, ANY},
};

static const char *color_spelling(Writer *writer, const Variable *variable) {
    bool is_array = type_kind(writer->printer.module, variable->type) == KIND_ARRAY;
    if (!writer->has_draw_buffers && !is_array) return "gl_FragColor";
    glsl_use_extension(writer, "GL_EXT_draw_buffers");
    if (is_array &&
        (variable->interface->location || type_element(writer->printer.module, variable->type) != TYPE_FLOAT4))
        glsl_require(writer, variable->pos, FROM_300, "such an array of colour outputs");
    if (is_array) return "gl_FragData";
    return arena_format(writer->printer.module->arena, "gl_FragData[%d]", variable->interface->location);
}

const char *glsl_builtin_spelling(Writer *writer, const Variable *variable) {
    Builtin builtin = variable->interface->builtin;
    if (!builtin) {
        bool is_color = writer->stage == STAGE_FRAGMENT && !glsl_is_input(writer, variable);
        return is_color && writer->profile == ESSL100 ? color_spelling(writer, variable) : NULL;
    }
    unsigned profiles = 0;
    for (const BuiltinSpelling *row = spellings; row < spellings + COUNT_OF(spellings); row++) {
        if (row->builtin != builtin || (row->stage != ANY && row->stage != writer->stage)) continue;
        profiles |= row->profiles;
        if (!(row->profiles & writer->profile)) continue;
        if (row->extension) glsl_use_extension(writer, row->extension);
        return builtin == BUILTIN_SAMPLE_MASK && variable->storage == STORAGE_INPUT ? "gl_SampleMaskIn[0]" : row->name;
    }
    glsl_require(writer, variable->pos, profiles,
                 arena_format(writer->printer.module->arena, "the built-in '%s'", builtin_name(builtin)));
    return NULL;
}

static bool is_retyped(const Module *module, const Inst *inst) {
    if (inst->op != OP_CONVERT || inst->type != TYPE_UINT || inst->first->op != OP_LOAD) return false;
    const Variable *variable = ir_variable(module, inst->first);
    return variable->type == TYPE_INT && (variable->storage == STORAGE_INPUT || variable->storage == STORAGE_OUTPUT);
}

static Inst *convert_builtin(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op == OP_LOAD && inst->type == TYPE_UINT && ir_variable(module, inst)->type == TYPE_INT)
        return ir_convert(module, ir_load(module, ir_variable(module, inst)), SCALAR_UINT);
    if (!inst->first || !is_retyped(module, inst->first)) return inst;
    Inst *converted = inst->first, *value = converted->next;
    if (inst->op == OP_CONVERT) return ir_convert(module, converted->first, type_scalar(inst->type));
    if (inst->op == OP_UPDATE) value = IR(module, (Op)inst->immediate, ir_clone(module, converted), value);
    if (inst->op != OP_UPDATE && inst->op != OP_STORE) return inst;
    value = value->op == OP_CONVERT && value->first->type == TYPE_INT ? value->first
                                                                      : ir_convert(module, value, SCALAR_INT);
    return ir_convert(module, ir_store(module, converted->first, value), SCALAR_UINT);
}

// The numbers of vertices, instances, samples and the like are signed in GLSL.
void glsl_retype_builtins(Module *module) {
    bool retyped = false;
    FOR_DECLARATIONS (inst, module) {
        Variable *variable = inst->op == OP_DECLARE ? ir_variable(module, inst) : NULL;
        if (!variable || variable->type != TYPE_UINT) continue;
        if (variable->storage != STORAGE_INPUT && variable->storage != STORAGE_OUTPUT) continue;
        if (!variable->interface->builtin || variable->interface->builtin == BUILTIN_LOCAL_INDEX) continue;
        variable->type = TYPE_INT;
        retyped = true;
    }
    if (retyped) ir_rewrite_all(module, FEATURE_STAGE, convert_builtin);
}
