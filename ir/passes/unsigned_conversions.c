#include "ir/passes/lower.h"
#include "ir/signs.h"

static Inst *clamp_operand(Walk *walk, Inst *inst) {
    if (inst->op != OP_CONVERT || type_scalar(inst->type) != SCALAR_UINT) return inst;
    Inst *value = inst->first;
    if (!type_is_float(value->type) || ir_is_constant(value) || is_never_negative(walk->module, value)) return inst;
    inst->first = IR(walk->module, OP_MAX, value, ir_number(walk->module, value->type, 0));
    ir_refresh(walk->module, inst);
    return inst;
}

void clamp_unsigned_conversions(Module *module) {
    if (module->negative_converts_to_zero) ir_rewrite_all(module, FEATURE_UNCOMMON, clamp_operand);
}
