// Gives each buffer the type that packing.c finds for it, and declares the structs that this takes.
#include "ir/passes/edit.h"
#include "ir/passes/packing.h"
#include "ir/usage.h"

enum { LARGEST_STRUCTURED_ELEMENT = 2048 };

// While atomics are looked for, the scratch of a variable that an atomic op names.
static const char whole_is_atomic, member_is_atomic;

static bool find_atomics(void *state, Inst *inst) {
    Packer *packer = state;
    if (!ir_is_atomic(inst)) return true;
    Variable *variable = ir_root_variable(packer->module, inst->first);
    if (!variable) return true;
    if (variable->storage != STORAGE_BUFFER && variable->storage != STORAGE_WORKGROUP) {
        report_error(packer->module->context, inst->pos,
                     "an atomic operation must name a buffer or shared memory directly");
        return false;
    }
    const Inst *part = inst->first;
    while (ir_is_part(part) && part->op != OP_MEMBER) part = part->first;
    variable->scratch = (void *)(part->op == OP_MEMBER ? &member_is_atomic : &whole_is_atomic);
    if (part->op == OP_MEMBER) ir_member_of(packer->module, part)->atomic = true;
    return true;
}

static Packing packing_of(const BufferSupport *support, const Variable *variable) {
    const Resource *resource = variable->resource;
    bool uniform = variable->storage == STORAGE_UNIFORM;
    Packing packing = uniform ? support->uniform : support->storage;
    if (packing != PACKING_SOURCE) return packing;
    return (uniform && !resource->push_constant) || resource->rules == RULES_STD140 ? PACKING_STD140 : PACKING_STD430;
}

static TypeId buffer_object(Module *module, const Variable *variable, TypeId element, BufferKind read_only) {
    BufferKind kind = read_only + (variable->resource->access != ACCESS_READ);
    return type_intern(module, (Type){.kind = KIND_ARRAY, .element = element, .buffer = kind});
}

static bool ends_open(const Layout *layout) {
    while (layout->members && layout->count) layout = layout->members[layout->count - 1].layout;
    return layout->element && !layout->count;
}

// A block that holds only a run-time array is that array, and one that has none is an array of one element.
static bool pack_as_array(Packer *packer, Variable *variable, const Layout *layout, Packed *packed) {
    Module *module = packer->module;
    bool open = ends_open(layout), wrapped = open && layout->members;
    if (wrapped && (layout->count > 1 || layout->members->offset)) return false;
    const Layout *body = wrapped ? layout->members->layout : layout;
    if ((open ? body->stride : body->size) > LARGEST_STRUCTURED_ELEMENT ||
        !pack_buffer(packer, body, false, true, packed))
        return false;
    if (type_info(module, packed->type)->buffer) return true;
    if (!open) packed->stored = stored_new(module, STORED_FIRST, 0, packed->stored);
    packed->type =
        buffer_object(module, variable, open ? type_element(module, packed->type) : packed->type, BUFFER_STRUCTURED);
    if (!wrapped) return true;
    Stored *block = stored_parts(module, 1);
    block->parts[0] = packed->stored;
    packed->stored = block;
    if (variable->resource->anonymous) variable->name = layout->members->name;
    return true;
}

static Packed pack_as_words(Module *module, Variable *variable, Layout *layout) {
    bool uniform = variable->storage == STORAGE_UNIFORM;
    Packed packed = {.stored = pack_in_words(module, layout, uniform ? 4 : 1)};
    if (!uniform) {
        packed.type = buffer_object(module, variable, TYPE_UINT, BUFFER_BYTES);
        return packed;
    }
    Struct *record = derive_struct(module, type_struct(module, layout->type));
    new_variant(module, record);
    ir_add_member(module, record, join_names(module, variable->name, "words"),
                  type_array(module, TYPE_UINT4, layout_buffer_size(module, variable) / 16));
    packed.type = record->type;
    return packed;
}

// The same for an array of buffers as `packed` is for one.
static void repeat_buffer(Module *module, TypeId type, TypeId body, Packed *packed) {
    if (type == body) return;
    repeat_buffer(module, type_element(module, type), body, packed);
    packed->type = type_array(module, packed->type, type_length(module, type));
    packed->stored = stored_new(module, STORED_ARRAY, 0, packed->stored);
}

// A block with no name of its own has its type's. Where both are written, `Frame` is the type of `frame`.
static void name_block(Module *module, Variable *variable) {
    const Struct *record = type_struct(module, variable->type);
    if (!record || record->name != variable->name || !variable->resource->anonymous) return;
    char *name = arena_string(module->arena, record->name->text, record->name->length);
    for (char *at = name; is_upper(*at); at++) *at = to_lower(*at);
    variable->name = intern(module->context, name);
    variable->flags |= VARIABLE_GENERATED;
}

