#include "base/encoding.h"

#include "base/blocks.h"
#include "base/source.h"
#include "base/wide_text.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool starts_with(const char *bytes, size_t length, const char *mark, size_t mark_length) {
    return length >= mark_length && !memcmp(bytes, mark, mark_length);
}

const char *wide_encoding(const char *bytes, size_t length) {
    if (starts_with(bytes, length, "\xFF\xFE\0\0", 4)) return "UTF-32LE";
    if (starts_with(bytes, length, "\0\0\xFE\xFF", 4)) return "UTF-32BE";
    if (starts_with(bytes, length, "\xFF\xFE", 2)) return "UTF-16LE";
    return starts_with(bytes, length, "\xFE\xFF", 2) ? "UTF-16BE" : NULL;
}

// The length of the valid UTF-8 sequence of two or more bytes at `at`, or 0.
static size_t sequence_length(const unsigned char *at, size_t left) {
    size_t length = *at < 0xC2 || *at > 0xF4 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : 4;
    if (!length || length > left) return 0;
    for (size_t i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80) return 0;
    bool overlong = (*at == 0xE0 && at[1] < 0xA0) || (*at == 0xF0 && at[1] < 0x90);
    bool no_character = (*at == 0xED && at[1] > 0x9F) || (*at == 0xF4 && at[1] > 0x8F);
    return overlong || no_character ? 0 : length;
}

// Copies up to the first byte that is zero, a carriage return or not ASCII. Returns how many are good.
static size_t copy_plain(char *to, const char *from, size_t length) {
    size_t done = 0;
    for (; done + sizeof(ByteBlock) <= length; done += sizeof(ByteBlock)) {
        ByteBlock block = block_at(from + done);
        memcpy(to + done, &block, sizeof block);
        unsigned plain = first_match((block <= 0) | (block == '\r'));
        if (plain < sizeof block) return done + plain;
    }
    for (; done < length && (signed char)from[done] > 0 && from[done] != '\r'; done++) to[done] = from[done];
    return done;
}

// Copies one character that copy_plain stopped at, and returns what follows it.
static const char *copy_character(Text *text, const char *at, const char *end) {
    size_t left = (size_t)(end - at), length = sequence_length((const unsigned char *)at, left);
    if (*at == '\r') {
        *text->next++ = '\n';
        return at + 1 + (left > 1 && at[1] == '\n');
    }
    if (length) {
        while (length--) *text->next++ = *at++;
        return at;
    }
    text_reserve(text, left + sizeof REPLACEMENT_CHARACTER + SOURCE_PADDING);
    text_string(text, REPLACEMENT_CHARACTER);
    // The second byte of a Shift-JIS or Big5 character may be a backslash, which must not continue a comment.
    return at + 1 + (*at && left > 2 && at[1] == '\\' && (at[2] == '\n' || at[2] == '\r'));
}

Text decode_text(Arena *arena, const char *bytes, size_t length) {
    const char *encoding = wide_encoding(bytes, length);
    if (encoding) {
        Text narrow = wide_to_utf8(arena, encoding, bytes, length);
        bytes = narrow.start;
        length = text_length(&narrow);
    }
    const char *end = bytes + length;
    if (starts_with(bytes, length, BYTE_ORDER_MARK, 3)) bytes += 3;
    while (end > bytes && (end[-1] == 0 || end[-1] == '\x1A')) end--; // a C string's terminator, or DOS's

    Text text = {.arena = arena};
    text_reserve(&text, length + SOURCE_PADDING);
    while (bytes < end) {
        size_t plain = copy_plain(text.next, bytes, (size_t)(end - bytes));
        text.next += plain;
        bytes += plain;
        while (bytes < end && ((signed char)*bytes <= 0 || *bytes == '\r')) bytes = copy_character(&text, bytes, end);
    }
    memset(text.next, 0, SOURCE_PADDING);
    return text;
}
