// Feeds the texts to the lexer in order, and hands tokens to the parser.
#include "frontend/preprocessor/state.h"

#include "base/encoding.h"

#define BIT(name) (1 << COMPUTED_##name)

static const DialectRules dialects[] = {
    [PREPROCESS_GLSL] = {.continues_comments = true,
                         .joins_tokens = true,
                         .refuses_redefinition = true,
                         .has_version = true,
                         .computed = BIT(LINE) | BIT(FILE_NUMBER)},
    [PREPROCESS_FXC] = {.continues_comments = true,
                        .expands_before_pasting = true,
                        .brackets_hold_commas = true,
                        .compares_unsigned = true,
                        .integers = INTEGERS_32,
                        .computed = BIT(LINE) | BIT(FILE)},
    [PREPROCESS_UNITY] = {.continues_comments = true,
                          .expands_before_pasting = true,
                          .integers = INTEGERS_32,
                          .computed = BIT(LINE) | BIT(FILE)},
    [PREPROCESS_DXC] = {.continues_comments = true,
                        .joins_tokens = true,
                        .true_is_one = true,
                        .integers = INTEGERS_64,
                        .file_test = "__has_include",
                        .computed = BIT(LINE) | BIT(FILE) | BIT(COUNTER)},
    [PREPROCESS_RESHADE] = {.refuses_redefinition = true,
                            .file_test = "exists",
                            .computed = BIT(LINE) | BIT(FILE) | BIT(FILE_NAME) | BIT(FILE_STEM) | BIT(FILE_NAME_HASH) |
                                        BIT(FILE_STEM_HASH)},
};

static const char no_text[SOURCE_PADDING];

Preprocessor *preprocessor_new(Context *context, const PreprocessorSetup *setup) {
    names_forget_macros(&context->names, false);
    Preprocessor *preprocessor = arena_take(&context->arena, sizeof *preprocessor);
    *preprocessor = (Preprocessor){.input.lexer = lexer_new(context, no_text, 0),
                                   .level = {.horizon = EVERY_MACRO, .depth = 1},
                                   .context = context,
                                   .arena = &context->arena,
                                   .setup = *setup,
                                   .rules = &dialects[setup->dialect],
                                   .spelling = text_new(context),
                                   .glsl_version = 110};
    define_computed_macros(preprocessor);
    if (preprocessor->rules->has_version) preprocessor_define_integer(preprocessor, "__VERSION__", 110);
    return preprocessor;
}

static void add(Preprocessor *preprocessor, Part part) {
    if (!preprocessor->started) define_users_macros(preprocessor);
    preprocessor->started = true;
    PUSH(preprocessor->arena, preprocessor->parts, part);
}

void preprocessor_add_part(Preprocessor *preprocessor, const SourceFile *file, uint32_t start, uint32_t end) {
    add(preprocessor, (Part){file, start, end, EVERY_MACRO, false});
}

void preprocessor_add_file(Preprocessor *preprocessor, const SourceFile *file) {
    preprocessor_add_part(preprocessor, file, 0, file->length);
}

const SourceFile *preprocessor_add_text(Preprocessor *preprocessor, const char *label, const char *text) {
    const SourceFile *file = source_add_file(&preprocessor->context->sources, label, text, (uint32_t)strlen(text), 0);
    add(preprocessor, (Part){file, 0, file->length, EVERY_MACRO, true});
    return file;
}

void preprocessor_add_prelude(Preprocessor *preprocessor) {
    const SourceFile *prelude = preprocessor->context->sources.host->prelude;
    if (prelude) preprocessor_add_file(preprocessor, prelude);
}

Input input_of(Preprocessor *preprocessor, const SourceFile *file, const char *text, uint32_t start) {
    Input input = {.lexer = lexer_new(preprocessor->context, text, file->start + start),
                   .file = file,
                   .outer_conditions = preprocessor->conditions.count,
                   .makes_notes = !file->stand_in && preprocessor->level.depth == 1};
    input.lexer.continues_comments = preprocessor->rules->continues_comments;
    input.lexer.joins_tokens = preprocessor->rules->joins_tokens;
    input.lexer.stream = input.makes_notes ? &preprocessor->stream : NULL;
    return input;
}

static void open_part(Preprocessor *preprocessor, Part part) {
    const char *text = part.file->text + part.start;
    if (part.end < part.file->length) { // the lexer stops only at a terminator
        size_t length = part.end - part.start;
        char *copy = arena_take(preprocessor->arena, length + SOURCE_PADDING);
        memset(copy + length, 0, SOURCE_PADDING);
        text = memcpy(copy, text, length);
    }
    Input *input = &preprocessor->input;
    *input = input_of(preprocessor, part.file, text, part.start);
    preprocessor->level.horizon = part.horizon;
    if (!part.generated) return;
    input->makes_notes = false;
    input->lexer.stream = NULL;
    input->folder = path_folder(preprocessor->arena, preprocessor->context->sources.host->input);
}

