// Statements, but for `switch`.
#include "frontend/c_family/actions.h"

#include "base/words.h"

void emit(Checker *checker, Inst *statement) {
    if (checker->at.scope->kind != SCOPE_FOR_START) flush_notes(checker, &checker->at.statements);
    statement->form = (statement->form & ~FORM_BRACKETS) | blank_line_form(checker);
    list_append(&checker->at.statements, statement);
    end_emitted(checker);
}

void emit_expression(Checker *checker, Inst *value) {
    if (value->op == OP_SEQUENCE && value->form & FORM_TEXEL_STORE) value = texel_store_alone(checker, value);
    if (UNLIKELY(only_names_resource(checker->module, value))) {
        InstList effects = effects_of(checker->module, value);
        if (!effects.first) {
            end_statement(checker);
            return;
        }
        value = ir_statements(checker->module, effects);
    }
    if (value->op != OP_SEQUENCE) {
        if (UNLIKELY(value->type == checker->string_type && value->op == OP_LITERAL))
            check_error(checker, "a string is no statement");
        emit(checker, value);
        return;
    }
    for (Inst *part = value->first, *next; part; part = next) {
        next = part->next;
        if (next || ir_has_effect(part) || part->op == OP_DECLARE) emit_expression(checker, part);
    }
}

// A `for` variable that is used after its loop is declared before it.
static void hoist_leaked_variables(Checker *checker) {
    Module *module = checker->module;
    InstList statements = {0};
    for (Inst *inst = checker->at.statements.first, *next; inst; inst = next) {
        next = inst->next;
        bool leaks = false;
        for (const Inst *start = inst->op == OP_LOOP ? inst->first->first : NULL; start; start = start->next) {
            if (start->op != OP_DECLARE || !ir_variable(module, start)->scratch) continue;
            ir_variable(module, start)->scratch = NULL;
            checker->internals->leaked_variables--;
            leaks = true;
        }
        if (leaks) {
            list_append_all(&statements, list_of_operands(inst->first));
            inst->first->first = NULL;
            ir_refresh(module, inst->first);
            ir_refresh(module, inst);
        }
        list_append(&statements, inst);
    }
    checker->at.statements = statements;
}

Inst *take_block(Checker *checker) {
    if (UNLIKELY(checker->internals->leaked_variables)) hoist_leaked_variables(checker);
    Inst *block = ir_block(checker->module, checker->at.statements.first);
    checker->at.statements = (InstList){0};
    return block;
}

// The one statement among comments, or NULL.
static Inst *only_statement(const InstList *list) {
    Inst *only = NULL;
    for (Inst *inst = list->first; inst; inst = inst->next) {
        if (inst->op == OP_COMMENT) continue;
        if (only) return NULL;
        only = inst;
    }
    return only;
}

// Moves the comments around `statement` into `block`, and leaves the list empty.
static void move_comments_into(Checker *checker, const Inst *statement, Inst *block) {
    InstList *list = &checker->at.statements;
    if (list->first != list->last) {
        InstList inside = list_of_operands(block), all = {0};
        for (Inst *inst = list->first, *next; inst; inst = next) {
            next = inst->next;
            if (inst == statement) {
                list_append_all(&all, inside);
                continue;
            }
            if (all.last && all.last == inside.last) inst->form &= ~FORM_TRAILING;
            list_append(&all, inst);
        }
        block->first = all.first;
        ir_refresh(checker->module, block);
    }
    *list = (InstList){0};
}

Inst *take_body(Checker *checker) {
    Inst *only = only_statement(&checker->at.statements);
    if (!only || only->op != OP_BLOCK) {
        if (only) only->form &= ~FORM_BLANK_LINE;
        flush_trailing_notes(checker, &checker->at.statements);
        return take_block(checker);
    }
    move_comments_into(checker, only, only);
    only->form = 0;
    return only;
}

Scope *open_statement(Checker *checker, ScopeKind kind, uint32_t brace_depth) {
    flush_notes(checker, &checker->at.statements);
    Scope *scope = open_scope(checker, kind, brace_depth);
    scope->form = blank_line_form(checker);
    scope->hint = checker->at.hint;
    scope->most_turns = checker->at.most_turns;
    checker->at.hint = HINT_NONE;
    checker->at.most_turns = 0;
    end_head(checker);
    return scope;
}

void close_statement(Checker *checker, Scope *scope, Inst *statement) {
    statement->form |= scope->form;
    statement->pos = scope->pos;
    if (statement->op != OP_BLOCK) statement->immediate = scope->hint;
    close_scope(checker, scope);
    list_append(&checker->at.statements, statement);
    end_emitted(checker);
}

Scope *open_compound(Checker *checker) { return open_statement(checker, SCOPE_COMPOUND, checker->at.brace_depth); }

void close_compound(Checker *checker, Scope *scope) {
    flush_notes(checker, &checker->at.statements);
    close_statement(checker, scope, take_block(checker));
}

static bool is_loop_hint(unsigned hint) { return hint == HINT_UNROLL || hint == HINT_LOOP; }

