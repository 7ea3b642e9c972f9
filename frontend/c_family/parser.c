// Turns tokens into the grammar's terminals, and runs parsers inside each other.
#include "frontend/c_family/parser.h"

#include "frontend/c_family/actions.h"
#include "frontend/c_family/grammar.h"

#define X(name, spelling) _Static_assert(T_##name == TOKEN_##name, "grammar.y and token.h disagree");
#define T_WORD T_NAME
PARSER_TOKENS(X)
#undef X

// Stand-ins, methods and templates that are being read inside each other.
enum { LIMIT_REPLAY_DEPTH = 64 };

typedef struct SpareParser {
    struct SpareParser *next;
} SpareParser;

typedef struct Feed {
    Checker *checker;
    void *parser;
    Tokens replayed;
    Token ahead, previous;
    Inst *result;
    uint32_t open_angles;
    bool replays, has_ahead, indirect; // the last is either of the others
    bool recovering, failed;
} Feed;

static void parse(Checker *checker, Feed *feed, int start);

static Token take_indirectly(Feed *feed) {
    if (feed->has_ahead) {
        feed->has_ahead = false;
        feed->indirect = feed->replays;
        return feed->ahead;
    }
    if (!feed->replayed.count) return (Token){.pos = feed->previous.pos};
    feed->replayed.count--;
    return *feed->replayed.items++;
}

static inline Token take(Feed *feed) {
    return UNLIKELY(feed->indirect) ? take_indirectly(feed) : preprocessor_next(feed->checker->preprocessor);
}

static void put_back(Feed *feed, Token token) {
    feed->ahead = token;
    feed->has_ahead = feed->indirect = true;
}

static __attribute__((noinline)) bool next_is(Feed *feed, TokenKind kind) {
    put_back(feed, take(feed));
    return feed->ahead.kind == kind;
}

Position interrupt_position(Checker *checker, Namespace *space) {
    if (++checker->internals->replay_depth > LIMIT_REPLAY_DEPTH)
        report_fatal(checker->context, checker->module->pos, "templates nest deeper than the limit of %d",
                     LIMIT_REPLAY_DEPTH);
    Position outer = checker->at;
    enter_namespace(checker, space);
    checker->at = (Position){.scope = outer.scope,
                             .space = space,
                             .hidden_levels = outer.scope->level,
                             .in_stand_in = outer.in_stand_in,
                             .nested = true};
    open_scope(checker, SCOPE_FILE, 0);
    return outer;
}

void resume_position(Checker *checker, const Position *position) {
    while (checker->at.scope->kind != SCOPE_FILE) close_scope(checker, checker->at.scope);
    enter_namespace(checker, position->space);
    checker->at = *position;
    checker->internals->replay_depth--;
}

static __attribute__((noinline)) void read_stand_in(Checker *checker) {
    SourcePos pos = checker->module->pos;
    Position outer = interrupt_position(checker, NULL);
    checker->at.in_stand_in = true;
    parse(checker, &(Feed){0}, T_START_UNIT);
    resume_position(checker, &outer);
    preprocessor_leave_stand_in(checker->preprocessor);
    checker->module->pos = pos;
}

static inline void learn_word(Checker *checker, Name *word) {
    if (UNLIKELY(!(word->token & WORD_MET))) meet_word(checker, word);
    if (UNLIKELY(preprocessor_enter_stand_in(checker->preprocessor, word))) read_stand_in(checker);
}

Symbol *check_find(Checker *checker, Name *name) {
    learn_word(checker, name);
    return lookup(checker, name);
}

// Joins `::name`, which is next, and any more of them, to the word in `token`. That is `::` itself if it has no name.
static __attribute__((noinline)) void join_qualified(Feed *feed, Token *token) {
    do {
        if (token->kind == TOKEN_WORD) take(feed);
        if (!next_is(feed, TOKEN_WORD)) return;
        Name *name = take(feed).name;
        learn_word(feed->checker, name);
        token->name = qualify_word(feed->checker, token->kind == TOKEN_WORD ? token->name : NULL, name);
        token->kind = TOKEN_WORD;
    } while (next_is(feed, TOKEN_SCOPE));
}

static void join_operator(Feed *feed, Token *token) {
    if (next_is(feed, TOKEN_WORD) || feed->ahead.kind < TOKEN_LPAREN || feed->ahead.kind == TOKEN_SEMICOLON) return;
    Token sign = take(feed);
    bool bracket = sign.kind == TOKEN_LPAREN || sign.kind == TOKEN_LBRACKET;
    const char *closing = bracket ? token_spelling(take(feed)) : "";
    Checker *checker = feed->checker;
    token->name =
        intern(checker->context, arena_format(checker->module->arena, "operator%s%s", token_spelling(sign), closing));
}

