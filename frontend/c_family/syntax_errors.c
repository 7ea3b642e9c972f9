// Says what is wrong with a token, and finds where reading can go on.
#include "frontend/c_family/actions.h"
#include "frontend/c_family/grammar.h"
#include "frontend/c_family/parser.h"

void parser_overflow(Checker *checker, Token token) {
    report_fatal(checker->context, token.pos, "brackets and statements nest deeper than the limit of %d",
                 LIMIT_NESTING);
}

static uint32_t line_of(const Checker *checker, SourcePos pos) {
    const SourceMap *sources = &checker->context->sources;
    return source_line(sources, source_outside_macros(sources, pos));
}

static bool is_unknown_word(Checker *checker, Token token) {
    if (token.kind != TOKEN_WORD) return false;
    const Symbol *symbol = lookup(checker, token.name);
    return !symbol || symbol->kind == SYMBOL_UNSUPPORTED;
}

void parser_syntax_error(Checker *checker, const Feed *feed, bool semicolon_fits) {
    Token previous = feed->previous, token = feed->token;
    checker->internals->syntax_failed = true;
    checker->module->pos = token.pos;
    bool new_line = previous.pos && token.pos && line_of(checker, previous.pos) != line_of(checker, token.pos);
    bool ended = previous.kind == TOKEN_SEMICOLON || previous.kind == TOKEN_LBRACE || !previous.pos;
    bool lacks_semicolon = semicolon_fits && !ended && (new_line || token.kind == TOKEN_RBRACE);
    // Two words in a row are a type and a name.
    if (is_unknown_word(checker, previous) && !new_line && (token.kind == TOKEN_WORD || token.kind == TOKEN_SCOPE))
        check_name(at(checker, previous), previous.name);
    else if (is_unknown_word(checker, token) && (!lacks_semicolon || previous.kind == TOKEN_RBRACE))
        check_name(checker, token.name);
    else if (token.kind == TOKEN_END)
        check_error(at(checker, previous), "%s",
                    feed->replays ? "this is incomplete" : "the file ends in the middle of a declaration");
    else if (lacks_semicolon && previous.kind != TOKEN_RBRACE)
        check_error(checker, "unexpected '%s'; is a ';' missing before it?", token_spelling(token));
    else
        check_error(checker, "unexpected '%s'", token_spelling(token));
}

bool parser_skip(Checker *checker, Feed *feed) {
    const Scope *scope = checker->at.scope;
    while (scope->kind >= SCOPE_BODY || scope->brace_depth > checker->at.brace_depth) scope = scope->outer;
    feed->open_angles = 0;
    for (Token token = feed->token; token.kind != TOKEN_END; token = feed_take(checker, feed)) {
        bool outermost = checker->at.brace_depth == scope->brace_depth;
        if (token.kind == TOKEN_RBRACE && outermost && scope->brace_depth) feed_put_back(feed, token);
        if (token.kind == TOKEN_LBRACE) checker->at.brace_depth++;
        if (token.kind == TOKEN_RBRACE && (outermost || --checker->at.brace_depth == scope->brace_depth)) return true;
        if (token.kind == TOKEN_SEMICOLON && outermost) return true;
    }
    return false;
}
