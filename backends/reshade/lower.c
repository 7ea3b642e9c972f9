// Rewrites what ReShade FX lacks of HLSL.
#include "ir/passes/lower.h"
#include "backends/reshade/reshade.h"
#include "ir/constant.h"
#include "ir/inspect.h"
#include "ir/passes/parts.h"

static bool holds_struct(const Module *module, TypeId type) {
    return type_struct(module, type_innermost(module, type));
}

// ReShade works out only these in a global's initial value, and in a constant.
static bool is_plain_constant(const Module *module, const Inst *inst) {
    bool plain = inst->op <= OP_LOAD || inst->op == OP_SWIZZLE || inst->op == OP_CONSTRUCT || inst->op == OP_CONVERT ||
                 inst->op == OP_NEGATE || (inst->op >= OP_ADD && inst->op <= OP_DIVIDE) || inst->op == OP_SPLAT;
    FOR_OPERANDS (operand, inst) plain = plain && is_plain_constant(module, operand);
    return plain && ir_is_constant(inst) && !holds_struct(module, inst->type);
}

static Inst *folded(Module *module, Inst *value) {
    Constant constant;
    if (is_plain_constant(module, value)) return value;
    if (ir_evaluate(module, value, &constant)) return ir_constant(module, &constant);
    if (value->op != OP_CONSTRUCT) return value;
    InstList parts = {0};
    for (Inst *part = value->first, *next; part; part = next) {
        next = part->next;
        list_append(&parts, folded(module, part));
    }
    return ir_construct(module, value->type, parts.first);
}

// What cannot be folded is no longer a constant, and a global gets such a value when the entry point starts.
static Inst *settle_constant(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op == OP_LOAD) ir_refresh(module, inst);
    if (inst->op != OP_DECLARE || !inst->first) return inst;
    Variable *variable = ir_variable(module, inst);
    bool global = variable_is_global(variable);
    if (global) inst->first = OPERANDS(folded(module, inst->first));
    bool lasts = global ? is_plain_constant(module, inst->first)
                        : ir_is_constant(inst->first) && !holds_struct(module, variable->type);
    if (!lasts && (variable->flags & VARIABLE_CONSTANT)) {
        variable->flags &= ~VARIABLE_CONSTANT;
        variable->constant = NULL;
    }
    if (!lasts && global) inst->first = OPERANDS(ir_make(module, OP_SEQUENCE, variable->type, 0, inst->first));
    ir_refresh(module, inst);
    return inst;
}

// A variable starts at zero, and a struct has no constructor.
static void store_parts(Module *module, InstList *list, const Inst *place, Inst *value) {
    if (value->op == OP_ZERO) return;
    if (value->op != OP_CONSTRUCT || type_is_numeric(value->type)) {
        list_append(list, ir_store(module, ir_clone(module, place), value));
        return;
    }
    uint32_t index = 0;
    for (Inst *part = value->first, *next; part; part = next) {
        next = part->next;
        store_parts(module, list, ir_part(module, ir_clone(module, place), index++), part);
    }
}

static bool needs_variable(const Module *module, const Inst *value) {
    return value->op == OP_ZERO ? !type_is_numeric(value->type)
                                : value->op == OP_CONSTRUCT && holds_struct(module, value->type);
}

static Inst *build_in_variable(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    InstList list = {0};
    if (inst->op == OP_DECLARE && inst->first && needs_variable(module, inst->first)) {
        Variable *variable = ir_variable(module, inst);
        Inst *value = inst->first;
        variable->flags &= ~VARIABLE_CONSTANT;
        inst->first = NULL;
        ir_refresh(module, inst);
        if (value->op == OP_ZERO) return inst;
        store_parts(module, &list, ir_load(module, variable), value);
        list_prepend(&list, inst);
        return ir_statements(module, list);
    }
    bool is_part_of_one = walk->parent && (walk->parent->op == OP_DECLARE || needs_variable(module, walk->parent));
    if (!needs_variable(module, inst) || is_part_of_one) return inst;
    const Variable *variable = ir_temporary(module, &list, "value", inst->type, NULL);
    store_parts(module, &list, ir_load(module, variable), inst);
    return ir_sequence(module, list, ir_load(module, variable));
}

static Inst *fill_matrix(Module *module, Inst *inst) {
    InstList before = {0}, columns = {0};
    Inst *value =
        inst->first ? ir_hold(module, &before, inst->first, "value") : ir_number(module, type_component(inst->type), 0);
    for (unsigned i = 0; i < type_components(inst->type); i++) list_append(&columns, ir_clone(module, value));
    return ir_sequence(module, before, ir_construct(module, inst->type, columns.first));
}

