// Works out an instruction's features and depth. It is inline, so that a builder of one op pays for that op alone.
#ifndef SHX_IR_FEATURES_H
#define SHX_IR_FEATURES_H

#include "ir/module.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

Features compound_type_features(const Module *module, TypeId type);
// Of a store, a call or an atomic. It marks the variables that are written.
Features write_features(const Module *module, const Inst *inst);
_Noreturn void report_deep_tree(const Module *module, const Inst *inst);

extern const Features simple_type_features[TYPE_FIRST_COMPOUND];
extern const Features storage_features[STORAGE_HANDLE + 1];

static inline Features type_features(const Module *module, TypeId type) {
    return type < TYPE_FIRST_COMPOUND ? simple_type_features[type] : compound_type_features(module, type);
}

static inline Features load_features(const Variable *variable) {
    Features features = storage_features[variable->storage];
    if (!(variable->flags & (VARIABLE_CONSTANT | VARIABLE_READ_ONLY | VARIABLE_OUT))) return features;
    if (variable->flags & VARIABLE_CONSTANT) return features & FEATURE_GLOBAL;
    if (variable->flags & VARIABLE_OUT) return features | FEATURE_REFERENCE;
    return variable->storage == STORAGE_PRIVATE ? features & ~FEATURE_READS_GLOBAL : features;
}

// What an op adds to the features of its operands, `below`.
ALWAYS_INLINE Features own_features(const Module *module, const Inst *inst, Op op, Features below, const Inst *last) {
    Features listed = op_table[op].features;
    switch (op) {
    case OP_LITERAL:
    case OP_SWIZZLE:
    case OP_MEMBER:
    case OP_CONSTRUCT:
    case OP_SPLAT: return 0;
    case OP_LOAD: return load_features(ir_variable(module, inst));
    case OP_INDEX: return last && !ir_is_constant(last) ? FEATURE_DYNAMIC_INDEX : 0;
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY: return below & FEATURE_RUNTIME ? 0 : FEATURE_PARTIAL;
    case OP_CONVERT:
        if (type_scalar(inst->type) == SCALAR_UINT && below & FEATURE_RUNTIME && type_is_float(inst->first->type))
            listed |= FEATURE_UNCOMMON;
        break;
    case OP_SMOOTHSTEP: return listed;
    case OP_ABS:
    case OP_MIN:
    case OP_MAX: return type_is_float(inst->type) ? 0 : FEATURE_UNCOMMON;
    case OP_DIVIDE:
    case OP_CLAMP:
        if (!type_is_float(inst->type)) listed |= FEATURE_UNCOMMON;
        break;
    case OP_DOT:
    case OP_LENGTH:
    case OP_DISTANCE:
    case OP_NORMALIZE:
    case OP_REFLECT:
    case OP_REFRACT:
    case OP_FACE_FORWARD:
        if (type_is_scalar(inst->first->type) || !type_is_float(inst->type)) listed |= FEATURE_UNCOMMON;
        break;
    case OP_DECLARE: return listed | FEATURE_DECLARE | type_features(module, ir_variable(module, inst)->type);
    default:
        if (listed & (FEATURE_STORE | FEATURE_CALL | FEATURE_ATOMIC)) return listed | write_features(module, inst);
    }
    return last && ir_is_constant(last) ? listed : listed & ~FEATURE_PARTIAL;
}

ALWAYS_INLINE void settle_features(Module *module, Inst *inst, Op op) {
    Features features = 0;
    unsigned depth = 0;
    const Inst *last = NULL;
    FOR_OPERANDS (operand, inst) {
        features |= operand->features;
        if (operand->depth >= depth) depth = operand->depth + 1U;
        last = operand;
    }
    if (UNLIKELY(depth >= LIMIT_TREE_DEPTH)) report_deep_tree(module, inst);
    inst->depth = depth;
    inst->features = features | type_features(module, inst->type) | own_features(module, inst, op, features, last);
    module->features |= inst->features;
}

ALWAYS_INLINE Inst *make_inst(Module *module, Op op, TypeId type, uint32_t immediate, Inst *operands) {
    Inst *inst = arena_take(module->arena, sizeof *inst);
    *inst = (Inst){.first = operands, .pos = module->pos, .immediate = immediate, .type = type, .op = (uint8_t)op};
    settle_features(module, inst, op);
    return inst;
}

#endif