// Moves on from the end of a text. False if nothing is left.
static bool leave_text(Preprocessor *preprocessor) {
    Lexer *lexer = &preprocessor->input.lexer;
    if (preprocessor->input.step && next_stand_in_step(preprocessor, false)) {
        run_directive(preprocessor, (Token){.kind = TOKEN_HASH, .pos = lexer_pos(lexer, lexer->cursor - 1)});
        return true;
    }
    close_conditions(preprocessor);
    if (preprocessor->includers.count > preprocessor->level.first_includer)
        preprocessor->input = preprocessor->includers.items[--preprocessor->includers.count];
    else if (preprocessor->level.next_part < preprocessor->parts.count)
        open_part(preprocessor, preprocessor->parts.items[preprocessor->level.next_part++]);
    else
        return false;
    return true;
}

// Runs the directives and changes of text that `token`, fresh from the lexer, starts.
static Token past_directives(Preprocessor *preprocessor, Token token) {
    for (Lexer *lexer = &preprocessor->input.lexer;; token = lex(lexer)) {
        if (token.kind == TOKEN_HASH && !lexer->in_directive && lexer_at_line_start(lexer))
            run_directive(preprocessor, token);
        else if (token.kind != TOKEN_TEXT_END)
            return token;
        else if (!leave_text(preprocessor))
            return (Token){.kind = TOKEN_END, .pos = token.pos};
    }
}

Token next_unexpanded(Preprocessor *preprocessor) {
    while (preprocessor->pending.count > preprocessor->level.first_pending) {
        Token token = preprocessor->pending.items[--preprocessor->pending.count];
        if (token.kind != TOKEN_MACRO_END) return token;
        end_expansion(preprocessor, token);
    }
    Token token = lex(&preprocessor->input.lexer);
    return token.kind < TOKEN_PARSER_COUNT ? token : past_directives(preprocessor, token);
}

void report_expected(Preprocessor *preprocessor, const char *what, Token found) {
    const char *quote = found.kind == TOKEN_LINE_END ? "" : "'";
    report_error(preprocessor->context, found.pos, "expected %s, found %s%s%s", what, quote, token_spelling(found),
                 quote);
}

static void report_stray(Context *context, Token token) {
    const char *text = token_spelling(token);
    if (!strcmp(text, "/*"))
        report_error(context, token.pos, "this comment has no closing '*/'");
    else if (*text == '"')
        report_error(context, token.pos, "this string has no closing '\"' on its line");
    else if (!strcmp(text, REPLACEMENT_CHARACTER))
        report_fatal(context, token.pos, "this byte is not UTF-8 text; save the file as UTF-8");
    else if ((unsigned char)*text < ' ' || *text == '\x7F')
        report_error(context, token.pos, "unexpected control character 0x%02X", *text);
    else
        report_error(context, token.pos, "unexpected %s'%s'", *text & 0x80 ? "non-ASCII character " : "", text);
}

static bool is_final(const Preprocessor *preprocessor, const Token *token) {
    return token->kind == TOKEN_WORD ? (token->name->flags & ~NAME_HAS_DECLARATION) == preprocessor->epoch
                                     : token->kind < TOKEN_PARSER_COUNT;
}

static Token expanded(Preprocessor *preprocessor, Token token) {
    token = expand_from(preprocessor, token);
    for (; token.kind >= TOKEN_PARSER_COUNT; token = next_expanded(preprocessor))
        report_stray(preprocessor->context, token);
    return token;
}

static __attribute__((noinline)) void read_pending(Preprocessor *preprocessor, Token *token) {
    *token = next_unexpanded(preprocessor);
    if (!is_final(preprocessor, token)) *token = expanded(preprocessor, *token);
}

static __attribute__((noinline)) void finish_scanned(Preprocessor *preprocessor, Token *token) {
    if (token->kind != TOKEN_WORD)
        *token = past_directives(preprocessor, lexer_past_comments(&preprocessor->input.lexer, *token));
    if (!is_final(preprocessor, token)) *token = expanded(preprocessor, *token);
}

inline void preprocessor_read(Preprocessor *preprocessor, Token *token) {
    if (UNLIKELY(preprocessor->pending.count != preprocessor->level.first_pending)) {
        read_pending(preprocessor, token);
        return;
    }
    *token = lexer_scan(&preprocessor->input.lexer);
    if (UNLIKELY(!is_final(preprocessor, token))) finish_scanned(preprocessor, token);
}
