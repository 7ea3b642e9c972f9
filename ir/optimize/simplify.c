// Applies the rules, from the leaves up, and works out what is constant.
#include "ir/constant.h"
#include "ir/equal.h"
#include "ir/optimize/flow.h"
#include "ir/optimize/optimizer.h"
#include "ir/optimize/rules.h"
#include "ir/passes/edit.h"

#include <math.h>

enum { LONGEST_ALIAS_CHAIN = 8 };

typedef struct Simplifier {
    Optimizer *optimizer;
    Module *module;
    const Flow *flow;
    const Function *function;
    uint64_t rules_for[OP_COUNT]; // a bit for each row
} Simplifier;

typedef struct Match {
    const Module *module;
    Inst *captured[CAPTURES];
    bool by_named_constant;
} Match;

static bool names_variable(const Inst *inst) {
    if (inst->op == OP_LOAD) return true;
    FOR_OPERANDS (operand, inst)
        if (names_variable(operand)) return true;
    return false;
}

static bool is_unit(const Module *module, const Inst *value, unsigned steps) {
    if (!value || steps > LONGEST_ALIAS_CHAIN) return false;
    if (value->op == OP_REFLECT)
        return is_unit(module, value->first, steps + 1) && is_unit(module, value->first->next, steps + 1);
    if (value->op == OP_NEGATE) return is_unit(module, value->first, steps + 1);
    return value->op == OP_NORMALIZE || is_unit(module, value_named_by(module, value), steps + 1);
}

static bool matches_constant(const Module *module, const Term *term, const Inst *inst) {
    Constant constant;
    if (!ir_is_constant(inst) || !ir_evaluate(module, inst, &constant) || constant.exceptional) return false;
    double largest = type_scalar(inst->type) == SCALAR_HALF ? 0x1p14 : 0x1p100;
    for (unsigned i = 0; i < type_components(inst->type); i++) {
        double value = constant.values[i];
        int exponent;
        if (term->kind == TERM_NUMBER ? value != term->number : fabs(value) > largest || fabs(value) < 1 / largest)
            return false;
        if (term->kind == TERM_POWER_OF_TWO && fabs(frexp(value, &exponent)) != 0.5) return false;
    }
    return true;
}

// The term after the one that matched and its operands, or NULL.
static const Term *match(Match *found, const Term *term, Inst *inst) {
    if (term->kind >= TERM_CONSTANT) {
        if (!matches_constant(found->module, term, inst)) return NULL;
        found->by_named_constant |= names_variable(inst);
        if (term->kind == TERM_NUMBER) return term + 1;
    }
    if (term->kind >= TERM_X) {
        Inst **captured = &found->captured[term->kind - TERM_X];
        if (term->kind == TERM_UNIT && !is_unit(found->module, inst, 0)) return NULL;
        if (*captured && !ir_equal(found->module, *captured, inst)) return NULL;
        *captured = inst;
        return term + 1;
    }
    if (inst->op != term->kind || type_is_matrix(inst->type)) return NULL;
    Match before = *found;
    const Term *next = term + 1;
    FOR_OPERANDS (operand, inst)
        if (next) next = match(found, next, operand);
    if (next || (inst->op != OP_ADD && inst->op != OP_MULTIPLY && inst->op != OP_MIN && inst->op != OP_MAX))
        return next;
    *found = before;
    next = match(found, term + 1, inst->first->next);
    return next ? match(found, next, inst->first) : NULL;
}

static unsigned mentions(const Rule *rule, unsigned kind) {
    unsigned count = 0;
    for (unsigned i = 0; i < COUNT_OF(rule->to); i++) count += rule->to[i].kind == kind;
    return count;
}

static bool is_written_out(const Inst *inst) {
    if (inst->op != OP_NEGATE && inst->op != OP_SPLAT && inst->op != OP_CONSTRUCT) return !inst->first;
    FOR_OPERANDS (operand, inst)
        if (!is_written_out(operand)) return false;
    return true;
}

static bool is_exactly_rounded(const Inst *inst) {
    if (inst->op > OP_SATURATE || inst->op == OP_MATRIX_PRODUCT || inst->op == OP_MOD) return false;
    FOR_OPERANDS (operand, inst)
        if (!is_exactly_rounded(operand)) return false;
    return true;
}

// An expression with a named constant in it stays, for whoever changes the constant.
static Inst *fold(Simplifier *simplifier, Inst *inst, uint8_t care) {
    static const Pattern folding = {
        "constant-expression", "an expression of constants", "write its value", ACCURACY_CLOSE, true, false};
    Constant value;
    if (is_written_out(inst) || names_variable(inst) || (care && !is_exactly_rounded(inst))) return inst;
    if (!ir_evaluate(simplifier->module, inst, &value) || value.exceptional) return inst;
    note_finding(simplifier->optimizer, (Finding){.pattern = &folding, .pos = inst->pos});
    return ir_constant(simplifier->module, &value);
}

static Inst *apply(Simplifier *simplifier, const Rule *rule, Inst *inst, Match *found) {
    Module *module = simplifier->module;
    Finding finding = {&rule->pattern, inst->pos, 0, NULL, found->by_named_constant};
    uint32_t cost = simplifier->optimizer->findings ? tree_cost(inst) : 0;
    InstList before = {0};
    for (unsigned i = 0; i < CAPTURES; i++)
        if (mentions(rule, TERM_X + i) > 1) found->captured[i] = ir_hold(module, &before, found->captured[i], "base");
    const Term *terms = rule->to;
    Inst *result = build_terms(module, &terms, found->captured, type_component(inst->type));
    if (mentions(rule, TERM_POWER_OF_TWO)) {
        Optimizer quiet = {module, NULL};
        result->first->next = fold(&(Simplifier){.optimizer = &quiet, .module = module}, result->first->next, 0);
        ir_refresh(module, result);
    }
    result = ir_sequence(module, before, ir_splat(module, result, inst->type));
    if (cost && cost > tree_cost(result)) finding.saved = cost - tree_cost(result);
    note_finding(simplifier->optimizer, finding);
    return result;
}

