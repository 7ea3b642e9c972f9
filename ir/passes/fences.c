#include "ir/passes/edit.h"
#include "ir/passes/stages.h"
#include "ir/walk.h"

typedef struct Limiter {
    Walk walk;
    unsigned kept;
} Limiter;

static Inst *limit_fence(Walk *walk, Inst *inst) {
    if (inst->op != OP_BARRIER) return inst;
    inst->immediate &= ((Limiter *)walk)->kept;
    return inst->immediate ? inst : NULL;
}

// A barrier that waits for the group. `in_function` has one for each callee that reaches any.
static const Inst *find_wait(const Inst *inst, const Inst **in_function) {
    if (!(inst->features & FEATURE_BARRIER)) return NULL;
    if (inst->op == OP_BARRIER) return inst->immediate & BARRIER_EXECUTION ? inst : NULL;
    const Inst *found = inst->op == OP_CALL ? in_function[inst->immediate] : NULL;
    FOR_OPERANDS (operand, inst)
        if (!found) found = find_wait(operand, in_function);
    return found;
}

static void refuse_waits_outside_compute(Module *module) {
    const Inst **waits = NEW_ARRAY(module->arena, const Inst *, module->functions.count);
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op != OP_FUNCTION) continue;
        const Function *function = ir_function(module, declaration);
        const Inst *wait = waits[declaration->immediate] = find_wait(function->body, waits);
        if (wait && function->entry_point && function->entry_point->stage != STAGE_COMPUTE)
            report_error(module->context, wait->pos, "only a compute shader can wait for its group");
    }
}

void limit_fences(Module *module, unsigned kept) {
    if (!(module->features & FEATURE_BARRIER) || !module->entry_points.count) return;
    refuse_waits_outside_compute(module);
    if (module_has_stage(module, STAGE_COMPUTE)) return;
    ir_rewrite_module(&(Limiter){{.module = module, .features = FEATURE_BARRIER, .leave = limit_fence}, kept}.walk);
    ir_refresh_module(module);
}
