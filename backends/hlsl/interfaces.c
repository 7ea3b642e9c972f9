// Fits the inputs and outputs of entry points to Direct3D's system values, semantics and registers.
#include "backends/hlsl/hlsl.h"
#include "ir/constant.h"
#include "ir/locations.h"
#include "ir/passes/edit.h"
#include "ir/passes/resources.h"
#include "ir/passes/stages.h"
#include "ir/surround.h"
#include "ir/walk.h"

enum { STAGE_REGISTERS = 32, RENDER_TARGETS = 8 };

// A point is one pixel, and the host must say how many workgroups there are.
static void replace_missing_builtins(Module *module, Variable **workgroups, EntryPoint *entry_point) {
    for (uint32_t i = entry_point->inputs.count; i--;) {
        Variable *input = entry_point->inputs.items[i];
        Builtin builtin = input->storage == STORAGE_INPUT ? input->interface->builtin : BUILTIN_NONE;
        if (builtin == BUILTIN_POINT_COORD)
            replace_builtin(module, entry_point, input, ir_number(module, TYPE_FLOAT2, 0.5));
        if (builtin != BUILTIN_WORKGROUP_COUNT) continue;
        if (!*workgroups)
            *workgroups = ir_host_value(module, "Dispatch", "workgroup_count", TYPE_UINT3, "draw.workgroup_count");
        replace_builtin(module, entry_point, input, ir_member(module, ir_load(module, *workgroups), 0));
    }
    for (uint32_t i = entry_point->outputs.count; i--;) {
        Variable *output = entry_point->outputs.items[i];
        if (output->storage == STORAGE_OUTPUT && output->interface->builtin == BUILTIN_POINT_SIZE)
            replace_builtin(module, entry_point, output, NULL);
    }
}

// Each element of an array would take a whole register, and there are two.
static void pack_distances(Module *module, EntryPoint *entry_point, Variable *distances, Builtin builtin) {
    Storage storage = (Storage)distances->storage;
    uint32_t count = type_length(module, distances->type);
    replace_builtin(module, entry_point, distances, NULL);
    Variable *packed = ir_builtin_variable(module, entry_point, builtin, storage);
    packed->type = count <= 4 ? type_vector(SCALAR_FLOAT, count) : type_array(module, TYPE_FLOAT4, (count + 3) / 4);
    InstList stores = {0};
    for (uint32_t i = 0; i < count; i++) {
        Inst *vector = count <= 4 ? ir_load(module, packed) : ir_part(module, ir_load(module, packed), i / 4);
        Inst *passed = ir_part(module, vector, i % 4), *own = ir_part(module, ir_load(module, distances), i);
        list_append(&stores, storage == STORAGE_INPUT ? ir_store(module, own, passed) : ir_store(module, passed, own));
    }
    (storage == STORAGE_INPUT ? ir_run_at_start : ir_run_at_exits)(module, entry_point->function, stores);
}

// They come last, in one order in both stages, so whoever reads the cull distances declares the clip distances too.
static void pack_all_distances(Module *module, EntryPoint *entry_point, const VariableList *varyings,
                               const EntryPoint *vertex) {
    Variable *clip = find_builtin(*varyings, BUILTIN_CLIP_DISTANCE),
             *cull = find_builtin(*varyings, BUILTIN_CULL_DISTANCE);
    const Variable *written = vertex ? find_builtin(vertex->outputs, BUILTIN_CLIP_DISTANCE) : NULL;
    if (clip && cull && (type_length(module, clip->type) > 4 || type_length(module, cull->type) > 4))
        report_error(module->context, cull->pos,
                     "clip and cull distances together are written to HLSL only if there are at most 4 of each");
    if (clip)
        pack_distances(module, entry_point, clip, BUILTIN_CLIP_DISTANCE);
    else if (cull && written)
        ir_builtin_variable(module, entry_point, BUILTIN_CLIP_DISTANCE, STORAGE_INPUT)->type = written->type;
    if (cull) pack_distances(module, entry_point, cull, BUILTIN_CULL_DISTANCE);
}

