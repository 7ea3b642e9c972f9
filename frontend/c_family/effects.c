// The syntax that effect files add: annotations, state blocks, techniques and effect objects.
#include "frontend/c_family/actions.h"

void annotate(Checker *checker, Data *annotations, TypeId type, Name *name, Inst *value) {
    if (type_is_numeric(type) && (is_list(value) || check_converts(checker, value, type)))
        value = check_initialiser(checker, &type, value);
    Data *data = check_constant_data(checker, value);
    uint32_t count = 0;
    for (const Data *earlier = annotations->first; earlier; earlier = earlier->next) count++;
    if (count == LIMIT_ANNOTATIONS)
        report_fatal(checker->context, value->pos, "there are more annotations than the limit of %d",
                     LIMIT_ANNOTATIONS);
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

static bool starts_with(Tokens tokens, TokenKind kind) { return tokens.count && tokens.items->kind == kind; }

bool check_next_state(Checker *checker, Tokens *states, State *state) {
    while (starts_with(*states, TOKEN_SEMICOLON)) tokens_take(states, 1);
    if (!states->count) return false;
    Tokens rest = tokens_take_until(states, TOKEN_SEMICOLON, ANGLES_ARE_OPERATORS);
    *state = (State){.name = *tokens_take(&rest, 1).items};
    checker->module->pos = state->name.pos;
    if (starts_with(rest, TOKEN_LBRACKET)) {
        tokens_take(&rest, 1);
        state->index = tokens_take_until(&rest, TOKEN_RBRACKET, ANGLES_ARE_OPERATORS);
    }
    state->called = starts_with(rest, TOKEN_LPAREN) && rest.items[rest.count - 1].kind == TOKEN_RPAREN;
    if (state->name.kind != TOKEN_WORD || !(state->called || (starts_with(rest, TOKEN_ASSIGN) && rest.count > 1))) {
        check_error(checker, "expected a state, as in 'Name = value;'");
        return false;
    }
    state->value = state->called ? tokens_inside(rest) : (Tokens){rest.items + 1, rest.count - 1};
    return true;
}
