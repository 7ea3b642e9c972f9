// The results that Direct3D promises of integers, and that other targets leave open or define in another way.
#include "ir/constant.h"
#include "ir/passes/lower.h"
#include "ir/passes/parts.h"
#include "ir/signs.h"

#include <math.h>

typedef struct Keeper {
    Walk walk;
    unsigned lacking;
} Keeper;

// Whether each component of a constant lies in a range.
static bool lies_within(const Module *module, const Inst *value, double low, double high) {
    RangeCount count = ir_count_in_range(module, value, low, high);
    return count.inside && !count.outside;
}

// The same of a value, or of a constant that bounds it through `bound`.
static bool is_bounded(const Module *module, const Inst *value, Op bound, double low, double high) {
    while (value->op == OP_SPLAT) value = value->first;
    if (value->op != bound) return lies_within(module, value, low, high);
    return lies_within(module, value->first, low, high) || lies_within(module, value->first->next, low, high);
}

static Inst *clamp_conversion(Module *module, Inst *inst) {
    Inst *value = inst->first;
    if (!type_is_float(value->type) || ir_is_constant(value) || is_never_negative(module, value)) return inst;
    inst->first = IR(module, OP_MAX, value, ir_number(module, value->type, 0));
    ir_refresh(module, inst);
    return inst;
}

static Inst *mask_count(Module *module, Inst *shift) {
    Inst *count = shift->first->next;
    shift->first->next = IR(module, OP_BIT_AND, count, ir_number(module, count->type, 31));
    ir_refresh(module, shift);
    return shift;
}

static Inst *guard_divisor(Module *module, Inst *division) {
    InstList before = {0};
    Inst *dividend = division->first, *divisor = dividend->next;
    if (ir_has_effect(dividend) || ir_has_effect(divisor))
        dividend = ir_hold_over(module, &before, dividend, "dividend", true);
    divisor = ir_hold(module, &before, divisor, "divisor");
    Inst *by_zero = IR(module, OP_EQUAL, ir_clone(module, divisor), ir_number(module, divisor->type, 0));
    // A choice between vectors evaluates both, and a compiler may take any divisor that is used to be other than zero.
    if (!type_is_scalar(divisor->type)) divisor = IR(module, OP_MAX, divisor, ir_number(module, divisor->type, 1));
    Inst *result = ir_binary(module, division->op, division->type, dividend, divisor);
    return ir_sequence(module, before, IR(module, OP_SELECT, by_zero, ir_number(module, result->type, -1), result));
}

static Inst *keep_result(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    unsigned lacking = ((Keeper *)walk)->lacking;
    Op op = ir_operator(inst);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) {
        bool is_safe = !(lacking & LACKS_LONG_SHIFTS) || is_bounded(module, inst->first->next, OP_BIT_AND, 0, 31);
        return is_safe ? inst : mask_count(module, inst);
    }
    if (!type_is_numeric(inst->type) || type_scalar(inst->type) != SCALAR_UINT) return inst;
    if (op == OP_CONVERT) return lacking & LACKS_NEGATIVE_TO_UINT ? clamp_conversion(module, inst) : inst;
    if ((op != OP_DIVIDE && op != OP_REMAINDER) || is_bounded(module, inst->first->next, OP_MAX, 1, INFINITY))
        return inst;
    return inst->op == OP_UPDATE ? ir_expand_update(walk, inst) : guard_divisor(module, inst);
}

void keep_direct3d_integers(Module *module, unsigned lacking) {
    if (module->direct3d_integers)
        ir_rewrite_module(&(Keeper){{module, FEATURE_UNCOMMON, .leave = keep_result}, lacking}.walk);
}