// What the rasterizer generates, such as SV_IsFrontFace, must stand after all that the vertex stage gives.
static VariableList with_generated_last(Module *module, VariableList inputs) {
    VariableList ordered = {0};
    for (int last = 0; last < 2; last++)
        FOR_EACH (input, inputs) {
            Builtin builtin = (*input)->interface->builtin;
            bool generated = builtin && builtin != BUILTIN_FRAG_COORD && !builtin_is_distance(builtin);
            if (generated == last) PUSH(module->arena, ordered, *input);
        }
    return ordered;
}

static bool is_position_with_w(const Module *module, const Inst *inst) {
    const Variable *variable = inst->op == OP_LOAD ? ir_variable(module, inst) : NULL;
    return variable && variable->storage == STORAGE_INPUT && variable->interface->builtin == BUILTIN_FRAG_COORD &&
           !variable->interface->w_unused;
}

static Inst *inverse_w(Module *module, Inst *position) {
    return IR(module, OP_DIVIDE, ir_float(module, 1), ir_part(module, position, 3));
}

// The w of SV_Position is the reciprocal of the IR's.
static Inst *invert_w(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op == OP_DIVIDE && ir_is_number(module, inst->first, 1)) {
        Inst *divisor = inst->first->next;
        bool is_w = divisor->op == OP_SWIZZLE && divisor->type == TYPE_FLOAT && divisor->immediate == 3;
        if (is_w && inst->type == TYPE_FLOAT && is_position_with_w(module, divisor->first)) return divisor;
    }
    Inst *position = inst->op == OP_SWIZZLE ? inst->first : inst;
    if (!is_position_with_w(module, position)) return NULL;
    bool reads_w = inst == position;
    for (unsigned i = 0; i < type_rows(inst->type); i++) reads_w |= swizzle_component(inst->immediate, i) == 3;
    if (!reads_w) return inst;
    if (inst->type == TYPE_FLOAT) return inverse_w(module, position);
    Inst *w = inverse_w(module, ir_clone(module, position));
    Inst *whole = ir_construct(module, TYPE_FLOAT4, OPERANDS(ir_components(module, position, 0, 3), w));
    return inst == position ? whole : ir_swizzle(module, whole, inst->immediate, type_rows(inst->type));
}

static Name *numbered(Module *module, const char *stem, int64_t number) {
    Text text = text_new(module->context);
    text_string(&text, stem);
    text_integer(&text, number);
    return intern(module->context, text_finish(&text));
}

static Variable *find_location(Variable *const *variables, uint32_t count, int32_t location) {
    for (uint32_t i = 0; i < count; i++)
        if (!variables[i]->interface->builtin && variables[i]->interface->location == location) return variables[i];
    return NULL;
}

static Variable *filler(Module *module, Storage storage, int32_t location, const Variable *model) {
    Variable *variable =
        ir_new_variable(module, numbered(module, "unused", location), model ? model->type : TYPE_FLOAT4, storage);
    variable->flags |= VARIABLE_GENERATED;
    if (model) *variable->interface = *model->interface;
    variable->interface->location = location;
    list_prepend(&module->declarations, ir_declare(module, variable, NULL));
    return variable;
}

// Direct3D gives out registers in order of declaration, and stages meet by register. So both sides list the position,
// every location up to the last, the distances, and then the other system values. A source with semantics has its own
// order.
static VariableList line_up(Module *module, EntryPoint *entry_point, VariableList given, const EntryPoint *vertex) {
    int32_t last = UNASSIGNED;
    bool has_semantics = true, reads_distances = false, late_position = false;
    bool is_input = entry_point->stage == STAGE_FRAGMENT;
    FOR_EACH (variable, given) {
        reads_distances |= is_input && builtin_is_distance((*variable)->interface->builtin);
        late_position |= (*variable)->interface->builtin == BUILTIN_FRAG_COORD && variable != given.items;
        if ((*variable)->interface->builtin) continue;
        has_semantics &= (*variable)->interface->semantic != NULL;
        if ((*variable)->interface->location > last) last = (*variable)->interface->location;
    }
    if (has_semantics && (last != UNASSIGNED || !(reads_distances || late_position)))
        return reads_distances ? with_generated_last(module, given) : given;
    if (reads_distances && vertex)
        FOR_EACH (output, vertex->outputs)
            if ((*output)->interface->location > last) last = (*output)->interface->location;
    Storage storage = is_input ? STORAGE_INPUT : STORAGE_OUTPUT;
    VariableList ordered = {0};
    Variable *position =
        ir_builtin_variable(module, entry_point, is_input ? BUILTIN_FRAG_COORD : BUILTIN_POSITION, storage);
    PUSH(module->arena, ordered, position);
    for (int32_t location = 0; location <= last; location++) {
        Variable *variable = find_location(given.items, given.count, location);
        if (!variable)
            variable = filler(module, storage, location,
                              vertex ? find_location(vertex->outputs.items, vertex->outputs.count, location) : NULL);
        PUSH(module->arena, ordered, variable);
    }
    FOR_EACH (variable, given)
        if (builtin_is_distance((*variable)->interface->builtin)) PUSH(module->arena, ordered, *variable);
    FOR_EACH (variable, given) {
        Builtin builtin = (*variable)->interface->builtin;
        if (builtin && !builtin_is_distance(builtin) && *variable != position) PUSH(module->arena, ordered, *variable);
    }
    return ordered;
}

