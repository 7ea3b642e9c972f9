#include "ir/passes/lower.h"
#include "ir/passes/parts.h"

typedef struct Lowering {
    Walk walk;
    bool whole_variables;
} Lowering;

// While a call is lowered, Variable.scratch says how many of its out arguments name the variable.
static const char once = 1, several_times = 2;

static void mark_written(const Module *module, const Inst *call, bool on) {
    Variable *const *parameter = ir_function(module, call)->parameters.items;
    FOR_OPERANDS (argument, call) {
        Variable *root = (*parameter++)->flags & VARIABLE_OUT ? ir_root_variable(module, argument) : NULL;
        if (root) root->scratch = on ? (void *)(root->scratch ? &several_times : &once) : NULL;
    }
}

static bool has_address(const Lowering *lowering, const Inst *place) {
    const Variable *root = ir_root_variable(lowering->walk.module, place);
    if (!root || variable_is_global(root) || root->scratch == &several_times) return false;
    if (lowering->whole_variables) return place->op == OP_LOAD;
    for (; place->op != OP_LOAD; place = place->first)
        if (type_is_vector(place->first->type)) return false;
    return true;
}

// The place is found before the call, and must be the same one after it.
static Inst *fixed_place(Module *module, InstList *before, Inst *place, bool effects_follow) {
    place = ir_hold_place(module, before, place);
    for (Inst *part = place; ir_is_part(part); part = part->first) {
        Inst *index = part->first->next;
        if (part->op != OP_INDEX || ir_is_constant(index)) continue;
        const Variable *variable = index->op == OP_LOAD ? ir_variable(module, index) : NULL;
        if (effects_follow || !variable || variable->scratch || variable_is_global(variable))
            part->first->next = ir_pin(module, before, index, "index");
    }
    ir_refresh_tree(module, place);
    return place;
}

static Inst *call_through_copies(Lowering *lowering, Inst *call) {
    Module *module = lowering->walk.module;
    const Function *function = ir_function(module, call);
    bool effects = false, dropped = walk_drops_value(&lowering->walk);
    FOR_OPERANDS (argument, call) effects |= ir_has_effect(argument);
    InstList before = {0}, arguments = {0}, after = {0};
    VECTOR(Variable *) roots = {0};
    Inst *next = call->first;
    FOR_EACH (parameter, function->parameters) {
        Inst *argument = next;
        next = next->next;
        const char *name = (*parameter)->name->text;
        if (!((*parameter)->flags & VARIABLE_OUT)) {
            if (effects && !ir_is_constant(argument) && !type_holds_handle(module, argument->type))
                argument = ir_pin(module, &before, argument, name);
            list_append(&arguments, argument);
            continue;
        }
        PUSH(module->arena, roots, ir_root_variable(module, argument));
        if (!has_address(lowering, argument) || (effects && argument->op != OP_LOAD)) {
            Inst *place = fixed_place(module, &before, argument, effects);
            Inst *initial = (*parameter)->flags & VARIABLE_IN ? ir_clone(module, place) : NULL;
            Variable *copy = ir_temporary(
                module, &before, place->op == OP_SWIZZLE ? ir_swizzle_name(module, place) : name, place->type, initial);
            list_append(&after, ir_store(module, place, ir_load(module, copy)));
            argument = ir_load(module, copy);
        }
        list_append(&arguments, argument);
    }
    FOR_EACH (root, roots)
        if (*root) (*root)->scratch = NULL;
    return ir_with_copies_back(module, before, ir_call(module, function, arguments.first), after, !dropped);
}

static Inst *lower(Walk *walk, Inst *inst) {
    if (inst->op != OP_CALL) return inst;
    Lowering *lowering = (Lowering *)walk;
    mark_written(walk->module, inst, true);
    Variable *const *parameter = ir_function(walk->module, inst)->parameters.items;
    FOR_OPERANDS (argument, inst)
        if (((*parameter++)->flags & VARIABLE_OUT) && !has_address(lowering, argument))
            return call_through_copies(lowering, inst);
    mark_written(walk->module, inst, false);
    return inst;
}

void lower_out_parameters(Module *module, bool whole_variables) {
    Lowering lowering = {{.module = module, .features = FEATURE_REFERENCE, .leave = lower}, whole_variables};
    ir_rewrite_module(&lowering.walk);
    FOR_EACH (function, module->functions)
        FOR_EACH (parameter, (*function)->parameters)
            if ((*parameter)->flags & VARIABLE_OUT) (*parameter)->flags |= VARIABLE_POINTER;
}
