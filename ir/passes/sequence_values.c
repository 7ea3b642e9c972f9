// Takes effects out of expressions, keeping the order in which everything is evaluated.
#include "ir/constant.h"
#include "ir/passes/parts.h"
#include "ir/passes/sequence.h"

static void note_write(Sequencer *sequencer, const Inst *place) {
    const Variable *variable = ir_root_variable(sequencer->module, place);
    sequencer->now++;
    if (variable && variable->id < sequencer->variable_count) sequencer->written_at[variable->id] = sequencer->now;
    if (!variable || variable_is_global(variable)) sequencer->global_written_at = sequencer->now;
}

static void note_effects(Sequencer *sequencer, const Inst *inst) {
    Features own = op_table[inst->op].features;
    if (inst->op == OP_CALL) {
        const Function *callee = ir_function(sequencer->module, inst);
        Variable *const *parameter = callee->parameters.items;
        FOR_OPERANDS (argument, inst)
            if ((*parameter++)->flags & VARIABLE_OUT) note_write(sequencer, argument);
        own = callee->body->features;
    }
    if (inst->op == OP_STORE || inst->op == OP_UPDATE) note_write(sequencer, inst->first);
    if (own & FEATURE_WRITES_GLOBAL) sequencer->global_written_at = ++sequencer->now;
}

static bool reads_what_was_written(const Sequencer *sequencer, const Inst *value, uint32_t since) {
    if (ir_is_constant(value)) return false;
    if ((value->features & FEATURE_READS_GLOBAL) && sequencer->global_written_at > since) return true;
    if (value->op == OP_LOAD)
        return value->immediate < sequencer->variable_count && sequencer->written_at[value->immediate] > since;
    FOR_OPERANDS (operand, value)
        if (reads_what_was_written(sequencer, operand, since)) return true;
    return false;
}

static Inst *pin(Sequencer *sequencer, InstList *out, Inst *value) {
    const Module *module = sequencer->module;
    const char *name = value->op == OP_CALL ? "result" : "value";
    if (value->op == OP_LOAD) name = arena_format(module->arena, "old_%s", ir_variable(module, value)->name->text);
    return ir_pin(sequencer->module, out, value, name);
}

// Evaluates at the end of `out` what later effects would change. Of a place or a handle, that is only its indices.
static Inst *settle(Sequencer *sequencer, InstList *out, Inst *inst, bool place, uint32_t since) {
    if (!place && !type_holds_handle(sequencer->module, inst->type))
        return ir_has_effect(inst) || reads_what_was_written(sequencer, inst, since) ? pin(sequencer, out, inst) : inst;
    for (Inst **link = &inst->first; *link; link = &(*link)->next) {
        Inst *next = (*link)->next;
        *link = settle(sequencer, out, *link, link == &inst->first && ir_is_part(inst), since);
        (*link)->next = next;
    }
    ir_refresh(sequencer->module, inst);
    return inst;
}

typedef struct Operand {
    Inst *value;
    InstList before;
    uint32_t done_at;
    bool place;
} Operand;

static bool names_place(const Module *module, const Inst *inst, const Inst *operand) {
    bool by_address = inst->op == OP_INDEX || inst->op == OP_ATOMIC_LOAD || inst->op == OP_UNIFORM_LOAD;
    if (by_address) return operand == inst->first && ir_root(operand)->op == OP_LOAD;
    return ir_writes_operand(module, inst, operand);
}

// `place += f()` reads the place after the call here, and before it in some targets.
static bool changes_own_place(const Sequencer *sequencer, const Inst *inst, const Operand *operands) {
    return inst->op == OP_UPDATE && reads_what_was_written(sequencer, operands[0].value, operands[0].done_at);
}

