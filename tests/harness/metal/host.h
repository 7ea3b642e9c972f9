// What a shader needs from the program that runs it; see host.cpp.
#pragma once

namespace __host {

struct Texel {
    union {
        float values[4];
        unsigned bits[4];
    };
};

enum Shape { FLAT, VOLUME, CUBE };
enum Detail { IMPLICIT, LEVEL, GRADIENT };

struct Lookup {
    float at[3];
    unsigned layer;
    Detail detail;
    float amount; // a bias, or the level
    float along_x[3], along_y[3];
    int offset[3];
    bool compares;
    float reference;
};

struct Level {
    unsigned size[3], first_word;
};

struct Image {
    Shape shape;
    unsigned level_count;
    Level levels[16];
};

struct Sampler {
    unsigned min_linear, mag_linear, mip_linear, address[3];
    unsigned compare; // the outcomes that pass, as bits: less, equal, greater
    float lowest, highest;
};

void *resource(unsigned index);
// Outside the image, a texel that reads as zero.
Texel &texel(Image *image, unsigned x, unsigned y, unsigned z, unsigned level);
float level_of_detail(Image *image, const Lookup &lookup);
Texel sample(Image *image, const Sampler *sampler, const Lookup &lookup);
Texel gather(Image *image, const Sampler *sampler, const Lookup &lookup, unsigned component);

void barrier();
void discard();
unsigned lane();
// The value that another lane of the quad passes at the same point.
float exchange(float value, unsigned other);
float derivative(float value, unsigned axis);

// Written by the harness for each shader.
void invoke(unsigned stage, const unsigned *in, unsigned *out);

template <class T> T get(const unsigned *words) {
    T value;
    __builtin_memcpy(&value, words, sizeof value);
    return value;
}

template <class T> void put(unsigned *words, const T &value) { __builtin_memcpy(words, &value, sizeof value); }

} // namespace __host
