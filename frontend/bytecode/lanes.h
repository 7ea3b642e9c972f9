// Components of vectors, and the bits in them.
#ifndef SHX_FRONTEND_BYTECODE_LANES_H
#define SHX_FRONTEND_BYTECODE_LANES_H

#include "ir/build.h"

// Up to four components in some order, packed as OP_SWIZZLE has them.
typedef struct Lanes {
    uint32_t swizzle;
    unsigned count;
} Lanes;

static inline unsigned lane_at(Lanes lanes, unsigned index) { return swizzle_component(lanes.swizzle, index); }
static inline void lanes_add(Lanes *lanes, unsigned lane) { lanes->swizzle |= lane << 2 * lanes->count++; }
static inline Lanes one_lane(unsigned lane) { return (Lanes){lane, 1}; }
static inline Lanes first_lanes(unsigned count) {
    return (Lanes){SWIZZLE(0, 1, 2, 3) & ((1U << 2 * count) - 1), count};
}
static inline Lanes lanes_of_swizzle(const Inst *inst) { return (Lanes){inst->immediate, type_rows(inst->type)}; }
static inline Lanes four_lanes(const uint8_t from[4]) {
    return (Lanes){SWIZZLE(from[0], from[1], from[2], from[3]), 4};
}
Lanes lanes_of_mask(unsigned mask);
// What `lanes` picks from a vector that has been swizzled.
Lanes lanes_through(uint32_t swizzle, Lanes lanes);
// Whether one component is picked several times, and no other.
bool lanes_repeat(Lanes lanes);

// The value itself if that is what the lanes pick.
Inst *pick_lanes(Module *module, Inst *value, Lanes lanes);
// A vector of a chain of parts. Neighbours from one vector become one swizzle.
Inst *join_lanes(Module *module, Inst *parts);

// The same bits as another scalar type. True is all ones, and any bits but zeros are true.
Inst *recast(Module *module, Inst *value, Scalar scalar);
Inst *literal_of_bits(Module *module, uint32_t bits, Scalar scalar);
// Whether each component of the result depends on that component of the operands alone.
bool is_componentwise(const Inst *inst);

static inline bool keeps_bits(const Inst *inst) {
    return inst->op == OP_BITCAST ||
           (inst->op == OP_CONVERT && type_is_integer(inst->type) && type_is_integer(inst->first->type));
}

#endif
