// What the printer's own files share.
#ifndef SHX_BACKENDS_PRINTER_PARTS_H
#define SHX_BACKENDS_PRINTER_PARTS_H

#include "backends/printer/printer.h"

// For a rare path, so that the usual one saves no registers.
#define APART __attribute__((noinline))

typedef struct TypeName {
    char text[15];
    uint8_t length;
} TypeName;

// How a number was last written.
typedef struct LiteralText {
    char text[15];
    uint8_t length;
    uint32_t literal;
    TypeId type; // TYPE_VOID until there is one
} LiteralText;

enum { LITERAL_TEXTS = 128 };

// The op's row, without its "?".
static inline const char *spelling_of(const Syntax *syntax, unsigned op) {
    const char *row = syntax->spellings[op];
    return row + (*row == '?');
}

// At the start of a line: says where the code at `pos` comes from, unless a compiler would count its way there.
void print_line_directive(Printer *printer, SourcePos pos);
ExpressionWriter print_literal;
// What Printer.writers starts with. It puts the right one in its place.
ExpressionWriter print_first_of_its_op;

#endif