static bool pack_variable(Packer *packer, Variable *variable, Layout *layout) {
    Module *module = packer->module;
    bool whole_atomic = variable->scratch == &whole_is_atomic, shared = variable->storage == STORAGE_WORKGROUP;
    packer->atomics = variable->scratch;
    variable->scratch = NULL;
    if (!shared && variable->resource->loose && packer->support->loose) return false;
    module->pos = variable->pos;
    if (!shared && packer->support->names_blocks) name_block(module, variable);
    if (module->context->error_count || !layout->size) return false;
    packer->rules = shared ? RULES_STD430 : variable->resource->rules;
    packer->packing = shared ? PACKING_STD430 : packing_of(packer->support, variable);
    bool as_array = variable->storage == STORAGE_BUFFER && packer->support->storage_is_array;
    Packed packed;
    if (as_array ? !pack_as_array(packer, variable, layout, &packed)
                 : !pack_buffer(packer, layout, whole_atomic, false, &packed))
        packed = pack_as_words(module, variable, layout);
    if (!shared && packer->packing <= PACKING_STD430)
        variable->resource->rules = packer->packing == PACKING_STD140 ? RULES_STD140 : RULES_STD430;
    if (packed.stored->kind == STORED_SAME && packed.type == layout->type) return false;
    if (!shared && !type_struct(module, packed.type)) variable->resource->anonymous = false;
    repeat_buffer(module, variable->type, layout->type, &packed);
    relocate(module, variable, packed.stored, packed.type);
    return true;
}

// The Variant of a struct that was built here, or NULL for one of the source's.
static Variant *variant_of(const Module *module, TypeId type) {
    const Struct *record = type_struct(module, type_innermost(module, type));
    Variant *variant = record ? record->scratch : NULL;
    return variant && variant->built == record ? variant : NULL;
}

static void mark_needed(const Module *module, TypeId type) {
    Variant *variant = variant_of(module, type);
    if (!variant || variant->needed) return;
    variant->needed = true;
    FOR_EACH (member, variant->built->members) mark_needed(module, member->type);
}

static void declare_built(Module *module, InstList *list, TypeId type) {
    Variant *variant = variant_of(module, type);
    if (!variant || !variant->needed || variant->declared) return;
    variant->declared = true;
    FOR_EACH (member, variant->built->members) declare_built(module, list, member->type);
    list_append(list, ir_declare_struct(module, variant->built->type));
}

// The structs that were built from one of the source's follow it, or take its place and name if nothing else needs it.
static void declare_variants(Module *module, InstList *list, Inst *declaration, bool know_uses) {
    Struct *original = type_struct(module, declaration->type);
    bool replaced = original->scratch && !original->used && (know_uses || original->block), name_is_free = replaced;
    if (!replaced) list_append(list, declaration);
    Inst *last = list->last;
    for (Variant *variant = original->scratch; variant; variant = variant->next) {
        if (!variant->needed) continue;
        if (!name_is_free) {
            variant->built->name = join_names(module, original->name, "stored");
            variant->built->generated = true;
        }
        name_is_free = false;
        declare_built(module, list, variant->built->type);
    }
    Inst *first = last ? last->next : list->first;
    if (first && replaced) first->form |= declaration->form & FORM_BLANK_LINE;
}

static void declare_structs(Module *module) {
    bool know_uses = module->entry_points.count && !module->context->options.keep_unused;
    ir_mark_used(module);
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op != OP_DECLARE) continue;
        mark_needed(module, ir_variable(module, declaration)->type);
        ir_mark_type_used(module, ir_variable(module, declaration)->type);
    }
    InstList list = {0};
    for (Inst *rest = module->declarations.first; rest;) {
        Inst *declaration = take_operand(&rest);
        if (declaration->op == OP_STRUCT) {
            declare_variants(module, &list, declaration, know_uses);
            continue;
        }
        if (declaration->op == OP_DECLARE && variant_of(module, ir_variable(module, declaration)->type)) {
            declare_built(module, &list, ir_variable(module, declaration)->type);
            ir_refresh(module, declaration);
        }
        list_append(&list, declaration);
    }
    module->declarations = list;
}

static bool is_buffer_parameter(const Module *module, const Variable *parameter) {
    return !type_is_handle(module, type_innermost(module, parameter->type));
}

void lower_buffers(Module *module, const BufferSupport *support) {
    Packer packer = {.module = module, .support = support};
    // A buffer that is passed may have to change its type, which its parameter could not follow.
    specialize_functions(module, is_buffer_parameter);
    if (support->atomics) ir_visit_functions(module, FEATURE_ATOMIC, find_atomics, &packer);
    // Layouts use the scratch of structs too, so they come first.
    VECTOR(Variable *) buffers = {0};
    FOR_DECLARATIONS (declaration, module) {
        Variable *variable = declaration->op == OP_DECLARE ? ir_variable(module, declaration) : NULL;
        if (variable &&
            (variable->storage == STORAGE_UNIFORM || variable->storage == STORAGE_BUFFER || variable->scratch))
            PUSH(module->arena, buffers, variable);
    }
    Layout **layouts = NEW_ARRAY(module->arena, Layout *, buffers.count);
    for (uint32_t i = 0; i < buffers.count; i++) {
        const Variable *variable = buffers.items[i];
        layouts[i] = variable->storage == STORAGE_WORKGROUP
                         ? layout_of_type(module, variable->type, RULES_STD430, ORDER_COLUMNS)
                         : layout_of_buffer(module, variable);
    }
    bool changed = false;
    for (uint32_t i = 0; i < buffers.count; i++) changed |= pack_variable(&packer, buffers.items[i], layouts[i]);
    if (changed) {
        rewrite_relocated(module, FEATURE_BUFFER | FEATURE_WORKGROUP);
        declare_structs(module);
    }
    FOR_EACH (type, module->types)
        if ((*type)->record) (*type)->record->scratch = NULL;
}
