// The parts of the scanner.
#ifndef SHX_FRONTEND_SCAN_PARTS_H
#define SHX_FRONTEND_SCAN_PARTS_H

#include "frontend/scan/scan.h"

typedef struct Span {
    uint64_t start, end;
} Span;

typedef struct ArchiveEntry {
    Span span;
    const char *name;
} ArchiveEntry;

typedef struct Scanner {
    ScanHost *host;
    Arena arena, scratch; // for the file; for one candidate
    uint8_t *window, *spare;
    Span in_window, in_spare;
    bool failed;
    uint64_t found;  // the end of the last find
    uint64_t done;   // that, or the end of the last text that proved to be no shader
    uint64_t effort; // bytes that candidates have had looked at
    Span text;       // the last run of text that was measured
    bool text_goes_on;
    VECTOR(ArchiveEntry) entries;
} Scanner;

// Up to `size` bytes, and no more than SCAN_LARGEST. They last until the next view.
Bytes scan_view(Scanner *scanner, uint64_t offset, uint64_t size);
void find_add_name(Arena *arena, Find *find, const void *name, size_t length);

// Each of these fills in all but the offset of a find, if one starts there.
typedef bool Finder(Scanner *scanner, uint64_t offset, Find *find);
Finder find_container, find_d3d9, find_effect, find_spirv;
// The shader around a word of an entry point, with its offset too.
Finder find_text;

// How much of the start of a text is a shader, and which; 0 if none is. The find's size is set to the bytes looked at.
size_t measure_source(Arena *arena, Bytes text, Find *find);
size_t measure_assembly(Arena *arena, Bytes text, Find *find);

void read_archive_table(Scanner *scanner);
// NULL outside every entry.
const char *archive_entry_at(const Scanner *scanner, uint64_t offset);
const char *compression_of(Bytes start);

#endif
