// Source positions. Every file that is read and every macro expansion takes a range of one 32-bit space.
#ifndef SHX_BASE_SOURCE_H
#define SHX_BASE_SOURCE_H

#include "base/names.h"

// 0 is no position.
typedef uint32_t SourcePos;

typedef struct SourceFile {
    const char *path;
    const char *text; // UTF-8, zero-terminated; NULL for bytecode
    uint32_t length;
    SourcePos start;
    SourcePos included_at;
    bool stand_in;
} SourceFile;

// The token at `start + n` is spelled at `body + n`.
typedef struct Expansion {
    SourcePos start, body, used_at;
    Name *macro;
} Expansion;

typedef struct SourceMap {
    Arena *arena;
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

SourceFile *source_add_file(SourceMap *map, const char *path, const char *text, uint32_t length, SourcePos included_at);
// Returns where the expansion of a body of `length` bytes starts.
SourcePos source_add_expansion(SourceMap *map, Name *macro, SourcePos body, uint32_t length, SourcePos used_at);

// NULL for a position in a file.
const Expansion *source_expansion_at(const SourceMap *map, SourcePos pos);
// The place in a file from which the outermost macro at `pos` was used; `pos` itself outside macros.
SourcePos source_outside_macros(const SourceMap *map, SourcePos pos);
// Where the token at `pos` is spelled. Slow: it counts lines.
SourceLocation source_locate(const SourceMap *map, SourcePos pos);

#endif
