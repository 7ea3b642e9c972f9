// Where the `file` of a manifest's texture is looked for, before the include path.
#ifndef SHX_BACKENDS_MANIFEST_IMAGES_H
#define SHX_BACKENDS_MANIFEST_IMAGES_H

#include "base/files.h"

enum { IMAGE_FOLDER_COUNT = 5 };

// ReShade's packs keep `Textures` beside `Shaders`, and may have a folder of their own in both.
static inline const char *image_folder(Arena *arena, const char *input, unsigned index) {
    static const char places[IMAGE_FOLDER_COUNT][16] = {"", "Textures", "../Textures", "../../Textures",
                                                        "../../Textures"};
    const char *own = path_folder(arena, input), *folder = path_join(arena, own, places[index]);
    if (index < IMAGE_FOLDER_COUNT - 1 || !*own) return folder;
    return path_join(arena, folder, path_name(arena_string(arena, own, strlen(own) - 1)));
}

#endif