static bool is_allowed(const Simplifier *simplifier, const Rule *rule, uint8_t care) {
    if (rule->pattern.accuracy == ACCURACY_EXACT) return true;
    if ((care & CARE_EXACT) || (care && rule->moves_round_numbers)) return false;
    return rule->pattern.accuracy == ACCURACY_CLOSE || simplifier->module->context->options.approximate;
}

static Inst *apply_rules(Simplifier *simplifier, Inst *inst, uint8_t care) {
    if (ir_has_effect(inst) || (inst->features & FEATURE_DOUBLE)) return inst;
    for (uint64_t rows = simplifier->rules_for[inst->op]; rows; rows &= rows - 1) {
        const Rule *rule = &rules[__builtin_ctzll(rows)];
        if (!(rule->scalars & 1U << type_scalar(inst->type)) || !is_allowed(simplifier, rule, care)) continue;
        Match found = {.module = simplifier->module};
        // A setting that happens to be 1 stays in the code where dropping it gains nothing.
        if (match(&found, rule->from, inst) && !(found.by_named_constant && rule->pattern.routine))
            return apply(simplifier, rule, inst, &found);
    }
    return inst;
}

// NULL for a statement that never runs.
static Inst *decide(Simplifier *simplifier, Inst *inst) {
    static const Pattern decided = {"constant-condition",
                                    "a condition that never changes",
                                    "keep only the branch that runs",
                                    ACCURACY_EXACT,
                                    true,
                                    false};
    double value;
    if (!ir_evaluate_scalar(simplifier->module, inst->first, &value)) return inst;
    note_finding(simplifier->optimizer, (Finding){&decided, inst->pos, 0, NULL, names_variable(inst->first)});
    if (inst->op == OP_AND_THEN || inst->op == OP_OR_ELSE)
        return (value != 0) == (inst->op == OP_AND_THEN) ? inst->first->next : inst->first;
    Inst *taken = ir_operand(inst, value != 0 ? 1 : 2);
    bool needs_scope = !taken || taken->op != OP_BLOCK || (taken->features & FEATURE_DECLARE);
    return needs_scope ? taken : !taken->first ? NULL : taken->first->next ? taken : taken->first;
}

// A local that is given a number and never written is that number.
static void name_constant(Module *module, Inst *declaration) {
    Variable *variable = ir_variable(module, declaration);
    if (variable->storage != STORAGE_LOCAL ||
        (variable->flags & (VARIABLE_WRITTEN | VARIABLE_CONSTANT | VARIABLE_PRECISE)))
        return;
    ir_declare_constant(module, variable, declaration->first);
    variable->declaration = declaration;
}

static Inst *simplify_tree(Simplifier *simplifier, Inst *inst, Use use) {
    Module *module = simplifier->module;
    if (!inst->first) {
        if (inst->op == OP_LOAD && !ir_is_constant(inst) && (ir_variable(module, inst)->flags & VARIABLE_CONSTANT))
            ir_refresh(module, inst);
        return inst;
    }
    module->pos = inst->pos;
    if (ir_is_constant(inst)) return fold(simplifier, inst, care_of(simplifier->flow, use));
    bool changed = false;
    unsigned index = 0;
    for (Inst **link = &inst->first, *operand; (operand = *link); index++) {
        Inst *next = operand->next;
        Features features = operand->features;
        unsigned depth = operand->depth, blank_line = operand->form & FORM_BLANK_LINE;
        Inst *result = simplify_tree(
            simplifier, operand,
            operand->first ? use_of_operand(simplifier->flow, simplifier->function, inst, index, use) : use);
        changed |= result != operand || features != result->features || depth != result->depth;
        if (result) {
            result->form |= blank_line;
            *link = result;
            link = &result->next;
        }
        *link = next;
    }
    if (changed) ir_refresh(module, inst);
    module->pos = inst->pos;
    uint8_t care = care_of(simplifier->flow, use);
    switch (inst->op) {
    case OP_IF:
    case OP_CHOOSE:
    case OP_AND_THEN:
    case OP_OR_ELSE: return ir_is_constant(inst->first) ? decide(simplifier, inst) : inst;
    case OP_INDEX: {
        double known;
        return changed && ir_evaluate_scalar(module, inst->first->next, &known) ? ir_keep_in_range(module, inst, known)
                                                                                : inst;
    }
    case OP_DECLARE:
        if (ir_is_constant(inst->first) && type_is_numeric(inst->first->type) &&
            !(simplifier->flow->marks[1 + inst->immediate] & CARE_EXACT))
            name_constant(module, inst);
        return inst;
    default:
        return simplifier->rules_for[inst->op] && !ir_is_constant(inst) ? apply_rules(simplifier, inst, care) : inst;
    }
}

void simplify(Optimizer *optimizer) {
    Module *module = optimizer->module;
    Simplifier simplifier = {.optimizer = optimizer, .module = module, .flow = find_sensitive_values(module)};
    for (unsigned i = 0; i < rule_count; i++) simplifier.rules_for[rules[i].from->kind] |= UINT64_C(1) << i;
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op != OP_FUNCTION) continue;
        simplifier.function = ir_function(module, declaration);
        simplify_tree(&simplifier, simplifier.function->body, (Use){0});
    }
}
