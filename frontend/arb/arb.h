// The parts of the reader of ARB_vertex_program and ARB_fragment_program text.
#ifndef SHX_FRONTEND_ARB_ARB_H
#define SHX_FRONTEND_ARB_ARB_H

#include "frontend/bytecode/legacy.h"
#include "frontend/hlsl/fixed_function.h"

enum { ARB_TEXTURE_UNITS = 32 };

// Four floats.
typedef struct ArbValue {
    const Inst *read; // cloned at each use
    const Bank *bank; // of a uniform, with its register
    uint32_t number;
} ArbValue;

typedef enum ArbKind { ARB_INPUT, ARB_TEMPORARY, ARB_RESULT, ARB_ADDRESS, ARB_ARRAY } ArbKind;

typedef struct ArbSymbol {
    ArbKind kind;
    ArbValue value;
    VECTOR(ArbValue) elements;
    const Bank *indexed; // what an address register indexes in an array, from `first` on
    uint32_t first;
} ArbSymbol;

typedef struct ArbReader {
    Machine *machine;
    Module *module;
    const SourceFile *file;
    const char *at; // the next token
    bool is_fragment, position_invariant, integer_centres;
    Fog fog;
    NameTable names; // of the program, and bindings such as `result.color`; a mark is the symbol's number, from 1
    VECTOR(ArbSymbol *) symbols;
    Bank *environment, *locals, *state;
    uint32_t state_registers;
    const Variable *textures[ARB_TEXTURE_UNITS];
} ArbReader;

bool arb_accept(ArbReader *reader, const char *token);
void arb_expect(ArbReader *reader, const char *token);
// The next word, which may start with a digit; "" if there is none.
const char *arb_peek(ArbReader *reader);
const char *arb_word(ArbReader *reader, const char *what);
uint32_t arb_integer(ArbReader *reader, uint32_t limit);
// `[n]`; 0 if there is none.
uint32_t arb_optional_index(ArbReader *reader, uint32_t limit);
// Takes a sign, if there is one.
bool arb_negative(ArbReader *reader);
double arb_number(ArbReader *reader);
// NULL if there is none.
ArbSymbol *arb_find(ArbReader *reader, const char *name);
ArbSymbol *arb_define(ArbReader *reader, const char *name, ArbSymbol *symbol);
ArbSymbol *arb_new_symbol(ArbReader *reader, ArbKind kind, const Inst *read);

// bindings.c
// `vertex...`, `fragment...` or `result...`.
ArbSymbol *arb_stage_binding(ArbReader *reader);
// Adds what a constant, `program...` or `state...` names, which may be several vectors.
void arb_parameter_binding(ArbReader *reader, ArbSymbol *array);
// Reads a binding from our own text.
ArbSymbol *arb_binding_of(ArbReader *reader, const char *text);

// instructions.c
void arb_instruction(ArbReader *reader);

#endif
