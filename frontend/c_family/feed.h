// Turns tokens into the grammar's terminals. What every token passes through is inline; the rest is in feed.c.
#ifndef SHX_FRONTEND_FEED_H
#define SHX_FRONTEND_FEED_H

#include "frontend/c_family/scopes.h"

typedef struct Feed {
    const TokenStream *notes_from; // an empty one where comments are not taken
    Tokens replayed;
    Token previous, token, ahead; // the last that was shifted; the parser's next; one that was put back
    uint32_t open_angles;
    bool replays, has_ahead, indirect; // the last is either of the others
} Feed;

Token feed_take(Checker *checker, Feed *feed);
void feed_put_back(Feed *feed, Token token);
void feed_pass_brace(Checker *checker, unsigned kind);
// The terminal of a Feed.token that needs more than a look at its name. It may join several tokens into one.
unsigned feed_class_token(Checker *checker, Feed *feed);

// Replaces Feed.token, which has been shifted, by the next, and gives its terminal.
static inline __attribute__((always_inline)) unsigned feed_next(Checker *checker, Feed *feed) {
    const uint64_t joined = 1ULL << TOKEN_SCOPE | 1ULL << TOKEN_GREATER | 1ULL << TOKEN_SHIFT_RIGHT;
    Token *token = &feed->token;
    checker->at.token_flags |= token->flags;
    checker->at.settled_notes = feed->notes_from->notes.count;
    feed->previous = *token;
    if (UNLIKELY(token->kind == TOKEN_LBRACE || token->kind == TOKEN_RBRACE)) feed_pass_brace(checker, token->kind);
    if (UNLIKELY(feed->indirect))
        *token = feed_take(checker, feed);
    else
        preprocessor_read(checker->preprocessor, token);
    if (token->kind != TOKEN_WORD)
        return UNLIKELY(joined >> token->kind & 1) ? feed_class_token(checker, feed) : token->kind;
    const Name *name = token->name;
    if (UNLIKELY(name->token != WORD_MET || checker->at.hidden_levels ||
                 preprocessor_may_stand_in(checker->preprocessor, name)))
        return feed_class_token(checker, feed);
    return name->symbol ? name->symbol->terminal : TOKEN_WORD;
}

#endif
