// Searches sixteen bytes at once. A loop over single bytes costs more, and its end is seldom predicted.
#ifndef SHX_BASE_BLOCKS_H
#define SHX_BASE_BLOCKS_H

#include <stdint.h>
#include <string.h>

// A comparison gives one with all ones in each byte that matches.
typedef signed char Block __attribute__((vector_size(16)));

static inline Block block_at(const char *at) {
    Block block;
    memcpy(&block, at, sizeof block);
    return block;
}

// sizeof(Block) if no byte matches.
static inline unsigned first_match(Block matches) {
#ifdef __SSE2__
    typedef char Bytes __attribute__((vector_size(16)));
    return (unsigned)__builtin_ctz((unsigned)__builtin_ia32_pmovmskb128((Bytes)matches) | 1U << sizeof matches);
#else
    uint64_t half[2];
    memcpy(half, &matches, sizeof half);
    return (unsigned)(half[0] ? __builtin_ctzll(half[0]) : half[1] ? 64 + __builtin_ctzll(half[1]) : 128) / 8;
#endif
}

// How many letters, digits and underscores the block starts with.
static inline unsigned word_length_in(Block block) {
    Block lower = block | 0x20;
    return first_match(~(((lower >= 'a') & (lower <= 'z')) | ((block >= '0') & (block <= '9')) | (block == '_')));
}

// The first `wanted`, or the terminator, after which a block must be readable.
static inline const char *find_byte_or_end(const char *at, char wanted) {
    for (;; at += sizeof(Block)) {
        Block block = block_at(at);
        unsigned offset = first_match((block == (signed char)wanted) | (block == 0));
        if (offset < sizeof block) return at + offset;
    }
}

#endif
