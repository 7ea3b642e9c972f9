// Disassembly. Instructions are spelled as FXC spells them, but floats keep all their digits.
#ifndef SHX_FRONTEND_BYTECODE_LISTING_H
#define SHX_FRONTEND_BYTECODE_LISTING_H

#include "base/context.h"
#include "frontend/bytecode/bytes.h"

typedef struct Listing {
    Context *context;
    const SourceFile *file;
    Text text;
    unsigned depth; // of blocks
} Listing;

// Of an input file of any kind. What has none is a fatal error.
Text disassemble(Context *context, const SourceFile *file);

void list_dxbc(Listing *listing, Bytes bytes);
void list_d3d9(Listing *listing, Bytes bytes);

_Noreturn void listing_fail(const Listing *listing, const uint8_t *at, const char *why);
// The word at this place in a list with `|` between its words, or else the number.
void list_word(Listing *listing, const char *words, uint32_t number);
// Text from the file, padded to a width, with `?` for each byte that is not printable ASCII.
void list_name(Listing *listing, const char *name, size_t width);
void list_float(Listing *listing, uint32_t bits);
void list_mask(Listing *listing, unsigned mask);
// `float3x4`, and the like, from Direct3D's reflection.
void list_type(Listing *listing, uint32_t class, uint32_t base, uint32_t rows, uint32_t columns);
// Indents a line that may close a block, and may open one.
void list_indent(Listing *listing, bool closes, bool opens);

#endif
