// Def-use webs: the stores to one component of a register that meet in some read, and the type of what they hold.
// Code in which a register has no type is made of uints; `NEGATE(CONVERT(bool))` is a comparison's mask.
#ifndef SHX_FRONTEND_BYTECODE_WEBS_H
#define SHX_FRONTEND_BYTECODE_WEBS_H

#include "frontend/bytecode/lanes.h"
#include "ir/reaching.h"

// What is known of some bits: `1 << Scalar` for each type that made or wants them, and these.
typedef unsigned Kinds;
enum {
    KINDS_INTEGER = 1 << 7, // of either sign
    KINDS_OPAQUE = 1 << 8,  // from a literal or a bank, which do not say
};

typedef struct Web {
    uint32_t parent; // among the webs, which are numbered as the definitions are
    uint32_t store_count;
    uint64_t stores; // a hash of their set
    Kinds made, wanted;
    bool maybe_unset;
    struct Home *home; // see variables.c
    unsigned lane;
    struct Gathered *gathered;
} Web;

typedef struct Webs {
    Module *module;
    Reaching *reaching;
    Web *all;
} Webs;

Webs find_webs(Module *module, const Function *function);
Web *web_of(const Webs *webs, const Definition *definition);
// The record of a load or declaration of a register, else NULL.
const Reference *register_reference(const Webs *webs, const Inst *name);
// The components that a store or declaration writes, in the order of its value, which is returned.
const Inst *stored_value(const Reference *reference, Lanes *lanes);

// Of some components of an expression.
Kinds kinds_of(const Webs *webs, const Inst *value, Lanes lanes);
static inline bool kinds_are_mask(Kinds kinds) { return !(kinds & ~BOOLS); }
// The type that holds such bits with the fewest casts, and never as a float unless they are one.
Scalar scalar_for(Kinds made, Kinds wanted);
// SCALAR_INT or SCALAR_UINT.
Scalar sign_for(Kinds made, Kinds wanted);

// The bool in a mask, or NULL.
const Inst *mask_condition(const Inst *value);
// Whether the op, on uints, gives the same bits as on ints.
bool ignores_sign(const Inst *value);
// The operand of an OP_CONSTRUCT that holds a component, and its place in it.
const Inst *part_with_lane(const Inst *construct, unsigned *lane);

#endif
