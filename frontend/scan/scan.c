#include "frontend/scan/parts.h"

// A mark starts at most MARGIN bytes before the pair of bytes that gives it away, and ends within as many after it.
enum { MARGIN = 32, MOST_NAMES = 256, FREE_EFFORT = 256 << 20, EFFORT_FOR_A_BYTE = 32 };

typedef uint8_t Block __attribute__((vector_size(16)));

typedef struct Mark {
    char text[14];
    uint8_t pair; // where the pair is in it
    Finder *find;
} Mark;

static const Mark marks[] = {
    {"DXBC", 0, find_container},
    {"\x03\x02\x23\x07", 2, find_spirv},
    {"\x01\x09\xff\xfe", 1, find_effect},
    {"\x01\x20\xff\xfe", 1, find_effect},
    {"!!", 0, find_text},
    {" main", 2, find_text},
    {"\tmain", 2, find_text},
    {"\nmain", 2, find_text},
    {"SV_", 1, find_text},
    {"POSITION", 1, find_text},
    {"COLOR", 1, find_text},
    {"numthreads", 2, find_text},
    {"[[", 0, find_text},
    {"@vertex", 0, find_text},
    {"@fragment", 0, find_text},
    {"@compute", 0, find_text},
};

static Block block_at(const uint8_t *bytes) {
    Block block;
    memcpy(&block, bytes, sizeof block);
    return block;
}

// Which of 16 places start the pair of a mark, or the last three bytes of a Direct3D 9 version.
static Block suspects(const uint8_t *bytes) {
    Block a = block_at(bytes), b = block_at(bytes + 1), c = block_at(bytes + 2);
    return (Block)(((a == 'D') & (b == 'X')) | ((a == 0x23) & (b == 7)) | ((a == b) & ((a == '!') | (a == '['))) |
                   ((a == 'a') & (b == 'i')) | ((a == 'V') & (b == '_')) | ((a == 'O') & ((b == 'S') | (b == 'L'))) |
                   ((a == 'm') & (b == 't')) | ((a == '@') & ((b & 0xea) == 0x62)) |
                   ((((b & c) | 1) == 0xff) & (((a - 1) & 0xe0) == 0)));
}

Bytes scan_view(Scanner *scanner, uint64_t offset, uint64_t size) {
    if (offset >= scanner->host->size) return (Bytes){0};
    if (size > SCAN_LARGEST) size = SCAN_LARGEST;
    if (size > scanner->host->size - offset) size = scanner->host->size - offset;
    if (offset >= scanner->in_window.start && offset + size <= scanner->in_window.end)
        return (Bytes){scanner->window + MARGIN + (offset - scanner->in_window.start), (size_t)size};
    if (offset < scanner->in_spare.start || offset + size > scanner->in_spare.end) {
        scanner->effort += size;
        scanner->in_spare = (Span){offset, offset + size};
        scanner->failed |= !scanner->host->read(scanner->host, offset, scanner->spare, (size_t)size);
    }
    return scanner->failed ? (Bytes){0} : (Bytes){scanner->spare + (offset - scanner->in_spare.start), (size_t)size};
}

void find_add_name(Arena *arena, Find *find, const void *name, size_t length) {
    if (find->names.count < MOST_NAMES && length) PUSH(arena, find->names, arena_string(arena, name, length));
}

static void try_candidate(Scanner *scanner, Finder *finder, uint64_t offset) {
    // A file made of near misses must not take time out of step with its size.
    if (scanner->effort > FREE_EFFORT + EFFORT_FOR_A_BYTE * offset) {
        scanner->host->skipped++;
        return;
    }
    Find find = {.offset = offset, .stage = "", .version = ""};
    if (finder(scanner, offset, &find)) {
        find.entry = archive_entry_at(scanner, find.offset);
        scanner->done = scanner->found = find.offset + find.size;
        scanner->host->found(scanner->host, &scanner->scratch, &find);
    }
    arena_free(&scanner->scratch);
}

static void examine(Scanner *scanner, const uint8_t *at, uint64_t offset) {
    if (at[2] == 0xff && at[1] >= 0xfe && offset > scanner->found) try_candidate(scanner, find_d3d9, offset - 1);
    for (const Mark *mark = marks; mark < marks + COUNT_OF(marks); mark++)
        if (*at == (uint8_t)mark->text[mark->pair] && offset >= scanner->found + mark->pair &&
            !memcmp(at - mark->pair, mark->text, strlen(mark->text)))
            try_candidate(scanner, mark->find, offset - mark->pair + (mark->find == find_text && *mark->text <= ' '));
}

static void scan_window(Scanner *scanner, uint64_t start, uint64_t end) {
    const uint8_t *bytes = scanner->window + MARGIN + (start - scanner->in_window.start);
    for (uint64_t offset = start; offset < end; offset += sizeof(Block), bytes += sizeof(Block)) {
        Block found = suspects(bytes);
        uint64_t halves[2];
        memcpy(halves, &found, sizeof halves);
        if (!UNLIKELY(halves[0] | halves[1])) continue;
        for (unsigned i = 0; i < sizeof(Block); i++)
            if (halves[i / 8] >> i % 8 * 8 & 1 && offset + i < end) examine(scanner, bytes + i, offset + i);
    }
}

bool scan_file(ScanHost *host, uint8_t *buffer, jmp_buf *out_of_memory) {
    Scanner scanner = {.host = host,
                       .arena.escape = out_of_memory,
                       .scratch.escape = out_of_memory,
                       .window = buffer,
                       .spare = buffer + SCAN_WINDOW};
    host->compression = compression_of(scan_view(&scanner, 0, MARGIN));
    read_archive_table(&scanner);
    memset(buffer, 0, MARGIN);
    for (uint64_t start = 0, end; start < host->size && !scanner.failed; start = end) {
        uint64_t first = start ? start - MARGIN : 0, room = SCAN_WINDOW - 2 * MARGIN;
        size_t size = (size_t)(host->size - first < room ? host->size - first : room);
        scanner.failed = !host->read(host, first, buffer + MARGIN, size);
        memset(buffer + MARGIN + size, 0, MARGIN);
        scanner.in_window = (Span){first, first + size};
        end = first + size == host->size ? host->size : first + size - MARGIN;
        if (!scanner.failed) scan_window(&scanner, start, end);
        host->progress(host, end - start);
    }
    arena_free(&scanner.arena);
    return !scanner.failed;
}
