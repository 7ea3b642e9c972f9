#include "ir/passes/edit.h"
#include "ir/passes/stages.h"

static Inst *at_level_zero(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op == OP_CALL && ir_function(module, inst)->scratch) {
        inst->immediate = ((Function *)ir_function(module, inst)->scratch)->id;
    } else if (!(op_table[inst->op].features & FEATURE_DERIVATIVE)) {
        return inst;
    } else if (inst->op == OP_SAMPLE || inst->op == OP_SAMPLE_COMPARE) {
        Inst *before = ir_operand(inst, inst->op == OP_SAMPLE ? 1 : 2), *level = ir_float(module, 0);
        level->next = before->next;
        before->next = level;
        inst->op = inst->op == OP_SAMPLE ? OP_SAMPLE_LEVEL : OP_SAMPLE_COMPARE_LEVEL;
    } else if (inst->op == OP_SAMPLE_BIAS) {
        inst->op = OP_SAMPLE_LEVEL;
    } else {
        Inst *zero = ir_zero(module, inst->type);
        return ir_has_effect(inst) ? ir_sequence(module, list_of_operands(inst), zero) : zero;
    }
    ir_refresh(module, inst);
    return inst;
}

// Which kinds of stage reach each function.
enum { BY_FRAGMENT = 1, BY_OTHERS = 2 };

typedef struct Reach {
    const Module *module;
    uint8_t *stages, caller;
} Reach;

static bool mark_callee(void *state, Inst *inst) {
    Reach *reach = state;
    if (inst->op == OP_CALL) reach->stages[inst->immediate] |= reach->caller;
    return true;
}

void lower_implicit_levels(Module *module) {
    bool needed = false;
    FOR_EACH (entry_point, module->entry_points)
        needed |=
            (*entry_point)->stage != STAGE_FRAGMENT && ((*entry_point)->function->body->features & FEATURE_DERIVATIVE);
    if (!needed) return;

    Reach reach = {module, NEW_ARRAY(module->arena, uint8_t, module->functions.count), 0};
    VECTOR(Inst *) declarations = {0};
    FOR_DECLARATIONS (inst, module)
        if (inst->op == OP_FUNCTION && (ir_function(module, inst)->body->features & FEATURE_DERIVATIVE))
            PUSH(module->arena, declarations, inst);
    for (uint32_t i = declarations.count; i--;) {
        const Function *function = ir_function(module, declarations.items[i]);
        if (function->entry_point)
            reach.stages[function->id] = function->entry_point->stage == STAGE_FRAGMENT ? BY_FRAGMENT : BY_OTHERS;
        reach.caller = reach.stages[function->id];
        ir_visit(function->body, FEATURE_DERIVATIVE, mark_callee, &reach);
    }

    // Function.scratch is the version that the other stages call.
    Walk walk = {.module = module, .features = FEATURE_DERIVATIVE, .leave = at_level_zero};
    FOR_EACH (declaration, declarations) {
        Function *function = ir_function(module, *declaration), *version = function;
        if (!(reach.stages[function->id] & BY_OTHERS)) continue;
        if (reach.stages[function->id] & BY_FRAGMENT) {
            version = ir_clone_function(module, function);
            version->name = intern(module->context, arena_format(module->arena, "%s_level0", function->name->text));
            declare_after(module, *declaration, ir_declare_function(module, version));
        }
        ir_rewrite_function(&walk, version);
        function->scratch = version;
    }
    FOR_EACH (declaration, declarations) ir_function(module, *declaration)->scratch = NULL;
}
