// Finds the members of a struct by name.
#include "ir/module.h"

enum { MOST_SEARCHED = 32 };

// Each slot has a member's number plus one, or 0.
typedef struct MemberIndex {
    uint32_t count, mask;
    uint32_t slots[];
} MemberIndex;

static uint32_t *slot_of(const Struct *record, const Name *name) {
    MemberIndex *index = record->index;
    for (uint32_t at = name->hash;; at++) {
        uint32_t *slot = &index->slots[at & index->mask];
        if (!*slot || record->members.items[*slot - 1].name == name) return slot;
    }
}

// Members may have been added since the last search.
static void update_index(Arena *arena, Struct *record) {
    if (!record->index || record->members.count > record->index->mask / 2) {
        uint32_t size = 4U << (32 - __builtin_clz(record->members.count));
        record->index = arena_zeroed(arena, sizeof(MemberIndex) + size * sizeof(uint32_t));
        record->index->mask = size - 1;
    }
    for (uint32_t *done = &record->index->count; *done < record->members.count; ++*done)
        *slot_of(record, record->members.items[*done].name) = *done + 1;
}

int32_t ir_find_member(Module *module, Struct *record, const Name *name) {
    int32_t number = (int32_t)record->members.count - 1;
    if (number >= MOST_SEARCHED) {
        update_index(module->arena, record);
        return (int32_t)*slot_of(record, name) - 1;
    }
    while (number >= 0 && record->members.items[number].name != name) number--;
    return number;
}