static void order_operands(Sequencer *sequencer, InstList *out, Inst *inst) {
    Module *module = sequencer->module;
    Operand few[4], *operands = few;
    unsigned count = ir_operand_count(inst), index = 0;
    if (count > COUNT_OF(few)) operands = NEW_ARRAY(module->arena, Operand, count);
    FOR_OPERANDS (operand, inst) operands[index++] = (Operand){operand, {0}, 0, names_place(module, inst, operand)};
    for (Operand *operand = operands; operand < operands + count; operand++) {
        operand->value = sequence_value(sequencer, &operand->before, operand->value);
        operand->done_at = sequencer->now;
    }

    // A target may write the operands of these in another order, or skip some.
    bool conditional = inst->op == OP_SELECT || inst->op == OP_AND || inst->op == OP_OR;
    bool in_order = sequencer->support.left_to_right && !(op_table[inst->op].features & FEATURE_TEXTURE);
    bool overtaken = conditional || changes_own_place(sequencer, inst, operands), later_reads = false;
    for (Operand *operand = operands + count; operand-- > operands;) {
        if (overtaken || (later_reads && !in_order))
            operand->value = settle(sequencer, &operand->before, operand->value, operand->place, operand->done_at);
        overtaken |= operand->before.first != NULL;
        later_reads |= !ir_is_constant(operand->value);
    }
    InstList values = {0};
    for (Operand *operand = operands; operand < operands + count; operand++) {
        list_append_all(out, operand->before);
        list_append(&values, operand->value);
    }
    inst->first = values.first;
}

void sequence_operands(Sequencer *sequencer, InstList *out, Inst *inst) {
    Features features = 0;
    FOR_OPERANDS (operand, inst) features |= operand->features;
    if (features & FEATURES_EFFECT) {
        order_operands(sequencer, out, inst);
    } else if (features & FEATURES_TO_SEQUENCE) {
        for (Inst **link = &inst->first; *link; link = &(*link)->next) {
            Inst *next = (*link)->next;
            *link = sequence_value(sequencer, out, *link);
            (*link)->next = next;
        }
    }
    if (features & FEATURES_TO_SEQUENCE) ir_refresh(sequencer->module, inst);
    if (!ir_has_effect(inst)) return;
    uint32_t before = sequencer->now;
    note_effects(sequencer, inst);
    if (inst->op != OP_CALL || !(features & FEATURE_DYNAMIC_INDEX)) return;
    // FXC finds an out argument's place again after the call, which may have changed its index.
    Variable *const *parameter = ir_function(sequencer->module, inst)->parameters.items;
    FOR_OPERANDS (argument, inst)
        if ((*parameter++)->flags & VARIABLE_OUT) settle(sequencer, out, argument, true, before);
    ir_refresh(sequencer->module, inst);
}

// Whether evaluating it when the source would not costs little. `costly` is what a callee must not hold.
static bool is_cheap(const Module *module, const Inst *value, Features costly) {
    if (value->features & costly) return false;
    if (!(value->features & FEATURE_CALL)) return true;
    if (value->op == OP_CALL && (ir_function(module, value)->body->features & (costly | FEATURE_CALL))) return false;
    FOR_OPERANDS (operand, value)
        if (!is_cheap(module, operand, costly)) return false;
    return true;
}

static bool may_stay_in_expression(const Sequencer *sequencer, const Inst *arm) {
    Ternary ternary = sequencer->support.ternary;
    if (arm->features & (FEATURES_EFFECT | FEATURE_SEQUENCE)) return false;
    Features costly = FEATURE_LOOP | FEATURE_WAVE | (ternary == TERNARY_NONE ? FEATURE_TEXTURE : 0);
    return ternary == TERNARY_LAZY || is_cheap(sequencer->module, arm, costly);
}

static bool can_choose(const SequenceSupport *support, TypeId type) {
    if (support->ternary == TERNARY_NONE) return type_is_numeric(type) && !type_is_matrix(type);
    return type_is_numeric(type) || support->compound_ternary;
}

bool choice_needs_branches(const Sequencer *sequencer, const Inst *choice) {
    if (ir_is_constant(choice)) return false;
    const Inst *arm = choice->first->next;
    return !can_choose(&sequencer->support, choice->type) || !may_stay_in_expression(sequencer, arm) ||
           !may_stay_in_expression(sequencer, arm->next);
}

