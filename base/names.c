#include "base/names.h"

enum { FIRST_CAPACITY = 512 };

static void place(NameTable *table, Name *name) {
    uint32_t at = name->hash;
    while (table->slots[at & table->mask]) at++;
    table->slots[at & table->mask] = name;
}

static void grow(NameTable *table) {
    NameTable old = *table;
    uint32_t capacity = old.capacity ? old.capacity * 4 : FIRST_CAPACITY;
    *table = (NameTable){old.arena,      NEW_ARRAY(old.arena, Name *, capacity), old.count, capacity, capacity - 1,
                         old.has_symbols};
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i]) place(table, old.slots[i]);
}

static Name *names_add(NameTable *table, const char *text, size_t length, uint32_t hash) {
    if (UNLIKELY(++table->count * 2 > table->capacity)) grow(table);
    size_t whole = length & ~(size_t)7;
    Name *name = arena_take(table->arena, sizeof *name + whole + 8);
    *name = (Name){.hash = hash, .length = (uint32_t)length};
    memset(name->text + whole, 0, 8);
    memcpy(name->text, text, length);
    place(table, name);
    return name;
}

// Both have `length` bytes, which is at least 8. The last comparison overlaps the one before it.
static bool same_long_text(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i + 8 < length; i += 8)
        if (eight_bytes(a + i) != eight_bytes(b + i)) return false;
    return eight_bytes(a + length - 8) == eight_bytes(b + length - 8);
}

static Name *names_intern_long(NameTable *table, const char *text, size_t length) {
    uint64_t mixed = length;
    for (size_t i = 0; i + 8 < length; i += 8) mixed = __builtin_bswap64(names_mix(mixed ^ eight_bytes(text + i)));
    uint32_t hash = names_hash(names_mix(mixed + eight_bytes(text + length - 8)));
    for (uint32_t at = hash;; at++) {
        Name *name = table->slots[at & table->mask];
        if (!name) return names_add(table, text, length, hash);
        if (name->length == length && same_long_text(name->text, text, length)) return name;
    }
}

Name *names_intern(NameTable *table, const char *text, size_t length) {
    if (UNLIKELY(!table->capacity)) grow(table);
    if (length >= 8) return names_intern_long(table, text, length);
    char padded[8] = {0};
    for (size_t i = 0; i < length; i++) padded[i] = text[i];
    Name *name = names_find_short(table, padded, length);
    return name ? name : names_add(table, text, length, names_hash(names_mix(eight_bytes(padded))));
}

void names_forget_macros(NameTable *table, bool keep_macros) {
    for (uint32_t i = 0; i < table->capacity; i++) {
        Name *name = table->slots[i];
        if (!name) continue;
        name->flags = 0;
        if (!keep_macros) name->macro = NULL;
    }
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
