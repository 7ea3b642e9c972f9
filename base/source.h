// Source positions. Every file that is read and every macro expansion takes a range of one 32-bit space.
#ifndef SHX_BASE_SOURCE_H
#define SHX_BASE_SOURCE_H

#include "base/names.h"

// 0 is no position.
typedef uint32_t SourcePos;

// How many bytes may be read from a source text's terminator on.
enum { SOURCE_PADDING = 16 };

typedef struct SourceFile {
    const char *path;
    const char *text;     // valid UTF-8 with \n for every line end, zero-terminated; NULL for bytecode
    const uint8_t *bytes; // of bytecode, in which a position is an offset
    uint32_t length;
    SourcePos start;
    SourcePos included_at;
    bool stand_in;
    VECTOR(uint32_t) line_starts; // made by the first source_locate
} SourceFile;

// The token at `start + n` is spelled at `body + n`.
typedef struct Expansion {
    SourcePos start, body, used_at;
    Name *macro;
} Expansion;

typedef struct SourceMap {
    Arena *arena;
    struct SourceHost *host; // see base/files.h
    VECTOR(SourceFile *) files;
    VECTOR(Expansion) expansions;
    SourcePos last;
} SourceMap;

typedef struct SourceLocation {
    const SourceFile *file; // NULL for no position
    uint32_t line, column;  // from 1; the column counts characters
    const char *line_text;
    uint32_t line_length, byte_in_line;
} SourceLocation;

// Takes a copy of `bytes` as SourceFile.text describes it; see decode_text.
SourceFile *source_add_file(SourceMap *map, const char *path, const char *bytes, uint32_t length,
                            SourcePos included_at);
// The same for text that is already in that form and followed by SOURCE_PADDING bytes. It is not copied.
SourceFile *source_add_decoded(SourceMap *map, const char *path, const char *text, uint32_t length,
                               SourcePos included_at);
SourceFile *source_add_bytecode(SourceMap *map, const char *path, const void *bytes, uint32_t length);

static inline SourcePos source_take_range(SourceMap *map, uint32_t length) {
    if (UNLIKELY(length >= UINT32_MAX - 1 - map->last)) longjmp(*map->arena->escape, ESCAPE_OUT_OF_MEMORY);
    SourcePos start = map->last + 1;
    map->last = start + length;
    return start;
}

// Returns where the expansion of a body of `length` bytes starts.
static inline SourcePos source_add_expansion(SourceMap *map, Name *macro, SourcePos body, uint32_t length,
                                             SourcePos used_at) {
    SourcePos start = source_take_range(map, length);
    PUSH(map->arena, map->expansions, (Expansion){start, body, used_at, macro});
    return start;
}

// NULL for a position in a file.
const Expansion *source_expansion_at(const SourceMap *map, SourcePos pos);
// The place in a file from which the outermost macro at `pos` was used; `pos` itself outside macros.
SourcePos source_outside_macros(const SourceMap *map, SourcePos pos);
// The file that holds a position outside macros; NULL for no position.
const SourceFile *source_file_at(const SourceMap *map, SourcePos pos);
// The line, from 1, of a position outside macros.
uint32_t source_line(const SourceMap *map, SourcePos pos);
// Where the token at `pos` is spelled.
SourceLocation source_locate(const SourceMap *map, SourcePos pos);

#endif
