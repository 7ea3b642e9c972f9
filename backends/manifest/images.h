// Where the `file` of a manifest's texture is looked for.
#ifndef SHX_BACKENDS_MANIFEST_IMAGES_H
#define SHX_BACKENDS_MANIFEST_IMAGES_H

#include "base/files.h"

enum { IMAGE_PLACE_COUNT = 6 };

// The path to try at `index`: first the places near the input, then one for each include folder.
static inline const char *image_path(Arena *arena, const char *input, const char *const *include_folders,
                                     const char *name, unsigned index) {
    // ReShade's packs keep `Textures` beside `Shaders`, and may have a folder of their own in both.
    static const char places[IMAGE_PLACE_COUNT][16] = {
        "", "", "Textures", "../Textures", "../../Textures", "../../Textures"};
    if (index >= IMAGE_PLACE_COUNT) return path_join(arena, include_folders[index - IMAGE_PLACE_COUNT], name);
    const char *own = path_folder(arena, input), *folder = path_join(arena, own, places[index]);
    if (index == IMAGE_PLACE_COUNT - 1 && *own)
        folder = path_join(arena, folder, path_name(arena_string(arena, own, strlen(own) - 1)));
    return path_join(arena, folder, index ? name : path_name(name));
}

#endif
