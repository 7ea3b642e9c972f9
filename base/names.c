#include "base/names.h"

#include "base/limits.h"

enum { FIRST_CAPACITY = 1024 };

static void grow(NameTable *table) {
    uint32_t capacity = table->capacity ? table->capacity * 2 : FIRST_CAPACITY;
    table->slots = NEW_ARRAY(table->arena, Name *, capacity);
    table->capacity = capacity;
    table->mask = capacity - 1;
    for (Name *name = table->newest; name; name = name->older) {
        uint32_t at = name->hash;
        while (table->slots[at & table->mask]) at++;
        table->slots[at & table->mask] = name;
    }
}

// A name is compared and copied as `whole` bytes in blocks, and then a `tail` that is padded with zeros.
static bool is_spelled(const Name *name, const char *text, size_t whole, ByteBlock tail) {
    for (size_t i = 0; i < whole; i += sizeof tail)
        if (!same_blocks(block_at(name->text + i), block_at(text + i))) return false;
    return same_blocks(block_at(name->text + whole), tail);
}

static inline size_t whole_blocks(size_t length) { return length - length % sizeof(ByteBlock); }

// `rest` is the text that follows its whole blocks.
static inline __attribute__((always_inline)) Name *intern_in_parts(NameTable *table, const char *text, size_t length,
                                                                   const char *rest) {
    size_t whole = whole_blocks(length);
    ByteBlock tail = first_bytes(block_at(rest), length - whole);
    uint64_t mixed = 0;
    for (size_t i = 0; i < whole; i += sizeof tail) mixed = names_mix_block(mixed, block_at(text + i));
    uint32_t hash = names_hash(names_mix_block(mixed, tail)), at = hash;
    for (Name *name; (name = table->slots[at & table->mask]); at++)
        if (name->hash == hash && name->length == length && is_spelled(name, text, whole, tail)) return name;
    if (UNLIKELY(at - hash > LIMIT_COLLISIONS)) longjmp(*table->arena->escape, ESCAPE_COLLIDING_NAMES);

    Name *name = arena_take(table->arena, sizeof *name + whole + sizeof tail);
    *name = (Name){.older = table->newest, .hash = hash, .length = (uint32_t)length};
    if (UNLIKELY(whole)) memcpy(name->text, text, whole);
    memcpy(name->text + whole, &tail, sizeof tail);
    table->slots[at & table->mask] = table->newest = name;
    if (UNLIKELY(++table->count * 2 > table->capacity)) grow(table);
    return name;
}

Name *names_intern_padded(NameTable *table, const char *text, size_t length) {
    return intern_in_parts(table, text, length, text + whole_blocks(length));
}

Name *names_intern(NameTable *table, const char *text, size_t length) {
    if (UNLIKELY(!table->capacity)) grow(table);
    char rest[sizeof(ByteBlock)] = {0};
    for (size_t i = whole_blocks(length); i < length; i++) rest[i % sizeof rest] = text[i];
    return intern_in_parts(table, text, length, rest);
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

bool equal_ignoring_case(const char *a, const char *b) {
    while (*a && to_lower(*a) == to_lower(*b)) a++, b++;
    return to_lower(*a) == to_lower(*b);
}
