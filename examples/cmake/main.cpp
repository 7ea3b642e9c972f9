// A renderer would hand the code to its device, and copy `scene` into the uniform buffer.
#include "flat.h"
#include "lit.h"

#include <cstdio>

int main() {
    lit_Scene scene = {};
    scene.light_direction[2] = 1;
    scene.ambient = 0.1F;
    std::printf("Scene: %zu bytes at binding %d\n", sizeof scene, lit_wgsl_Scene_binding);
    std::printf("%s\n%s", lit_wgsl, flat_wgsl);
}
