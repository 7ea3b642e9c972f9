#include "frontend/c_family/actions.h"

Scope *open_scope(Checker *checker, ScopeKind kind, uint32_t brace_depth) {
    Internals *internals = checker->internals;
    Scope *outer = checker->at.scope, *scope = internals->spare_scopes;
    if (scope)
        internals->spare_scopes = scope->outer;
    else
        scope = arena_take(checker->module->arena, sizeof *scope);
    *scope = (Scope){.outer = outer,
                     .outer_statements = checker->at.statements,
                     .outer_space = checker->at.space,
                     .pos = checker->module->pos,
                     .brace_depth = (uint16_t)brace_depth,
                     .kind = (uint8_t)kind};
    if (outer) scope->level = outer->level + 1;
    if (kind > SCOPE_FUNCTION) {
        scope->in_loop = outer->in_loop;
        scope->in_switch = outer->in_switch;
    }
    checker->at.statements = (InstList){0};
    return checker->at.scope = scope;
}

static void set_open(Namespace *space, bool open) {
    for (; space; space = space->outer)
        for (Namespace *base = space; base; base = base->base) base->open = open;
}

void enter_namespace(Checker *checker, Namespace *space) {
    set_open(checker->at.space, false);
    set_open(checker->at.space = space, true);
}

void hide_scope(Checker *checker, Scope *scope) {
    for (Symbol *symbol = scope->symbols, *next; symbol; symbol = next) {
        next = symbol->neighbor;
        symbol->name->symbol = symbol->shadowed;
        symbol->neighbor = checker->internals->spare_symbols;
        checker->internals->spare_symbols = symbol;
    }
    scope->symbols = NULL;
    if (checker->at.space != scope->outer_space) enter_namespace(checker, scope->outer_space);
}

static void pop_scope(Checker *checker) {
    Scope *scope = checker->at.scope;
    hide_scope(checker, scope);
    checker->at.scope = scope->outer;
    checker->at.statements = scope->outer_statements;
    if (scope->kind == SCOPE_FUNCTION) checker->at.function = NULL;
    // After a syntax error the grammar may still hold a scope that has been closed.
    if (checker->internals->syntax_failed) return;
    scope->outer = checker->internals->spare_scopes;
    checker->internals->spare_scopes = scope;
}

void close_scope(Checker *checker, Scope *scope) {
    while (checker->at.scope->kind != SCOPE_FILE && checker->at.scope->level >= scope->level) pop_scope(checker);
}

void recover_scopes(Checker *checker, bool outside_code) {
    while (checker->at.scope->kind != SCOPE_FILE && (checker->at.scope->brace_depth > checker->at.brace_depth ||
                                                     (outside_code && checker->at.scope->kind != SCOPE_NAMESPACE)))
        pop_scope(checker);
    end_statement(checker);
}

void use_namespace(Checker *checker, Name *name) {
    const Symbol *symbol = lookup_scoped(checker, name, KIND_BIT(SYMBOL_NAMESPACE));
    if (!symbol || checker->at.space)
        check_error(checker, symbol ? "'using namespace %s' must stand outside namespaces" : "'%s' is no namespace",
                    name->text);
    else
        symbol->members->used = true;
    end_statement(checker);
}

Scope *open_namespace(Checker *checker, Name *name) {
    Symbol *symbol = lookup_here(checker, name, KIND_BIT(SYMBOL_NAMESPACE));
    Namespace *outer = checker->at.space;
    if (!symbol) {
        symbol = check_bind(checker, name, SYMBOL_NAMESPACE, checker->module->pos);
        symbol->members->outer = outer;
        symbol->members->depth = outer ? outer->depth + 1 : 1;
    }
    Scope *scope = open_scope(checker, SCOPE_NAMESPACE, checker->at.brace_depth + 1);
    enter_namespace(checker, symbol->members);
    return scope;
}
