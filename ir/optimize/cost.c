#include "ir/optimize/cost.h"

// Arithmetic and transcendental operations, for each component and once.
typedef struct OpCost {
    uint8_t arithmetic_each, transcendental_each, arithmetic_once, transcendental_once;
    bool listed;
} OpCost;

#define COSTS(...)                                                                                                     \
    { __VA_ARGS__, .listed = true }

// Any other op on numbers costs one for each component.
// clang-format off
static const OpCost costs[OP_COUNT] = {
    [OP_NEGATE] = COSTS(0), [OP_ABS] = COSTS(0), [OP_TRANSPOSE] = COSTS(0), [OP_BITCAST] = COSTS(0),
    [OP_DIVIDE] = COSTS(1, 1), [OP_REMAINDER] = COSTS(3, 1), [OP_MOD] = COSTS(3, 1), [OP_CLAMP] = COSTS(2),
    [OP_MIX] = COSTS(2), [OP_SMOOTHSTEP] = COSTS(7, 1), [OP_SQRT] = COSTS(0, 1), [OP_INVERSE_SQRT] = COSTS(0, 1),
    [OP_POW] = COSTS(1, 2), [OP_EXP] = COSTS(1, 1), [OP_EXP2] = COSTS(0, 1), [OP_LOG] = COSTS(1, 1),
    [OP_LOG2] = COSTS(0, 1), [OP_LOG10] = COSTS(1, 1), [OP_SIN] = COSTS(0, 1), [OP_COS] = COSTS(0, 1),
    [OP_TAN] = COSTS(1, 3), [OP_ASIN] = COSTS(10, 1), [OP_ACOS] = COSTS(10, 1), [OP_ATAN] = COSTS(12, 1),
    [OP_ATAN2] = COSTS(16, 1), [OP_SINH] = COSTS(3, 2), [OP_COSH] = COSTS(3, 2), [OP_TANH] = COSTS(4, 2),
    [OP_ASINH] = COSTS(4, 2), [OP_ACOSH] = COSTS(3, 2), [OP_ATANH] = COSTS(4, 2), [OP_CROSS] = COSTS(2),
    [OP_LENGTH] = COSTS(1, 0, 0, 1), [OP_DISTANCE] = COSTS(2, 0, 0, 1), [OP_NORMALIZE] = COSTS(2, 0, 0, 1),
    [OP_REFLECT] = COSTS(2, 0, 1), [OP_REFRACT] = COSTS(3, 0, 6, 1), [OP_FACE_FORWARD] = COSTS(2),
    [OP_DETERMINANT] = COSTS(2), [OP_INVERSE] = COSTS(6, 0, 0, 1), [OP_FWIDTH] = COSTS(3),
};
// clang-format on

Cost op_cost(const Inst *inst) {
    Op op = inst->op == OP_UPDATE ? inst->immediate : inst->op;
    if (op < OP_CONVERT) return (Cost){0};
    if (op == OP_IF || op == OP_LOOP || op == OP_SWITCH) return (Cost){.branch = 1};
    if (op_table[op].features & FEATURE_TEXTURE) return (Cost){.texture = op != OP_COMBINE};
    if (op >= OP_CALL || !type_is_numeric(inst->type)) return (Cost){0};
    bool reduces = type_is_scalar(inst->type) && inst->first && type_is_numeric(inst->first->type);
    unsigned count = type_components(reduces ? inst->first->type : inst->type);
    if (op == OP_MATRIX_PRODUCT) count *= type_rows(inst->first->next->type);
    OpCost cost = costs[op].listed ? costs[op] : (OpCost){.arithmetic_each = 1};
    // One reciprocal serves every component.
    unsigned slow = op == OP_DIVIDE && type_is_scalar(inst->first->next->type) ? 1 : cost.transcendental_each * count;
    return (Cost){cost.arithmetic_each * count + cost.arithmetic_once, slow + cost.transcendental_once, 0, 0};
}

uint32_t own_cost(const Inst *inst) {
    if (inst->op < OP_CONVERT) return 0;
    if (inst->op == OP_CALL) return CALL_COST;
    Cost cost = op_cost(inst);
    // A compiler turns a division by a constant into a multiplication.
    if (inst->op == OP_DIVIDE && ir_is_constant(inst->first->next)) return cost.arithmetic;
    return cost.arithmetic + cost.branch + TRANSCENDENTAL_COST * cost.transcendental + TEXTURE_COST * cost.texture;
}

uint32_t tree_cost(const Inst *inst) {
    if (ir_is_constant(inst)) return 0;
    uint32_t cost = own_cost(inst);
    FOR_OPERANDS (operand, inst) cost += tree_cost(operand);
    return cost;
}
