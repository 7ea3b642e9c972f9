#include "frontend/c_family/tokens.h"

static int bracket_change(unsigned kind, Angles angles) {
    switch (kind) {
    case TOKEN_LPAREN:
    case TOKEN_LBRACKET:
    case TOKEN_LBRACE: return 1;
    case TOKEN_RPAREN:
    case TOKEN_RBRACKET:
    case TOKEN_RBRACE: return -1;
    case TOKEN_LESS: return angles == ANGLES_ARE_BRACKETS;
    case TOKEN_GREATER: return -(angles == ANGLES_ARE_BRACKETS);
    case TOKEN_SHIFT_RIGHT: return -2 * (angles == ANGLES_ARE_BRACKETS);
    default: return 0;
    }
}

Tokens tokens_take(Tokens *tokens, uint32_t count) {
    Tokens head = {tokens->items, count};
    *tokens = count == tokens->count ? (Tokens){0} : (Tokens){tokens->items + count, tokens->count - count};
    return head;
}

Tokens tokens_take_until(Tokens *tokens, TokenKind kind, Angles angles) {
    uint32_t count = 0;
    for (int depth = 0; count < tokens->count && (depth > 0 || tokens->items[count].kind != kind); count++)
        depth += bracket_change(tokens->items[count].kind, angles);
    Tokens head = tokens_take(tokens, count);
    if (tokens->count) tokens_take(tokens, 1);
    return head;
}
