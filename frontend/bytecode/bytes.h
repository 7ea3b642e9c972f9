// Bounds-checked little-endian reads. A read outside the range gives zero, an empty range or NULL.
#ifndef SHX_FRONTEND_BYTECODE_BYTES_H
#define SHX_FRONTEND_BYTECODE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

static inline bool bytes_has(Bytes bytes, uint64_t at, uint64_t size) {
    return at <= bytes.size && size <= bytes.size - at;
}

static inline uint32_t bytes_u8(Bytes bytes, uint64_t at) { return at < bytes.size ? bytes.data[at] : 0; }

static inline uint32_t bytes_u16(Bytes bytes, uint64_t at) {
    return bytes_u8(bytes, at) | bytes_u8(bytes, at + 1) << 8;
}

static inline uint32_t bytes_u32(Bytes bytes, uint64_t at) {
    if (!bytes_has(bytes, at, 4)) return 0;
    const uint8_t *p = bytes.data + at;
    return p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

static inline Bytes bytes_slice(Bytes bytes, uint64_t at, uint64_t size) {
    return bytes.data && bytes_has(bytes, at, size) ? (Bytes){bytes.data + at, (size_t)size} : (Bytes){0};
}

static inline Bytes bytes_from(Bytes bytes, uint64_t at) { return bytes_slice(bytes, at, bytes.size - at); }

static inline bool bytes_match(Bytes bytes, uint64_t at, const char *text) {
    return bytes_has(bytes, at, strlen(text)) && memcmp(bytes.data + at, text, strlen(text)) == 0;
}

// A zero-terminated name of at most 1023 bytes.
static inline const char *bytes_string(Bytes bytes, uint64_t at) {
    Bytes rest = bytes_from(bytes, at);
    return rest.size && memchr(rest.data, 0, rest.size < 1024 ? rest.size : 1024) ? (const char *)rest.data : NULL;
}

static inline uint32_t bit_field(uint32_t word, unsigned first, unsigned count) {
    return word >> first & ((1U << count) - 1);
}

static inline float float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
