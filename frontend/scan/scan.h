// Finds shaders at any offset in a file of any size, of which it sees a piece at a time.
#ifndef SHX_FRONTEND_SCAN_SCAN_H
#define SHX_FRONTEND_SCAN_SCAN_H

#include "base/text.h"
#include "frontend/bytecode/bytes.h"

typedef struct Find {
    uint64_t offset, size;
    const char *kind, *extension;
    const char *stage, *version; // "" where there is none, or several
    const char *entry;           // the archive's name for what holds it, or NULL
    VECTOR(const char *) names;  // of entry points, techniques, resources or constants, as the file has their bytes
    Bytes contents;              // with the escapes of a string literal undone
} Find;

typedef struct ScanHost {
    uint64_t size;
    // Fills the buffer, or gives false, which ends the scan.
    bool (*read)(struct ScanHost *host, uint64_t offset, uint8_t *buffer, size_t size);
    // In the order of offsets. What it points to, and what is taken from `arena`, lasts until this returns.
    void (*found)(struct ScanHost *host, Arena *arena, const Find *find);
    void (*progress)(struct ScanHost *host, uint64_t bytes);
    const char *compression; // set by the scan, if the file starts as a compressed archive does
    uint64_t skipped;        // candidates that were left out, in a file with so many near misses that it took too long
} ScanHost;

enum { SCAN_WINDOW = 256 << 10, SCAN_LARGEST = 32 << 20, SCAN_BUFFER_BYTES = SCAN_WINDOW + SCAN_LARGEST };

// `buffer` has SCAN_BUFFER_BYTES, which are touched only as far as a find needs. False if a read failed.
bool scan_file(ScanHost *host, uint8_t *buffer, jmp_buf *out_of_memory);

#endif
