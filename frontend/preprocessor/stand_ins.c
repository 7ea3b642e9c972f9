// Reads from the stand-in headers only what a conversion names. See stand_in_index.h.
#include "frontend/preprocessor/state.h"

static bool ends_with_path(const char *path, size_t length, const char *tail, size_t tail_length) {
    if (tail_length > length || (tail_length < length && path[length - tail_length - 1] != '/')) return false;
    return equal_ignoring_case(path + length - tail_length, tail);
}

// The longest path that `path` ends with wins.
static int find_by_ending(const char *family, const char *path) {
    int best = -1;
    size_t length = strlen(path);
    for (uint32_t i = 0; i < stand_in_counts.files; i++) {
        const StandInFile *row = &stand_in_files[i];
        if (!ends_with_path(path, length, stand_in_text + row->path, row->path_length) ||
            strcmp(stand_in_text + row->family, family) != 0)
            continue;
        if (best < 0 || row->path_length > stand_in_files[best].path_length) best = (int)i;
    }
    return best;
}

int find_stand_in(Preprocessor *preprocessor, const char *path) {
    const char *family = preprocessor->setup.stand_ins;
    if (!family) return -1;
    const SourceFile *from = preprocessor->input.file;
    const char *folder = from->stand_in ? path_folder(preprocessor->arena, from->path) : "";
    // Matching by the ending also finds a path that is given in full.
    return find_by_ending(family, path_join(preprocessor->arena, folder, path));
}

bool open_stand_in(Preprocessor *preprocessor, int number, SourcePos included_at, Input *input) {
    if (!preprocessor->stand_in_files) {
        preprocessor->stand_in_files = NEW_ARRAY(preprocessor->arena, const SourceFile *, stand_in_counts.files);
        preprocessor->segment_epochs = NEW_ARRAY(preprocessor->arena, uint16_t, stand_in_counts.steps);
        preprocessor->items_read = NEW_ARRAY(preprocessor->arena, bool, stand_in_counts.items);
    }
    if (preprocessor->stand_in_files[number]) return false;
    const StandInFile *row = &stand_in_files[number];
    SourceFile *file = source_add_decoded(&preprocessor->context->sources, stand_in_text + row->path,
                                          stand_in_text + row->text, row->length, included_at);
    file->stand_in = true;
    preprocessor->stand_in_files[number] = file;
    *input = input_of(preprocessor, file, file->text, 0);
    input->lexer.cursor += file->length;
    input->step = &stand_in_steps[row->first_step];
    return true;
}

bool next_stand_in_step(Preprocessor *preprocessor, bool skipping) {
    Input *input = &preprocessor->input;
    const StandInStep *step = input->step;
    if (step->follows_segment && !skipping) preprocessor->segment_epochs[step - stand_in_steps] = ++preprocessor->epoch;
    input->step = step->after_hash ? step + 1 : NULL;
    input->lexer.cursor = input->file->text + (step->after_hash ? step->after_hash : input->file->length);
    return step->after_hash;
}

static uint16_t epoch_of(const Preprocessor *preprocessor, uint32_t item) {
    return preprocessor->segment_epochs[stand_in_items[item].segment];
}

// Sets found_items to the name's items in segments passed after `epoch`, in the order in which they were passed.
static void find_items(Preprocessor *preprocessor, const Name *name, uint16_t epoch) {
    preprocessor->found_items.count = 0;
    const uint16_t *bucket = &stand_in_buckets[name->hash & (stand_in_counts.buckets - 1)];
    for (const StandInName *row = stand_in_names + bucket[0]; row < stand_in_names + bucket[1]; row++) {
        if (row->hash != (name->hash & STAND_IN_HASH_BITS) || epoch_of(preprocessor, row->item) <= epoch ||
            strcmp(stand_in_text + row->text, name->text) != 0)
            continue;
        PUSH(preprocessor->arena, preprocessor->found_items, row->item);
        uint32_t *items = preprocessor->found_items.items, at = preprocessor->found_items.count - 1;
        for (; at && epoch_of(preprocessor, items[at - 1]) > epoch_of(preprocessor, row->item); at--)
            items[at] = items[at - 1];
        items[at] = row->item;
    }
}