Scope *open_if(Checker *checker, Inst *condition) {
    condition = check_condition(checker, condition);
    if (is_loop_hint(checker->at.hint)) checker->at.hint = HINT_NONE;
    Scope *scope = open_statement(checker, SCOPE_BODY, checker->at.brace_depth);
    scope->condition = condition;
    return scope;
}

void open_else(Checker *checker, Scope *scope) {
    scope->body = take_body(checker);
    hide_scope(checker, scope);
    end_head(checker);
}

// Comments before an `else if` go inside it, which keeps the chain flat.
static Inst *take_else(Checker *checker) {
    Inst *only = only_statement(&checker->at.statements);
    if (!only || only->op != OP_IF) return take_body(checker);
    move_comments_into(checker, only, only->first->next);
    ir_refresh(checker->module, only);
    only->form = 0;
    return ir_block(checker->module, OPERANDS(only));
}

void close_if(Checker *checker, Scope *scope) {
    Inst *then = scope->body ? scope->body : take_body(checker);
    Inst *otherwise = scope->body ? take_else(checker) : NULL;
    checker->module->pos = scope->pos;
    close_statement(checker, scope, ir_if(checker->module, scope->condition, then, otherwise));
}

Scope *open_loop(Checker *checker, unsigned form, Inst *condition) {
    if (condition) condition = check_condition(checker, condition);
    if (!is_loop_hint(checker->at.hint)) checker->at.hint = HINT_NONE;
    Scope *scope = open_statement(checker, SCOPE_BODY, checker->at.brace_depth);
    scope->form |= form;
    scope->condition = condition;
    scope->in_loop = true;
    return scope;
}

Scope *open_for(Checker *checker) {
    Scope *scope = open_loop(checker, FORM_FOR, NULL);
    scope->kind = SCOPE_FOR_START;
    return scope;
}

Inst *declare_condition(Checker *checker, Specifier specifier, Declaration *declaration, Inst *value) {
    Name *name = declaration->name;
    specifier.qualifiers &= ~(uint32_t)QUALIFIER_CONST;
    declare(checker, specifier, declaration);
    return check_assign(checker, check_name(checker, name), value);
}

void open_for_body(Checker *checker, Scope *scope, Inst *condition, Inst *step) {
    scope->initialiser = take_block(checker);
    if (condition) checker->module->pos = condition->pos;
    scope->condition = condition ? check_condition(checker, condition) : NULL;
    if (step) emit_expression(checker, step);
    scope->step = take_block(checker);
    scope->kind = SCOPE_BODY;
    end_head(checker);
}

static void mark_past_loop(Checker *checker, const Inst *initialiser) {
    FOR_OPERANDS (start, initialiser) {
        const Variable *variable = start->op == OP_DECLARE ? ir_variable(checker->module, start) : NULL;
        Symbol *symbol = variable ? variable->name->symbol : NULL;
        if (symbol && symbol->kind == SYMBOL_VARIABLE && symbol->variable == variable) symbol->past_loop = true;
    }
}

static void finish_loop(Checker *checker, Scope *scope, Inst *body) {
    checker->module->pos = scope->pos;
    Inst *loop = ir_loop(checker->module, scope->form, scope->initialiser, scope->condition, scope->step, body);
    if (UNLIKELY(scope->most_turns) && !checker->context->error_count)
        loop = limit_turns(checker->module, &scope->outer_statements, loop, scope->most_turns);
    close_statement(checker, scope, loop);
    if (checker->rules.for_scope_leaks) mark_past_loop(checker, loop->first);
}

void close_loop(Checker *checker, Scope *scope) { finish_loop(checker, scope, take_body(checker)); }

void end_do_body(Checker *checker, Scope *scope) {
    scope->body = take_body(checker);
    hide_scope(checker, scope);
}

void close_do(Checker *checker, Scope *scope, Inst *condition) {
    checker->module->pos = condition->pos;
    scope->condition = check_condition(checker, condition);
    finish_loop(checker, scope, scope->body);
}

void check_return(Checker *checker, Inst *value) {
    if (!checker->at.function) return;
    const Function *function = checker->at.function->function;
    if (value && function->result == TYPE_VOID && value->type == TYPE_VOID && !is_list(value)) {
        emit_expression(checker, value);
        value = NULL;
    } else if (value && function->result == TYPE_VOID) {
        if (!is_error(value)) check_error(checker, "'%s' returns nothing, but here is a value", function->name->text);
    } else if (value) {
        value = convert_stored(checker, value, function->result);
    } else if (function->result != TYPE_VOID && function->result != TYPE_ERROR) {
        check_error(checker, "'%s' must return a value", function->name->text);
    }
    emit(checker, ir_return(checker->module, value));
}

void check_jump(Checker *checker, Op op) {
    const Scope *scope = checker->at.scope;
    if (op == OP_CONTINUE && !scope->in_loop) check_error(checker, "'continue' is outside any loop");
    if (op == OP_BREAK && !scope->in_loop && !scope->in_switch)
        check_error(checker, "'break' is outside any loop or switch");
    emit(checker, ir_make(checker->module, op, TYPE_VOID, 0, NULL));
}
