// Turns tokens into the grammar's terminals. What every token passes through is inline; the rest is in feed.c.
#ifndef SHX_FRONTEND_FEED_H
#define SHX_FRONTEND_FEED_H

#include "frontend/c_family/scopes.h"

typedef struct Feed {
    const TokenStream *notes_from; // an empty one where comments are not taken
    Tokens replayed;
    Token ahead, previous;
    uint32_t open_angles;
    bool replays, has_ahead, indirect; // the last is either of the others
} Feed;

Token feed_take_indirectly(Feed *feed);
void feed_put_back(Feed *feed, Token token);
void feed_pass_brace(Checker *checker, unsigned kind);
// The terminals of tokens that need more than a look at their name. They may join several into one.
unsigned feed_class_word(Checker *checker, Feed *feed, Token *token);
unsigned feed_class_punctuation(Checker *checker, Feed *feed, Token *token);

static inline Token feed_take(Checker *checker, Feed *feed) {
    return UNLIKELY(feed->indirect) ? feed_take_indirectly(feed) : preprocessor_next(checker->preprocessor);
}

// Replaces `token`, which has been shifted, by the next, and gives its terminal.
static inline __attribute__((always_inline)) unsigned feed_next(Checker *checker, Feed *feed, Token *token) {
    const uint64_t joined = 1ULL << TOKEN_SCOPE | 1ULL << TOKEN_GREATER | 1ULL << TOKEN_SHIFT_RIGHT;
    checker->at.token_flags |= token->flags;
    checker->at.settled_notes = feed->notes_from->notes.count;
    feed->previous = *token;
    if (UNLIKELY(token->kind == TOKEN_LBRACE || token->kind == TOKEN_RBRACE)) feed_pass_brace(checker, token->kind);
    *token = feed_take(checker, feed);
    if (token->kind == TOKEN_WORD) {
        const Name *name = token->name;
        const Symbol *symbol = name->symbol;
        if (name->token == WORD_MET && !checker->at.hidden_levels &&
            !preprocessor_may_stand_in(checker->preprocessor, name))
            return symbol ? symbol->terminal : TOKEN_WORD;
    } else if (!UNLIKELY(joined >> token->kind & 1)) {
        return token->kind;
    }
    Token copy = *token; // so that the parser's own stays in registers
    unsigned terminal = (copy.kind == TOKEN_WORD ? feed_class_word : feed_class_punctuation)(checker, feed, &copy);
    *token = copy;
    return terminal;
}

#endif
