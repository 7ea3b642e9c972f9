// Mutations that keep most of a shader's form, so that they get past the parser.
#ifndef SHX_TESTS_FUZZ_MUTATE_H
#define SHX_TESTS_FUZZ_MUTATE_H

#include <stddef.h>
#include <stdint.h>

typedef struct Sample {
    uint8_t *bytes;
    size_t size, capacity;
} Sample;

static inline uint32_t random_below(uint64_t *random, size_t count) {
    uint64_t mixed = *random += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return (uint32_t)((mixed >> 32) % count);
}

// Of text, and of bytecode. The sample is not empty.
void mutate_tokens(Sample *sample, uint64_t *random);
void mutate_words(Sample *sample, uint64_t *random);

#endif