// A bias scales the derivatives.
static Inst *sample_with_gradients(Module *module, Inst *inst) {
    InstList before = {0};
    Inst *sampler = inst->first, *at = sampler->next, *bias = at->next, *offset = bias->next;
    at = ir_hold_over(module, &before, at, "uv", ir_has_effect(bias));
    Inst *scale = ir_hold(module, &before, IR(module, OP_EXP2, bias), "scale"), *slopes[2];
    for (int i = 0; i < 2; i++)
        slopes[i] =
            IR(module, OP_MULTIPLY, IR(module, i ? OP_DDY : OP_DDX, ir_clone(module, at)), ir_clone(module, scale));
    Inst *sample = IR(module, OP_SAMPLE_GRADIENT, sampler, at, slopes[0], slopes[1], offset);
    sample->form = inst->form;
    return ir_sequence(module, before, sample);
}

// Its min and max would take a uint for an int.
static Inst *compare_unsigned(Module *module, Inst *inst) {
    InstList before = {0};
    Inst *second = inst->first->next, *a = ir_hold_over(module, &before, inst->first, "a", ir_has_effect(second)),
         *b = ir_hold(module, &before, second, "b");
    Inst *first_wins = IR(module, inst->op == OP_MIN ? OP_LESS : OP_GREATER, ir_clone(module, a), ir_clone(module, b));
    return ir_sequence(module, before, IR(module, OP_SELECT, first_wins, a, b));
}

static Inst *replace_op(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    switch (inst->op) {
    case OP_ZERO:
    case OP_SPLAT: return type_is_matrix(inst->type) ? fill_matrix(module, inst) : inst;
    case OP_SAMPLE_BIAS: return sample_with_gradients(module, inst);
    case OP_MIN:
    case OP_MAX: return type_scalar(inst->type) == SCALAR_UINT ? compare_unsigned(module, inst) : inst;
    case OP_UPDATE: // of a matrix, by a scalar
        if (!type_is_matrix(inst->type) || !type_is_scalar(inst->first->next->type)) return inst;
        inst->first->next = fill_matrix(module, ir_splat(module, inst->first->next, inst->type));
        ir_refresh(module, inst);
        return inst;
    default: return inst;
    }
}

// Its functions and its ?: take no matrices.
static Inst *split_matrix(Walk *walk, Inst *inst) {
    bool takes_none = inst->op == OP_SELECT || inst->op == OP_CHOOSE || (inst->op >= OP_ABS && inst->op <= OP_IS_INF);
    return takes_none && type_is_matrix(inst->type) ? ir_by_part(walk->module, inst) : inst;
}

static Inst *refuse_arrays_of_arrays(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    TypeId type = inst->op == OP_DECLARE ? ir_variable(module, inst)->type : inst->type;
    if (!module->context->error_count && type_kind(module, type_element(module, type)) == KIND_ARRAY)
        report_error(module->context, inst->pos, "ReShade FX does not have arrays of arrays");
    return NULL;
}

// To ReShade a statement after a jump is an error.
static Inst *drop_unreachable(Walk *walk, Inst *inst) {
    if (inst->op != OP_BLOCK) return inst;
    FOR_OPERANDS (statement, inst) {
        if (statement->op != OP_DISCARD && ir_falls_through(walk->module, statement)) continue;
        if (statement->op == OP_IF || statement->op == OP_LOOP || statement->op == OP_SWITCH) continue;
        Inst *last = statement;
        while (last->next && last->next->op == OP_COMMENT) last = last->next;
        last->next = NULL;
        break;
    }
    ir_refresh(walk->module, inst);
    return inst;
}

static bool lacks(const Inst *inst) {
    bool geometry = inst->op >= OP_DOT && inst->op <= OP_FACE_FORWARD;
    return geometry && (type_is_scalar(inst->first->type) || type_is_integer(inst->first->type));
}

void lower_for_reshade(Module *module) {
    static const SequenceSupport sequencing = {.ternary = TERNARY_EAGER, .vector_logic = true, .comma = true};
    RUN_PASS(module, ir_rewrite_module(&(Walk){module, FEATURE_COMPOUND, .enter = refuse_arrays_of_arrays}));
    RUN_PASS(module, widen_half(module));
    RUN_PASS(module, lower_same(module));
    RUN_PASS(module, flatten_nested_structs(module));
    RUN_PASS(module, fold_exceptional_constants(module, false));
    RUN_PASS(module, ir_rewrite_all(module, FEATURES_EVERYTHING, settle_constant));
    RUN_PASS(module, move_global_initializers(module));
    hlsl_lower_code(module, lacks);
    RUN_PASS(module, ir_rewrite_all(module, FEATURE_MATRIX, split_matrix));
    RUN_PASS(module, ir_rewrite_all(module, FEATURE_MATRIX | FEATURE_TEXTURE | FEATURE_UNCOMMON, replace_op));
    RUN_PASS(module, ir_rewrite_all(module, FEATURE_COMPOUND, build_in_variable));
    RUN_PASS(module, sequence_effects(module, sequencing));
    RUN_PASS(module, ir_rewrite_all(module, FEATURE_JUMP | FEATURE_RETURN | FEATURE_DISCARD, drop_unreachable));
}
