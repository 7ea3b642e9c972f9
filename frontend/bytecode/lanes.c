#include "frontend/bytecode/lanes.h"

#include "frontend/bytecode/bytes.h"
#include "ir/equal.h"

#include <math.h>

Lanes lanes_of_mask(unsigned mask) {
    Lanes lanes = {0};
    for (unsigned i = 0; i < 4; i++)
        if (mask >> i & 1) lanes_add(&lanes, i);
    return lanes;
}

Lanes lanes_through(uint32_t swizzle, Lanes lanes) {
    Lanes result = {0};
    for (unsigned i = 0; i < lanes.count; i++) lanes_add(&result, swizzle_component(swizzle, lane_at(lanes, i)));
    return result;
}

bool lanes_repeat(Lanes lanes) {
    for (unsigned i = 1; i < lanes.count; i++)
        if (lane_at(lanes, i) != lane_at(lanes, 0)) return false;
    return lanes.count > 1;
}

Inst *pick_lanes(Module *module, Inst *value, Lanes lanes) {
    if (value->op == OP_SWIZZLE) {
        lanes = lanes_through(value->immediate, lanes);
        value = value->first;
    }
    if (lanes.count == type_rows(value->type) && lanes.swizzle == first_lanes(lanes.count).swizzle) return value;
    if (!lanes_repeat(lanes)) return ir_swizzle(module, value, lanes.swizzle, lanes.count);
    TypeId type = type_vector(type_scalar(value->type), lanes.count);
    return ir_splat(module, ir_swizzle(module, value, lanes.swizzle, 1), type);
}

static Inst *split_swizzle(Inst *part, Lanes *lanes) {
    *lanes = part->op == OP_SWIZZLE ? lanes_of_swizzle(part) : first_lanes(type_rows(part->type));
    return part->op == OP_SWIZZLE ? part->first : part;
}

Inst *join_lanes(Module *module, Inst *parts) {
    InstList joined = {0};
    unsigned count = 0;
    while (parts) {
        Lanes lanes, more;
        Inst *vector = split_swizzle(parts, &lanes);
        for (parts = parts->next; parts && ir_equal(module, vector, split_swizzle(parts, &more)); parts = parts->next)
            for (unsigned i = 0; i < more.count; i++) lanes_add(&lanes, lane_at(more, i));
        count += lanes.count;
        Inst *part = pick_lanes(module, vector, lanes);
        bool spell_out = part->op == OP_SPLAT && !part->first->first && (parts || joined.first);
        if (part->op == OP_CONSTRUCT)
            list_append_all(&joined, list_of_operands(part));
        else if (!spell_out)
            list_append(&joined, part);
        for (unsigned i = 0; spell_out && i < lanes.count; i++) list_append(&joined, ir_clone(module, part->first));
    }
    if (joined.first == joined.last) return joined.first;
    return ir_construct(module, type_vector(type_scalar(joined.first->type), count), joined.first);
}

Inst *literal_of_bits(Module *module, uint32_t bits, Scalar scalar) {
    if (scalar == SCALAR_BOOL) return ir_bool(module, bits != 0);
    if (scalar != SCALAR_FLOAT) return ir_number(module, type_vector(scalar, 1), bits);
    float value = float_from_bits(bits);
    return isfinite(value) ? ir_float(module, value) : ir_bitcast(module, ir_uint(module, bits), scalar);
}

Inst *recast(Module *module, Inst *value, Scalar scalar) {
    Scalar from = type_scalar(value->type);
    if (from == scalar) return value;
    if (from == SCALAR_BOOL)
        return recast(module, IR(module, OP_NEGATE, ir_convert(module, value, SCALAR_INT)), scalar);
    if (scalar == SCALAR_BOOL) {
        if (from == SCALAR_FLOAT) value = ir_bitcast(module, value, SCALAR_UINT);
        return IR(module, OP_NOT_EQUAL, value, ir_number(module, value->type, 0));
    }
    if (value->op == OP_LITERAL && from != SCALAR_FLOAT)
        return literal_of_bits(module, (uint32_t)(int64_t)ir_literal(module, value)->value, scalar);
    return (from == SCALAR_FLOAT || scalar == SCALAR_FLOAT ? ir_bitcast : ir_convert)(module, value, scalar);
}

bool is_componentwise(const Inst *inst) {
    if (inst->op == OP_CONVERT || inst->op == OP_BITCAST || inst->op == OP_SELECT) return true;
    const char *signature = op_table[inst->op].signature;
    bool mixes_lanes = inst->op >= OP_DOT && inst->op <= OP_FACE_FORWARD;
    return *signature && !mixes_lanes && !signature[strspn(signature, "TRBIUJ")];
}