void catch_up_with_stand_ins(Preprocessor *preprocessor, Name *name) {
    find_items(preprocessor, name, name->flags & NAME_EPOCH);
    name->flags = (uint16_t)((name->flags & ~NAME_EPOCH) | preprocessor->epoch);
    FOR_EACH (number, preprocessor->found_items) {
        const StandInItem *item = &stand_in_items[*number];
        if (item->kind == STAND_IN_DECLARATION) {
            name->flags |= NAME_HAS_DECLARATION;
            continue;
        }
        Macro macro = {.since = 2U * epoch_of(preprocessor, *number),
                       .undefined = item->kind == STAND_IN_UNDEFINE,
                       .gives_way = true};
        const SourceFile *file = preprocessor->stand_in_files[item->file];
        Lexer lexer = lexer_new(preprocessor->context, file->text + item->start, file->start + item->start);
        lexer.in_directive = true;
        if (read_definition(preprocessor, &lexer, &macro)) set_macro(preprocessor, name, &macro);
    }
}

static void add_declaration(Preprocessor *preprocessor, uint32_t number) {
    const StandInItem *item = &stand_in_items[number];
    const uint32_t spans[][2] = {
        {item->open, item->opened}, {item->start, item->end}, {item->close, item->close + !!item->close}};
    for (size_t i = 0; i < COUNT_OF(spans); i++)
        if (spans[i][0] < spans[i][1])
            PUSH(preprocessor->arena, preprocessor->parts,
                 (Part){preprocessor->stand_in_files[item->file], spans[i][0], spans[i][1],
                        2U * epoch_of(preprocessor, number), false});
}

static __attribute__((noinline)) bool enter(Preprocessor *preprocessor, Name *word) {
    catch_up(preprocessor, word);
    if (!(word->flags & NAME_HAS_DECLARATION)) return false;
    word->flags &= (uint16_t)~NAME_HAS_DECLARATION;
    uint32_t first_part = preprocessor->parts.count;
    find_items(preprocessor, word, 0);
    FOR_EACH (number, preprocessor->found_items) {
        if (stand_in_items[*number].kind != STAND_IN_DECLARATION || preprocessor->items_read[*number]) continue;
        preprocessor->items_read[*number] = true;
        add_declaration(preprocessor, *number);
    }
    if (first_part == preprocessor->parts.count) return false;

    PUSH(preprocessor->arena, preprocessor->outer_levels,
         (OuterLevel){preprocessor->level, preprocessor->input, preprocessor->stream});
    preprocessor->stream = (TokenStream){0};
    preprocessor->level = (Level){.first_part = first_part,
                                  .next_part = first_part,
                                  .first_pending = preprocessor->pending.count,
                                  .first_includer = preprocessor->includers.count,
                                  .depth = (uint16_t)(preprocessor->level.depth + 1)};
    const SourceFile *file = preprocessor->parts.items[first_part].file;
    preprocessor->input = input_of(preprocessor, file, file->text + file->length, file->length);
    return true;
}

bool preprocessor_may_stand_in(const Preprocessor *preprocessor, const Name *word) {
    return (word->flags & ~NAME_HAS_MACRO) != preprocessor->epoch;
}

bool preprocessor_enter_stand_in(Preprocessor *preprocessor, Name *word) {
    return preprocessor_may_stand_in(preprocessor, word) && enter(preprocessor, word);
}

void preprocessor_leave_stand_in(Preprocessor *preprocessor) {
    // After a syntax error the parser may not have read all of it.
    while (preprocessor->pending.count > preprocessor->level.first_pending) {
        Token token = preprocessor->pending.items[--preprocessor->pending.count];
        if (token.kind == TOKEN_MACRO_END) end_expansion(preprocessor, token);
    }
    preprocessor->conditions.count = preprocessor->input.outer_conditions;
    preprocessor->parts.count = preprocessor->level.first_part;
    const OuterLevel *outer = &preprocessor->outer_levels.items[--preprocessor->outer_levels.count];
    preprocessor->level = outer->level;
    preprocessor->input = outer->input;
    preprocessor->stream = outer->stream;
}
