#include "frontend/bytecode/legacy.h"

Inst *component_of(Module *module, const Inst *vector, unsigned lane) {
    return pick_lanes(module, ir_clone(module, vector), one_lane(lane));
}

Inst *leading_components(Module *module, const Inst *vector, unsigned count) {
    return pick_lanes(module, ir_clone(module, vector), first_lanes(count));
}

Inst *dot_product(Module *module, const Inst *a, const Inst *b, unsigned count) {
    return IR(module, OP_DOT, leading_components(module, a, count), leading_components(module, b, count));
}

Inst *with_w(Module *module, Inst *xyz, double w) {
    return ir_construct(module, TYPE_FLOAT4, OPERANDS(xyz, ir_float(module, w)));
}

Inst *cross_product(Module *module, const Inst *a, const Inst *b) {
    return with_w(module, IR(module, OP_CROSS, leading_components(module, a, 3), leading_components(module, b, 3)), 0);
}

Inst *cosine_and_sine(Module *module, const Inst *scalar) {
    return ir_construct(module, TYPE_FLOAT4,
                        OPERANDS(IR(module, OP_COS, ir_clone(module, scalar)),
                                 IR(module, OP_SIN, ir_clone(module, scalar)), ir_number(module, TYPE_FLOAT2, 0)));
}

static Inst *is_positive(Module *module, const Inst *vector, unsigned lane) {
    return IR(module, OP_GREATER, component_of(module, vector, lane), ir_float(module, 0));
}

Inst *lighting_coefficients(Module *module, const Inst *terms) {
    Inst *diffuse = IR(module, OP_MAX, component_of(module, terms, 0), ir_float(module, 0));
    Inst *power = IR(module, OP_CLAMP, component_of(module, terms, 3), ir_float(module, -128), ir_float(module, 128));
    Inst *specular =
        IR(module, OP_SELECT, IR(module, OP_AND, is_positive(module, terms, 0), is_positive(module, terms, 1)),
           IR(module, OP_POW, component_of(module, terms, 1), power), ir_float(module, 0));
    return ir_construct(module, TYPE_FLOAT4, OPERANDS(ir_float(module, 1), diffuse, specular, ir_float(module, 1)));
}

Inst *distance_vector(Module *module, const Inst *a, const Inst *b) {
    Inst *product = IR(module, OP_MULTIPLY, component_of(module, a, 1), component_of(module, b, 1));
    return ir_construct(module, TYPE_FLOAT4,
                        OPERANDS(ir_float(module, 1), product, component_of(module, a, 2), component_of(module, b, 3)));
}

Inst *exponent_parts(Module *module, const Inst *scalar) {
    return ir_construct(module, TYPE_FLOAT4,
                        OPERANDS(IR(module, OP_EXP2, IR(module, OP_FLOOR, ir_clone(module, scalar))),
                                 IR(module, OP_FRACT, ir_clone(module, scalar)),
                                 IR(module, OP_EXP2, ir_clone(module, scalar)), ir_float(module, 1)));
}

Inst *total_power(Module *module, Inst *base, Inst *exponent) {
    Inst *is_zero = IR(module, OP_EQUAL, ir_clone(module, exponent), ir_float(module, 0));
    return IR(module, OP_SELECT, is_zero, ir_float(module, 1), IR(module, OP_POW, base, exponent));
}

void discard_if_negative(Machine *machine, Inst *value) {
    Module *module = machine->module;
    Inst *negative = IR(module, OP_LESS, value, ir_number(module, value->type, 0));
    machine_jump(machine, OP_DISCARD, type_is_scalar(negative->type) ? negative : IR(module, OP_ANY, negative));
}
