// The passes that only Metal needs.
#include "backends/msl/msl.h"
#include "ir/constant.h"
#include "ir/layout.h"
#include "ir/passes/edit.h"
#include "ir/passes/parts.h"
#include "ir/passes/resources.h"
#include "ir/passes/stages.h"
#include "ir/passes/textures.h"
#include "ir/signs.h"
#include "ir/surround.h"

static Inst *load_input(Module *module, EntryPoint *entry_point, Builtin builtin) {
    return ir_load(module, ir_builtin_variable(module, entry_point, builtin, STORAGE_INPUT));
}

// NULL if Metal has the built-in itself.
static Inst *supplied_value(Module *module, EntryPoint *entry_point, Builtin builtin) {
    if (builtin == BUILTIN_INSTANCE_ID) {
        Inst *index = load_input(module, entry_point, BUILTIN_INSTANCE_INDEX);
        return IR(module, OP_SUBTRACT, index, load_input(module, entry_point, BUILTIN_BASE_INSTANCE));
    }
    if (builtin != BUILTIN_SAMPLE_POSITION) return NULL;
    return IR(module, OP_SAMPLE_POSITION, load_input(module, entry_point, BUILTIN_SAMPLE_INDEX));
}

void msl_replace_builtins(Module *module) {
    // A varying's location is only a name in Metal, so this one lies past any that a source can use.
    enum { DISTANCES_LOCATION = 128 };
    read_lanes_from_inputs(module);
    pass_distances_as_varyings(module, DISTANCES_LOCATION);
    bool needs_uniforms = false;
    FOR_EACH (entry_point, module->entry_points)
        FOR_EACH (input, (*entry_point)->inputs) needs_uniforms |= (*input)->interface->builtin == BUILTIN_DRAW_INDEX;
    if (needs_uniforms) supply_draw_parameters(module, BUILTIN_INSTANCE_INDEX);
    FOR_EACH (entry_point, module->entry_points) {
        for (uint32_t i = (*entry_point)->inputs.count; i--;) {
            Variable *input = (*entry_point)->inputs.items[i];
            module->pos = input->pos;
            Inst *value = supplied_value(module, *entry_point, input->interface->builtin);
            if (value) replace_builtin(module, *entry_point, input, value);
        }
    }
}

static Inst *widen_fence(Walk *walk, Inst *inst) {
    (void)walk;
    if (inst->op == OP_BARRIER && inst->immediate & (BARRIER_BUFFERS | BARRIER_IMAGES))
        inst->immediate |= MSL_ACROSS_DEVICE;
    return inst;
}

void msl_lower_fences(Module *module) {
    if (!(module->features & FEATURE_BARRIER)) return;
    bool coherent = false;
    FOR_DECLARATIONS (declaration, module) {
        const Variable *variable = declaration->op == OP_DECLARE ? ir_variable(module, declaration) : NULL;
        coherent |= variable && variable->storage >= STORAGE_BUFFER && variable->resource->coherent;
    }
    limit_fences(module, coherent ? BARRIER_BUFFERS | BARRIER_IMAGES : 0);
    if (coherent) ir_rewrite_all(module, FEATURE_BARRIER, widen_fence);
}

typedef struct Sizes {
    Walk walk;
    Variable *buffer;
} Sizes;

static Inst *bytes_bound(Sizes *sizes, const Variable *buffer) {
    Module *module = sizes->walk.module;
    if (!sizes->buffer) {
        InstList declarations = {0};
        sizes->buffer = ir_new_uniform_buffer(module, &declarations, "BufferSizes", "buffer_sizes");
        sizes->buffer->resource->derived = true;
        list_prepend_all(&module->declarations, declarations);
    }
    const char *source = arena_format(module->arena, "buffer_size.%s", buffer->resource->source_name->text);
    return ir_host_member(module, sizes->buffer, join_names(module, buffer->name, "bytes"), TYPE_UINT, source);
}

static Inst *length_from_size(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op != OP_ARRAY_LENGTH) return inst;
    const Variable *buffer = ir_root_variable(module, inst->first);
    const Layout *layout = layout_of_buffer(module, buffer);
    uint32_t offset = 0;
    for (; layout->members; layout = layout->members[layout->count - 1].layout)
        offset += layout->members[layout->count - 1].offset;
    Inst *bytes = bytes_bound((Sizes *)walk, buffer);
    if (offset) bytes = IR(module, OP_SUBTRACT, bytes, ir_uint(module, offset));
    return IR(module, OP_DIVIDE, bytes, ir_uint(module, layout->stride));
}

void msl_supply_buffer_sizes(Module *module) {
    bool any = false;
    FOR_EACH (type, module->types) any |= (*type)->kind == KIND_ARRAY && !(*type)->count;
    if (any)
        ir_rewrite_module(
            &(Sizes){.walk = {.module = module, .features = FEATURE_BUFFER, .leave = length_from_size}}.walk);
}

void msl_emulate_samplers(Module *module) {
    bool any = false;
    FOR_DECLARATIONS (declaration, module) {
        const Variable *variable = declaration->op == OP_DECLARE ? ir_variable(module, declaration) : NULL;
        any |= variable && variable->storage == STORAGE_HANDLE && sampler_needs_emulation(variable);
    }
    if (!any) return;
    specialize_functions(module, parameter_is_sampler);
    emulate_samplers(module);
}

static bool is_coherent_image(const Module *module, const Inst *declaration) {
    const Variable *variable = declaration->op == OP_DECLARE ? ir_variable(module, declaration) : NULL;
    return variable && variable_is_image(module, variable) && variable->resource->coherent;
}

