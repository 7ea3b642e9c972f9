// Finds the values of constant trees. The arithmetic of each op is in arithmetic.c.
#include "ir/constant.h"

#include <math.h>

// A numeric constant keeps its value, but an array or a struct is followed to its declaration at each use. Where those
// are defined by each other, this bounds the time and the depth.
enum { MOST_FOLLOWED = 256 };

typedef struct Evaluator {
    const Module *module;
    uint32_t followed;
} Evaluator;

static bool evaluate(Evaluator *evaluator, const Inst *inst, Constant *result);

static bool evaluate_scalar(Evaluator *evaluator, const Inst *inst, double *result) {
    Constant constant;
    if (!type_is_scalar(inst->type) || !evaluate(evaluator, inst, &constant)) return false;
    *result = constant.values[0];
    return true;
}

// The OP_CONSTRUCT that an array or a struct stands for, or an OP_ZERO; for a number, the expression that gives it.
static const Inst *resolve(Evaluator *evaluator, const Inst *inst) {
    while (inst && inst->op == OP_LOAD) {
        if (++evaluator->followed > MOST_FOLLOWED) return NULL;
        const Variable *variable = ir_variable(evaluator->module, inst);
        inst = variable->flags & VARIABLE_CONSTANT && variable->declaration ? variable->declaration->first : NULL;
    }
    if (!inst) return NULL;
    double index = inst->immediate;
    if ((inst->op == OP_SELECT || inst->op == OP_CHOOSE) && !type_is_numeric(inst->type))
        return evaluate_scalar(evaluator, inst->first, &index) ? resolve(evaluator, ir_operand(inst, index ? 1 : 2))
                                                               : NULL;
    if ((inst->op != OP_MEMBER && inst->op != OP_INDEX) || type_is_numeric(inst->first->type)) return inst;
    if (inst->op == OP_INDEX && !evaluate_scalar(evaluator, inst->first->next, &index)) return NULL;
    const Inst *whole = resolve(evaluator, inst->first);
    if (!whole || whole->op == OP_ZERO) return whole;
    if (whole->op != OP_CONSTRUCT || index < 0 || index >= type_length(evaluator->module, whole->type)) return NULL;
    spend_steps(evaluator->module->context, inst->pos, (uint32_t)index, "a long constant array is read too often");
    return resolve(evaluator, ir_operand(whole, (unsigned)index));
}

static bool evaluate_construct(Evaluator *evaluator, const Inst *inst, Constant *result) {
    unsigned count = 0;
    FOR_OPERANDS (operand, inst) {
        Constant part;
        if (!evaluate(evaluator, operand, &part)) return false;
        result->exceptional |= part.exceptional;
        for (unsigned i = 0; i < type_components(part.type) && count < COUNT_OF(result->values); i++)
            result->values[count++] = part.values[i];
    }
    return true;
}

static bool evaluate_operands(Evaluator *evaluator, const Inst *inst, Constant *result) {
    Constant operands[4];
    unsigned count = 0;
    FOR_OPERANDS (operand, inst)
        if (count == COUNT_OF(operands) || !evaluate(evaluator, operand, &operands[count++])) return false;
    if (!count) return false;
    if (inst->op != OP_SWIZZLE) return ir_evaluate_op(inst->op, inst->type, operands, count, result);
    result->exceptional = operands->exceptional;
    for (unsigned i = 0; i < type_rows(inst->type); i++)
        result->values[i] = operands->values[swizzle_component(inst->immediate, i)];
    return true;
}

// Clears `same` where the two differ.
static bool compare(Evaluator *evaluator, const Inst *left, const Inst *right, double *same) {
    if (type_is_numeric(left->type)) {
        Constant a, b;
        if (!evaluate(evaluator, left, &a) || !evaluate(evaluator, right, &b)) return false;
        for (unsigned i = 0; i < type_components(a.type); i++) *same *= a.values[i] == b.values[i];
        return true;
    }
    left = resolve(evaluator, left), right = resolve(evaluator, right);
    if (!left || !right || left->op != OP_CONSTRUCT || right->op != OP_CONSTRUCT) return false;
    for (left = left->first, right = right->first; left; left = left->next, right = right->next) {
        spend_steps(evaluator->module->context, left->pos, 1, "long constants are compared too often");
        if (!compare(evaluator, left, right, same)) return false;
    }
    return true;
}

