// `switch`: groups its statements into cases.
#include "frontend/c_family/actions.h"

#include "ir/constant.h"
#include "ir/walk.h"

#include <stdlib.h>

Scope *open_switch(Checker *checker, Inst *selector) {
    if (selector->type != TYPE_INT && selector->type != TYPE_UINT) {
        if (checker->rules.converts_freely || is_error(selector))
            selector = check_convert(checker, selector, TYPE_INT);
        else
            selector = check_error(checker, "a switch needs an integer, and this is %s",
                                   check_type_name(checker, selector->type));
    }
    checker->at.hint = HINT_NONE;
    Scope *scope = open_statement(checker, SCOPE_SWITCH, checker->at.brace_depth + 1);
    scope->selector = selector;
    scope->in_switch = true;
    return scope;
}

static bool has_statements(const InstList *list) {
    const Inst *inst = list->first;
    while (inst && inst->op == OP_COMMENT) inst = inst->next;
    return inst;
}

// `{ ... } break;` becomes one block.
static void open_braces_before_break(InstList *statements) {
    InstList joined = {0};
    Inst *block = statements->first;
    while (block && block->op == OP_COMMENT) block = block->next;
    if (!block || block->op != OP_BLOCK || !block->next || block->next->op != OP_BREAK) return;
    for (Inst *inst = statements->first, *next; inst; inst = next) {
        next = inst->next;
        list_append_all(&joined, inst == block ? list_of_operands(block) : list_of(inst));
    }
    *statements = joined;
}

static void end_case(Checker *checker, Scope *scope) {
    if (!scope->labelled) {
        check_error(checker, "a statement stands before the first case");
        checker->at.statements = (InstList){0};
        return;
    }
    open_braces_before_break(&checker->at.statements);
    list_append(&scope->labels, take_body(checker));
    list_append(&scope->cases, ir_make(checker->module, OP_CASE, TYPE_VOID, 0, scope->labels.first));
    scope->cases.last->form = scope->is_default ? FORM_DEFAULT : 0;
    scope->labels = (InstList){0};
    scope->is_default = false;
}

enum { MOST_LABEL_OPERATIONS = 64 };

// Compilers differ in what else they take as a label, even by way of a constant. `budget` counts the operations down.
static bool is_integer_arithmetic(const Module *module, const Inst *label, unsigned *budget) {
    if (!type_is_scalar(label->type) || !type_is_integer(label->type) || !(*budget)--) return false;
    switch (label->op) {
    case OP_LOAD: return is_integer_arithmetic(module, ir_variable(module, label)->declaration->first, budget);
    case OP_LITERAL:
    case OP_CONVERT:
    case OP_NEGATE:
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_DIVIDE:
    case OP_SHIFT_LEFT:
    case OP_BIT_OR: break;
    default: return false;
    }
    FOR_OPERANDS (operand, label)
        if (!is_integer_arithmetic(module, operand, budget)) return false;
    return true;
}

void check_label(Checker *checker, Inst *value) {
    Scope *scope = checker->at.scope;
    if (scope->kind != SCOPE_SWITCH) {
        check_error(checker, "a case must stand directly inside a switch");
        return;
    }
    if (has_statements(&checker->at.statements)) end_case(checker, scope);
    int64_t known = 0;
    if (!value) {
        if (scope->has_default) check_error(checker, "the switch already has a default");
        scope->has_default = scope->is_default = true;
    } else if (check_constant_integer(checker, value, "a case", &known) && !is_error(scope->selector)) {
        TypeId type = scope->selector->type;
        bool as_written = value->type == type && ir_is_constant(value) &&
                          is_integer_arithmetic(checker->module, value, &(unsigned){MOST_LABEL_OPERATIONS});
        list_append(&scope->labels, as_written ? value : ir_number(checker->module, type, (double)known));
    }
    scope->labelled = true;
    end_head(checker);
}

typedef struct Label {
    double value;
    SourcePos pos;
} Label;

static int compare_labels(const void *first, const void *second) {
    const Label *a = first, *b = second;
    return a->value != b->value ? (a->value > b->value) - (a->value < b->value) : (a->pos > b->pos) - (a->pos < b->pos);
}

