// Array values that are better written, or can only be written, element by element.
#include "backends/glsl/glsl.h"
#include "ir/passes/parts.h"
#include "ir/surround.h"
#include "ir/usage.h"
#include "ir/walk.h"

enum { LONGEST_LIST_OF_ZEROS = 16 };

typedef struct Filling {
    const Variable *global;
    InstList stores;
} Filling;

typedef struct Expander {
    Walk walk;
    bool by_element;
    VECTOR(Filling) fillings;
} Expander;

static bool expands(const Expander *expander, const Inst *value) {
    const Module *module = expander->walk.module;
    if (!value || type_is_numeric(value->type)) return false;
    bool long_zero = value->op == OP_ZERO && type_scalar_count(module, value->type) > LONGEST_LIST_OF_ZEROS;
    bool has_parts = value->op == OP_ZERO || value->op == OP_CONSTRUCT || ir_root_variable(module, value);
    return (long_zero || (expander->by_element && has_parts)) && type_holds_array(module, value->type);
}

static Inst *part_of_value(Module *module, const Inst *value, TypeId type, Inst *part) {
    return value->op == OP_ZERO ? ir_zero(module, type) : part;
}

static void add_stores(Expander *expander, InstList *stores, Inst *place, Inst *value) {
    Module *module = expander->walk.module;
    if (!expands(expander, value)) {
        list_append(stores, ir_store(module, place, value));
        return;
    }
    uint32_t length = type_length(module, place->type);
    if (value->op == OP_CONSTRUCT || type_struct(module, place->type)) {
        Inst *next = value->op == OP_CONSTRUCT ? value->first : NULL;
        for (uint32_t index = 0; index < length; index++) {
            Inst *part = next ? next : ir_part(module, ir_clone(module, value), index);
            if (next) next = next->next;
            add_stores(expander, stores, ir_part(module, ir_clone(module, place), index),
                       part_of_value(module, value, part->type, part));
        }
        return;
    }
    InstList body = {0};
    Variable *index = ir_new_counter(module);
    Inst *element = ir_index(module, ir_clone(module, value), ir_load(module, index));
    add_stores(expander, &body, ir_index(module, place, ir_load(module, index)),
               part_of_value(module, value, element->type, element));
    list_append(stores, ir_count_up(module, index, length, body));
}

// The declaration of a variable without its value, and the stores that give it.
static Inst *expand_declaration(Expander *expander, Inst *declaration, InstList *stores) {
    Module *module = expander->walk.module;
    Variable *variable = ir_variable(module, declaration);
    variable->flags &= (uint16_t) ~(VARIABLE_CONSTANT | VARIABLE_READ_ONLY);
    Inst *value = declaration->first;
    declaration->first = NULL;
    ir_refresh(module, declaration);
    add_stores(expander, stores, ir_load(module, variable), value);
    return declaration;
}

static bool is_array_operand(const Walk *walk, const Inst *inst) {
    return inst->op == OP_CONSTRUCT && type_kind(walk->module, inst->type) == KIND_ARRAY &&
           (walk->parent->op == OP_INDEX || walk->parent->op == OP_CALL);
}

static Inst *expand(Walk *walk, Inst *inst) {
    Expander *expander = (Expander *)walk;
    Module *module = walk->module;
    InstList result = {0}, stores = {0};
    if (inst->op == OP_DECLARE && expands(expander, inst->first)) {
        if (!walk->function) {
            bool movable = ir_variable(module, inst)->storage == STORAGE_PRIVATE && module->entry_points.count;
            if (!movable) return inst;
            expand_declaration(expander, inst, &stores);
            PUSH(module->arena, expander->fillings, (Filling){ir_variable(module, inst), stores});
            return inst;
        }
        list_append(&result, expand_declaration(expander, inst, &stores));
    } else if (inst->op == OP_STORE && walk->parent->op == OP_BLOCK && expands(expander, inst->first->next)) {
        Inst *value = inst->first->next;
        Inst *place = ir_hold_assigned(module, &result, inst->first, value);
        // The parts of a new value may read what the earlier stores have changed.
        if (value->op == OP_CONSTRUCT && !ir_is_constant(value)) {
            Variable *whole = ir_temporary(module, &result, "whole", value->type, NULL);
            add_stores(expander, &result, ir_load(module, whole), value);
            value = ir_load(module, whole);
        }
        add_stores(expander, &stores, place,
                   value->op == OP_CONSTRUCT || value->op == OP_ZERO ? value : ir_hold_place(module, &result, value));
    } else if (expander->by_element && walk->function && is_array_operand(walk, inst)) {
        Variable *array = ir_temporary(module, &result, "array", inst->type, NULL);
        add_stores(expander, &result, ir_load(module, array), inst);
        return ir_sequence(module, result, ir_load(module, array));
    } else {
        return inst;
    }
    list_append_all(&result, stores);
    return ir_statements(module, result);
}

void glsl_expand_array_values(Module *module, bool by_element) {
    if (!(module->features & FEATURE_COMPOUND)) return;
    Expander expander = {{module, FEATURE_COMPOUND, .leave = expand}, .by_element = by_element};
    ir_rewrite_module(&expander.walk);
    Usage usage = {0};
    FOR_EACH (entry_point, module->entry_points) {
        spend_steps(module->context, (*entry_point)->function->pos, expander.fillings.count,
                    "there are too many entry points and arrays");
        // From the last, so that an array which only another's value reads is found to be used.
        if (expander.fillings.count) ir_mark_entry_point(module, *entry_point, &usage);
        for (uint32_t left = expander.fillings.count; left--;) {
            const Filling *filling = &expander.fillings.items[left];
            if (!(filling->global->flags & VARIABLE_USED)) continue;
            for (const Inst *store = filling->stores.first; store; store = store->next)
                ir_mark_tree(module, store, &usage);
            ir_run_at_start(module, (*entry_point)->function, filling->stores);
        }
    }
    if (by_element) ir_refresh_module(module);
}
