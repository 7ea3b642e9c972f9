// Interned names: equal spellings are the same pointer.
#ifndef SHX_BASE_NAMES_H
#define SHX_BASE_NAMES_H

#include "base/arena.h"
#include "base/blocks.h"
#include "base/characters.h"

// Each phase keeps what it knows of a name in the name itself, so a word is hashed once and never looked up again.
typedef struct Name {
    struct Macro *macro;   // the preprocessor's
    struct Symbol *symbol; // the type checker's
    struct Name *older;    // the one that was made before it
    uint32_t hash, length;
    uint32_t mark;  // the parser's while a module is read, then the renamer's
    uint16_t token; // the parser's: how it classes the word, 0 until it has looked
    uint16_t flags; // the preprocessor's
    char text[];    // zero-terminated, and zero-padded to whole blocks
} Name;

typedef struct NameTable {
    Arena *arena;
    Name **slots, *newest;
    uint32_t count, capacity, mask;
    bool has_symbols; // a checker has used the names
} NameTable;

Name *names_intern(NameTable *table, const char *text, size_t length);
// The same, where the table is not empty and a block can be read after the text.
Name *names_intern_padded(NameTable *table, const char *text, size_t length);

static inline uint64_t eight_bytes(const char *text) {
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

static inline uint64_t names_mix(uint64_t bytes) { return bytes * 0x9E3779B97F4A7C15U; }
static inline uint32_t names_hash(uint64_t mixed) { return __builtin_bswap32((uint32_t)(mixed >> 32)); }

// With one multiplication, runs such as 0x00000001u, 0x00000002u and so on would come near LIMIT_COLLISIONS.
static inline uint64_t names_mix_block(uint64_t mixed, ByteBlock block) {
    uint64_t half[2];
    memcpy(half, &block, sizeof half);
    return names_mix(__builtin_bswap64(names_mix(half[0] + mixed) + half[1] * 0xD6E8FEB86659FD93U));
}

// NULL for a name that is new or not short. The table is not empty, and a block can be read at `text`.
static inline Name *names_find_short(const NameTable *table, const char *text, size_t length) {
    if (length >= sizeof(ByteBlock)) return NULL;
    ByteBlock bytes = first_bytes(block_at(text), length);
    for (uint32_t at = names_hash(names_mix_block(0, bytes));; at++) {
        Name *name = table->slots[at & table->mask];
        if (!name || same_blocks(block_at(name->text), bytes)) return name;
    }
}

// Clears the preprocessor's fields of every name; with `keep_macros`, only the flags.
void names_forget_macros(NameTable *table, bool keep_macros);
// Clears what the phases keep in every name: before a module is read, and before it is renamed.
void names_forget_meanings(NameTable *table);

bool equal_ignoring_case(const char *a, const char *b);

#endif
