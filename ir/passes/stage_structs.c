#include "ir/passes/stage_structs.h"

#include "ir/walk.h"

bool gathers_inputs(const Module *module, const Inst *inst, VariableList inputs) {
    if (inst->op != OP_CONSTRUCT || !inst->first || !type_struct(module, inst->type)) return false;
    uint32_t count = 0;
    FOR_OPERANDS (operand, inst)
        if (count == inputs.count || !ir_loads(operand, inputs.items[count++])) return false;
    return true;
}

const Variable *scattered_to_outputs(const Module *module, const Inst *first, VariableList outputs) {
    const Variable *local = NULL;
    const Inst *store = first;
    for (uint32_t i = 0; i < outputs.count; i++, store = store->next) {
        if (!store || store->op != OP_STORE || !ir_loads(store->first, outputs.items[i])) return NULL;
        const Inst *member = store->first->next;
        if (member->op != OP_MEMBER || member->immediate != i || member->first->op != OP_LOAD) return NULL;
        if (!local) local = ir_variable(module, member->first);
        if (!ir_loads(member->first, local)) return NULL;
    }
    return local && local->storage == STORAGE_LOCAL && type_length(module, local->type) == outputs.count ? local : NULL;
}

typedef struct Search {
    const Module *module;
    const EntryPoint *entry_point;
    bool outputs;
    TypeId found;
} Search;

static bool search_for_struct(void *state, Inst *inst) {
    Search *search = state;
    if (search->found) return false;
    if (search->outputs) {
        const Variable *local = scattered_to_outputs(search->module, inst, search->entry_point->outputs);
        if (local) search->found = local->type;
    } else if (gathers_inputs(search->module, inst, search->entry_point->inputs)) {
        search->found = inst->type;
    }
    return true;
}

static Struct *find_struct(const Module *module, const EntryPoint *entry_point, bool outputs) {
    Search search = {module, entry_point, outputs, TYPE_VOID};
    Inst *body = entry_point->function->body;
    if (entry_point->stage != STAGE_COMPUTE && body->features & FEATURE_COMPOUND)
        ir_visit(body, FEATURE_STAGE, search_for_struct, &search);
    return type_struct(module, search.found);
}

Struct *find_input_struct(const Module *module, const EntryPoint *entry_point) {
    return find_struct(module, entry_point, false);
}
Struct *find_output_struct(const Module *module, const EntryPoint *entry_point) {
    return find_struct(module, entry_point, true);
}

static bool are_written_alike(const Interface *a, const Interface *b) {
    if (a->builtin || b->builtin)
        return a->invariant == b->invariant &&
               (a->builtin == b->builtin || (a->builtin == BUILTIN_POSITION && b->builtin == BUILTIN_FRAG_COORD) ||
                (a->builtin == BUILTIN_FRAG_COORD && b->builtin == BUILTIN_POSITION));
    return a->location == b->location && a->blend_source == b->blend_source && a->interpolation == b->interpolation &&
           a->sampling == b->sampling && a->semantic == b->semantic;
}

bool adopt_struct(Struct *record, const EntryPoint *entry_point, Variable *const *variables) {
    bool is_input = variables[0]->storage == STORAGE_INPUT;
    StructRole role = (entry_point->stage == STAGE_FRAGMENT) == is_input ? ROLE_VARYINGS
                      : is_input                                         ? ROLE_ATTRIBUTES
                                                                         : ROLE_COLORS;
    if (record->role && record->role != role) return false;
    for (uint32_t i = 0; i < record->members.count; i++) {
        const Member *member = &record->members.items[i];
        if (member->type >= TYPE_FIRST_COMPOUND && !record->generated) return false;
        if (record->role && !are_written_alike(member->interface, variables[i]->interface)) return false;
    }
    record->role = role;
    for (uint32_t i = 0; i < record->members.count; i++) record->members.items[i].interface = variables[i]->interface;
    return true;
}
