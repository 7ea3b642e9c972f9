#include "base/source.h"

static SourcePos take_range(SourceMap *map, uint32_t length) {
    if (length >= UINT32_MAX - 1 - map->last) longjmp(*map->arena->escape, ESCAPE_OUT_OF_MEMORY);
    SourcePos start = map->last + 1;
    map->last = start + length;
    return start;
}

SourceFile *source_add_file(SourceMap *map, const char *path, const char *text, uint32_t length,
                            SourcePos included_at) {
    SourceFile *file = NEW(map->arena, SourceFile);
    *file = (SourceFile){path, text, length, take_range(map, length), included_at, false};
    PUSH(map->arena, map->files, file);
    return file;
}

SourcePos source_add_expansion(SourceMap *map, Name *macro, SourcePos body, uint32_t length, SourcePos used_at) {
    SourcePos start = take_range(map, length);
    PUSH(map->arena, map->expansions, (Expansion){start, body, used_at, macro});
    return start;
}

// The last file that starts at or before `pos`.
static const SourceFile *file_before(const SourceMap *map, SourcePos pos) {
    uint32_t low = 0, high = map->files.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (map->files.items[middle]->start <= pos)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? map->files.items[low - 1] : NULL;
}

const Expansion *source_expansion_at(const SourceMap *map, SourcePos pos) {
    const SourceFile *file = file_before(map, pos);
    if (file && pos <= file->start + file->length) return NULL;
    uint32_t low = 0, high = map->expansions.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (map->expansions.items[middle].start <= pos)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &map->expansions.items[low - 1] : NULL;
}

SourcePos source_outside_macros(const SourceMap *map, SourcePos pos) {
    for (const Expansion *expansion; (expansion = source_expansion_at(map, pos));) pos = expansion->used_at;
    return pos;
}

SourceLocation source_locate(const SourceMap *map, SourcePos pos) {
    for (const Expansion *expansion; (expansion = source_expansion_at(map, pos));)
        pos = expansion->body + (pos - expansion->start);
    const SourceFile *file = file_before(map, pos);
    SourceLocation location = {.file = file, .line = 1, .column = 1};
    if (!file || !file->text) return location;

    const char *line = file->text, *target = line + (pos - file->start);
    for (const char *at = line; at < target; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            line = at + 1;
            location.line++;
        }
    }
    for (const char *at = line; at < target; at++) location.column += (*at & 0xC0) != 0x80;
    location.line_text = line;
    location.line_length = (uint32_t)strcspn(line, "\r\n");
    location.byte_in_line = (uint32_t)(target - line);
    return location;
}
