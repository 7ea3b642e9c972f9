// Splits runs of tokens that were kept to be read later.
#ifndef SHX_FRONTEND_TOKENS_H
#define SHX_FRONTEND_TOKENS_H

#include "frontend/c_family/declaration.h"

typedef enum Angles { ANGLES_ARE_OPERATORS, ANGLES_ARE_BRACKETS } Angles;

// Takes off the first `count`, and gives them.
Tokens tokens_take(Tokens *tokens, uint32_t count);
// Takes off all up to the next such token outside brackets, and that token. Gives what was before it.
Tokens tokens_take_until(Tokens *tokens, TokenKind kind, Angles angles);

static inline Tokens tokens_next_argument(Tokens *list) {
    return tokens_take_until(list, TOKEN_COMMA, ANGLES_ARE_OPERATORS);
}

static inline Tokens tokens_inside(Tokens bracketed) {
    return bracketed.count < 2 ? (Tokens){0} : (Tokens){bracketed.items + 1, bracketed.count - 2};
}

#endif
