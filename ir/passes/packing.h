// Finds types that a target's own packing rules lay out as the source did.
#ifndef SHX_IR_PASSES_PACKING_H
#define SHX_IR_PASSES_PACKING_H

#include "ir/layout.h"
#include "ir/passes/relocate.h"
#include "ir/passes/resources.h"

// One value of the target's, which holds all of something.
typedef struct Packed {
    const Stored *stored;
    TypeId type;
    uint32_t size, alignment; // by the target's rules
    MatrixOrder order;
    bool unaligned; // see Member.packed
} Packed;

// A struct that was built for a buffer. The scratch of the source's struct is a list of them, and its own is itself.
typedef struct Variant {
    Struct *built;
    Packed packed;
    LayoutRules rules;
    Packing packing;
    MatrixOrder order;
    uint32_t guarantee, padded;
    bool atomics, is_top, parted;
    bool needs_words; // it lacks a member, and no buffer can use it
    bool needed, declared;
    struct Variant *next;
} Variant;

typedef struct Packer {
    Module *module;
    const BufferSupport *support;

    uint32_t paddings, splits;
    // Of the buffer that is being packed.
    LayoutRules rules;
    Packing packing;
    bool atomics;
    bool needs_words; // no type will do
} Packer;

Variant *new_variant(Module *module, Struct *built);

// False if the buffer has to be an array of words. With `atomic`, every scalar is; with `as_element`, the type is to be
// the element of a structured buffer.
bool pack_buffer(Packer *packer, const Layout *layout, bool atomic, bool as_element, Packed *packed);
// `per_element` is 1 for an array of uints, and 4 for a struct with an array of uint4s.
const Stored *pack_in_words(Module *module, Layout *layout, uint32_t per_element);

#endif
