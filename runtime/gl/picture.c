#include "runtime/gl/picture.h"

#include <math.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stdlib.h>

static size_t picture_bytes(Picture picture) {
    return 4 * (size_t)picture.width * (size_t)picture.height * (size_t)picture.depth;
}

Picture new_picture(int width, int height, int depth) {
    Picture picture = {width, height, depth, NULL};
    picture.pixels = arena_zeroed(&memory, picture_bytes(picture));
    return picture;
}

bool is_picture_file(const char *path) {
    return ends_with(path, ".png") || ends_with(path, ".jpg") || ends_with(path, ".jpeg") || ends_with(path, ".bmp") ||
           ends_with(path, ".tga");
}

Picture decode_picture(shx_file file) {
    int width, height, channels;
    uint8_t *pixels = stbi_load_from_memory((const uint8_t *)file.bytes, (int)file.size, &width, &height, &channels, 4);
    if (!pixels)
        fail(EXIT_USAGE, "cannot read %s as a PNG, JPEG, BMP or TGA image: %s", file.path, stbi_failure_reason());
    Picture picture = new_picture(width, height, 1);
    memcpy(picture.pixels, pixels, picture_bytes(picture));
    stbi_image_free(pixels);
    return picture;
}

static void append_bytes(void *text, void *bytes, int size) { text_add(text, bytes, (size_t)size); }

static bool is_among(const void *paths, FileIdentity file) {
    FOR_EACH (path, *(const Strings *)paths) {
        FileIdentity other = file_status(*path, true).identity;
        if (other.device == file.device && other.number == file.number) return true;
    }
    return false;
}

void save_picture(Picture picture, const char *path, const Strings *inputs) {
    for (size_t at = 3; at < picture_bytes(picture); at += 4) picture.pixels[at] = UINT8_MAX;
    Text png = {.arena = &memory};
    if (!stbi_write_png_to_func(append_bytes, &png, picture.width, picture.height, 4, picture.pixels, 0))
        fail(EXIT_USAGE, "out of memory");
    Files files = {&(shx_file){path, png.start, text_length(&png)}, 1, 1};
    const char *failure = write_whole_files(&memory, files, NULL, is_among, inputs);
    if (failure) fail(EXIT_USAGE, "%s", failure);
}

Picture stand_in_picture(int width, int height, int depth) {
    const double turn = 6.283185307179586;
    Picture picture = new_picture(width, height, depth);
    for (size_t i = 0; i < picture_bytes(picture); i++) {
        int channel = (int)(i % 4), x = (int)(i / 4 % (size_t)width), y = (int)(i / 4 / (size_t)width % (size_t)height);
        double wave = sin(turn * ((double)(channel + 1) * x / width + (double)(3 - channel) * y / height));
        uint32_t scrambled = (uint32_t)i * 0x9e3779b1U, noise = (scrambled ^ scrambled >> 15) * 0x85ebca6bU >> 25;
        picture.pixels[i] = (uint8_t)((uint32_t)(64.25 + 63 * wave) + noise);
    }
    return picture;
}

// What is within the threshold is the left picture, dimmed; the rest goes from red through yellow to white.
static void paint_heat(uint8_t *heat, const uint8_t *left, int error, int threshold) {
    double strength = 1 + 2 * sqrt(error / (double)UINT8_MAX);
    for (int channel = 0; channel < 3; channel++) {
        double hot = UINT8_MAX * fmin(fmax(strength - channel, 0), 1);
        heat[channel] = (uint8_t)(error > threshold ? hot : (left[0] + left[1] + left[2]) / 12.0);
    }
}

Difference compare_pictures(Picture left, Picture right, int threshold) {
    Difference difference = {.sides_and_heat = new_picture(3 * left.width, left.height, 1)};
    size_t row = 4 * (size_t)left.width, different = 0;
    for (size_t at = 0; at < picture_bytes(left); at += 4) {
        int error = 0;
        for (size_t i = at; i < at + 3; i++) error = (int)fmax(error, abs(left.pixels[i] - right.pixels[i]));
        different += error > threshold;
        if (error > difference.largest) difference.largest = error;
        uint8_t *shown = difference.sides_and_heat.pixels + at / row * 3 * row + at % row;
        memcpy(shown, left.pixels + at, 4);
        memcpy(shown + row, right.pixels + at, 4);
        paint_heat(shown + 2 * row, left.pixels + at, error, threshold);
    }
    difference.share = (double)different / left.width / left.height;
    return difference;
}