static void refuse_repeated_labels(Checker *checker, const Inst *cases) {
    VECTOR(Label) labels = {0};
    for (; cases; cases = cases->next)
        for (const Inst *inst = cases->first; inst->next; inst = inst->next) {
            Label label = {.pos = inst->pos};
            if (ir_evaluate_scalar(checker->module, inst, &label.value)) PUSH(checker->module->arena, labels, label);
        }
    if (labels.count > 1) qsort(labels.items, labels.count, sizeof(Label), compare_labels);
    for (uint32_t i = 1; i < labels.count; i++)
        if (labels.items[i].value == labels.items[i - 1].value)
            report_error(checker->context, labels.items[i].pos, "the switch already has this case");
}

// A case's variables have that case in their scratch, and then themselves once another case is seen to use them.
// The only other locals with a scratch are those of finished loops, which already have themselves there.
typedef struct Sharing {
    Module *module;
    const Inst *current;
    bool constants; // one is shared, and may need the others
} Sharing;

static bool note_shared(void *state, Inst *inst) {
    Sharing *sharing = state;
    Variable *variable = inst->op == OP_LOAD ? ir_variable(sharing->module, inst) : NULL;
    if (!variable || variable->storage != STORAGE_LOCAL || !variable->scratch || variable->scratch == sharing->current)
        return true;
    variable->scratch = variable;
    sharing->constants |= (variable->flags & VARIABLE_CONSTANT) != 0;
    return true;
}

static bool mark_declared(Module *module, Inst *cases) {
    bool any = false;
    for (Inst *each = cases; each && each->next; each = each->next)
        FOR_OPERANDS (inst, ir_last_operand(each)) {
            if (inst->op != OP_DECLARE) continue;
            ir_variable(module, inst)->scratch = each;
            any = true;
        }
    return any;
}

static Inst *without_shared(const Sharing *sharing, Inst *inst, InstList *hoisted) {
    Module *module = sharing->module;
    Variable *variable = inst->op == OP_DECLARE ? ir_variable(module, inst) : NULL;
    if (!variable) return inst;
    bool shared = variable->scratch == variable || (sharing->constants && variable->flags & VARIABLE_CONSTANT);
    variable->scratch = NULL;
    if (!shared) return inst;
    Inst *initial = variable->flags & VARIABLE_CONSTANT ? NULL : inst->first;
    if (initial) variable->flags &= ~VARIABLE_READ_ONLY;
    list_append(hoisted, initial ? ir_declare(module, variable, NULL) : inst);
    return initial ? ir_store(module, ir_load(module, variable), initial) : NULL;
}

// All cases are one scope in the source, and each is its own in the IR. Gives the declarations that move out.
static InstList hoist_shared_variables(Module *module, Inst *cases) {
    InstList hoisted = {0};
    if (!mark_declared(module, cases)) return hoisted;
    Sharing sharing = {.module = module};
    for (Inst *each = cases; each; each = each->next) {
        sharing.current = each;
        ir_visit(each, FEATURES_EVERYTHING, note_shared, &sharing);
    }
    for (Inst *each = cases; each->next; each = each->next) {
        Inst *body = ir_last_operand(each);
        InstList kept = {0};
        for (Inst *inst = body->first, *next; inst; inst = next) {
            next = inst->next;
            if ((inst = without_shared(&sharing, inst, &hoisted))) list_append(&kept, inst);
        }
        body->first = kept.first;
        ir_refresh(module, body);
        ir_refresh(module, each);
    }
    return hoisted;
}

void close_switch(Checker *checker, Scope *scope) {
    Module *module = checker->module;
    flush_notes(checker, &checker->at.statements);
    if (scope->labelled || has_statements(&checker->at.statements)) end_case(checker, scope);
    module->pos = scope->pos;
    refuse_repeated_labels(checker, scope->cases.first);
    InstList hoisted = hoist_shared_variables(module, scope->cases.first);
    scope->selector->next = scope->cases.first;
    Inst *statement = ir_make(module, OP_SWITCH, TYPE_VOID, 0, scope->selector);
    if (hoisted.first) list_append(&hoisted, statement);
    close_statement(checker, scope, hoisted.first ? ir_block(module, hoisted.first) : statement);
}