static bool evaluate(Evaluator *evaluator, const Inst *inst, Constant *result) {
    if (!ir_is_constant(inst) || !type_is_numeric(inst->type)) return false;
    result->type = inst->type;
    result->exceptional = false;
    if (inst->op == OP_LOAD && ir_variable(evaluator->module, inst)->constant) {
        *result = *ir_variable(evaluator->module, inst)->constant;
        return true;
    }
    if (inst->op != OP_LITERAL && !(inst = resolve(evaluator, inst))) return false;
    switch (inst->op) {
    case OP_LITERAL: result->values[0] = ir_literal(evaluator->module, inst)->value; return true;
    case OP_ZERO: memset(result->values, 0, sizeof result->values); return true;
    case OP_SAME: result->values[0] = 1; return compare(evaluator, inst->first, inst->first->next, result->values);
    case OP_CONSTRUCT: return evaluate_construct(evaluator, inst, result);
    default: return evaluate_operands(evaluator, inst, result);
    }
}

bool ir_evaluate(const Module *module, const Inst *inst, Constant *result) {
    return evaluate(&(Evaluator){module, 0}, inst, result);
}

bool ir_evaluate_scalar(const Module *module, const Inst *inst, double *result) {
    return evaluate_scalar(&(Evaluator){module, 0}, inst, result);
}

bool ir_is_number(const Module *module, const Inst *inst, double value) {
    Constant constant;
    if (!ir_evaluate(module, inst, &constant)) return false;
    for (unsigned i = 0; i < type_components(constant.type); i++)
        if (constant.values[i] != value) return false;
    return true;
}

RangeCount ir_count_in_range(const Module *module, const Inst *inst, double low, double high) {
    RangeCount count = {0};
    Constant known;
    if (!ir_is_constant(inst) || !ir_evaluate(module, inst, &known)) return count;
    for (unsigned i = 0; i < type_components(known.type); i++)
        ++*(known.values[i] >= low && known.values[i] <= high ? &count.inside : &count.outside);
    return count;
}

const Inst *ir_resolve_compound(const Module *module, const Inst *inst) {
    return resolve(&(Evaluator){module, 0}, inst);
}

bool ir_evaluate_into(const Module *module, const Inst *inst, Data *list) {
    if (type_is_numeric(inst->type)) {
        Constant constant;
        if (!ir_evaluate(module, inst, &constant)) return false;
        for (unsigned i = 0; i < type_components(constant.type); i++)
            data_append(list, data_number(module->arena, constant.values[i]));
        return true;
    }
    const Inst *whole = ir_resolve_compound(module, inst);
    if (whole && whole->op == OP_ZERO) {
        for (uint64_t i = type_scalar_count(module, inst->type); i; i--)
            data_append(list, data_number(module->arena, 0));
        return true;
    }
    if (!whole || whole->op != OP_CONSTRUCT) return false;
    FOR_OPERANDS (part, whole)
        if (!ir_evaluate_into(module, part, list)) return false;
    return true;
}

static Inst *scalar_expression(Module *module, Scalar scalar, double value) {
    if (isfinite(value)) return ir_number(module, type_vector(scalar, 1), value);
    uint32_t bits = isnan(value) ? 0x7FC00000 : value > 0 ? 0x7F800000 : 0xFF800000;
    return ir_convert(module, ir_make(module, OP_BITCAST, TYPE_FLOAT, 0, ir_uint(module, bits)), scalar);
}

Inst *ir_constant(Module *module, const Constant *constant) {
    Scalar scalar = type_scalar(constant->type);
    unsigned count = type_components(constant->type), same = 1;
    while (same < count && constant->values[same] == constant->values[0]) same++;
    if (same == count && !type_is_matrix(constant->type))
        return ir_splat(module, scalar_expression(module, scalar, constant->values[0]), constant->type);
    InstList parts = {0};
    for (unsigned i = 0; i < count; i++) list_append(&parts, scalar_expression(module, scalar, constant->values[i]));
    return ir_construct(module, constant->type, parts.first);
}

Inst *ir_declare_constant(Module *module, Variable *variable, Inst *value) {
    variable->flags |= VARIABLE_CONSTANT;
    Constant constant;
    if (ir_evaluate(module, value, &constant)) {
        constant.exceptional = false; // only the declaration can be refused, and it is folded there
        for (unsigned i = 0; i < type_components(constant.type); i++)
            constant.exceptional |= !isfinite(constant.values[i]);
        variable->constant = memcpy(arena_take(module->arena, sizeof constant), &constant, sizeof constant);
    }
    return ir_declare(module, variable, value);
}
