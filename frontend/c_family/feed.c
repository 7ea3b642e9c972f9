#include "frontend/c_family/feed.h"

#include "frontend/c_family/grammar.h"
#include "frontend/c_family/parser.h"

#define X(name, spelling) _Static_assert(T_##name == TOKEN_##name, "grammar.y and token.h disagree");
#define T_WORD T_NAME
PARSER_TOKENS(X)
#undef X

Token feed_take(Checker *checker, Feed *feed) {
    if (!feed->indirect) {
        Token token;
        preprocessor_read(checker->preprocessor, &token);
        return token;
    }
    if (feed->has_ahead) {
        feed->has_ahead = false;
        feed->indirect = feed->replays;
        return feed->ahead;
    }
    if (!feed->replayed.count) return (Token){.pos = feed->previous.pos};
    feed->replayed.count--;
    return *feed->replayed.items++;
}

void feed_put_back(Feed *feed, Token token) {
    feed->ahead = token;
    feed->has_ahead = feed->indirect = true;
}

static bool next_is(Checker *checker, Feed *feed, TokenKind kind) {
    feed_put_back(feed, feed_take(checker, feed));
    return feed->ahead.kind == kind;
}

// A scope's names go out of sight at its closing brace, before the next word is classed.
void feed_pass_brace(Checker *checker, unsigned kind) {
    Scope *scope = checker->at.scope;
    if (kind == TOKEN_LBRACE) {
        checker->at.brace_depth++;
    } else if (checker->at.brace_depth) {
        if (scope->brace_depth == checker->at.brace_depth && scope->kind < SCOPE_BODY) hide_scope(checker, scope);
        checker->at.brace_depth--;
    }
}

// Joins `::name`, which is next, and any more of them, to the word in `token`. That is `::` itself if it has no name.
static void join_qualified(Checker *checker, Feed *feed, Token *token) {
    do {
        if (token->kind == TOKEN_WORD) feed_take(checker, feed);
        if (!next_is(checker, feed, TOKEN_WORD)) return;
        Name *name = feed_take(checker, feed).name;
        check_find(checker, name);
        token->name = qualify_word(checker, token->kind == TOKEN_WORD ? token->name : NULL, name);
        token->kind = TOKEN_WORD;
    } while (next_is(checker, feed, TOKEN_SCOPE));
}

static void join_operator(Checker *checker, Feed *feed, Token *token) {
    if (next_is(checker, feed, TOKEN_SEMICOLON) || feed->ahead.kind < TOKEN_LPAREN) return;
    Token sign = feed_take(checker, feed);
    bool bracket = sign.kind == TOKEN_LPAREN || sign.kind == TOKEN_LBRACKET;
    const char *closing = bracket ? token_spelling(feed_take(checker, feed)) : "";
    token->name =
        intern(checker->context, arena_format(checker->module->arena, "operator%s%s", token_spelling(sign), closing));
}

static unsigned class_generic(Checker *checker, Feed *feed, const Symbol *symbol) {
    bool names_type = symbol->kind == SYMBOL_GENERIC_TYPE || symbol->index;
    if (feed->previous.kind == TOKEN_DOT && symbol->kind != SYMBOL_GENERIC_METHOD) return T_NAME;
    if (!next_is(checker, feed, TOKEN_LESS)) return names_type ? T_TYPE : T_NAME;
    feed->open_angles++;
    return names_type ? T_GENERIC_TYPE : T_GENERIC_NAME;
}

static unsigned class_word(Checker *checker, Feed *feed, Token *token) {
    const Symbol *symbol = check_find(checker, token->name);
    if (token->name->token & WORD_QUALIFIES && next_is(checker, feed, TOKEN_SCOPE)) {
        join_qualified(checker, feed, token);
        symbol = lookup(checker, token->name);
    }
    if (!symbol) return T_NAME;
    if (symbol->terminal == T_GENERIC) return class_generic(checker, feed, symbol);
    if (symbol->terminal != T_OPERATOR) return symbol->terminal;
    join_operator(checker, feed, token);
    return T_NAME;
}

unsigned feed_class_token(Checker *checker, Feed *feed) {
    Token *token = &feed->token;
    if (token->kind == TOKEN_SCOPE) join_qualified(checker, feed, token);
    if (token->kind == TOKEN_WORD) return class_word(checker, feed, token);
    if (token->kind == TOKEN_SCOPE || !feed->open_angles) return token->kind;
    feed->open_angles--;
    if (token->kind == TOKEN_SHIFT_RIGHT) feed_put_back(feed, (Token){.kind = TOKEN_GREATER, .pos = token->pos + 1});
    return token->kind = TOKEN_GREATER;
}
