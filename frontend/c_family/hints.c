// `[unroll]`, `[branch]` and the other attributes of statements.
#include "frontend/c_family/actions.h"
#include "ir/constant.h"
#include "ir/loops.h"
#include "ir/passes/edit.h"

typedef struct HintWord {
    const char *name;
    FlowHint hint;
} HintWord;

static const HintWord hint_words[] = {
    {"unroll", HINT_UNROLL},   {"loop", HINT_LOOP},     {"dont_unroll", HINT_LOOP},
    {"flatten", HINT_FLATTEN}, {"branch", HINT_BRANCH}, {"dont_flatten", HINT_BRANCH},
};

// FXC ignores an argument that is no constant integer.
static uint32_t read_most_turns(const Checker *checker, const Inst *argument) {
    double count;
    bool given = argument && type_is_integer(argument->type) && ir_evaluate_scalar(checker->module, argument, &count);
    return given && count > 0 && count < INT32_MAX ? (uint32_t)count : 0;
}

void set_hint(Checker *checker, const Attribute *attributes) {
    for (; attributes; attributes = attributes->next) {
        const HintWord *word = FIND_WORD_IGNORING_CASE(hint_words, attributes->name->text);
        if (word) checker->at.hint = (uint8_t)word->hint;
        if (word && word->hint == HINT_UNROLL) checker->at.most_turns = read_most_turns(checker, attributes->arguments);
    }
}

static bool writes(const Module *module, const Inst *inst, const Variable *variable) {
    FOR_OPERANDS (operand, inst)
        if (ir_loads(operand, variable) ? ir_writes_operand(module, inst, operand) : writes(module, operand, variable))
            return true;
    return false;
}

static bool ends_within(const Module *module, const Inst *loop, uint32_t turns) {
    if (ir_count_turns(module, loop) > turns) return false;
    const Variable *counter = ir_variable(module, loop->first->first);
    const Inst *step = loop->first->next->next;
    for (const Inst *other = step->first->next; other; other = other->next)
        if (writes(module, other, counter)) return false;
    return type_is_integer(counter->type) && !writes(module, step->next, counter);
}

Inst *limit_turns(Module *module, InstList *before, Inst *loop, uint32_t most) {
    if (ends_within(module, loop, most)) return loop;
    Inst *start = loop->first, *condition = start->next, *step = condition->next, *body = step->next;
    const Variable *turns = ir_temporary(module, before, "turns", TYPE_INT, ir_int(module, 0));
    // The first turn of a `do` is not counted.
    Inst *more = IR(module, loop->form & FORM_DO ? OP_LESS_EQUAL : OP_LESS, ir_load(module, turns),
                    ir_int(module, (int32_t)most));
    InstList statements = list_of_operands(body);
    list_prepend(&statements, ir_update(module, OP_ADD, ir_load(module, turns), ir_int(module, 1)));
    condition = ir_is_number(module, condition, 1) ? more : IR(module, OP_AND_THEN, more, condition);
    return ir_loop(module, loop->form, start, condition, step, replace_operands(module, body, statements));
}
