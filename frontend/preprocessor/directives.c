// Runs directives, and skips the groups that conditions leave out.
#include "frontend/preprocessor/state.h"

typedef enum Word {
    WORD_DEFINE,
    WORD_ENDIF,
    WORD_IF,
    WORD_IFDEF,
    WORD_IFNDEF,
    WORD_ELSE,
    WORD_ELIF,
    WORD_INCLUDE,
    WORD_UNITY_INCLUDE,
    WORD_UNDEF,
    WORD_PRAGMA,
    WORD_VERSION,
    WORD_EXTENSION,
    WORD_LINE,
    WORD_ERROR,
    WORD_WARNING,
    WORD_UNKNOWN,
} Word;

static Word word_of(Token token) {
    static const char words[WORD_UNKNOWN][24] = {
        "define", "endif",  "if",      "ifdef",     "ifndef", "else",  "elif",   "include", "include_with_pragmas",
        "undef",  "pragma", "version", "extension", "line",   "error", "warning"};
    if (token.kind != TOKEN_WORD) return WORD_UNKNOWN;
    Word word = 0;
    while (word < WORD_UNKNOWN && (eight_bytes(words[word]) != eight_bytes(token.name->text) ||
                                   (token.name->length >= 8 && strcmp(words[word], token.name->text) != 0)))
        word++;
    return word;
}

static void finish_line(Preprocessor *preprocessor) {
    Input *input = &preprocessor->input;
    while (preprocessor->pending.count > preprocessor->level.first_pending) next_unexpanded(preprocessor);
    lexer_finish_line(&input->lexer);
    if (input->step) input->lexer.cursor = input->file->text + input->file->length; // the index knows what follows
}

static Name *read_macro_name(Preprocessor *preprocessor) {
    Token token = lex(&preprocessor->input.lexer);
    if (token.kind == TOKEN_WORD) return token.name;
    report_expected(preprocessor, "the name of a macro", token);
    return NULL;
}

static bool test(Preprocessor *preprocessor, Word word) {
    if (word == WORD_IF || word == WORD_ELIF) return evaluate_condition(preprocessor);
    Name *name = read_macro_name(preprocessor);
    return name && (word == WORD_IFDEF) == (find_macro(preprocessor, name) != NULL);
}

// Runs an #if, #elif, #else or #endif, and returns whether what follows it is read.
static bool run_conditional(Preprocessor *preprocessor, Word word, Token token) {
    if (word >= WORD_IF && word <= WORD_IFNDEF) {
        bool taken = test(preprocessor, word);
        PUSH(preprocessor->arena, preprocessor->conditions, (Condition){.pos = token.pos, .taken = taken});
        return taken;
    }
    if (preprocessor->conditions.count == preprocessor->input.outer_conditions) {
        report_error(preprocessor->context, token.pos, "this #%s has no #if", token.name->text);
        return true;
    }
    if (word == WORD_ENDIF) {
        preprocessor->conditions.count--;
        return true;
    }
    Condition *condition = &preprocessor->conditions.items[preprocessor->conditions.count - 1];
    if (condition->had_else)
        report_error(preprocessor->context, token.pos, "this #%s follows an #else", token.name->text);
    condition->had_else |= word == WORD_ELSE;
    if (condition->taken) return false;
    return condition->taken = word == WORD_ELSE || test(preprocessor, word);
}

// Stops inside the directive that ends the skipping, or at the end of the text.
static void skip_groups(Preprocessor *preprocessor) {
    Lexer *lexer = &preprocessor->input.lexer;
    finish_line(preprocessor);
    for (uint32_t depth = 0;
         preprocessor->input.step ? next_stand_in_step(preprocessor, true) : lexer_find_directive(lexer);) {
        lexer->in_directive = true;
        Token token = lex(lexer);
        Word word = word_of(token);
        if (word >= WORD_IF && word <= WORD_IFNDEF) {
            depth++;
        } else if (word == WORD_ENDIF && depth) {
            depth--;
        } else if (word >= WORD_ENDIF && word <= WORD_ELIF && !depth) {
            if (run_conditional(preprocessor, word, token)) return;
            finish_line(preprocessor);
        }
    }
    lexer->in_directive = true;
}

void close_conditions(Preprocessor *preprocessor) {
    while (preprocessor->conditions.count > preprocessor->input.outer_conditions)
        report_error(preprocessor->context, preprocessor->conditions.items[--preprocessor->conditions.count].pos,
                     "this condition has no #endif");
}

static void define_version(Preprocessor *preprocessor, const Token *tokens) {
    uint64_t version;
    if (!integer_of(tokens[0], &version, &(bool){false})) {
        report_error(preprocessor->context, tokens->pos, "#version needs a number, such as 450");
        return;
    }
    preprocessor->glsl_version = (int64_t)version;
    preprocessor->glsl_es = version == 100 || word_is(tokens[1], "es");
    preprocessor_define_integer(preprocessor, "__VERSION__", (int64_t)version);
    if (preprocessor->glsl_es) {
        preprocessor_define(preprocessor, "GL_ES", "1");
        if (version > 100) preprocessor_define(preprocessor, "GL_es_profile", "1");
    } else if (version >= 150) {
        preprocessor_define(preprocessor, "GL_core_profile", "1");
        if (word_is(tokens[1], "compatibility")) preprocessor_define(preprocessor, "GL_compatibility_profile", "1");
    }
    if (preprocessor->glsl_es || version >= 130) preprocessor_define(preprocessor, "GL_FRAGMENT_PRECISION_HIGH", "1");
}