// The terminal of a word whose class depends on what follows it.
static __attribute__((noinline)) int class_by_next(Feed *feed, Token *token, const Symbol *symbol) {
    if (symbol->terminal == T_OPERATOR) {
        join_operator(feed, token);
        return T_NAME;
    }
    bool names_type = symbol->kind == SYMBOL_GENERIC_TYPE || symbol->index;
    if (feed->previous.kind == TOKEN_DOT && symbol->kind != SYMBOL_GENERIC_METHOD) return T_NAME;
    if (!next_is(feed, TOKEN_LESS)) return names_type ? T_TYPE : T_NAME;
    feed->open_angles++;
    return names_type ? T_GENERIC_TYPE : T_GENERIC_NAME;
}

static inline int class_word(Feed *feed, Checker *checker, Token *token) {
    learn_word(checker, token->name);
    if (UNLIKELY(token->name->token & WORD_QUALIFIES) && next_is(feed, TOKEN_SCOPE)) join_qualified(feed, token);
    const Symbol *symbol = lookup(checker, token->name);
    if (!symbol) return T_NAME;
    if (UNLIKELY(symbol->terminal == T_GENERIC || symbol->terminal == T_OPERATOR))
        return class_by_next(feed, token, symbol);
    return symbol->terminal;
}

static int class_punctuation(Feed *feed, Token *token) {
    if (token->kind == TOKEN_SCOPE) {
        join_qualified(feed, token);
        return token->kind == TOKEN_WORD ? class_word(feed, feed->checker, token) : T_SCOPE;
    }
    if (!feed->open_angles) return token->kind;
    feed->open_angles--;
    if (token->kind == TOKEN_SHIFT_RIGHT) put_back(feed, (Token){.kind = TOKEN_GREATER, .pos = token->pos + 1});
    return token->kind = TOKEN_GREATER;
}

static void close_brace(Checker *checker) {
    if (!checker->at.brace_depth) return;
    Scope *scope = checker->at.scope;
    if (scope->brace_depth == checker->at.brace_depth && scope->kind < SCOPE_BODY) hide_scope(checker, scope);
    checker->at.brace_depth--;
}

// Skips the rest of the statement or declaration in which `token` was a syntax error.
static __attribute__((noinline)) void recover(Feed *feed, Token token) {
    Checker *checker = feed->checker;
    const Scope *scope = checker->at.scope;
    while (scope->kind >= SCOPE_BODY || scope->brace_depth > checker->at.brace_depth) scope = scope->outer;
    for (;; token = take(feed)) {
        bool outermost = checker->at.brace_depth == scope->brace_depth;
        if (token.kind == TOKEN_END || (token.kind == TOKEN_RBRACE && outermost && scope->brace_depth)) {
            put_back(feed, token);
            break;
        }
        if (token.kind == TOKEN_LBRACE) checker->at.brace_depth++;
        if (token.kind == TOKEN_RBRACE && (outermost || --checker->at.brace_depth == scope->brace_depth)) break;
        if (token.kind == TOKEN_SEMICOLON && outermost) break;
    }
    feed->recovering = false;
    feed->open_angles = 0;
    feed->failed |= token.kind == TOKEN_END;
    if (!feed->failed) c_family_parse(feed->parser, T_RECOVER, token);
}

static void run(Feed *feed) {
    Checker *checker = feed->checker;
    const TokenStream *stream = checker->internals->stream;
    const uint64_t joined = 1ULL << TOKEN_SCOPE | 1ULL << TOKEN_GREATER | 1ULL << TOKEN_SHIFT_RIGHT;
    const uint64_t structural = 1ULL << TOKEN_END | 1ULL << TOKEN_LBRACE | 1ULL << TOKEN_RBRACE;
    for (;;) {
        if (!checker->at.nested) checker->at.settled_notes = stream->notes.count;
        Token token = take(feed);
        int terminal = token.kind;
        if (terminal == TOKEN_WORD)
            terminal = class_word(feed, checker, &token);
        else if (UNLIKELY(joined >> terminal & 1))
            terminal = class_punctuation(feed, &token);
        c_family_parse(feed->parser, terminal, token);
        checker->at.token_flags |= token.flags;
        feed->previous = token;
        if (UNLIKELY(feed->recovering)) {
            if (!feed->failed) recover(feed, token);
            if (feed->failed) return;
        } else if (structural >> token.kind & 1) {
            if (token.kind == TOKEN_END) return;
            if (token.kind == TOKEN_LBRACE)
                checker->at.brace_depth++;
            else
                close_brace(checker);
        }
    }
}

