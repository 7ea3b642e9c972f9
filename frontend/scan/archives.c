// What a file's first bytes say: that it is compressed, or that it has a table of names.
#include "frontend/scan/parts.h"

#include <stdlib.h>

const char *compression_of(Bytes start) {
    static const struct {
        char magic[9], name[7];
    } formats[] = {{"PK\3\4", "zip"},
                   {"\x1f\x8b\x08", "gzip"},
                   {"7z\xbc\xaf\x27\x1c", "7z"},
                   {"\xfd"
                    "7zXZ",
                    "xz"},
                   {"\x28\xb5\x2f\xfd", "zstd"},
                   {"\x04\x22\x4d\x18", "LZ4"},
                   {"Rar!\x1a\x07", "RAR"},
                   {"BZh", "bzip2"},
                   {"MSCF", "CAB"},
                   {"UnityFS", "Unity"},
                   {"MPQ\x1a", "MPQ"},
                   {"PSAR", "PSARC"},
                   {"\x78\x9c", "zlib"},
                   {"\x78\xda", "zlib"}};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (bytes_match(start, 0, formats[i].magic)) return formats[i].name;
    return NULL;
}

// An Evolution-engine .pak starts with the offset of its data and the number of its entries.
static const char entry_mark[] = "FILELINK_____END";
enum { MARK_BYTES = sizeof entry_mark - 1, PAK_HEADER = 8, FIRST_MARK_WITHIN = 4096 };

static size_t next_mark(Bytes table, size_t at) {
    while (at < table.size && !(table.data[at] == *entry_mark && bytes_match(table, at, entry_mark))) at++;
    return at;
}

static bool is_name(const char *name) {
    for (const char *at = name; at && *at; at++)
        if ((uint8_t)*at < ' ') return false;
    return name && *name;
}

// Zeros of any number come before the offset, the size and the name, and those numbers may start with zeros too. Of the
// readings that lie within the data, a wrong one takes a number's bytes for its name, or starts late in the real name.
static void read_entry(Scanner *scanner, Bytes record, uint64_t data) {
    size_t zeros = 0, best_end = 0;
    ArchiveEntry best = {0};
    while (zeros < record.size && !record.data[zeros]) zeros++;
    for (size_t at = zeros > 8 ? zeros - 8 : 0; at <= zeros; at++) {
        uint64_t start = data + bytes_u32(record, at), end = start + bytes_u32(record, at + 4);
        const char *name = bytes_string(record, at + 8);
        if (!is_name(name) || end > scanner->host->size || at + 8 + strlen(name) <= best_end) continue;
        best = (ArchiveEntry){{start, end}, name};
        best_end = at + 8 + strlen(name);
    }
    if (best.span.start == best.span.end) return;
    best.name = arena_string(&scanner->arena, best.name, strlen(best.name));
    PUSH(&scanner->arena, scanner->entries, best);
}

static int compare_entries(const void *left, const void *right) {
    const ArchiveEntry *a = left, *b = right;
    return a->span.start != b->span.start ? (a->span.start < b->span.start ? -1 : 1) : strcmp(b->name, a->name);
}

void read_archive_table(Scanner *scanner) {
    Bytes table = scan_view(scanner, 0, FIRST_MARK_WITHIN);
    uint32_t data = bytes_u32(table, 0), count = bytes_u32(table, 4);
    if (data > scanner->host->size || count > data / MARK_BYTES || next_mark(table, PAK_HEADER) >= table.size) return;
    table = scan_view(scanner, 0, data);
    for (size_t at = next_mark(table, PAK_HEADER), end; count-- && at < table.size; at = end) {
        end = next_mark(table, at + MARK_BYTES);
        read_entry(scanner, bytes_slice(table, at + MARK_BYTES, end - at - MARK_BYTES), data);
    }
    if (scanner->entries.count)
        qsort(scanner->entries.items, scanner->entries.count, sizeof(ArchiveEntry), compare_entries);
}

const char *archive_entry_at(const Scanner *scanner, uint64_t offset) {
    uint32_t low = 0, high = scanner->entries.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (scanner->entries.items[middle].span.start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low && offset < scanner->entries.items[low - 1].span.end ? scanner->entries.items[low - 1].name : NULL;
}
