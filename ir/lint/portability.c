// Finds code whose result differs between GPUs or languages.
#include "ir/constant.h"
#include "ir/equal.h"
#include "ir/lint/checks.h"
#include "ir/passes/edit.h"
#include "ir/reaching.h"

#include <math.h>

enum { DEEPEST_RANGE = 8 };

// The values that an expression plainly can take. Where the code does not show them, they are NaN.
typedef struct Range {
    double low, high;
} Range;

static Range range_of_constant(const Constant *constant) {
    Range range = {INFINITY, -INFINITY};
    for (unsigned i = 0; i < type_components(constant->type); i++)
        range = (Range){fmin(range.low, constant->values[i]), fmax(range.high, constant->values[i])};
    return range;
}

static Range range_of(const Module *module, const Inst *value, unsigned depth) {
    const Range unknown = {NAN, NAN};
    Constant constant;
    if (!value || depth > DEEPEST_RANGE) return unknown;
    if (ir_evaluate(module, value, &constant)) return range_of_constant(&constant);
    switch (value->op) {
    case OP_LOAD: return range_of(module, value_named_by(module, value), depth + 1);
    case OP_SPLAT:
    case OP_SWIZZLE: return range_of(module, value->first, depth + 1);
    case OP_SIN:
    case OP_COS: return (Range){-1, 1};
    case OP_FRACT:
    case OP_SATURATE:
    case OP_SMOOTHSTEP: return (Range){0, 1};
    case OP_DOT:
        // Between directions, as in lighting. With a constant it is more often a weighted sum of colours.
        if (ir_is_constant(value->first) || ir_is_constant(value->first->next) ||
            ir_equal(module, value->first, value->first->next))
            return unknown;
        return type_rows(value->first->type) == 3 ? (Range){-1, 1} : unknown;
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY: break;
    default: return unknown;
    }
    if (!ir_is_constant(value->first) && !ir_is_constant(value->first->next)) return unknown;
    Range a = range_of(module, value->first, depth + 1), b = range_of(module, value->first->next, depth + 1);
    if (value->op == OP_ADD) return (Range){a.low + b.low, a.high + b.high};
    if (value->op == OP_SUBTRACT) return (Range){a.low - b.high, a.high - b.low};
    if (isnan(a.low) || isnan(b.low)) return unknown;
    return (Range){fmin(fmin(a.low * b.low, a.low * b.high), fmin(a.high * b.low, a.high * b.high)),
                   fmax(fmax(a.low * b.low, a.low * b.high), fmax(a.high * b.low, a.high * b.high))};
}

// `uv - 0.5` and `2 * uv - 1`, which move the origin to the middle.
static bool is_centred(const Module *module, const Inst *value, unsigned depth) {
    if (!value || depth > DEEPEST_RANGE) return false;
    if (value->op == OP_LOAD) return is_centred(module, value_named_by(module, value), depth + 1);
    if (value->op == OP_SWIZZLE || (value->op == OP_MULTIPLY && ir_is_constant(value->first->next)))
        return is_centred(module, value->first, depth + 1);
    if (value->op != OP_SUBTRACT) return false;
    const Inst *left = value->first;
    bool doubled =
        left->op == OP_MULTIPLY && (ir_is_number(module, left->first, 2) || ir_is_number(module, left->first->next, 2));
    return ir_is_number(module, left->next, doubled ? 1 : 0.5);
}

static bool may_be_negative(const Module *module, const Inst *value) {
    return range_of(module, value, 0).low < -1e-3 || is_centred(module, value, 0);
}

typedef struct Checker {
    Optimizer *optimizer;
    uint32_t conditions; // around the code; any of them may be what keeps a value in range
} Checker;

static const Variable *low_precision_source(const Module *module, const Inst *value, unsigned depth) {
    if (!value || depth > 2 * DEEPEST_RANGE) return NULL;
    if (value->op == OP_LOAD && type_is_float(value->type) &&
        (ir_variable(module, value)->flags & VARIABLE_LOW_PRECISION))
        return ir_variable(module, value);
    const Variable *found = value->op == OP_LOAD
                                ? low_precision_source(module, value_named_by(module, value), depth + DEEPEST_RANGE / 2)
                                : NULL;
    for (const Inst *operand = value->first; operand && !found; operand = operand->next)
        found = low_precision_source(module, operand, depth + 1);
    return found;
}