static void pass_on(Preprocessor *preprocessor, DirectiveKind kind, SourcePos pos) {
    Tokens *scratch = &preprocessor->scratch;
    uint32_t first = scratch->count;
    Token token;
    while ((token = lex(&preprocessor->input.lexer)).kind != TOKEN_LINE_END) PUSH(preprocessor->arena, *scratch, token);
    PUSH(preprocessor->arena, *scratch, (Token){.kind = TOKEN_END, .pos = token.pos});
    // The callback may define macros, which leaves these tokens where they are even if the stack moves.
    Directive directive = {kind, pos, scratch->items + first, scratch->count - 1 - first};
    if (kind == DIRECTIVE_VERSION) define_version(preprocessor, directive.tokens);
    if (kind == DIRECTIVE_PRAGMA && word_is(*directive.tokens, "once")) {
        if (preprocessor->input.host_file) preprocessor->input.host_file->once = true;
    } else if (preprocessor->setup.on_directive) {
        preprocessor->setup.on_directive(preprocessor->setup.user, &directive);
    }
    scratch->count = first;
}

// Changes __LINE__ and GLSL's __FILE__. Diagnostics keep to the true lines.
static void run_line(Preprocessor *preprocessor, SourcePos pos) {
    Input *input = &preprocessor->input;
    Token token = next_expanded(preprocessor);
    uint64_t number;
    if (!integer_of(token, &number, &(bool){false})) {
        report_expected(preprocessor, "a line number", token);
        return;
    }
    bool names_this_line =
        preprocessor->rules->has_version && !preprocessor->glsl_es && preprocessor->glsl_version < 330;
    input->line_shift =
        (int64_t)(uint32_t)number - source_line(&preprocessor->context->sources, pos) - !names_this_line;
    if (integer_of(next_expanded(preprocessor), &number, &(bool){false})) input->file_number = (uint32_t)number;
}

static void run_message(Preprocessor *preprocessor, Token token, bool is_error) {
    Lexer *lexer = &preprocessor->input.lexer;
    const char *text = lexer->cursor + strspn(lexer->cursor, " \t");
    (is_error ? report_error : report_warning)(preprocessor->context, token.pos, "#%s %.*s", token.name->text,
                                               (int)strcspn(text, "\n"), text);
}

static void run_other(Preprocessor *preprocessor, Word word, Token token, Token hash) {
    if ((word == WORD_VERSION || word == WORD_EXTENSION) && !preprocessor->rules->has_version) word = WORD_UNKNOWN;
    switch (word) {
    case WORD_DEFINE: run_define(preprocessor, hash); break;
    case WORD_UNDEF: {
        Name *name = read_macro_name(preprocessor);
        if (name) undefine(preprocessor, name);
        break;
    }
    case WORD_PRAGMA: pass_on(preprocessor, DIRECTIVE_PRAGMA, hash.pos); break;
    case WORD_VERSION: pass_on(preprocessor, DIRECTIVE_VERSION, hash.pos); break;
    case WORD_EXTENSION: pass_on(preprocessor, DIRECTIVE_EXTENSION, hash.pos); break;
    case WORD_LINE: run_line(preprocessor, hash.pos); break;
    case WORD_ERROR:
    case WORD_WARNING: run_message(preprocessor, token, word == WORD_ERROR); break;
    default:
        if (token.kind != TOKEN_LINE_END)
            report_error(preprocessor->context, token.pos, "there is no directive '#%s'", token_spelling(token));
    }
}

// A comment that followed a directive which leaves no trace gets a line of its own.
static void settle_notes(Preprocessor *preprocessor, uint32_t first, Token hash) {
    bool blank_line = hash.flags & TOKEN_AFTER_BLANK_LINE;
    if (first == preprocessor->stream.notes.count) {
        preprocessor->input.lexer.next_flags = blank_line ? TOKEN_AFTER_BLANK_LINE : 0;
        return;
    }
    preprocessor->stream.notes.items[first].trailing = false;
    preprocessor->stream.notes.items[first].after_blank_line = blank_line;
}

void run_directive(Preprocessor *preprocessor, Token hash) {
    Lexer *lexer = &preprocessor->input.lexer;
    uint32_t first_note = preprocessor->stream.notes.count;
    lexer->in_directive = true;
    Token token = lex(lexer);
    Word word = word_of(token);
    bool conditional = word >= WORD_ENDIF && word <= WORD_ELIF;
    const char *included = NULL;
    if (word == WORD_INCLUDE || word == WORD_UNITY_INCLUDE)
        included = read_include_name(preprocessor, &token.pos);
    else if (!conditional)
        run_other(preprocessor, word, token, hash);
    else if (!run_conditional(preprocessor, word, token))
        skip_groups(preprocessor);
    finish_line(preprocessor);
    if (conditional) preprocessor->stream.notes.count = first_note; // they describe the condition, which is gone
    settle_notes(preprocessor, first_note, hash);
    if (included) include(preprocessor, included, token.pos);
}
