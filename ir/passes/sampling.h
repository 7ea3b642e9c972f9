// Rewrites of one sampling op, for targets that lack a form of it. Samplers must have been split from textures.
#ifndef SHX_IR_PASSES_SAMPLING_H
#define SHX_IR_PASSES_SAMPLING_H

#include "ir/build.h"

static inline const Inst *texture_of(const Inst *inst) {
    return inst->first->op == OP_COMBINE ? inst->first->first : inst->first;
}
static inline bool is_sampling(const Inst *inst) { return inst->op >= OP_SAMPLE && inst->op <= OP_GATHER_COMPARE; }

// Afterwards the operands may be cloned.
void hold_sampling_operands(Module *module, InstList *before, Inst *inst);
void replace_coordinates(Inst *inst, Inst *coordinates, Inst *rest);

// The operands are held, and the result is not yet clamped.
Inst *level_read_by(Module *module, const Inst *inst);
Inst *clamped_level(Module *module, const Inst *inst, Inst *level);

// Whether the offset is a constant from -8 to 7.
bool has_legal_offset(const Module *module, const Inst *inst);
// Moves the coordinates by the offset, in texels of the nearest level.
void add_offset(Module *module, InstList *before, Inst *inst);
// Reads a 2D texture of integers by gathering, which alone takes such a texture with a sampler.
Inst *sample_integers(Module *module, InstList *before, Inst *inst);

// The whole pass that does add_offset wherever it is needed. Samplers need not have been split.
void fold_texel_offsets(Module *module);

#endif
