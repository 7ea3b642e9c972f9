// Rewrites every use of a variable whose contents are now stored in another shape.
#ifndef SHX_IR_PASSES_RELOCATE_H
#define SHX_IR_PASSES_RELOCATE_H

#include "ir/module.h"

// How to get from a place to a value that is stored in it.
typedef enum StoredKind {
    STORED_SAME,      // the place has the value's type
    STORED_CONVERTED, // it has another scalar type
    STORED_ATOMIC,    // it is a KIND_ATOMIC
    STORED_WORD,      // a scalar is the bits of one word of the place: uints, or with `number` 4 a struct of uint4s

    STORED_MEMBER,   // `inner` is in member `number`
    STORED_VARIABLE, // `inner` is in `variable`
    STORED_WIDE,     // `inner` is in the first `number` components
    STORED_FIRST,    // `inner` is in the first element
    STORED_OFFSET,   // `inner` starts `number` words further on

    STORED_TRANSPOSED, // `inner` is the transpose
    STORED_ARRAY,      // each part is `inner`, in the element with its index
    STORED_STRIDED,    // each part is `inner`, `number` words after the one before
    STORED_PARTS,      // each part is one of `parts`; with none, the value is empty
    STORED_TAIL,       // the first `number` parts are `inner`, and the one after them is parts[0]
} StoredKind;

typedef struct Stored {
    StoredKind kind;
    uint32_t number;
    const struct Stored *inner, **parts;
    const Variable *variable;
} Stored;

// The scratch of a variable that is relocated.
typedef struct Relocation {
    const Stored *stored;
    TypeId type; // its new one; TYPE_VOID if all of it is in other variables
} Relocation;

Stored *stored_new(Module *module, StoredKind kind, uint32_t number, const Stored *inner);
Stored *stored_parts(Module *module, uint32_t count);
void relocate(Module *module, Variable *variable, const Stored *stored, TypeId type);

// Rewrites the uses, which have one of `features`; then gives the variables their new types and clears their scratch.
// A transpose that this brings into a product is folded into it.
void rewrite_relocated(Module *module, Features features);

#endif
