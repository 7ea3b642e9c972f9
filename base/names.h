// Interned names: equal spellings are the same pointer.
#ifndef SHX_BASE_NAMES_H
#define SHX_BASE_NAMES_H

#include "base/arena.h"

// Each phase keeps what it knows of a name in the name itself, so a word is hashed once and never looked up again.
typedef struct Name {
    struct Macro *macro;   // the preprocessor's
    struct Symbol *symbol; // the type checker's
    uint32_t hash, length;
    uint32_t mark;  // the parser's while a module is read, then the renamer's
    uint16_t token; // the parser's: how it classes the word, 0 until it has looked
    uint16_t flags; // the preprocessor's
    char text[];    // zero-terminated, and zero-padded to a multiple of 8 bytes
} Name;

typedef struct NameTable {
    Arena *arena;
    Name **slots;
    uint32_t count, capacity;
} NameTable;

Name *names_intern(NameTable *table, const char *text, size_t length);
// Clears what the phases keep in every name: before a module is read, and before it is renamed.
void names_forget_meanings(NameTable *table);

bool equal_ignoring_case(const char *a, const char *b);

#endif
