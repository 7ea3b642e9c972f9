#include "base/names.h"

enum { FIRST_CAPACITY = 1024 };

static void grow(NameTable *table) {
    uint32_t capacity = table->capacity ? table->capacity * 4 : FIRST_CAPACITY;
    table->slots = NEW_ARRAY(table->arena, Name *, capacity);
    table->capacity = capacity;
    table->mask = capacity - 1;
    for (Name *name = table->newest; name; name = name->older) {
        uint32_t at = name->hash;
        while (table->slots[at & table->mask]) at++;
        table->slots[at & table->mask] = name;
    }
}

// A name is compared and copied as `whole` bytes in words of eight, and then a `tail` that is padded with zeros.
static bool is_spelled(const Name *name, const char *text, size_t whole, uint64_t tail) {
    for (size_t i = 0; i < whole; i += 8)
        if (eight_bytes(name->text + i) != eight_bytes(text + i)) return false;
    return eight_bytes(name->text + whole) == tail;
}

static Name *intern_with_tail(NameTable *table, const char *text, size_t length, uint64_t tail) {
    size_t whole = length & ~(size_t)7;
    uint64_t mixed = 0;
    for (size_t i = 0; i < whole; i += 8) mixed = __builtin_bswap64(names_mix(mixed ^ eight_bytes(text + i)));
    uint32_t hash = names_hash(names_mix(mixed + tail)), at = hash;
    for (Name *name; (name = table->slots[at & table->mask]); at++)
        if (name->hash == hash && name->length == length && is_spelled(name, text, whole, tail)) return name;

    Name *name = arena_take(table->arena, sizeof *name + whole + 8);
    *name = (Name){.older = table->newest, .hash = hash, .length = (uint32_t)length};
    for (size_t i = 0; i < whole; i += 8) memcpy(name->text + i, text + i, 8);
    memcpy(name->text + whole, &tail, 8);
    table->slots[at & table->mask] = table->newest = name;
    if (UNLIKELY(++table->count * 2 > table->capacity)) grow(table);
    return name;
}

Name *names_intern_padded(NameTable *table, const char *text, size_t length) {
    return intern_with_tail(table, text, length, first_bytes(text + (length & ~(size_t)7), length & 7));
}

Name *names_intern(NameTable *table, const char *text, size_t length) {
    if (UNLIKELY(!table->capacity)) grow(table);
    uint64_t tail = 0;
    for (size_t i = length; i & 7;) tail = tail << 8 | (unsigned char)text[--i];
    return intern_with_tail(table, text, length, tail);
}

void names_forget_macros(NameTable *table, bool keep_macros) {
    for (Name *name = table->newest; name; name = name->older) {
        name->flags = 0;
        if (!keep_macros) name->macro = NULL;
    }
}

void names_forget_meanings(NameTable *table) {
    for (Name *name = table->newest; name; name = name->older)
        *name = (Name){.older = name->older, .hash = name->hash, .length = name->length};
}

static int lower(char character) { return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character; }

bool equal_ignoring_case(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) a++, b++;
    return lower(*a) == lower(*b);
}
