// Finds the word that a misspelt one was meant to be.
#ifndef SHX_BASE_SPELLING_H
#define SHX_BASE_SPELLING_H

// Start with only `written` set, then offer every word that would have been right.
typedef struct Suggestion {
    const char *written;
    const char *best; // NULL while no word is close enough
    unsigned distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *word);

#endif