static void parse(Checker *checker, Feed *feed, int start) {
    Internals *internals = checker->internals;
    SpareParser *parser = internals->spare_parsers;
    if (parser)
        internals->spare_parsers = parser->next;
    else
        parser = arena_take(checker->module->arena, c_family_parser_size);
    Feed *outer = internals->feed;
    internals->feed = feed;
    feed->checker = checker;
    feed->parser = parser;
    feed->indirect = feed->replays;
    c_family_parseInit(parser, checker);
    c_family_parse(parser, start, (Token){0});
    run(feed);
    internals->feed = outer;
    parser->next = internals->spare_parsers;
    internals->spare_parsers = parser;
}

void checker_read(Checker *checker) {
    if (!checker->module->declarations.first)
        checker->internals->predefined_notes = checker->internals->stream->notes.count;
    parse(checker, &(Feed){0}, T_START_UNIT);
    while (checker->at.scope->kind != SCOPE_FILE) close_scope(checker, checker->at.scope);
    checker->at.brace_depth = 0;
    checker->at.settled_notes = checker->internals->stream->notes.count;
    flush_notes(checker, &checker->module->declarations);
}

void replay_declarations(Checker *checker, Tokens tokens) {
    parse(checker, &(Feed){.replayed = tokens, .replays = true}, T_START_UNIT);
}

void replay_body(Checker *checker, Tokens block) {
    parse(checker, &(Feed){.replayed = block, .replays = true}, T_START_BODY);
}

Arguments check_read_arguments(Checker *checker, Tokens tokens) {
    if (!tokens.count) return (Arguments){0};
    SourcePos pos = checker->module->pos;
    Position outer = interrupt_position(checker, checker->at.space);
    Feed feed = {.replayed = tokens, .replays = true};
    parse(checker, &feed, T_START_VALUES);
    resume_position(checker, &outer);
    checker->module->pos = pos;
    return arguments_of(feed.result ? feed.result : error_value(checker));
}

Inst *check_read_value(Checker *checker, Tokens tokens, TypeId type) {
    Arguments values = check_read_arguments(checker, tokens);
    if (tokens.count) checker->module->pos = tokens.items->pos;
    if (values.count != 1) return check_error(checker, "expected one value");
    return type == TYPE_VOID ? values.first : check_initialiser(checker, &type, values.first);
}

void parser_set_result(Checker *checker, Inst *values) { checker->internals->feed->result = values; }

void parser_give_up(Checker *checker) {
    checker->internals->feed->recovering = checker->internals->feed->failed = true;
}

void parser_overflow(Checker *checker) {
    report_fatal(checker->context, checker->internals->feed->previous.pos,
                 "brackets and statements nest deeper than the limit of %d", LIMIT_NESTING);
}

static bool ends_value(Checker *checker, Token token) {
    const Symbol *symbol = token.kind == TOKEN_WORD ? lookup(checker, token.name) : NULL;
    if (symbol && symbol->terminal == T_QUALIFIER) return false;
    return token.kind == TOKEN_WORD || token.kind == TOKEN_NUMBER || token.kind == TOKEN_RPAREN ||
           token.kind == TOKEN_RBRACKET || token.kind == TOKEN_INCREMENT || token.kind == TOKEN_DECREMENT;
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

void parser_syntax_error(Checker *checker, Token token) {
    Feed *feed = checker->internals->feed;
    Token previous = feed->previous;
    feed->recovering = checker->internals->syntax_failed = true;
    checker->module->pos = token.pos;
    bool new_line = previous.pos && token.pos && line_of(checker, previous.pos) != line_of(checker, token.pos);
    // Two words in a row are a type and a name.
    if (is_unknown_word(checker, previous) && !new_line && (token.kind == TOKEN_WORD || token.kind == TOKEN_SCOPE))
        check_name(at(checker, previous), previous.name);
    else if (is_unknown_word(checker, token) && !ends_value(checker, previous))
        check_name(checker, token.name);
    else if (token.kind == TOKEN_END)
        check_error(at(checker, previous), "%s",
                    feed->replays ? "this is incomplete" : "the file ends in the middle of a declaration");
    else if (ends_value(checker, previous) && (new_line || token.kind == TOKEN_RBRACE))
        check_error(checker, "unexpected '%s'; is a ';' missing before it?", token_spelling(token));
    else
        check_error(checker, "unexpected '%s'", token_spelling(token));
}
