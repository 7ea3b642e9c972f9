// The syntax that effect files add: annotations, state blocks, techniques and effect objects.
#include "frontend/c_family/actions.h"

void annotate(Checker *checker, Data *annotations, TypeId type, Name *name, Inst *value) {
    if (type_is_numeric(type) && (is_list(value) || check_converts(checker, value, type)))
        value = check_initialiser(checker, &type, value);
    Data *data = check_constant_data(checker, value);
    if (data && !data_get(annotations, name->text)) data_set(annotations, name->text, data);
}

Declaration *add_pass(Declaration *passes, Token keyword, Declaration *pass, Tokens block) {
    if (!pass->name) pass->pos = keyword.pos;
    pass->block = block;
    pass->next = passes;
    return pass;
}

void declare_technique(Checker *checker, Token keyword, Declaration *technique, Declaration *passes) {
    if (!technique->name) technique->pos = keyword.pos;
    checker->module->pos = technique->pos;
    flush_notes(checker, &checker->module->declarations);
    checker->internals->after_declaration = false;
    if (checker->dialect->declare_technique)
        checker->dialect->declare_technique(checker, keyword.name, technique, reverse_declarations(passes));
    else
        check_error(checker, "a technique cannot stand here");
    end_statement(checker);
}

void declare_object(Checker *checker, Name *type, Declaration *declaration) {
    checker->module->pos = declaration->pos;
    const Symbol *symbol = lookup_scoped(checker, type, KIND_BIT(SYMBOL_OBJECT_TYPE));
    checker->dialect->declare_object(checker, symbol->row, declaration);
    end_statement(checker);
}

static int bracket_change(unsigned kind) {
    return (kind == TOKEN_LPAREN || kind == TOKEN_LBRACKET || kind == TOKEN_LBRACE) -
           (kind == TOKEN_RPAREN || kind == TOKEN_RBRACKET || kind == TOKEN_RBRACE);
}

static Tokens take_tokens(Tokens *tokens, uint32_t count) {
    Tokens head = {tokens->items, count};
    *tokens = count == tokens->count ? (Tokens){0} : (Tokens){tokens->items + count, tokens->count - count};
    return head;
}

// Takes off all up to the next such token outside brackets, and that token.
static Tokens take_until(Tokens *tokens, TokenKind kind) {
    uint32_t count = 0;
    for (int depth = 0; count < tokens->count && (depth > 0 || tokens->items[count].kind != kind); count++)
        depth += bracket_change(tokens->items[count].kind);
    Tokens head = take_tokens(tokens, count);
    if (tokens->count) take_tokens(tokens, 1);
    return head;
}

Tokens tokens_next_argument(Tokens *list) { return take_until(list, TOKEN_COMMA); }

static bool starts_with(Tokens tokens, TokenKind kind) { return tokens.count && tokens.items->kind == kind; }

bool check_next_state(Checker *checker, Tokens *states, State *state) {
    while (starts_with(*states, TOKEN_SEMICOLON)) take_tokens(states, 1);
    if (!states->count) return false;
    Tokens rest = take_until(states, TOKEN_SEMICOLON);
    *state = (State){.name = *take_tokens(&rest, 1).items};
    checker->module->pos = state->name.pos;
    if (starts_with(rest, TOKEN_LBRACKET)) {
        take_tokens(&rest, 1);
        state->index = take_until(&rest, TOKEN_RBRACKET);
    }
    state->called = starts_with(rest, TOKEN_LPAREN) && rest.items[rest.count - 1].kind == TOKEN_RPAREN;
    if (state->name.kind != TOKEN_WORD || !(state->called || (starts_with(rest, TOKEN_ASSIGN) && rest.count > 1))) {
        check_error(checker, "expected a state, as in 'Name = value;'");
        return false;
    }
    state->value = state->called ? tokens_inside(rest) : (Tokens){rest.items + 1, rest.count - 1};
    return true;
}
