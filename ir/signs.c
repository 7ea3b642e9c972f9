#include "ir/signs.h"

#include "ir/constant.h"

#include <math.h>

bool is_never_negative(const Module *module, const Inst *value) {
    double number;
    switch (value->op) {
    case OP_ABS:
    case OP_SATURATE:
    case OP_LENGTH:
    case OP_DISTANCE:
    case OP_FRACT:
    case OP_SQRT:
    case OP_EXP:
    case OP_EXP2:
    case OP_SMOOTHSTEP: return true;
    case OP_SPLAT: return is_never_negative(module, value->first);
    case OP_CLAMP: return is_never_negative(module, value->first->next);
    case OP_MAX: return is_never_negative(module, value->first) || is_never_negative(module, value->first->next);
    default: return ir_evaluate_scalar(module, value, &number) && number >= 0;
    }
}

Inst *ir_power_of_any_sign(Module *module, Inst *power, bool (*is_multiplied_out)(int exponent, unsigned components)) {
    enum { LARGEST = 128 };
    if (power->op != OP_POW || is_never_negative(module, power->first)) return power;
    Inst *base = power->first, *exponent = base->next;
    Constant known;
    if (!ir_evaluate(module, exponent, &known) || !(fabs(known.values[0]) <= LARGEST)) return power;
    int whole = (int)known.values[0];
    if (!ir_is_number(module, exponent, whole) || !is_multiplied_out(whole, type_components(power->type))) return power;
    if (whole == 0 && !ir_has_effect(base)) return ir_number(module, power->type, 1);
    if (whole == 1 && exponent->op == OP_LITERAL) return OPERANDS(base);
    if (whole == 2 && base->op == OP_LOAD) return IR(module, OP_MULTIPLY, ir_clone(module, base), base);
    if (whole == -1) return IR(module, OP_DIVIDE, ir_number(module, type_component(power->type), 1), base);
    if (whole % 2 == 0) return IR(module, OP_POW, IR(module, OP_ABS, base), exponent);
    InstList before = {0};
    base = ir_hold(module, &before, base, "base");
    if (whole == 1) return ir_sequence(module, before, OPERANDS(base));
    Inst *even =
        IR(module, OP_POW, IR(module, OP_ABS, ir_clone(module, base)), ir_number(module, power->type, whole - 1));
    return ir_sequence(module, before, IR(module, OP_MULTIPLY, base, even));
}

Edges smoothstep_edges(const Module *module, const Inst *smoothstep) {
    Constant low, high;
    if (!ir_evaluate(module, smoothstep->first, &low) || !ir_evaluate(module, smoothstep->first->next, &high))
        return EDGES_UNKNOWN;
    for (unsigned i = 0; i < type_components(low.type); i++)
        if (low.values[i] >= high.values[i]) return EDGES_NOT_RISING;
    return EDGES_RISING;
}
