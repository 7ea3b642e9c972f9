// What the grammar gathers of a declaration before it is given a meaning.
#ifndef SHX_FRONTEND_DECLARATION_H
#define SHX_FRONTEND_DECLARATION_H

#include "frontend/preprocessor/token.h"
#include "ir/build.h"

// keywords.c gives the words for each.
enum {
    QUALIFIER_CONST = 1 << 0,
    QUALIFIER_STATIC = 1 << 1,
    QUALIFIER_UNIFORM = 1 << 2,
    QUALIFIER_IN = 1 << 3,
    QUALIFIER_OUT = 1 << 4,
    QUALIFIER_ATTRIBUTE = 1 << 5,
    QUALIFIER_VARYING = 1 << 6,
    QUALIFIER_BUFFER = 1 << 7,
    QUALIFIER_WORKGROUP = 1 << 8,
    QUALIFIER_FLAT = 1 << 9,
    QUALIFIER_NO_PERSPECTIVE = 1 << 10,
    QUALIFIER_CENTROID = 1 << 11,
    QUALIFIER_SAMPLE = 1 << 12,
    QUALIFIER_INVARIANT = 1 << 13,
    QUALIFIER_PRECISE = 1 << 14,
    QUALIFIER_LOW_PRECISION = 1 << 15,
    QUALIFIER_HIGH_PRECISION = 1 << 16,
    QUALIFIER_PRECISION = 1 << 17, // the word that starts GLSL's precision statement
    QUALIFIER_READ_ONLY = 1 << 18,
    QUALIFIER_WRITE_ONLY = 1 << 19,
    QUALIFIER_COHERENT = 1 << 20,
    QUALIFIER_ROW_MAJOR = 1 << 21, // as HLSL means these two
    QUALIFIER_COLUMN_MAJOR = 1 << 22,
    QUALIFIER_UNORM = 1 << 23,
    QUALIFIER_SNORM = 1 << 24,
    QUALIFIER_UNSIGNED = 1 << 25,
    QUALIFIER_TYPEDEF = 1 << 26,
    QUALIFIER_OTHER_STAGE = 1 << 27,   // of geometry, tessellation, mesh or ray-tracing shaders
    QUALIFIER_ONE_COMPONENT = 1 << 28, // no word: the type is a vector of one
    QUALIFIER_MINIMUM = 1 << 29,       // no word: the type is min16float or its like
};

// `[name(arguments)]`, `[[vk::name(arguments)]]` (the name keeps its `vk::`), or one item of `layout(name = argument)`.
typedef struct Attribute {
    Name *name;
    Inst *arguments;
    SourcePos pos;
    struct Attribute *next; // the one written before it
} Attribute;

// All that stands before the declared name.
typedef struct Specifier {
    Attribute *attributes;
    uint32_t qualifiers;
    TypeId type;
} Specifier;

// Tokens whose meaning the dialect decides. `A::b` is one word, and a word's symbol is check_lookup's.
typedef struct Tokens {
    const Token *items;
    uint32_t count;
} Tokens;

// `: name(arguments)`, as in `register` and `packoffset`.
typedef struct Placement {
    Name *name;
    Tokens arguments;
    SourcePos pos;
    struct Placement *next;
} Placement;

enum { LIMIT_DIMENSIONS = 8 };

typedef struct Declaration {
    Specifier specifier; // its type has the declarator's dimensions too, and those that the initialiser gives
    Name *name;          // NULL for an unnamed parameter, technique or pass
    SourcePos pos;
    uint32_t dimension_count;
    Name *semantic;
    Placement *placements;
    Data *annotations;                     // an object, or NULL
    Inst *initial;                         // converted to the type; NULL if there is none
    Tokens block;                          // a state block with its braces, or what follows the `=` of an effect object
    struct Declaration *next;              // parameter, or pass
    uint8_t handle_direction;              // of a parameter that is a handle and was declared out or inout; otherwise 0
    uint32_t dimensions[LIMIT_DIMENSIONS]; // last, as new_declaration does not clear them
} Declaration;

// `name = value;`, `name[index] = value;` or `name(value);` in a state block.
typedef struct State {
    Token name;
    Tokens index, value;
    bool called;
} State;

#endif
