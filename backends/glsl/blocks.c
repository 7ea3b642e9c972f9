// Puts each buffer in the form of a GLSL interface block.
#include "backends/glsl/glsl.h"
#include "ir/layout.h"
#include "ir/passes/edit.h"
#include "ir/passes/resources.h"

static bool is_block(const Module *module, TypeId type) {
    const Struct *record = type_struct(module, type);
    return record && record->block;
}

static bool is_buffer_array(const Module *module, const Variable *buffer) {
    const Type *type = type_info(module, buffer->type);
    if (type->kind != KIND_ARRAY || buffer->resource->loose) return false;
    return buffer->storage == STORAGE_UNIFORM || type->count || type_info(module, type->element)->buffer ||
           is_block(module, type->element);
}

// A wrapped buffer has its new type in `scratch` until the loads are rewritten.
static Inst *reach_contents(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    Inst *load = inst->op == OP_INDEX ? inst->first : inst;
    if (load->op != OP_LOAD) return inst;
    Variable *buffer = ir_variable(module, load);
    if (!buffer->scratch) return inst;
    bool several = type_kind(module, buffer->type) == KIND_ARRAY;
    if (several) refuse_whole_array(walk, inst);
    if (several != (inst->op == OP_INDEX)) return inst;
    Inst *block = ir_load(module, buffer);
    return ir_member(module, inst->op == OP_INDEX ? ir_index(module, block, load->next) : block, 0);
}

static Inst *wrap(Module *module, Variable *buffer) {
    bool several = is_buffer_array(module, buffer);
    TypeId contents = several ? type_element(module, buffer->type) : buffer->type;
    if (is_block(module, contents)) return NULL;
    if (!buffer->resource->source_name) buffer->resource->source_name = buffer->name;
    // The manifest lists what a buffer holds, but a loose uniform under its own name.
    if (!buffer->resource->loose) layout_of_buffer(module, buffer);
    Name *name = intern(module->context, arena_format(module->arena, "%s_block", buffer->name->text));
    TypeId block = type_new_struct(module, name, buffer->pos);
    Struct *record = type_struct(module, block);
    record->block = record->generated = true;
    ir_add_member(module, record, several ? intern(module->context, "data") : buffer->name, contents)->pos =
        buffer->pos;
    buffer->type = several ? type_array(module, block, type_length(module, buffer->type)) : block;
    buffer->resource->anonymous = !several;
    buffer->scratch = record;
    if (!several) {
        buffer->name = name;
        buffer->flags |= VARIABLE_GENERATED;
    }
    layout_of_buffer(module, buffer);
    return ir_declare_struct(module, block);
}

// Two buffers cannot have one block.
static void separate_blocks(Module *module) {
    bool separated = false;
    FOR_DECLARATIONS (inst, module) {
        Variable *buffer = inst->op == OP_DECLARE ? ir_variable(module, inst) : NULL;
        Struct *record = buffer ? type_struct(module, buffer->type) : NULL;
        if (!record || !record->block) continue;
        if (record->scratch) {
            Struct *copy = derive_struct(module, record);
            FOR_EACH (member, record->members) derive_member(module, copy, member, member->name, member->type);
            copy->generated = separated = true;
            declare_after(module, record->scratch, ir_declare_struct(module, copy->type));
            buffer->type = copy->type;
        }
        record->scratch = inst;
    }
    FOR_EACH (type, module->types)
        if ((*type)->record) (*type)->record->scratch = NULL;
    if (separated) ir_refresh_module(module);
}

static void wrap_buffers(Module *module, Storage last) {
    separate_blocks(module);
    bool wrapped = false;
    for (Inst **link = &module->declarations.first; *link; link = &(*link)->next) {
        if ((*link)->op != OP_DECLARE) continue;
        Variable *buffer = ir_variable(module, *link);
        Inst *block = buffer->storage >= STORAGE_UNIFORM && buffer->storage <= last ? wrap(module, buffer) : NULL;
        if (!block) continue;
        block->next = *link;
        *link = block;
        link = &block->next;
        wrapped = true;
    }
    if (!wrapped) return;
    ir_rewrite_all(module, FEATURE_BUFFER, reach_contents);
    FOR_EACH (variable, module->variables) (*variable)->scratch = NULL;
}

void glsl_wrap_buffers(Module *module) { wrap_buffers(module, STORAGE_BUFFER); }

void glsl_make_uniforms_loose(Module *module) {
    FOR_EACH (variable, module->variables) {
        if ((*variable)->storage != STORAGE_UNIFORM) continue;
        Resource *resource = (*variable)->resource;
        resource->loose = true;
        Struct *record = type_struct(module, type_innermost(module, (*variable)->type));
        if (record && !resource->anonymous) record->block = false;
    }
    wrap_buffers(module, STORAGE_UNIFORM);
}

void glsl_name_buffers_by_block(Module *module) {
    FOR_DECLARATIONS (inst, module) {
        Variable *buffer = inst->op == OP_DECLARE ? ir_variable(module, inst) : NULL;
        if (buffer && (buffer->storage == STORAGE_UNIFORM || buffer->storage == STORAGE_BUFFER))
            buffer->name = type_struct(module, type_innermost(module, buffer->type))->name;
    }
}
