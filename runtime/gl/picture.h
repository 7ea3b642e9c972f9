// Pictures in memory and in files.
#ifndef SHX_RUNTIME_GL_PICTURE_H
#define SHX_RUNTIME_GL_PICTURE_H

#include "runtime/gl/support.h"

// RGBA, top row first. The layers of a volume follow each other.
typedef struct Picture {
    int width, height, depth;
    uint8_t *pixels;
} Picture;

Picture new_picture(int width, int height, int depth);
bool is_picture_file(const char *path);
Picture decode_picture(shx_file file);
static inline Picture load_picture(const char *path) { return decode_picture(read_file(path)); }
// An opaque PNG, as a screen shows it.
void save_picture(Picture picture, const char *path, const Strings *inputs);
// Stands in for media that nobody supplied: waves that tile, with some noise. The web runtime makes the same.
Picture stand_in_picture(int width, int height, int depth);

typedef struct Difference {
    double share; // of the pixels with a colour channel that differs by more than the threshold
    int largest;  // of 255
    Picture sides_and_heat;
} Difference;

Difference compare_pictures(Picture left, Picture right, int threshold);

#endif
