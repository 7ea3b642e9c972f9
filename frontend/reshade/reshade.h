// What the parts of the ReShade FX front end share.
#ifndef SHX_FRONTEND_RESHADE_H
#define SHX_FRONTEND_RESHADE_H

#include "frontend/hlsl/hlsl.h"

typedef struct Effect {
    Checker checker;
    Program *program;
    uint32_t width, height; // of the screen
    Entries entries;
    WordIndex *intrinsics, *math;
    VECTOR(Variable *) textures;
} Effect;

static inline Effect *effect_of(Checker *checker) { return (Effect *)checker; }

// words.c: the types and intrinsics that differ from HLSL's.
void reshade_index_words(Effect *effect);
void reshade_meet_word(Checker *checker, Name *word);
TypeId reshade_generic_type(Checker *checker, const void *row, const TemplateArgument *arguments);
const char *reshade_describe_type(Checker *checker, TypeId type);

// texture_calls.c. Intrinsic.variant is the Dimension, or the component of a gather.
typedef Inst *Builder(Checker *checker, const Intrinsic *intrinsic, Arguments arguments);
Builder reshade_sample, reshade_gather, reshade_fetch, reshade_size, reshade_store, reshade_atomic;

// overloads.c
int reshade_compare_overloads(Checker *checker, Arguments arguments, const Overload *a, const Overload *b);
// An op that has overloads for the scalar types in Intrinsic.variant.
Builder reshade_ranked_op;

// states.c: the values in state blocks.
typedef struct StateWord {
    const char *name;
    int number;
} StateWord;
// A word of the table in any letter case, or else a constant expression, truncated. 0 after an error.
int32_t reshade_state_number(Checker *checker, const State *state, WordTable words);
// The manifest's word at that number; NULL after an error.
const char *reshade_state_choice(Checker *checker, const State *state, int32_t number, const char *const *choices,
                                 size_t count);
// The texture that a state names; NULL after an error.
Variable *reshade_state_texture(Checker *checker, const State *state);
void reshade_unknown_state(Checker *checker, const State *state, const char *owner);

// globals.c
void reshade_declare_global(Checker *checker, Declaration *declaration);
// Gives storages the formats of their textures, which a function's parameter cannot name.
void reshade_settle_storages(Effect *effect);

// techniques.c
void reshade_declare_technique(Checker *checker, Name *keyword, Declaration *technique, Declaration *passes);

#endif
