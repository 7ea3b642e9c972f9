// A growing buffer of text, and numbers read and written the same in every locale.
#ifndef SHX_BASE_TEXT_H
#define SHX_BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>

// Empty when only `arena` is set.
typedef struct Text {
    Arena *arena;
    char *start, *next, *end;
} Text;

void text_grow(Text *text, size_t more);

static inline size_t text_length(const Text *text) { return (size_t)(text->next - text->start); }

// Makes room for `more` bytes and a terminator at `next`.
static inline void text_reserve(Text *text, size_t more) {
    if (UNLIKELY(more >= (size_t)(text->end - text->next))) text_grow(text, more);
}

static inline void text_add(Text *text, const char *bytes, size_t length) {
    text_reserve(text, length);
    memcpy(text->next, bytes, length);
    text->next += length;
}

// At most sixteen bytes, from where that many can be read.
static inline void text_add_short(Text *text, const char *bytes, size_t length) {
    enum { MOST = 16 };
    text_reserve(text, MOST);
    char *out = text->next;
    text->next = out + length;
    memcpy(out, bytes, MOST);
}

static inline void text_char(Text *text, char character) {
    text_reserve(text, 1);
    char *out = text->next++;
    *out = character;
}

static inline void text_string(Text *text, const char *string) { text_add(text, string, strlen(string)); }

// The text so far, zero-terminated.
static inline char *text_finish(Text *text) {
    text_reserve(text, 0);
    *text->next = 0;
    return text->start;
}

void text_integer(Text *text, int64_t value);
// The shortest decimal that reads back as this finite float, always with a point.
void text_float(Text *text, float value);
// Slow, and not for floating-point conversions, which follow the locale.
__attribute__((format(printf, 2, 3))) void text_format(Text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_vformat(Text *text, const char *format, va_list arguments);

// 16 for what is no hexadecimal digit.
static inline unsigned digit_value(char character) {
    unsigned decimal = (unsigned)(character - '0'), letter = (unsigned)((character | 0x20) - 'a');
    return decimal < 10 ? decimal : letter < 6 ? letter + 10 : 16;
}

// Reads digits, a point and an exponent, with no sign; `end`, if given, is set to the first byte left.
double parse_decimal(const char *digits, const char **end);

#endif
