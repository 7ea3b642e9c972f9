#ifndef SHX_FRONTEND_TOKEN_H
#define SHX_FRONTEND_TOKEN_H

#include "base/source.h"

// grammar.y declares its first terminals in this order, so a kind is a terminal's number.
// clang-format off
#define PARSER_TOKENS(X)                                                                                               \
    X(WORD, "a name") X(NUMBER, "a number") X(STRING, "a string") X(LPAREN, "(") X(RPAREN, ")") X(LBRACKET, "[")       \
    X(RBRACKET, "]") X(LBRACE, "{") X(RBRACE, "}") X(DOT, ".") X(COMMA, ",") X(COLON, ":") X(SCOPE, "::")              \
    X(SEMICOLON, ";") X(QUESTION, "?") X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%")           \
    X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") X(AMPERSAND, "&") X(BAR, "|") X(CARET, "^") X(LESS, "<")                  \
    X(GREATER, ">") X(LESS_EQUAL, "<=") X(GREATER_EQUAL, ">=") X(EQUAL, "==") X(NOT_EQUAL, "!=") X(AND, "&&")          \
    X(OR, "||") X(XOR, "^^") X(BANG, "!") X(TILDE, "~") X(INCREMENT, "++") X(DECREMENT, "--") X(ASSIGN, "=")           \
    X(PLUS_ASSIGN, "+=") X(MINUS_ASSIGN, "-=") X(STAR_ASSIGN, "*=") X(SLASH_ASSIGN, "/=") X(PERCENT_ASSIGN, "%=")      \
    X(SHIFT_LEFT_ASSIGN, "<<=") X(SHIFT_RIGHT_ASSIGN, ">>=") X(AMPERSAND_ASSIGN, "&=") X(BAR_ASSIGN, "|=")             \
    X(CARET_ASSIGN, "^=")

typedef enum TokenKind {
    TOKEN_END,
#define X(name, spelling) TOKEN_##name,
    PARSER_TOKENS(X)
#undef X
    TOKEN_PARSER_COUNT, // kinds from here on never leave the preprocessor
} TokenKind;
// clang-format on

enum {
    TOKEN_AFTER_BLANK_LINE = 1, // an empty line stands between this token and the token or comment before it
    // The first token of an object-like macro whose whole body is a number, a signed number or one bracketed group,
    // and which has a NOTE_CONSTANT. source_expansion_at(pos) gives the macro.
    TOKEN_STARTS_CONSTANT = 2,
    TOKEN_AFTER_SPACE = 4,
    TOKEN_NEVER_EXPANDS = 8, // a macro's name, met inside its own expansion
};

typedef struct Token {
    uint16_t kind, flags;
    SourcePos pos;
    Name *name; // a word; a number as spelled, suffix included; a string's text, with its escapes resolved
} Token;

// The text of a token; a string's is without its quotes.
const char *token_spelling(Token token);

#endif
