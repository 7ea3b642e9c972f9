// The passes that lower expressions and control flow, in the order in which a back end runs those that it needs.
// Other passes may run anywhere before sequence_effects, but what they build is lowered only by the passes after them.
#ifndef SHX_IR_PASSES_LOWER_H
#define SHX_IR_PASSES_LOWER_H

#include "ir/walk.h"

// Removes what no entry point reaches, with its comments. With --keep-unused, or with no entry point, it removes only
// what is not the user's. Run it first, so that no pass works on such code or refuses it.
void remove_unused(Module *module);

// A private global whose first value is not a constant expression gets it at the start of each entry point that uses
// it, or of all if it has an effect. Run it before the passes for stage interfaces, since the value may come from an
// input.
void move_global_initializers(Module *module);

// Every half becomes a float.
void widen_half(Module *module);

// OP_SAME becomes comparisons of the parts.
void lower_same(Module *module);

typedef struct MatrixSupport {
    bool arithmetic; // negation, and + - * / with a matrix or a scalar; if not, only matrix +- matrix and * scalar
    bool square_only;
    bool all_but_thin; // every op, on every matrix that has several rows and columns
} MatrixSupport;
// Other ops on matrices go column by column. A matrix of integers or bools, or with one row or column, or of a shape
// that the target lacks, becomes an array of its columns. A matrix OP_SPLAT or OP_CONVERT becomes an OP_CONSTRUCT.
void lower_matrices(Module *module, MatrixSupport support);

// A constant expression that overflows, divides by zero or leaves its domain becomes its value, and an op that is
// refused for its constant operands alone (x / 0, x << 32, clamp(x, 1, 0)) gets a form that is not. What is infinite or
// NaN becomes an OP_BITCAST of its bits; with `hide_non_finite`, a call that does the cast at run time.
void fold_exceptional_constants(Module *module, bool hide_non_finite);
// In the values of constants and globals, folds the ops that the target's compiler does not take as constant. A value
// that is not finite is left to run time. Then it moves global initialisers.
void fold_initializers(Module *module, bool (*cannot_evaluate)(const Inst *inst));

// Replaces each instruction for which `lacks` is true with a call of a function from runtime/lib/polyfills, which has
// the op's name. It is asked about instructions with one of `features` (FEATURE_UNCOMMON, as a rule), and about the
// polyfills' own. Geometry on scalars and OP_OUTER_PRODUCT are written out in place.
typedef bool Lacks(const Module *module, const Inst *inst, const void *target);
void use_polyfills(Module *module, Features features, Lacks *lacks, const void *target);

// A function with a result that can run off its end returns zero there.
void add_missing_returns(Module *module);

typedef enum Unset {
    UNSET_OUT_PARAMETERS = 1,
    UNSET_LOCALS = 2,
    UNSET_LOCALS_IN_LOOPS = 4, // WGSL zeroes them, but some of its compilers only before the first turn
    UNSET_PRIVATE_GLOBALS = 8,
    UNSET_COLOR_OUTPUTS = 16, // where they are still globals
} Unset;
// Sets to OP_ZERO each variable of these kinds that may be read, or passed out, before it is written.
void zero_unset_variables(Module *module, unsigned kinds);

// Out and inout parameters get VARIABLE_POINTER. An argument goes through a temporary where an address would differ
// from copying in and out: it is global, aliased, or a part of a vector; with `whole_variables`, any part.
void lower_out_parameters(Module *module, bool whole_variables);

// Where the module expects Direct3D's results: a uint divided by zero is all ones, and so is the remainder. Where the
// target lacks them, too, a negative float is the uint zero, and a shift takes the low five bits of its count.
enum { LACKS_NEGATIVE_TO_UINT = 1, LACKS_LONG_SHIFTS = 2 };
void keep_direct3d_integers(Module *module, unsigned lacking);

typedef enum SwitchForm {
    SWITCH_AS_IT_IS,
    // No case falls into the next: each ends in a jump, empty ones lend their labels to the next, and there is a
    // default. A switch that has only a default becomes branches.
    SWITCH_WITH_JUMPS,
    SWITCH_AS_BRANCHES, // OP_IFs
} SwitchForm;
typedef SwitchForm SwitchChooser(const Module *module, const Inst *inst);
// Gives each switch, innermost first, the form chosen for it; with NULL, SWITCH_WITH_JUMPS.
void lower_switches(Module *module, SwitchChooser *choose);
// Mesa's OpenGL and Vulkan drivers may take a `continue` inside two switches to the wrong place.
bool continues_from_inner_switch(const Inst *inst);

// No store or update names several components of a vector.
void lower_swizzled_stores(Module *module);

typedef enum Ternary {
    TERNARY_NONE,  // an OP_CHOOSE becomes an OP_SELECT if its arms are cheap and safe, and an OP_IF if not
    TERNARY_EAGER, // ?: && and || may evaluate both sides, and ?: takes only numbers, vectors and matrices
    TERNARY_LAZY,
} Ternary;

typedef struct SequenceSupport {
    Ternary ternary;       // with any but NONE, an OP_SELECT that is left has a vector condition
    bool compound_ternary; // ?: takes arrays and structs
    bool vector_select;    // if not, it goes by component
    bool vector_logic;     // OP_AND and OP_OR on vectors; likewise. On scalars they always become AND_THEN and OR_ELSE
    bool left_to_right;    // operands are evaluated in order
    bool comma;            // a `for` may have several steps, and several initialisers of one type
    bool continuing;       // a loop's steps may be any statements, and so may a do loop's condition be an OP_SEQUENCE
    bool no_do_loops;      // they become `for` loops
    bool constant_arguments; // a parameter cannot be written, so the function gets a local copy
} SequenceSupport;
// The last pass. Afterwards stores, updates and void calls are statements, no OP_SEQUENCE is left, a value that an
// effect would change is pinned, and no statement is a value without an effect.
void sequence_effects(Module *module, SequenceSupport support);

#endif
