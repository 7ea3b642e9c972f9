// Searches sixteen bytes at once. A loop over single bytes costs more, and its end is seldom predicted.
#ifndef SHX_BASE_BLOCKS_H
#define SHX_BASE_BLOCKS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first byte is taken to be the lowest");

// A comparison gives one with all ones in each byte that matches.
typedef signed char ByteBlock __attribute__((vector_size(16)));

static inline ByteBlock block_at(const char *at) {
    ByteBlock block;
    memcpy(&block, at, sizeof block);
    return block;
}

// sizeof(ByteBlock) if no byte matches.
static inline unsigned first_match(ByteBlock matches) {
#ifdef __SSE2__
    typedef char Bytes __attribute__((vector_size(16)));
    return (unsigned)__builtin_ctz((unsigned)__builtin_ia32_pmovmskb128((Bytes)matches) | 1U << sizeof matches);
#elif defined __wasm_simd128__
    return (unsigned)__builtin_ctz((unsigned)__builtin_wasm_bitmask_i8x16(matches) | 1U << sizeof matches);
#else
    uint64_t half[2];
    memcpy(half, &matches, sizeof half);
    return (unsigned)(half[0] ? __builtin_ctzll(half[0]) : half[1] ? 64 + __builtin_ctzll(half[1]) : 128) / 8;
#endif
}

static inline ByteBlock between(ByteBlock block, unsigned char first, unsigned char last) {
    typedef unsigned char Unsigned __attribute__((vector_size(16)));
    return (ByteBlock)((Unsigned)block + (unsigned char)(0x7F - last)) > (signed char)(0x7E - (last - first));
}

// How many letters, digits and underscores the block starts with.
static inline unsigned word_length_in(ByteBlock block) {
    return first_match(~(between(block | 0x20, 'a', 'z') | between(block, '0', '9') | (block == '_')));
}

// The first `count` bytes, and then zeros.
static inline ByteBlock first_bytes(ByteBlock block, size_t count) {
    static const char ones_and_zeros[2 * sizeof block] =
        "\377\377\377\377\377\377\377\377\377\377\377\377\377\377\377\377";
    return block & block_at(ones_and_zeros + sizeof block - count);
}

static inline bool same_blocks(ByteBlock a, ByteBlock b) { return first_match(~(a == b)) == sizeof a; }

// The first of either byte, or the terminator, after which a block must be readable.
static inline const char *find_either_or_end(const char *at, char one, char other) {
    for (;; at += sizeof(ByteBlock)) {
        ByteBlock block = block_at(at);
        unsigned offset = first_match((block == (signed char)one) | (block == (signed char)other) | (block == 0));
        if (offset < sizeof block) return at + offset;
    }
}

static inline const char *find_byte_or_end(const char *at, char wanted) {
    return find_either_or_end(at, wanted, wanted);
}

#endif
