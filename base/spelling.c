#include "base/spelling.h"

#include <string.h>

// A change of letter case costs less than any other slip.
enum { LONGEST = 64, CASE_COST = 1, SLIP_COST = 3 };

static unsigned least(unsigned a, unsigned b) { return a < b ? a : b; }

// The cheapest series of insertions, deletions, replacements and swaps of neighbours.
static unsigned distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    unsigned rows[3][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        unsigned *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            row[j] = (unsigned)(i + j) * SLIP_COST;
            if (!i || !j) continue;
            unsigned change = a[i - 1] == b[j - 1] ? 0 : (a[i - 1] ^ b[j - 1]) == 0x20 ? CASE_COST : SLIP_COST;
            row[j] = least(above[j - 1] + change, least(above[j], row[j - 1]) + SLIP_COST);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least(row[j], two_above[j - 2] + SLIP_COST);
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *word) {
    size_t length = strlen(suggestion->written), word_length = strlen(word);
    if (length > LONGEST || word_length > LONGEST || length > word_length + 3 || word_length > length + 3) return;
    unsigned found = distance(suggestion->written, length, word, word_length);
    if (!found || found > least((unsigned)length, 3 * SLIP_COST)) return;
    if (suggestion->best &&
        (found > suggestion->distance || (found == suggestion->distance && strcmp(word, suggestion->best) > 0)))
        return;
    suggestion->best = word;
    suggestion->distance = found;
}
