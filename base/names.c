#include "base/names.h"

enum { FIRST_CAPACITY = 512 };

static uint32_t hash_of(const char *text, size_t length) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    return hash ^ (hash >> 15);
}

static void grow(NameTable *table) {
    uint32_t capacity = table->capacity ? table->capacity * 4 : FIRST_CAPACITY;
    Name **slots = NEW_ARRAY(table->arena, Name *, capacity);
    for (uint32_t i = 0; i < table->capacity; i++) {
        Name *name = table->slots[i];
        if (!name) continue;
        uint32_t at = name->hash;
        while (slots[at & (capacity - 1)]) at++;
        slots[at & (capacity - 1)] = name;
    }
    table->slots = slots;
    table->capacity = capacity;
}

Name *names_intern(NameTable *table, const char *text, size_t length) {
    if (UNLIKELY(table->count * 2 >= table->capacity)) grow(table);
    uint32_t hash = hash_of(text, length), mask = table->capacity - 1, at = hash & mask;
    for (Name *name; (name = table->slots[at]); at = (at + 1) & mask)
        if (name->hash == hash && name->length == length && !memcmp(name->text, text, length)) return name;

    Name *name = arena_zeroed(table->arena, sizeof *name + ((length + 8) & ~(size_t)7));
    name->hash = hash;
    name->length = (uint32_t)length;
    memcpy(name->text, text, length);
    table->count++;
    return table->slots[at] = name;
}

void names_forget_meanings(NameTable *table) {
    for (uint32_t i = 0; i < table->capacity; i++) {
        Name *name = table->slots[i];
        if (name) *name = (Name){.hash = name->hash, .length = name->length};
    }
}

static int lower(char character) { return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character; }

bool equal_ignoring_case(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) a++, b++;
    return lower(*a) == lower(*b);
}