static void line_up_varyings(Module *module, EntryPoint *entry_point, const EntryPoint *vertex) {
    VariableList *varyings = entry_point->stage == STAGE_VERTEX ? &entry_point->outputs : &entry_point->inputs;
    pack_all_distances(module, entry_point, varyings, vertex);
    *varyings = line_up(module, entry_point, *varyings, vertex);
}

static void name_semantics(Module *module, Variable *const *variables, uint32_t count, bool targets) {
    for (uint32_t i = 0; i < count; i++) {
        Interface *interface = variables[i]->interface;
        if (interface->builtin || (interface->semantic && !targets)) continue;
        interface->semantic = numbered(module, targets ? "SV_Target" : "TEXCOORD",
                                       (int64_t)interface->location + interface->blend_source);
    }
}

static void check_registers(Module *module, VariableList variables, int32_t count) {
    FOR_EACH (variable, variables) {
        const char *name = (*variable)->name->text;
        if (type_scalar((*variable)->type) == SCALAR_DOUBLE) {
            report_error(module->context, (*variable)->pos, "HLSL cannot pass a double such as '%s' to or from a stage",
                         name);
        } else if (!(*variable)->interface->builtin && (*variable)->interface->location >= count) {
            report_error(module->context, (*variable)->pos, "'%s' lies past the %d locations that HLSL has here", name,
                         count);
            return;
        }
    }
}

void hlsl_lower_interfaces(Module *module) {
    Variable *workgroups = NULL;
    supply_draw_parameters(module, BUILTIN_INSTANCE_ID);
    if (!hlsl_has_model_6(module)) supply_view_index(module);
    ir_rewrite_module(&(Walk){.module = module, .features = FEATURE_STAGE, .enter = invert_w});
    FOR_EACH (entry_point, module->entry_points) replace_missing_builtins(module, &workgroups, *entry_point);
    flatten_interfaces(module, FLATTEN_ALL);
    FOR_EACH (entry_point, module->entry_points) {
        bool has_targets = (*entry_point)->stage == STAGE_FRAGMENT;
        check_registers(module, (*entry_point)->inputs, STAGE_REGISTERS);
        check_registers(module, (*entry_point)->outputs, has_targets ? RENDER_TARGETS : STAGE_REGISTERS);
    }
    if (module->context->error_count) return;
    hlsl_detach_input_arrays(module);

    const EntryPoint *vertex = NULL;
    FOR_EACH (item, module->entry_points) {
        EntryPoint *entry_point = *item;
        if (entry_point->stage != STAGE_VERTEX) continue;
        line_up_varyings(module, entry_point, NULL);
        vertex = entry_point;
    }
    FOR_EACH (entry_point, module->entry_points)
        if ((*entry_point)->stage == STAGE_FRAGMENT) line_up_varyings(module, *entry_point, vertex);
    FOR_EACH (item, module->entry_points) {
        EntryPoint *entry_point = *item;
        name_semantics(module, entry_point->inputs.items, entry_point->inputs.count, false);
        name_semantics(module, entry_point->outputs.items, entry_point->outputs.count,
                       entry_point->stage == STAGE_FRAGMENT);
    }
}
