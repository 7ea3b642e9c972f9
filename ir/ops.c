#include "ir/ops.h"

// The last column of ops.def leaves out the prefix.
enum {
    RUNTIME = FEATURE_RUNTIME,
    STORE = FEATURE_STORE,
    WRITES_GLOBAL = FEATURE_WRITES_GLOBAL,
    READS_GLOBAL = FEATURE_READS_GLOBAL,
    DERIVATIVE = FEATURE_DERIVATIVE,
    BARRIER = FEATURE_BARRIER,
    DISCARD = FEATURE_DISCARD,
    WAVE = FEATURE_WAVE,
    CALL = FEATURE_CALL,
    SEQUENCE = FEATURE_SEQUENCE,
    CONDITIONAL = FEATURE_CONDITIONAL,
    PARTIAL = FEATURE_PARTIAL,
    UNCOMMON = FEATURE_UNCOMMON,
    TEXTURE = FEATURE_TEXTURE,
    ATOMIC = FEATURE_ATOMIC,
    SWITCH = FEATURE_SWITCH,
    LOOP = FEATURE_LOOP,
    JUMP = FEATURE_JUMP,
    RETURN = FEATURE_RETURN,
};

const OpInfo op_table[OP_COUNT] = {
#define OP(id, name, signature, scalars, features) {name, features, signature, scalars},
#include "ir/ops.def"
#undef OP
};

TypeId signature_type(char letter, TypeId generic) {
    switch (letter) {
    case 'S': return type_component(generic);
    case 'B': return type_with_scalar(generic, SCALAR_BOOL);
    case 'I':
    case 'J': return type_with_scalar(generic, SCALAR_INT);
    case 'U': return type_with_scalar(generic, SCALAR_UINT);
    case 'b': return TYPE_BOOL;
    case 'i': return TYPE_INT;
    case 'u': return TYPE_UINT;
    case 'f': return TYPE_FLOAT;
    case '2': return TYPE_FLOAT2;
    case '3': return TYPE_FLOAT3;
    case '4': return TYPE_FLOAT4;
    case 'w': return TYPE_UINT4;
    case '-': return TYPE_VOID;
    default: return generic;
    }
}
