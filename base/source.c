#include "base/source.h"

#include "base/encoding.h"
#include "base/limits.h"

SourceFile *source_add_decoded(SourceMap *map, const char *path, const char *text, uint32_t length,
                               SourcePos included_at) {
    SourceFile *file = arena_take(map->arena, sizeof *file);
    *file = (SourceFile){.path = path,
                         .text = text,
                         .length = length,
                         .start = source_take_range(map, length),
                         .included_at = included_at};
    PUSH(map->arena, map->files, file);
    return file;
}

SourceFile *source_add_file(SourceMap *map, const char *path, const char *bytes, uint32_t length,
                            SourcePos included_at) {
    arena_allow(map->arena, (uint64_t)length * LIMIT_MEMORY_FOR_A_BYTE);
    Text text = decode_text(map->arena, bytes, length);
    return source_add_decoded(map, path, text.start, (uint32_t)text_length(&text), included_at);
}

SourceFile *source_add_bytecode(SourceMap *map, const char *path, const void *bytes, uint32_t length) {
    arena_allow(map->arena, (uint64_t)length * LIMIT_MEMORY_FOR_A_BYTE);
    SourceFile *file = source_add_decoded(map, path, NULL, length, 0);
    file->bytes = bytes;
    return file;
}

// Sets `found` to how many of a sorted vector's items start at or before `limit`; `start` is that of items[middle].
#define COUNT_UP_TO(found, vector, start, limit)                                                                       \
    uint32_t found = 0;                                                                                                \
    for (uint32_t high = (vector).count; (found) < high;) {                                                            \
        uint32_t middle = ((found) + high) / 2;                                                                        \
        if ((start) <= (limit))                                                                                        \
            (found) = middle + 1;                                                                                      \
        else                                                                                                           \
            high = middle;                                                                                             \
    }

static SourceFile *file_before(const SourceMap *map, SourcePos pos) {
    COUNT_UP_TO(count, map->files, map->files.items[middle]->start, pos)
    return count ? map->files.items[count - 1] : NULL;
}

const SourceFile *source_file_at(const SourceMap *map, SourcePos pos) { return file_before(map, pos); }

const Expansion *source_expansion_at(const SourceMap *map, SourcePos pos) {
    if (!map->expansions.count || pos < map->expansions.items[0].start) return NULL;
    const SourceFile *file = file_before(map, pos);
    if (file && pos <= file->start + file->length) return NULL;
    const Expansion *latest = &map->expansions.items[map->expansions.count - 1];
    if (pos >= latest->start) return latest;
    COUNT_UP_TO(count, map->expansions, map->expansions.items[middle].start, pos)
    return &map->expansions.items[count - 1];
}

SourcePos source_outside_macros(const SourceMap *map, SourcePos pos) {
    for (const Expansion *expansion; (expansion = source_expansion_at(map, pos));) pos = expansion->used_at;
    return pos;
}

uint32_t source_line(const SourceMap *map, SourcePos pos) {
    SourceFile *file = file_before(map, pos);
    if (!file || !file->text) return 1;
    if (!file->line_starts.count) {
        PUSH(map->arena, file->line_starts, 0);
        for (const char *at = file->text, *end = at + file->length; (at = memchr(at, '\n', (size_t)(end - at)));)
            PUSH(map->arena, file->line_starts, (uint32_t)(++at - file->text));
    }
    COUNT_UP_TO(line, file->line_starts, file->line_starts.items[middle], pos - file->start)
    return line;
}

SourceLocation source_locate(const SourceMap *map, SourcePos pos) {
    for (const Expansion *expansion; (expansion = source_expansion_at(map, pos));)
        pos = expansion->body + (pos - expansion->start);
    const SourceFile *file = file_before(map, pos);
    SourceLocation location = {.file = file, .line = source_line(map, pos), .column = 1};
    if (!file || !file->text) return location;

    const char *line = file->text + file->line_starts.items[location.line - 1];
    const char *target = file->text + (pos - file->start);
    for (const char *at = line; at < target; at++) location.column += (*at & 0xC0) != 0x80;
    location.line_text = line;
    location.line_length = (uint32_t)strcspn(line, "\n");
    location.byte_in_line = (uint32_t)(target - line);
    return location;
}
