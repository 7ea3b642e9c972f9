#include "base/words.h"

#include "base/names.h"

static const char *const *row_at(WordTable table, uint32_t row) {
    return (const void *)((const char *)table.rows + (size_t)row * table.stride);
}

// Three letters spread the words well enough, and need no length.
static unsigned bucket_of(const char *word) {
    const unsigned char *letters = (const unsigned char *)word;
    return ((letters[0] * 29U + letters[1]) * 37 + letters[1 + (letters[1] != 0)]) % WORD_BUCKETS;
}

WordIndex *word_index(Arena *arena, WordTable table) {
    WordIndex *index = arena_zeroed(arena, sizeof *index + table.count * sizeof *index->next);
    index->table = table;
    for (uint32_t row = table.count; row > 0; row--) {
        uint16_t *first = &index->first[bucket_of(*row_at(table, row - 1))];
        index->next[row - 1] = *first;
        *first = (uint16_t)row;
    }
    return index;
}

// Most candidates differ within three letters, sooner than a call to strcmp returns.
static bool same_word(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return *a == *b;
}

const void *word_index_find(const WordIndex *index, const char *word) {
    if (!*word) return NULL;
    for (uint32_t row = index->first[bucket_of(word)]; row; row = index->next[row - 1])
        if (same_word(*row_at(index->table, row - 1), word)) return row_at(index->table, row - 1);
    return NULL;
}

const void *word_table_find(WordTable table, const char *word) {
    for (uint32_t row = 0; row < table.count; row++)
        if (same_word(*row_at(table, row), word)) return row_at(table, row);
    return NULL;
}

const void *word_table_find_ignoring_case(WordTable table, const char *word) {
    for (uint32_t row = 0; row < table.count; row++)
        if (equal_ignoring_case(*row_at(table, row), word)) return row_at(table, row);
    return NULL;
}
