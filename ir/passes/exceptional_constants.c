#include "ir/constant.h"
#include "ir/groups.h"
#include "ir/passes/lower.h"
#include "ir/passes/parts.h"

typedef struct Folding {
    Walk walk;
    bool hide_non_finite, demoted;
    bool (*cannot_evaluate)(const Inst *inst);
    Function *identities[TYPE_HALF]; // for the integer types
} Folding;

// The integer, as the result of a call, which is no constant expression.
static Inst *at_run_time(Folding *folding, Inst *value) {
    Module *module = folding->walk.module;
    Function *identity = folding->identities[value->type];
    if (!identity) {
        identity = ir_new_function(module, intern(module->context, "at_run_time"), value->type);
        identity->generated = true;
        Variable *x = ir_add_parameter(module, identity, intern(module->context, "x"), value->type, VARIABLE_IN);
        identity->body = ir_block(module, ir_return(module, ir_load(module, x)));
        ir_declare_helper(module, identity);
        folding->identities[value->type] = identity;
    }
    return ir_call(module, identity, OPERANDS(value));
}

static Inst *hide_bits(Folding *folding, Inst *inst) {
    Module *module = folding->walk.module;
    if (inst->op == OP_BITCAST) return ir_make(module, OP_BITCAST, inst->type, 0, at_run_time(folding, inst->first));
    for (Inst **link = &inst->first; *link; link = &(*link)->next) {
        Inst *next = (*link)->next;
        *link = hide_bits(folding, *link);
        (*link)->next = next;
    }
    ir_refresh(module, inst);
    return inst;
}

static Inst *fold_whole(Walk *walk, Inst *inst) {
    Folding *folding = (Folding *)walk;
    Constant value;
    if (!ir_is_constant(inst) || !ir_evaluate(walk->module, inst, &value)) return NULL;
    if (!value.exceptional) return inst;
    Inst *folded;
    if (inst->op == OP_BITCAST && type_is_float(inst->type) && type_is_integer(inst->first->type)) {
        // The bits of a NaN may be data.
        folded = ir_make(walk->module, OP_BITCAST, inst->type, 0, ir_fold(walk->module, inst->first));
    } else {
        folded = ir_constant(walk->module, &value);
    }
    return folding->hide_non_finite ? hide_bits(folding, folded) : folded;
}

// naga and FXC also look through a local that is never written.
static bool known_value(const Module *module, const Inst *value, Constant *known) {
    enum { LONGEST_CHAIN = 16 };
    for (unsigned i = 0; i < LONGEST_CHAIN && value && !ir_is_constant(value); i++)
        value = value_named_by(module, value);
    return value && ir_evaluate(module, value, known);
}

// Dividing by zero gives no defined value, and WGSL's is that of dividing by one. Hardware masks a shift.
static void fix_right_operand(Module *module, Inst *inst, Op op) {
    Constant right;
    if (!known_value(module, inst->first->next, &right)) return;
    bool shift = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT, changed = false;
    for (unsigned i = 0; i < type_components(right.type); i++) {
        double old = right.values[i];
        right.values[i] = shift ? (double)((int64_t)old & 31) : old == 0 ? 1 : old;
        changed |= right.values[i] != old;
    }
    if (!changed) return;
    inst->first->next = ir_constant(module, &right);
    ir_refresh(module, inst);
}

static Inst *fix_clamp(Module *module, Inst *clamp) {
    Inst *x = clamp->first, *low = x->next, *high = low->next;
    Constant lows, highs;
    if (!ir_evaluate(module, low, &lows) || !ir_evaluate(module, high, &highs)) return clamp;
    for (unsigned i = 0; i < type_components(lows.type); i++)
        if (lows.values[i] > highs.values[i]) return IR(module, OP_MIN, IR(module, OP_MAX, x, low), high);
    return clamp;
}

// Whether a bit field or an exponent lies outside what the type holds.
static bool is_out_of_range(const Module *module, const Inst *inst) {
    Constant last;
    if (!ir_evaluate(module, ir_last_operand(inst), &last)) return false;
    double offset = 0, most = inst->op == OP_LDEXP ? 128 : 32;
    if (inst->op != OP_LDEXP) ir_evaluate_scalar(module, ir_operand(inst, ir_operand_count(inst) - 2), &offset);
    for (unsigned i = 0; i < type_components(last.type); i++)
        if (offset + last.values[i] > most) return true;
    return false;
}

