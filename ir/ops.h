// Instructions. ir/ops.def gives the meaning of each op.
#ifndef SHX_IR_OPS_H
#define SHX_IR_OPS_H

#include "ir/types.h"

typedef enum Op {
#define OP(id, name, signature, scalars, features) OP_##id,
#include "ir/ops.def"
#undef OP
    OP_COUNT
} Op;

// What an instruction, or anything below it, does or uses. A pass goes down only where its features are.
typedef uint32_t Features;
enum {
    FEATURE_RUNTIME = 1 << 0,       // without it, the value is a constant expression
    FEATURE_STORE = 1 << 1,         // a store or an out argument, to any variable
    FEATURE_WRITES_GLOBAL = 1 << 2, // these six are also set on a call of a function that has them
    FEATURE_READS_GLOBAL = 1 << 3,  // of a global that can change
    FEATURE_DERIVATIVE = 1 << 4,
    FEATURE_BARRIER = 1 << 5,
    FEATURE_DISCARD = 1 << 6,
    FEATURE_WAVE = 1 << 7,
    FEATURE_CALL = 1 << 8,
    FEATURE_SEQUENCE = 1 << 9,
    FEATURE_CONDITIONAL = 1 << 10,
    FEATURE_SWIZZLE_STORE = 1 << 11, // to several components of a vector
    FEATURE_REFERENCE = 1 << 12,     // a load of an out or inout parameter, or a call that has one
    FEATURE_DYNAMIC_INDEX = 1 << 13,
    // An op that is undefined for some values, and whose last operand is a constant; any SMOOTHSTEP. For + - *,
    // POW and a DIVIDE of floats, each operand must be.
    FEATURE_PARTIAL = 1 << 14,
    // An op that some target lacks; also geometry on scalars, integer DIVIDE, DOT, ABS, MIN and MAX, and a run-time
    // signed MULTIPLY or conversion from a float to a uint.
    FEATURE_UNCOMMON = 1 << 15,
    FEATURE_TEXTURE = 1 << 16,
    FEATURE_ATOMIC = 1 << 17,
    FEATURE_SWITCH = 1 << 18,
    FEATURE_LOOP = 1 << 19,
    FEATURE_JUMP = 1 << 20,
    FEATURE_RETURN = 1 << 21,
    FEATURE_GLOBAL = 1 << 22,    // a load of any global, constants included
    FEATURE_BUFFER = 1 << 23,    // a load of a uniform or storage buffer
    FEATURE_STAGE = 1 << 24,     // a load of a stage input or output
    FEATURE_WORKGROUP = 1 << 25, // a load of workgroup memory
    FEATURE_MATRIX = 1 << 26,    // these four: a value or a declaration of such a type
    FEATURE_HALF = 1 << 27,
    FEATURE_DOUBLE = 1 << 28,
    FEATURE_COMPOUND = 1 << 29, // an array, a struct or a handle
    FEATURE_DECLARE = 1 << 30,

    FEATURES_EFFECT = FEATURE_STORE | FEATURE_WRITES_GLOBAL,
    FEATURES_OF_CALLEE = FEATURE_WRITES_GLOBAL | FEATURE_READS_GLOBAL | FEATURE_DERIVATIVE | FEATURE_BARRIER |
                         FEATURE_DISCARD | FEATURE_WAVE,
};
// Asks a walk for every instruction, even one that has no feature.
#define FEATURES_EVERYTHING UINT32_MAX

// How the source wrote an instruction, or which variant it is. Bits are shared between ops.
enum {
    FORM_BLANK_LINE = 0x80,    // any statement or declaration: an empty line stands before it
    FORM_BRACKETS = 0x40,      // an operator: the source put it in brackets
    FORM_ONE_COMPONENT = 0x20, // a scalar: the source cast it to a vector of one
    FORM_PLAIN_SCALAR = 0x10,  // a scalar: the source took it out of what may be a vector of one
    FORM_UNRESOLVED = 0x08,    // a place that is written: rewrite_relocated has yet to replace its user
    FORM_TRAILING = 1,         // COMMENT: on the line of what comes before it
    FORM_FOR = 1,              // LOOP
    FORM_WHILE = 2,
    FORM_DO = 4,
    FORM_DIVERGES = 8,  // set by find_divergence
    FORM_DEFAULT = 1,   // CASE
    FORM_OFFSET = 1,    // sampling
    FORM_INCREMENT = 1, // UPDATE: written ++ or --
    FORM_POSTFIX = 2,
    FORM_COLOR = 1,       // SWIZZLE: written with rgba
    FORM_IMPLICIT = 1,    // CONVERT, SPLAT: the source did not write it
    FORM_SUFFIX = 1,      // LITERAL: written with a suffix that gives its type
    FORM_EITHER_SIGN = 2, // LITERAL: too large for an int, and a uint unless it meets one
    FORM_TRUNCATION = 2,  // SWIZZLE: the source cut the vector without saying so
};

