// Texel buffers as storage buffers of 32-bit channels.
#include "ir/passes/edit.h"
#include "ir/passes/textures.h"

// The vector that a texel buffer holds; TYPE_VOID for another type, or for a format that would need converting.
static TypeId plain_texel(const Module *module, TypeId type) {
    const Type *info = type_info(module, type_innermost(module, type));
    if (info->kind < KIND_TEXTURE || info->dimension != DIMENSION_BUFFER) return TYPE_VOID;
    if (!info->format) return info->element;
    return strstr(format_table[info->format].name, "32") ? format_table[info->format].texel : TYPE_VOID;
}

static Inst *element_of(Module *module, Inst *inst) { return ir_index(module, inst->first, inst->first->next); }

static bool reads_array(const Module *module, const Inst *inst) {
    return (inst->op == OP_FETCH || inst->op == OP_IMAGE_LOAD) && type_info(module, inst->first->type)->buffer;
}

// A swizzle of a texel stays a place, as an atomic needs.
static Inst *use_array(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op == OP_SWIZZLE && reads_array(module, inst->first)) {
        Inst *element = element_of(module, inst->first);
        unsigned count = type_rows(inst->type), stored = type_rows(element->type);
        bool inside = true;
        for (unsigned i = 0; i < count; i++) inside &= swizzle_component(inst->immediate, i) < stored;
        return ir_swizzle(module, inside ? element : complete_texel(module, element, stored), inst->immediate, count);
    }
    if (inst->op < OP_FETCH || inst->op > OP_IMAGE_SIZE || !type_info(module, inst->first->type)->buffer) return inst;
    if (inst->op == OP_TEXTURE_SIZE || inst->op == OP_IMAGE_SIZE)
        return ir_convert(module, IR(module, OP_ARRAY_LENGTH, inst->first), SCALAR_INT);
    if (reads_array(module, inst) && walk->parent && walk->parent->op == OP_SWIZZLE) return inst;
    Inst *value = inst->first->next->next, *element = element_of(module, inst);
    if (inst->op != OP_IMAGE_STORE) return complete_texel(module, element, type_rows(element->type));
    bool is_whole = value->op == OP_CONSTRUCT && value->first->type == element->type && !ir_has_effect(value);
    return ir_store(module, element,
                    is_whole ? value->first : ir_components(module, value, 0, type_rows(element->type)));
}

void lower_texel_buffers(Module *module) {
    bool found = false;
    FOR_EACH (type, module->types) found |= (*type)->kind >= KIND_TEXTURE && (*type)->dimension == DIMENSION_BUFFER;
    if (!found) return;
    FOR_EACH (item, module->variables) {
        Variable *variable = *item;
        TypeId texel = plain_texel(module, variable->type);
        if (!texel) continue;
        bool writable = type_kind(module, type_innermost(module, variable->type)) == KIND_IMAGE;
        Type array = {
            .kind = KIND_ARRAY, .buffer = writable ? BUFFER_RW_STRUCTURED : BUFFER_STRUCTURED, .element = texel};
        variable->type = type_with_innermost(module, variable->type, type_intern(module, array));
        if (variable->storage != STORAGE_HANDLE) continue;
        variable->storage = STORAGE_BUFFER;
        variable->resource->rules = RULES_TIGHT;
        variable->resource->access = writable ? ACCESS_READ_WRITE : ACCESS_READ;
    }
    ir_refresh_module(module);
    ir_rewrite_all(module, FEATURE_TEXTURE, use_array);
}