static Inst *sequence_choice(Sequencer *sequencer, InstList *out, Inst *choice) {
    Module *module = sequencer->module;
    double condition;
    if (!can_choose(&sequencer->support, choice->type) && ir_evaluate_scalar(module, choice->first, &condition))
        return sequence_value(sequencer, out, ir_operand(choice, condition != 0 ? 1 : 2));
    if (choice_needs_branches(sequencer, choice)) {
        Variable *chosen = ir_temporary(module, out, "chosen", choice->type, NULL);
        sequence_statement(sequencer, out, ir_store(module, ir_load(module, chosen), choice));
        return ir_load(module, chosen);
    }
    // The arms have no effects, so only the condition's could be out of order.
    if (ir_has_effect(choice->first)) {
        Inst *arms = choice->first->next;
        choice->first = ir_hold(module, out, sequence_value(sequencer, out, choice->first), "condition");
        choice->first->next = arms;
    }
    if (sequencer->support.ternary == TERNARY_NONE) choice->op = OP_SELECT;
    sequence_operands(sequencer, out, choice);
    ir_refresh(module, choice);
    return choice;
}

static Inst *sequence_short_circuit(Sequencer *sequencer, InstList *out, Inst *inst) {
    Module *module = sequencer->module;
    Inst *right = inst->first->next, *left = sequence_value(sequencer, out, inst->first);
    bool skipped = sequencer->support.ternary != TERNARY_EAGER || may_stay_in_expression(sequencer, right);
    InstList only_if = {0};
    right = sequence_value(sequencer, &only_if, right);
    if (skipped && !only_if.first) {
        inst->first = OPERANDS(left, right);
        ir_refresh(module, inst);
        return inst;
    }
    Variable *result = ir_temporary(module, out, "condition", TYPE_BOOL, left);
    list_append(&only_if, ir_store(module, ir_load(module, result), right));
    Inst *undecided = inst->op == OP_AND_THEN ? ir_load(module, result) : ir_not(module, ir_load(module, result));
    list_append(out, ir_if(module, undecided, ir_block(module, only_if.first), NULL));
    return ir_load(module, result);
}

static Inst *sequence_assignment(Sequencer *sequencer, InstList *out, Inst *inst) {
    Module *module = sequencer->module;
    uint32_t start = sequencer->now;
    sequence_operands(sequencer, out, inst);
    Inst *value = inst->first->next, *place = settle(sequencer, out, inst->first, true, start);
    bool gives_old = inst->op == OP_UPDATE && (inst->form & FORM_POSTFIX);
    if (inst->op == OP_STORE && (place->features & (FEATURE_BUFFER | FEATURE_WORKGROUP)) && !ir_is_constant(value))
        value = pin(sequencer, out, value);
    bool gives_value = inst->op == OP_STORE && (ir_is_constant(value) || value != place->next);
    Inst *result = ir_clone(module, gives_value ? value : place);
    if (gives_old) result = pin(sequencer, out, result);
    inst->first = OPERANDS(place, value);
    ir_refresh(module, inst);
    list_append(out, inst);
    return result;
}

// Its operands have no effects left.
static Inst *sequence_eager_op(Sequencer *sequencer, InstList *out, Inst *inst) {
    const SequenceSupport *support = &sequencer->support;
    if (type_is_scalar(inst->first->type)) {
        inst->op = inst->op == OP_SELECT ? OP_CHOOSE : inst->op == OP_AND ? OP_AND_THEN : OP_OR_ELSE;
        if (inst->op != OP_CHOOSE) return inst;
        if (!can_choose(support, inst->type)) return sequence_choice(sequencer, out, inst);
        if (support->ternary == TERNARY_NONE) inst->op = OP_SELECT;
        return inst;
    }
    if (inst->op == OP_SELECT ? support->vector_select : support->vector_logic) return inst;
    return sequence_value(sequencer, out, ir_by_part(sequencer->module, inst));
}

Inst *sequence_value(Sequencer *sequencer, InstList *out, Inst *value) {
    if (!(value->features & FEATURES_TO_SEQUENCE)) return value;
    switch (value->op) {
    case OP_SEQUENCE: {
        Inst *part = value->first;
        for (Inst *next; (next = part->next); part = next) sequence_statement(sequencer, out, part);
        return sequence_value(sequencer, out, part);
    }
    case OP_STORE:
    case OP_UPDATE: return sequence_assignment(sequencer, out, value);
    case OP_CHOOSE: return sequence_choice(sequencer, out, value);
    case OP_AND_THEN:
    case OP_OR_ELSE: return sequence_short_circuit(sequencer, out, value);
    case OP_SELECT:
    case OP_AND:
    case OP_OR: sequence_operands(sequencer, out, value); return sequence_eager_op(sequencer, out, value);
    default: sequence_operands(sequencer, out, value); return value;
    }
}