void msl_type_coherent_images(Module *module) {
    bool any = false;
    FOR_DECLARATIONS (declaration, module) any |= is_coherent_image(module, declaration);
    if (!any) return;
    ir_need_feature(module, "metal3.2");
    specialize_functions(module, variable_is_image);
    FOR_DECLARATIONS (declaration, module) {
        if (!is_coherent_image(module, declaration)) continue;
        Variable *image = ir_variable(module, declaration);
        Type type = *type_info(module, image->type);
        type.count = MSL_COHERENT;
        image->type = type_intern(module, type);
    }
    ir_refresh_module(module);
}

static bool needs_library(const Module *module, const Inst *inst) {
    if (inst->op == OP_MEMBER) return type_holds_matrix(module, inst->first->type);
    if (inst->op == OP_INDEX) return !type_is_vector(inst->first->type);
    if (inst->op <= OP_CONSTRUCT) return false;
    if (type_is_matrix(inst->type) || type_is_matrix(inst->first->type)) return true;
    return inst->op >= OP_SAME || inst->op == OP_SELECT || (inst->op == OP_REMAINDER && type_is_float(inst->type));
}

static Inst *fold_library_call(Walk *walk, Inst *inst) {
    Constant value;
    bool folds = ir_is_constant(inst) && inst->first && needs_library(walk->module, inst) &&
                 ir_evaluate(walk->module, inst, &value);
    return folds ? ir_constant(walk->module, &value) : NULL;
}

void msl_fold_constants(Module *module) {
    Walk walk = {.module = module, .features = FEATURES_EVERYTHING, .enter = fold_library_call};
    FOR_DECLARATIONS (declaration, module)
        if (declaration->op == OP_DECLARE) ir_rewrite(&walk, declaration);
}

bool msl_lacks(const Module *module, const Inst *inst, const void *target) {
    (void)target;
    // Metal leaves % undefined for a negative operand, and its fast mathematics assumes that every float is finite.
    if (inst->op == OP_REMAINDER) return type_scalar(inst->type) == SCALAR_INT && !module->lax_remainder;
    if (inst->op == OP_IS_NAN || inst->op == OP_IS_INF) return true;
    if (inst->op < OP_ABS || inst->op > OP_UNPACK_HALF2X16) return false;
    if (inst->op == OP_SMOOTHSTEP) return smoothstep_edges(module, inst) != EDGES_RISING;
    if (inst->op >= OP_DOT && inst->op <= OP_FACE_FORWARD)
        return type_is_scalar(inst->first->type) || !type_is_float(inst->type);
    return !*msl_spellings[inst->op];
}

static bool repeats_second_operand(const Module *module, const Inst *inst) {
    if (inst->op == OP_QUERY_LEVEL || inst->op == OP_TEXTURE_SIZE) return true;
    if (inst->op < OP_SAMPLE || inst->op > OP_IMAGE_STORE || !inst->first->next) return false;
    const Type *texture = type_info(module, inst->first->type);
    return texture->arrayed || (texture->dimension == DIMENSION_CUBE && inst->op >= OP_FETCH);
}

static Inst *lower_operand(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    bool is_place = inst->op == OP_IMAGE_LOAD && walk->parent && ir_is_part(walk->parent);
    if (!repeats_second_operand(module, inst) || (is_place && !ir_has_effect(inst))) return inst;
    Inst *second = inst->first->next, *rest = second->next;
    if (second->op == OP_CONSTRUCT && ir_operand_count(second) == 2 && type_is_scalar(second->first->next->type) &&
        inst->op != OP_QUERY_LEVEL && type_info(module, inst->first->type)->dimension != DIMENSION_CUBE)
        return inst;
    InstList before = {0};
    second = inst->first->next = ir_hold(module, &before, second, inst->op == OP_TEXTURE_SIZE ? "mip" : "at");
    second->next = rest;
    ir_refresh(module, inst);
    return ir_sequence(module, before, inst);
}

// Types that Metal spells alike must be equal, or two overloads could be the same function.
static void drop_texel_widths(Module *module) {
    FOR_EACH (function, module->functions)
        FOR_EACH (parameter, (*function)->parameters) {
            Type texture = *type_info(module, (*parameter)->type);
            if (texture.kind != KIND_TEXTURE) continue;
            texture.element =
                type_is_integer(texture.element) ? type_vector(type_scalar(texture.element), 4) : TYPE_FLOAT4;
            (*parameter)->type = type_intern(module, texture);
        }
}

static Inst *retype_and_lower(Walk *walk, Inst *inst) {
    if (inst->op == OP_LOAD) inst->type = ir_variable(walk->module, inst)->type;
    return lower_operand(walk, inst);
}

// The texel stays a place, so an effect in its coordinates moves before the whole op.
static Inst *hold_atomic_texel(Walk *walk, Inst *inst) {
    if (!op_is_atomic_update(inst->op) || ir_root(inst->first)->op != OP_IMAGE_LOAD || !ir_has_effect(inst->first))
        return inst;
    InstList before = {0};
    ir_hold_place_over(walk->module, &before, inst->first, true);
    ir_refresh(walk->module, inst);
    return ir_sequence(walk->module, before, inst);
}

void msl_lower_operands(Module *module) {
    drop_texel_widths(module);
    ir_rewrite_all(module, FEATURE_ATOMIC, hold_atomic_texel);
    if (module_has_kind(module, KIND_TEXTURE) || module_has_kind(module, KIND_IMAGE))
        ir_rewrite_all(module, FEATURE_COMPOUND, retype_and_lower);
}
