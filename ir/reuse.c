// The part of ir/build.h that lets a value be used more than once: temporaries and copies.
#include "ir/build.h"
#include "ir/walk.h"

Variable *ir_temporary(Module *module, InstList *before, const char *name, TypeId type, Inst *initial) {
    Variable *variable = ir_new_variable(module, intern(module->context, name), type, STORAGE_LOCAL);
    variable->flags |= VARIABLE_GENERATED;
    list_append(before, ir_declare(module, variable, initial));
    return variable;
}

Inst *ir_pin(Module *module, InstList *before, Inst *value, const char *name) {
    return ir_load(module, ir_temporary(module, before, name, value->type, value));
}

static bool is_plain(const Inst *value) {
    for (; ir_is_part(value); value = value->first)
        if (value->op == OP_INDEX && !ir_is_constant(value->first->next) && value->first->next->op != OP_LOAD)
            return false;
    return value->op == OP_LOAD;
}

Inst *ir_hold_over(Module *module, InstList *before, Inst *value, const char *name, bool effects_follow) {
    if (ir_is_constant(value) || (!effects_follow && is_plain(value))) return value;
    const Type *type = type_info(module, value->type);
    if (type->kind >= KIND_TEXTURE || type->buffer || (type_holds_handle(module, value->type) && is_plain(value)))
        return ir_hold_place_over(module, before, value, effects_follow);
    return ir_pin(module, before, value, name);
}

Inst *ir_hold_place_over(Module *module, InstList *before, Inst *place, bool effects_follow) {
    if (place->op == OP_SEQUENCE) {
        Inst *rest = place->first;
        for (Inst *next; (next = rest->next); rest = next) list_append(before, rest);
        return ir_hold_place_over(module, before, rest, effects_follow);
    }
    if (place->op == OP_CALL || place->op == OP_STORE) return ir_pin(module, before, place, "object");
    if (!ir_is_part(place) && place->op != OP_IMAGE_LOAD && place->op != OP_COMBINE) return place;
    Inst *second = place->first->next;
    Inst *whole = ir_hold_place_over(module, before, place->first, effects_follow);
    if (second)
        second = ir_hold_over(module, before, second, place->op == OP_IMAGE_LOAD ? "texel" : "index", effects_follow);
    place->first = OPERANDS(whole, second);
    ir_refresh(module, place);
    return place;
}

Inst *ir_hold(Module *module, InstList *before, Inst *value, const char *name) {
    return ir_hold_over(module, before, value, name, false);
}

Inst *ir_hold_place(Module *module, InstList *before, Inst *place) {
    return ir_hold_place_over(module, before, place, false);
}

static bool loads_variable(const Inst *value, const Variable *variable) {
    FOR_OPERANDS (operand, value)
        if (loads_variable(operand, variable)) return true;
    return ir_loads(value, variable);
}

static bool may_change(const Module *module, const Inst *later, const Inst *value) {
    if (!ir_has_effect(later) || ir_is_constant(value)) return false;
    if (later->features & FEATURE_WRITES_GLOBAL && value->features & FEATURE_READS_GLOBAL) return true;
    FOR_OPERANDS (operand, later) {
        const Variable *written = ir_writes_operand(module, later, operand) ? ir_root_variable(module, operand) : NULL;
        if ((written && loads_variable(value, written)) || may_change(module, operand, value)) return true;
    }
    return false;
}

Inst *ir_hold_assigned(Module *module, InstList *before, Inst *place, const Inst *value) {
    bool moves = false;
    for (const Inst *part = place; ir_is_part(part) || part->op == OP_IMAGE_LOAD; part = part->first)
        moves |= part->first->next && may_change(module, value, part->first->next);
    return ir_hold_place_over(module, before, place, moves);
}

Inst *ir_sequence(Module *module, InstList before, Inst *value) {
    if (!before.first) return value;
    list_append(&before, value);
    return ir_make(module, OP_SEQUENCE, value->type, 0, before.first);
}

// A variable whose scratch points at its copy. The pass that clones may be using that field, so it is put back.
typedef struct Twin {
    Variable *original;
    void *scratch;
    struct Twin *next;
} Twin;

typedef struct Cloner {
    Module *module;
    Twin *twins;
} Cloner;

static Variable *copy_variable(Cloner *cloner, Variable *original) {
    Module *module = cloner->module;
    Variable *copy = ir_new_variable(module, original->name, original->type, (Storage)original->storage);
    copy->flags = original->flags;
    copy->pos = original->pos;
    copy->constant = original->constant;
    Twin *twin = NEW(module->arena, Twin);
    *twin = (Twin){.original = original, .scratch = original->scratch, .next = cloner->twins};
    cloner->twins = twin;
    original->scratch = copy;
    original->flags |= VARIABLE_BEING_COPIED;
    return copy;
}

static Inst *copy_tree(Cloner *cloner, const Inst *inst) {
    Module *module = cloner->module;
    Inst *copy = arena_take(module->arena, sizeof *copy);
    *copy = *inst;
    copy->next = NULL;
    Inst **link = &copy->first;
    FOR_OPERANDS (operand, inst) {
        *link = copy_tree(cloner, operand);
        link = &(*link)->next;
    }
    if (inst->op == OP_DECLARE) {
        Variable *variable = copy_variable(cloner, ir_variable(module, inst));
        variable->declaration = copy;
        copy->immediate = variable->id;
    } else if (inst->op == OP_LOAD && ir_variable(module, inst)->flags & VARIABLE_BEING_COPIED) {
        copy->immediate = ((Variable *)ir_variable(module, inst)->scratch)->id;
    }
    return copy;
}

static void restore_originals(const Cloner *cloner) {
    for (const Twin *twin = cloner->twins; twin; twin = twin->next) {
        twin->original->scratch = twin->scratch;
        twin->original->flags &= ~VARIABLE_BEING_COPIED;
    }
}

Inst *ir_clone(Module *module, const Inst *inst) {
    Cloner cloner = {.module = module};
    Inst *copy = copy_tree(&cloner, inst);
    restore_originals(&cloner);
    return copy;
}

Function *ir_clone_function(Module *module, const Function *function) {
    Cloner cloner = {.module = module};
    Function *copy = ir_new_function(module, function->name, function->result);
    copy->pos = function->pos;
    copy->generated = function->generated;
    copy->stand_in = function->stand_in;
    FOR_EACH (parameter, function->parameters) {
        Variable *variable = copy_variable(&cloner, *parameter);
        PUSH(module->arena, copy->parameters, variable);
    }
    if (function->body) copy->body = copy_tree(&cloner, function->body);
    restore_originals(&cloner);
    return copy;
}
