// Where the `file` of a manifest's texture is looked for.
#ifndef SHX_BACKENDS_MANIFEST_IMAGES_H
#define SHX_BACKENDS_MANIFEST_IMAGES_H

// From the input's folder, before the include path. ReShade's packs keep `Textures` beside `Shaders`.
#define IMAGE_FOLDERS "", "Textures", "../Textures", "../../Textures"

#endif