typedef enum FlowHint { HINT_NONE, HINT_UNROLL, HINT_LOOP, HINT_BRANCH, HINT_FLATTEN } FlowHint;
typedef enum DerivativeQuality { DERIVATIVE_ANY, DERIVATIVE_COARSE, DERIVATIVE_FINE } DerivativeQuality;
// The immediate of a FETCH from an attachment of the framebuffer: its rows count from the module's origin.
enum { FETCH_ATTACHMENT = 1 };
enum { BARRIER_EXECUTION = 1, BARRIER_WORKGROUP_MEMORY = 2, BARRIER_BUFFERS = 4, BARRIER_IMAGES = 8 };

enum { IMMEDIATE_BITS = 22 };

// An SSA value or a statement, in tree form: it is the operand of exactly one instruction, and is evaluated there. A
// value that is needed twice is named by a local that is never written again (ir_hold).
typedef struct Inst {
    struct Inst *first; // operand
    struct Inst *next;  // operand of the same instruction
    Features features;
    SourcePos pos;
    uint32_t immediate : IMMEDIATE_BITS, depth : 32 - IMMEDIATE_BITS;
    TypeId type;
    uint8_t op, form;
} Inst;

#define FOR_OPERANDS(operand, inst) for (Inst *operand = (inst)->first; operand; operand = operand->next)

static inline Inst *ir_operand(const Inst *inst, unsigned index) {
    Inst *operand = inst->first;
    while (index-- && operand) operand = operand->next;
    return operand;
}

static inline Inst *ir_last_operand(const Inst *inst) {
    Inst *operand = inst->first;
    while (operand && operand->next) operand = operand->next;
    return operand;
}

static inline unsigned ir_operand_count(const Inst *inst) {
    unsigned count = 0;
    FOR_OPERANDS (operand, inst) count++;
    return count;
}

static inline bool ir_is_constant(const Inst *inst) { return !(inst->features & FEATURE_RUNTIME); }
static inline bool ir_has_effect(const Inst *inst) { return inst->features & FEATURES_EFFECT; }
static inline bool op_is_atomic_update(Op op) { return op >= OP_ATOMIC_ADD && op <= OP_ATOMIC_COMPARE_EXCHANGE; }
static inline bool op_compares_depth(Op op) {
    return op == OP_SAMPLE_COMPARE || op == OP_SAMPLE_COMPARE_LEVEL || op == OP_GATHER_COMPARE;
}
static inline bool ir_is_part(const Inst *inst) { return inst->op >= OP_MEMBER && inst->op <= OP_SWIZZLE; }

// Whether its first operand decides which of the others is evaluated.
static inline bool ir_is_lazy(const Inst *inst) {
    return inst->op == OP_CHOOSE || inst->op == OP_AND_THEN || inst->op == OP_OR_ELSE;
}
// `inst` may be NULL.
static inline bool ir_is_trailing_comment(const Inst *inst) {
    return inst && inst->op == OP_COMMENT && inst->form & FORM_TRAILING;
}

#define SWIZZLE(x, y, z, w) ((x) | (y) << 2 | (z) << 4 | (w) << 6)
static inline unsigned swizzle_component(uint32_t swizzle, unsigned index) { return swizzle >> 2 * index & 3; }

// The scalar types that an op takes, as bits.
enum {
    BOOLS = 1 << SCALAR_BOOL,
    SIGNED = 1 << SCALAR_INT,
    INTEGERS = SIGNED | 1 << SCALAR_UINT,
    SHORT_FLOATS = 1 << SCALAR_HALF | 1 << SCALAR_FLOAT,
    FLOATS = SHORT_FLOATS | 1 << SCALAR_DOUBLE,
    NUMBERS = INTEGERS | FLOATS,
    ANY_SCALAR = BOOLS | NUMBERS,
    MATRICES = 1 << 7,
};

typedef struct OpInfo {
    const char *name;
    Features features;
    char signature[7];
    uint8_t scalars;
} OpInfo;

extern const OpInfo op_table[OP_COUNT];

static inline bool ir_is_atomic(const Inst *inst) { return op_table[inst->op].features & FEATURE_ATOMIC; }

// The type that a letter of a signature stands for, given T. R gives T, and J gives I.
TypeId signature_type(char letter, TypeId generic);

#endif
