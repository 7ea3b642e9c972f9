// Splits text into tokens, and keeps its comments as notes.
#ifndef SHX_FRONTEND_LEXER_H
#define SHX_FRONTEND_LEXER_H

#include "frontend/preprocessor/preprocessor.h"

// The kinds of token that stay inside the preprocessor.
enum {
    TOKEN_HASH = TOKEN_PARSER_COUNT,
    TOKEN_PASTE,
    TOKEN_ELLIPSIS,
    TOKEN_INVALID,  // its name is the character, or the opening of a string or comment that does not end
    TOKEN_LINE_END, // of a directive. The lexer stays at it, as it does at TOKEN_TEXT_END
    TOKEN_TEXT_END,
    TOKEN_COMMENT,   // the opening of one, which lex never gives
    TOKEN_PARAMETER, // in a macro's body; the high byte of `flags` is its number
    TOKEN_STRINGIFIED_PARAMETER,
    TOKEN_MACRO_END,    // its name may be expanded again from here on
    TOKEN_ARGUMENT_END, // of an argument that is expanded by itself
};

typedef struct Lexer {
    const char *cursor;
    uintptr_t origin; // an address, less this, is its SourcePos
    const char *start;
    Context *context;
    TokenStream *stream; // receives comments, unless it is NULL
    uint16_t next_flags; // added to those of the next token
    bool in_directive;
    bool continues_comments, joins_tokens; // as in DialectRules
} Lexer;

// `text` is as SourceFile.text describes it, and starts at `pos`. The context must hold at least one name.
static inline Lexer lexer_new(Context *context, const char *text, SourcePos pos) {
    return (Lexer){.cursor = text, .origin = (uintptr_t)text - pos, .start = text, .context = context};
}

static inline SourcePos lexer_pos(const Lexer *lexer, const char *at) {
    return (SourcePos)((uintptr_t)at - lexer->origin);
}

// `at` follows the opening. NULL if the comment does not end.
const char *block_comment_end(const char *at, bool joins_tokens);

// The two halves of lex.
Token lexer_scan(Lexer *lexer);
Token lexer_past_comments(Lexer *lexer, Token token);

static inline Token lex(Lexer *lexer) {
    Token token = lexer_scan(lexer);
    return UNLIKELY(token.kind == TOKEN_COMMENT) ? lexer_past_comments(lexer, token) : token;
}

// Whether only spaces and comments stand before the one-character token just read, on its line.
bool lexer_at_line_start(const Lexer *lexer);
// Moves past the next `#` that starts a line. False if the text ends first.
bool lexer_find_directive(Lexer *lexer);
// Reads the rest of a directive.
void lexer_finish_line(Lexer *lexer);

#endif
