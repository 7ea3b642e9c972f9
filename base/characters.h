// Classes of characters. Unlike <ctype.h>, they are the same in every locale.
#ifndef SHX_BASE_CHARACTERS_H
#define SHX_BASE_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>

static inline bool is_digit(char character) { return (unsigned)(character - '0') < 10; }
static inline bool is_upper(char character) { return (unsigned)(character - 'A') < 26; }
static inline bool is_lower(char character) { return (unsigned)(character - 'a') < 26; }
static inline bool is_letter(char character) { return is_lower((char)(character | 0x20)); }
static inline bool is_word_character(char character) {
    return is_letter(character) || is_digit(character) || character == '_';
}

static inline char to_upper(char character) { return is_lower(character) ? (char)(character & ~0x20) : character; }
static inline char to_lower(char character) { return is_upper(character) ? (char)(character | 0x20) : character; }

// The length of the UTF-8 character here if some language ends a line at it; otherwise 0.
static inline size_t line_end_length(const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    if (*at < ' ' && *at != '\t') return 1;
    if (at[0] == 0xC2 && at[1] == 0x85) return 2;
    return at[0] == 0xE2 && at[1] == 0x80 && (at[2] == 0xA8 || at[2] == 0xA9) ? 3 : 0;
}

#endif
