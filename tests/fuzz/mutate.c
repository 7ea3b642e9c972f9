#include "tests/fuzz/mutate.h"

#include "base/arena.h"

#include <ctype.h>

enum { LONGEST_PIECE = 200, REMEMBERED_PIECES = 2048, TRIES = 64 };

typedef enum Unit { UNIT_WORD, UNIT_NUMBER, UNIT_OPERATOR, UNIT_BRACKETS, UNIT_LINE, UNIT_COUNT } Unit;

typedef struct Span {
    size_t start, end;
} Span;

static const char *const NUMBERS[] = {
    "0",  "1",   "2",          "3",          "4",           "5",    "-1",   "0.0", "1.5",   "1e38",  "1u",
    "32", "255", "2147483647", "0x80000000", "4294967295u", "true", "1e99", "(0)", "65536", "1e-45", "(0.0/0.0)"};
static const char *const OPERATORS[] = {"+",  "-",  "*",  "/", "%",  "<<", ">>", "&",  "|",  "^",  "&&",
                                        "||", "==", "!=", "<", ">=", "=",  "+=", "*=", "/=", "%=", "<<=",
                                        ",",  "++", "!",  "~", "--", "##", "#",  ":",  "::", "?1:"};
static const char *const SUFFIXES[] = {".x", ".xy", ".zyx", ".xxxx", "[0]", "[2]", "[]",
                                       "++", "()",  "2",    "3",     "4",   "x2",  "._m00_m11"};

// Pieces of earlier samples, through which a word or a line of one shader reaches another.
static char remembered[UNIT_COUNT][REMEMBERED_PIECES][LONGEST_PIECE + 1];

static bool is_word(int character) { return isalnum(character) || character == '_'; }
static bool is_number(int character) { return is_word(character) || character == '.'; }
static bool is_operator(int character) { return character && strchr("+-*/%<>=!&|^~", character); }
static bool is_in_line(int character) { return character != '\n'; }

static Span widen(const Sample *sample, size_t at, bool (*belongs)(int)) {
    Span span = {at, at};
    while (span.end < sample->size && belongs(sample->bytes[span.end])) span.end++;
    while (span.end > at && span.start && belongs(sample->bytes[span.start - 1])) span.start--;
    return span;
}

// From a word or a bracket to the end of the first brackets.
static Span brackets_at(const Sample *sample, size_t at) {
    Span span = widen(sample, at, is_word);
    for (int depth = 0; span.end < sample->size;) {
        uint8_t character = sample->bytes[span.end];
        depth += (character == '(' || character == '{') - (character == ')' || character == '}');
        if (depth < 0 || (!depth && character != ')' && character != '}')) break;
        span.end++;
        if (!depth) return span;
    }
    return (Span){at, at};
}

static Span unit_at(const Sample *sample, Unit unit, size_t at) {
    if (unit == UNIT_BRACKETS) return brackets_at(sample, at);
    bool (*belongs[UNIT_COUNT])(int) = {is_word, is_number, is_operator, [UNIT_LINE] = is_in_line};
    Span span = widen(sample, at, belongs[unit]);
    if (unit == UNIT_LINE && span.end < sample->size) span.end++;
    if (unit <= UNIT_NUMBER && !isdigit(sample->bytes[span.start]) == (unit == UNIT_NUMBER)) span.end = span.start;
    return span;
}

// Empty if none is found.
static Span find_unit(const Sample *sample, Unit unit, uint64_t *random) {
    for (int i = 0; i < TRIES; i++) {
        Span span = unit_at(sample, unit, random_below(random, sample->size));
        if (span.end == span.start || span.end - span.start > LONGEST_PIECE) continue;
        Span line = widen(sample, span.start, is_in_line);
        if (line.end - line.start < 2 || memcmp(sample->bytes + line.start, "//", 2) != 0) return span;
    }
    return (Span){0};
}

static void replace(Sample *sample, Span span, const void *piece, size_t length) {
    if (sample->size - (span.end - span.start) + length > sample->capacity) return;
    memmove(sample->bytes + span.start + length, sample->bytes + span.end, sample->size - span.end);
    memcpy(sample->bytes + span.start, piece, length);
    sample->size += length - (span.end - span.start);
}

static const char *remember(const Sample *sample, Unit unit, uint64_t *random) {
    Span span = find_unit(sample, unit, random);
    char *piece = remembered[unit][random_below(random, REMEMBERED_PIECES)];
    memcpy(piece, sample->bytes + span.start, span.end - span.start);
    piece[span.end - span.start] = 0;
    return piece;
}

void mutate_tokens(Sample *sample, uint64_t *random) {
    Unit unit = random_below(random, 4) ? random_below(random, UNIT_COUNT) : UNIT_WORD;
    Span span = find_unit(sample, unit, random);
    Unit source = unit == UNIT_LINE || random_below(random, 4) ? unit : random_below(random, UNIT_LINE);
    const char *piece = remember(sample, source, random);
    if (!random_below(random, 3)) piece = remembered[source][random_below(random, REMEMBERED_PIECES)];
    if (source == UNIT_NUMBER && random_below(random, 4)) piece = NUMBERS[random_below(random, COUNT_OF(NUMBERS))];
    if (source == UNIT_OPERATOR) piece = OPERATORS[random_below(random, COUNT_OF(OPERATORS))];
    uint32_t way = random_below(random, 10);
    if (way == 0) {
        piece = "";
    } else if (unit == UNIT_LINE && way < 7) {
        span.end = span.start;
    } else if (unit != UNIT_LINE && way == 1) {
        span.start = span.end;
        piece = SUFFIXES[random_below(random, COUNT_OF(SUFFIXES))];
    }
    replace(sample, span, piece, strlen(piece));
}

// The size stays, so that a container's offsets still hold.
void mutate_words(Sample *sample, uint64_t *random) {
    static const uint32_t EDGES[] = {0, 1, 2, 3, 4, 16, 255, 4096, 0xffff, 0x7fffffff, 0x80000000, 0xffffffff};
    size_t count = sample->size / sizeof(uint32_t);
    if (!count) return;
    uint8_t *at = sample->bytes + sizeof(uint32_t) * random_below(random, count);
    uint32_t word, other;
    memcpy(&word, at, sizeof word);
    memcpy(&other, sample->bytes + sizeof other * random_below(random, count), sizeof other);
    switch (random_below(random, 6)) {
    case 0: word = other; break;
    case 1: word = EDGES[random_below(random, COUNT_OF(EDGES))]; break;
    case 2: word += random_below(random, 9) - 4; break;
    case 3: word = (word & ~0xffU) | random_below(random, 0x100); break; // an opcode
    default: word ^= 1U << random_below(random, 32); break;
    }
    memcpy(at, &word, sizeof word);
}