static void check_position(Optimizer *optimizer, const Inst *store) {
    static const Pattern coarse = ADVICE(
        "mediump-position", "a position made from a mediump value, which has 11 bits on phones", "declare it highp");
    const Variable *target = ir_root_variable(optimizer->module, store->first);
    if (!target || target->storage != STORAGE_OUTPUT || target->interface->builtin != BUILTIN_POSITION) return;
    const Variable *source = low_precision_source(optimizer->module, store->first->next, 0);
    if (source) advise(optimizer, &coarse, store->pos, source->name->text);
}

static void check_tree(Checker *checker, const Inst *inst) {
    static const Pattern power =
        ADVICE("negative-pow", "pow() of a base that may be negative, which is NaN on some GPUs",
               "clamp the base with max(x, 0), or take abs(x)");
    static const Pattern remainder =
        ADVICE("negative-fmod", "fmod() of a value that may be negative, so the pattern mirrors at zero",
               "write x - y * floor(x / y)");
    static const Pattern reversed =
        ADVICE("reversed-smoothstep", "smoothstep() with its edges reversed, which GLSL and Metal leave undefined",
               "write 1 - smoothstep(low, high, x)");
    static const Pattern truncated =
        ADVICE("implicit-truncation", "a vector that is cut short without a swizzle or a cast", "write the swizzle");
    Optimizer *optimizer = checker->optimizer;
    const Module *module = optimizer->module;
    const Inst *first = inst->first;
    if (inst->op == OP_POW && (!checker->conditions || first->op != OP_LOAD) && may_be_negative(module, first))
        advise(optimizer, &power, inst->pos, NULL);
    if (inst->op == OP_REMAINDER && type_is_float(inst->type) && may_be_negative(module, first))
        advise(optimizer, &remainder, inst->pos, NULL);
    if (inst->op == OP_SMOOTHSTEP && range_of(module, first, 0).low > range_of(module, first->next, 0).high)
        advise(optimizer, &reversed, inst->pos, NULL);
    if (inst->op == OP_SWIZZLE && (inst->form & FORM_TRUNCATION)) advise(optimizer, &truncated, inst->pos, NULL);
    if (inst->op == OP_STORE && (inst->features & FEATURE_STAGE)) check_position(optimizer, inst);
    bool branches = inst->op == OP_IF || inst->op == OP_CHOOSE || inst->op == OP_SELECT;
    checker->conditions += branches;
    FOR_OPERANDS (operand, inst) check_tree(checker, operand);
    checker->conditions -= branches;
}

// A read that only some paths leave unset is reported where it accumulates: the other paths are often impossible.
static bool reads_unset(const Reference *reference) {
    if (!reference->name || !type_is_numeric(reference->variable->type) || type_is_matrix(reference->variable->type))
        return false;
    if (reference->writer && reference->writer->op == OP_CALL) return false;
    for (unsigned i = 0; i < COUNT_OF(reference->reads); i++) {
        const Definition *read = reference->reads[i];
        bool accumulates = reference->writer && reference->writer->op == OP_UPDATE;
        if (read && (read->kind == DEFINITION_UNSET || (accumulates && read->maybe_unset))) return true;
    }
    return false;
}

static void check_unset_reads(Optimizer *optimizer, const Function *function) {
    static const Pattern unset =
        ADVICE("unset-read", "a variable that is read before it is set, and is zero only on some platforms",
               "give it a first value");
    const Reaching *reaching = ir_find_reaching_stores(optimizer->module, function);
    FOR_EACH (item, reaching->references) {
        Variable *variable = (*item)->variable;
        if (variable->scratch || !reads_unset(*item)) continue;
        variable->scratch = variable;
        advise(optimizer, &unset, (*item)->name->pos, variable->name->text);
    }
    FOR_EACH (item, reaching->references) (*item)->variable->scratch = NULL;
}

void check_portability(Optimizer *optimizer) {
    FOR_DECLARATIONS (declaration, optimizer->module) {
        if (declaration->op != OP_FUNCTION) continue;
        const Function *function = ir_function(optimizer->module, declaration);
        check_tree(&(Checker){optimizer, 0}, function->body);
        if (!optimizer->module->unset_is_zero) check_unset_reads(optimizer, function);
    }
}