static Inst *fix_operands(Walk *walk, Inst *inst) {
    Folding *folding = (Folding *)walk;
    Module *module = walk->module;
    Op op = inst->op == OP_UPDATE ? inst->immediate : inst->op;
    switch (op) {
    case OP_DIVIDE:
    case OP_REMAINDER:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        if (type_is_integer(inst->first->type)) fix_right_operand(module, inst, op);
        return inst;
    case OP_INDEX: {
        Constant index;
        return known_value(module, inst->first->next, &index) ? ir_keep_in_range(module, inst, index.values[0]) : inst;
    }
    case OP_CLAMP: return fix_clamp(module, inst);
    case OP_LDEXP:
    case OP_EXTRACT_BITS:
    case OP_INSERT_BITS:
        if (folding->hide_non_finite && is_out_of_range(module, inst)) {
            Inst *before_last = ir_operand(inst, ir_operand_count(inst) - 2);
            before_last->next = at_run_time(folding, before_last->next);
            ir_refresh(module, inst);
        }
        return inst;
    case OP_DECLARE:
        if (ir_variable(module, inst)->storage == STORAGE_OVERRIDE && inst->features & FEATURE_CALL)
            report_error(module->context, inst->pos, "this target needs a finite value for a specialisation constant");
        folding->demoted |= (ir_variable(module, inst)->flags & VARIABLE_CONSTANT) && !ir_is_constant(inst->first);
        return inst;
    default: return inst;
    }
}

// A constant whose value is now found at run time becomes a variable, and so does each that is made from it.
static Inst *demote(Walk *walk, Inst *inst) {
    if (inst->op == OP_DECLARE && inst->first && !ir_is_constant(inst->first)) {
        Variable *variable = ir_variable(walk->module, inst);
        if (variable->flags & VARIABLE_CONSTANT) variable->constant = NULL;
        variable->flags &= (uint16_t)~VARIABLE_CONSTANT;
    }
    ir_refresh(walk->module, inst);
    return inst;
}

static void run_folding(Folding *folding) {
    Module *module = folding->walk.module;
    ir_rewrite_module(&folding->walk);
    if (folding->demoted) ir_rewrite_all(module, FEATURES_EVERYTHING, demote);
    move_global_initializers(module);
}

static Inst *fold_for_compiler(Walk *walk, Inst *inst) {
    Folding *folding = (Folding *)walk;
    if (!folding->cannot_evaluate(inst)) return NULL;
    if (!type_is_numeric(inst->type)) {
        const Inst *whole = ir_resolve_compound(walk->module, inst);
        return whole && whole != inst ? ir_rewrite(walk, ir_clone(walk->module, whole)) : NULL;
    }
    Inst *folded = ir_fold(walk->module, inst);
    return folded ? hide_bits(folding, folded) : NULL;
}

static Inst *fold_initializer(Walk *walk, Inst *inst) {
    if (inst->op != OP_DECLARE) return NULL;
    Folding *folding = (Folding *)walk;
    if (!inst->first || !ir_is_constant(inst->first)) return inst;
    if (walk->function && !(ir_variable(walk->module, inst)->flags & VARIABLE_CONSTANT)) return inst;
    Walk outer = *walk;
    *walk = (Walk){.module = outer.module, .features = FEATURES_EVERYTHING, .enter = fold_for_compiler};
    inst->first = OPERANDS(ir_rewrite(walk, inst->first));
    *walk = outer;
    ir_refresh(walk->module, inst);
    folding->demoted |= !ir_is_constant(inst->first);
    return fix_operands(walk, inst);
}

void fold_initializers(Module *module, bool (*cannot_evaluate)(const Inst *inst)) {
    Folding folding = {{module, FEATURE_DECLARE, .enter = fold_initializer}, .cannot_evaluate = cannot_evaluate};
    run_folding(&folding);
}

void fold_exceptional_constants(Module *module, bool hide_non_finite) {
    Folding folding = {.hide_non_finite = hide_non_finite};
    folding.walk = (Walk){.module = module,
                          .features = FEATURE_PARTIAL | FEATURE_UNCOMMON | FEATURE_DYNAMIC_INDEX,
                          .enter = fold_whole,
                          .leave = fix_operands};
    run_folding(&folding);
}
