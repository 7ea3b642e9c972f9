// FXC takes an array that only copies inputs for the inputs themselves, and then refuses to index it (X4576). So one
// of them passes through a max().
#include "backends/hlsl/hlsl.h"
#include "ir/constant.h"
#include "ir/passes/edit.h"

typedef struct Detacher {
    Walk walk;
    bool *indexed;    // for each variable: whether the code computes an index into it
    bool is_thorough; // the code indexes a matrix at run time, or an element that it so indexed
} Detacher;

static bool is_computed_index(const Inst *inst) { return inst->op == OP_INDEX && !ir_is_constant(inst->first->next); }

static bool note_index(void *state, Inst *inst) {
    Detacher *detacher = state;
    if (!is_computed_index(inst)) return true;
    if (inst->first->op == OP_LOAD) detacher->indexed[inst->first->immediate] = true;
    if (type_is_numeric(inst->first->type))
        detacher->is_thorough |= type_is_matrix(inst->first->type) || is_computed_index(inst->first);
    return true;
}

static bool copies_input(const Module *module, const Inst *value) {
    const Inst *source = value->op == OP_CONVERT ? value->first : value;
    return source->op == OP_LOAD && ir_variable(module, source)->storage == STORAGE_INPUT &&
           type_is_scalar_or_vector(value->type) && type_scalar(value->type) != SCALAR_BOOL;
}

static Inst *detached(Module *module, Inst *value) { return IR(module, OP_MAX, value, ir_clone(module, value)); }

static Inst *detach_first_element(const Detacher *detacher, Inst *store) {
    Module *module = detacher->walk.module;
    Inst *place = store->first, *value = place->next;
    if (place->op != OP_INDEX || place->first->op != OP_LOAD || !detacher->indexed[place->first->immediate] ||
        type_kind(module, place->first->type) != KIND_ARRAY || !ir_is_number(module, place->first->next, 0) ||
        !copies_input(module, value))
        return store;
    place->next = detached(module, value);
    ir_refresh(module, store);
    return store;
}

static Inst *detach_array(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    bool is_thorough = ((Detacher *)walk)->is_thorough;
    bool is_array = type_is_matrix(inst->type) ? is_thorough : type_kind(module, inst->type) == KIND_ARRAY;
    if (inst->op != OP_CONSTRUCT || !is_array) return inst;
    Inst *whole = inst;
    while (whole->first && !type_is_scalar_or_vector(whole->first->type)) whole = whole->first;
    if (whole->op != OP_CONSTRUCT) return inst;
    InstList parts = {0};
    for (Inst *rest = whole->first; rest;) {
        Inst *part = take_operand(&rest);
        bool detaches = (is_thorough || !parts.first) && copies_input(module, part);
        list_append(&parts, detaches ? detached(module, part) : part);
    }
    whole->first = parts.first;
    ir_refresh_tree(module, inst);
    return inst;
}

static Inst *detach(Walk *walk, Inst *inst) {
    return inst->op == OP_STORE ? detach_first_element((Detacher *)walk, inst) : detach_array(walk, inst);
}

void hlsl_detach_input_arrays(Module *module) {
    Detacher detacher = {
        {module, FEATURE_STAGE, .leave = detach}, NEW_ARRAY(module->arena, bool, module->variables.count), false};
    ir_visit_functions(module, FEATURE_DYNAMIC_INDEX, note_index, &detacher);
    ir_rewrite_module(&detacher.walk);
}
