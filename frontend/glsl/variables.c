// GLSL's built-in variables. Each is declared at its first use.
#include "frontend/glsl/reader.h"
#include "ir/constant.h"
#include "ir/surround.h"

typedef enum Kind {
    INPUT,
    OUTPUT,
    VARYING,     // the vertex stage writes it, and the fragment stage reads it
    SIGNED_COPY, // a private int that stands for an unsigned built-in output, or input in a fragment stage
    WAVE,        // the op `count`
    LANE_MASK,   // `count` holds its two edges
    GROUP_SIZE,
    HELPER, // an invocation that covers no sample
    STATE,
} Kind;

enum {
    IN_VULKAN = 1,
    SPLIT = 2,   // an array whose elements are variables of their own
    CLAMPED = 4, // a colour that the pipeline clamps after the vertex stage
};

typedef struct BuiltInVariable {
    const char *name;
    uint8_t kind, builtin, stage, flags;
    TypeId type;
    uint16_t count; // of an array
} BuiltInVariable;

typedef struct BuiltInUse {
    const BuiltInVariable *row;
    Variable *variable;
    bool sized; // by a declaration of the source's
} BuiltInUse;

#define ROW(name, kind, builtin, stage, type, count, flags)                                                            \
    { "gl_" name, kind, BUILTIN_##builtin, STAGE_##stage, flags, TYPE_##type, count }
#define ONE(name, kind, builtin, stage, type) ROW(name, kind, builtin, stage, type, 0, 0)
#define ATTRIBUTE(name, type) ONE(name, INPUT, NONE, VERTEX, type)
#define COLOR(name) ROW(name, OUTPUT, NONE, VERTEX, FLOAT4, 0, CLAMPED)
#define LANES(name, start, end)                                                                                        \
    ROW("Subgroup" name "Mask", LANE_MASK, NONE, UNKNOWN, UINT4, LANE_##start << 2 | LANE_##end, 0)

static const BuiltInVariable rows[] = {
    ONE("FragCoord", INPUT, FRAG_COORD, FRAGMENT, FLOAT4),
    ONE("Position", OUTPUT, POSITION, VERTEX, FLOAT4),
    ONE("FragColor", OUTPUT, NONE, FRAGMENT, FLOAT4),
    ROW("FragData", OUTPUT, NONE, FRAGMENT, FLOAT4, 8, SPLIT),
    ONE("FragDepth", OUTPUT, FRAG_DEPTH, FRAGMENT, FLOAT),
    ONE("FragDepthEXT", OUTPUT, FRAG_DEPTH, FRAGMENT, FLOAT),
    ONE("FrontFacing", INPUT, FRONT_FACING, FRAGMENT, BOOL),
    ONE("PointCoord", INPUT, POINT_COORD, FRAGMENT, FLOAT2),
    ONE("PrimitiveID", INPUT, PRIMITIVE_INDEX, FRAGMENT, INT),
    ONE("SampleID", INPUT, SAMPLE_INDEX, FRAGMENT, INT),
    ONE("SamplePosition", INPUT, SAMPLE_POSITION, FRAGMENT, FLOAT2),
    ROW("SampleMaskIn", INPUT, SAMPLE_MASK, FRAGMENT, INT, 1, 0),
    ROW("SampleMask", SIGNED_COPY, SAMPLE_MASK, FRAGMENT, INT, 1, 0),
    ONE("HelperInvocation", HELPER, NONE, FRAGMENT, BOOL),
    ONE("PointSize", OUTPUT, POINT_SIZE, VERTEX, FLOAT),
    ROW("ClipDistance", VARYING, CLIP_DISTANCE, UNKNOWN, FLOAT, 8, 0),
    ROW("CullDistance", VARYING, CULL_DISTANCE, UNKNOWN, FLOAT, 8, 0),
    ONE("Layer", SIGNED_COPY, LAYER, UNKNOWN, INT),
    ONE("ViewportIndex", SIGNED_COPY, VIEWPORT_INDEX, UNKNOWN, INT),
    ONE("VertexID", INPUT, VERTEX_INDEX, VERTEX, INT),
    ONE("InstanceID", INPUT, INSTANCE_ID, VERTEX, INT),
    ONE("InstanceIDARB", INPUT, INSTANCE_ID, VERTEX, INT),
    ONE("InstanceIDEXT", INPUT, INSTANCE_ID, VERTEX, INT),
    ROW("VertexIndex", INPUT, VERTEX_INDEX, VERTEX, INT, 0, IN_VULKAN),
    ROW("InstanceIndex", INPUT, INSTANCE_INDEX, VERTEX, INT, 0, IN_VULKAN),
    ONE("BaseVertex", INPUT, BASE_VERTEX, VERTEX, INT),
    ONE("BaseVertexARB", INPUT, BASE_VERTEX, VERTEX, INT),
    ONE("BaseInstance", INPUT, BASE_INSTANCE, VERTEX, INT),
    ONE("BaseInstanceARB", INPUT, BASE_INSTANCE, VERTEX, INT),
    ONE("DrawID", INPUT, DRAW_INDEX, VERTEX, INT),
    ONE("DrawIDARB", INPUT, DRAW_INDEX, VERTEX, INT),
    ROW("ViewIndex", INPUT, VIEW_INDEX, UNKNOWN, INT, 0, IN_VULKAN),
    ONE("ViewID_OVR", INPUT, VIEW_INDEX, UNKNOWN, UINT),
    ONE("LocalInvocationID", INPUT, LOCAL_ID, COMPUTE, UINT3),
    ONE("LocalInvocationIndex", INPUT, LOCAL_INDEX, COMPUTE, UINT),
    ONE("GlobalInvocationID", INPUT, GLOBAL_ID, COMPUTE, UINT3),
    ONE("WorkGroupID", INPUT, WORKGROUP_ID, COMPUTE, UINT3),
    ONE("NumWorkGroups", INPUT, WORKGROUP_COUNT, COMPUTE, UINT3),
    ONE("WorkGroupSize", GROUP_SIZE, NONE, COMPUTE, UINT3),
    ROW("SubgroupInvocationID", WAVE, NONE, UNKNOWN, UINT, OP_WAVE_LANE_INDEX, 0),
    ROW("SubgroupSize", WAVE, NONE, UNKNOWN, UINT, OP_WAVE_LANE_COUNT, 0),
    LANES("Lt", START, OWN),
    LANES("Le", START, NEXT),
    LANES("Eq", OWN, NEXT),
    LANES("Ge", OWN, END),
    LANES("Gt", NEXT, END),

    ATTRIBUTE("Vertex", FLOAT4),
    ATTRIBUTE("Normal", FLOAT3),
    ATTRIBUTE("FogCoord", FLOAT),
    ATTRIBUTE("MultiTexCoord0", FLOAT4),
    ATTRIBUTE("MultiTexCoord1", FLOAT4),
    ATTRIBUTE("MultiTexCoord2", FLOAT4),
    ATTRIBUTE("MultiTexCoord3", FLOAT4),
    ATTRIBUTE("MultiTexCoord4", FLOAT4),
    ATTRIBUTE("MultiTexCoord5", FLOAT4),
    ATTRIBUTE("MultiTexCoord6", FLOAT4),
    ATTRIBUTE("MultiTexCoord7", FLOAT4),
    ONE("Color", INPUT, NONE, UNKNOWN, FLOAT4),
    ONE("SecondaryColor", INPUT, NONE, UNKNOWN, FLOAT4),
    COLOR("FrontColor"),
    COLOR("BackColor"),
    COLOR("FrontSecondaryColor"),
    COLOR("BackSecondaryColor"),
    ONE("ClipVertex", OUTPUT, NONE, VERTEX, FLOAT4),
    ONE("FogFragCoord", VARYING, NONE, UNKNOWN, FLOAT),
    ROW("TexCoord", VARYING, NONE, UNKNOWN, FLOAT4, 8, SPLIT),
};

void glsl_bind_variable(GlslReader *reader, Name *word) {
    static const struct {
        const char *name, *stage;
    } other_stages[] = {{"gl_in", "geometry or tessellation"},
                        {"gl_out", "tessellation"},
                        {"gl_TessCoord", "tessellation"},
                        {"gl_TessLevelOuter", "tessellation"},
                        {"gl_PrimitiveIDIn", "geometry"}};
    Checker *checker = &reader->checker;
    const BuiltInVariable *row = FIND_WORD(rows, word->text);
    if (!row && glsl_is_state(word)) {
        BuiltInVariable *state = NEW(checker->module->arena, BuiltInVariable);
        *state = (BuiltInVariable){.name = word->text, .kind = STATE, .stage = STAGE_UNKNOWN};
        row = state;
    }
    if (row) {
        check_bind_built_in(checker, word, SYMBOL_BUILT_IN)->row = row;
        return;
    }
    if (glsl_bind_limit(checker, word) || glsl_bind_state_type(reader, word)) return;
    const __typeof__(*other_stages) *other = FIND_WORD(other_stages, word->text);
    if (other) glsl_refuse_stage(reader, checker->module->pos, other->stage);
    if (strcmp(word->text, "gl_PerVertex")) glsl_bind_unsupported(checker, word);
}

Variable *glsl_declare_built_in(GlslReader *reader, const char *name, TypeId type, Storage storage, Builtin builtin) {
    Module *module = reader->checker.module;
    Variable *variable = ir_new_variable(module, intern(module->context, name), type, storage);
    variable->pos = module->pos;
    list_append(&reader->implicit, ir_declare(module, variable, NULL));
    if (storage == STORAGE_PRIVATE) return variable;
    variable->interface->builtin = builtin;
    variable->interface->by_name = true;
    glsl_add_stage_variable(reader, variable)->optional = true;
    return variable;
}

static BuiltInUse *use_of(GlslReader *reader, const BuiltInVariable *row) {
    FOR_EACH (use, reader->built_ins)
        if (use->row == row || (row->builtin && use->row->builtin == row->builtin && use->row->kind == row->kind))
            return use;
    Module *module = reader->checker.module;
    if (row->stage != STAGE_UNKNOWN) glsl_imply_stage(reader, (Stage)row->stage, row->name);
    reader->vulkan |= row->flags & IN_VULKAN;
    bool unsigned_input = row->kind == INPUT && row->type == TYPE_INT;
    TypeId type = unsigned_input ? TYPE_UINT : row->count ? type_array(module, row->type, row->count) : row->type;
    Storage storage = row->kind == INPUT ? STORAGE_INPUT : row->kind == SIGNED_COPY ? STORAGE_PRIVATE : STORAGE_OUTPUT;
    Variable *variable = glsl_declare_built_in(reader, row->name, type, storage, (Builtin)row->builtin);
    if (row->builtin || storage == STORAGE_OUTPUT) variable->flags |= VARIABLE_GENERATED;
    if (row->kind == VARYING) reader->stage_variables.items[reader->stage_variables.count - 1].undecided = true;
    if (row->stage == STAGE_FRAGMENT && !row->builtin) variable->interface->location = 0;
    PUSH(module->arena, reader->built_ins, (BuiltInUse){row, variable, false});
    return &reader->built_ins.items[reader->built_ins.count - 1];
}

Inst *glsl_built_in_value(Checker *checker, const void *untyped) {
    GlslReader *reader = glsl_reader(checker);
    Module *module = checker->module;
    const BuiltInVariable *row = untyped;
    if (row->kind == STATE) return glsl_load_state(reader, intern(checker->context, row->name));
    if (row->kind == WAVE) return ir_apply(module, (Op)row->count, NULL);
    if (row->kind == LANE_MASK) return glsl_lane_mask(module, (LaneEdge)(row->count >> 2), (LaneEdge)(row->count & 3));
    if (row->kind == HELPER) {
        glsl_imply_stage(reader, STAGE_FRAGMENT, row->name);
        return IR(module, OP_EQUAL, ir_load(module, use_of(reader, FIND_WORD(rows, "gl_SampleMaskIn"))->variable),
                  ir_uint(module, 0));
    }
    if (row->kind == GROUP_SIZE) {
        Constant size = {.type = TYPE_UINT3};
        for (unsigned axis = 0; axis < 3; axis++)
            size.values[axis] = reader->workgroup_size[axis] ? reader->workgroup_size[axis] : 1;
        return ir_constant(module, &size);
    }
    Inst *value = ir_load(module, use_of(reader, row)->variable);
    if (row->builtin == BUILTIN_FRAG_COORD && reader->pixel_center_integer)
        return IR(module, OP_SUBTRACT, value,
                  ir_constant(module, &(Constant){.type = TYPE_FLOAT4, .values = {0.5, 0.5}}));
    if (row->kind != INPUT || row->type != TYPE_INT) return value;
    value = ir_convert(module, value, SCALAR_INT);
    return row->count ? ir_construct(module, type_array(module, TYPE_INT, 1), OPERANDS(value)) : value;
}

Inst *glsl_named_built_in(GlslReader *reader, const char *name) {
    return glsl_built_in_value(&reader->checker, FIND_WORD(rows, name));
}

bool glsl_redeclare_built_in(GlslReader *reader, Name *name, TypeId type, uint32_t qualifiers) {
    const BuiltInVariable *row = memcmp(name->text, "gl_", 3) ? NULL : FIND_WORD(rows, name->text);
    if (!row || row->kind > SIGNED_COPY) return false;
    const Type *array = type_info(reader->checker.module, type);
    bool sized =
        row->kind == VARYING && row->count && array->kind == KIND_ARRAY && array->count && array->element == row->type;
    uint32_t kept = row->kind == OUTPUT || row->kind == VARYING ? QUALIFIER_INVARIANT | QUALIFIER_PRECISE : 0;
    if (!row->builtin) kept |= QUALIFIER_FLAT | QUALIFIER_NO_PERSPECTIVE | QUALIFIER_CENTROID | QUALIFIER_SAMPLE;
    if (!sized && !(qualifiers & kept)) return true;
    BuiltInUse *use = use_of(reader, row);
    glsl_qualify_stage_variable(use->variable, qualifiers & kept);
    if (sized) use->variable->type = type;
    use->sized |= sized;
    return true;
}

static void copy_signed(GlslReader *reader, const BuiltInUse *use, InstList *first, InstList *last) {
    Module *module = reader->checker.module;
    bool input = reader->stage == STAGE_FRAGMENT && use->row->builtin != BUILTIN_SAMPLE_MASK;
    Variable *builtin = glsl_declare_built_in(reader, builtin_name((Builtin)use->row->builtin), TYPE_UINT,
                                              input ? STORAGE_INPUT : STORAGE_OUTPUT, (Builtin)use->row->builtin);
    builtin->flags |= VARIABLE_GENERATED;
    Inst *copy = ir_load(module, use->variable);
    if (use->row->count) copy = ir_part(module, copy, 0);
    if (input)
        list_append(first, ir_store(module, copy, ir_convert(module, ir_load(module, builtin), SCALAR_INT)));
    else
        list_append(last, ir_store(module, ir_load(module, builtin), ir_convert(module, copy, SCALAR_UINT)));
}

void glsl_finish_built_ins(GlslReader *reader) {
    Module *module = reader->checker.module;
    InstList first = {0}, last = {0};
    FOR_EACH (use, reader->built_ins) {
        Variable *variable = use->variable;
        if (use->row->kind == SIGNED_COPY)
            copy_signed(reader, use, &first, &last);
        else if (use->row->count && use->row->kind != INPUT)
            glsl_fit_built_in_array(reader, variable, use->row->flags & SPLIT, use->sized, &first, &last);
        else if (use->row->flags & CLAMPED)
            list_append(
                &last, ir_store(module, ir_load(module, variable), IR(module, OP_SATURATE, ir_load(module, variable))));
    }
    // A fragment's gl_Color is the vertex stage's gl_FrontColor.
    FOR_EACH (entry, reader->stage_variables) {
        const char *name = entry->link_name->text;
        if (reader->stage == STAGE_FRAGMENT && (!strcmp(name, "gl_Color") || !strcmp(name, "gl_SecondaryColor")))
            entry->variable->name = entry->link_name =
                intern(module->context, arena_format(module->arena, "gl_Front%s", name + 3));
    }
    ir_run_at_start(module, reader->entry_point->function, first);
    ir_run_at_exits(module, reader->entry_point->function, last);
}
