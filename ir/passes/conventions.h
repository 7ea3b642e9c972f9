// Makes a module that was written for one graphics API draw the same picture in another.
#ifndef SHX_IR_PASSES_CONVENTIONS_H
#define SHX_IR_PASSES_CONVENTIONS_H

#include "ir/module.h"

typedef struct Conventions {
    ClipSpace clip_space;
    Origin origin;
    // The target can count fragment coordinates from either edge. The module's origin then says from which.
    bool origin_is_declared;
} Conventions;

#define CONVENTIONS_D3D ((Conventions){CLIP_D3D, ORIGIN_TOP, false}) // WebGPU's and Metal's too

// Fixes the depth range, the direction of y, the origin and Direct3D 9's pixel centres. It may add uniform buffers and
// needs entry points that still use globals, so it runs before the passes for buffers, bindings and signatures.
void fix_conventions(Module *module, Conventions target);

#endif
