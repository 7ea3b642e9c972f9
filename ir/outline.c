#include "ir/outline.h"

#include "ir/build.h"
#include "ir/groups.h"

#include <stdlib.h>

typedef struct Entry {
    Group group;
    uint32_t number;
    uint32_t paragraph; // how many blank lines stand before it
} Entry;

typedef VECTOR(const Entry *) Entries;

struct Outline {
    Module *module;
    Entries comments;                            // those that stand alone
    const Entry **globals, **functions, **types; // by id; NULL for what is not declared
};

Outline *ir_outline(Module *module) {
    Arena *arena = module->arena;
    Outline *outline = NEW(arena, Outline);
    *outline = (Outline){.module = module,
                         .globals = NEW_ARRAY(arena, const Entry *, module->variables.count),
                         .functions = NEW_ARRAY(arena, const Entry *, module->functions.count),
                         .types = NEW_ARRAY(arena, const Entry *, module->types.count)};
    uint32_t number = 0, paragraph = 0;
    for (Inst *next = module->declarations.first; next;) {
        Entry *entry = NEW(arena, Entry);
        paragraph += (next->form & FORM_BLANK_LINE) != 0;
        *entry = (Entry){ir_group_at(module, next), number++, paragraph};
        next = entry->group.last->next;
        const Inst *declaration = entry->group.declaration;
        if (!declaration) {
            PUSH(arena, outline->comments, entry);
            paragraph++; // keeps it apart from whichever declaration comes to follow it
        } else if (declaration->op == OP_STRUCT) {
            outline->types[declaration->type - TYPE_FIRST_COMPOUND] = entry;
        } else {
            (declaration->op == OP_DECLARE ? outline->globals : outline->functions)[declaration->immediate] = entry;
        }
    }
    return outline;
}

static void choose(Arena *arena, Entries *chosen, const Entry *entry) {
    if (entry) PUSH(arena, *chosen, entry);
}

static int compare_entries(const void *left, const void *right) {
    uint32_t a = (*(const Entry *const *)left)->number, b = (*(const Entry *const *)right)->number;
    return (a > b) - (a < b);
}

Inst *ir_used_declarations(const Outline *outline, const Usage *usage) {
    Arena *arena = outline->module->arena;
    Entries chosen = {0};
    FOR_EACH (comment, outline->comments) choose(arena, &chosen, *comment);
    FOR_EACH (global, usage->globals) choose(arena, &chosen, outline->globals[(*global)->id]);
    FOR_EACH (function, usage->functions) choose(arena, &chosen, outline->functions[(*function)->id]);
    FOR_EACH (record, usage->structs) choose(arena, &chosen, outline->types[(*record)->type - TYPE_FIRST_COMPOUND]);
    if (chosen.count > 1) qsort(chosen.items, chosen.count, sizeof(Entry *), compare_entries);

    InstList copies = {0};
    uint32_t paragraph = 0;
    FOR_EACH (entry, chosen) {
        const Group *group = &(*entry)->group;
        for (const Inst *inst = group->first; inst != group->last->next; inst = inst->next) {
            list_append(&copies, memcpy(NEW(arena, Inst), inst, sizeof *inst));
            if ((*entry)->paragraph != paragraph) copies.last->form |= FORM_BLANK_LINE;
            paragraph = (*entry)->paragraph;
        }
    }
    return copies.first;
}
