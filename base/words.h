// Finds rows by name in a constant table, which therefore needs no order. A row starts with its `const char *` name.
#ifndef SHX_BASE_WORDS_H
#define SHX_BASE_WORDS_H

#include "base/arena.h"

typedef struct WordTable {
    const void *rows;
    uint32_t count, stride;
} WordTable;

#define WORD_TABLE(rows)                                                                                               \
    { rows, COUNT_OF(rows), sizeof *(rows) }

enum { WORD_BUCKETS = 1024 };

// Costs about ten instructions a row to make.
typedef struct WordIndex {
    WordTable table;
    uint16_t first[WORD_BUCKETS], next[]; // row numbers plus one
} WordIndex;

WordIndex *word_index(Arena *arena, WordTable table);
// The first row with this name, or NULL.
const void *word_index_find(const WordIndex *index, const char *word);

// For a small table that is read a few times only.
const void *word_table_find(WordTable table, const char *word);
const void *word_table_find_ignoring_case(WordTable table, const char *word);

#define FIND_WORD(rows, word) word_table_find((WordTable)WORD_TABLE(rows), word)
#define FIND_WORD_IGNORING_CASE(rows, word) word_table_find_ignoring_case((WordTable)WORD_TABLE(rows), word)

#endif
