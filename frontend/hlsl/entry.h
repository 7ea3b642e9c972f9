// An entry point between its request and the building of its function.
#ifndef SHX_FRONTEND_HLSL_ENTRY_H
#define SHX_FRONTEND_HLSL_ENTRY_H

#include "frontend/hlsl/entry_points.h"
#include "frontend/hlsl/semantics.h"

// One register of a signature: a scalar or a vector. Structs, arrays and matrices are split, in order.
typedef struct Leaf {
    Semantic semantic;
    Interface interface;
    Name *name;
    SourcePos pos;
    TypeId type;               // as declared
    uint32_t member;           // of a parameter that is a struct
    const Variable *parameter; // NULL in the result
    Variable *variable;        // NULL for an input that nothing writes, and for an output that goes nowhere
    uint32_t first_distance;   // its place among the clip or cull distances
    bool unread;               // a distance that the fragment stage only declares
} Leaf;

typedef VECTOR(Leaf) Leaves;

typedef struct Entry {
    EntryRequest request;
    Leaves inputs, outputs;
    const struct Entry *vertex; // that feeds this fragment stage, or NULL
    EntryPoint *entry_point;
    InstList declarations; // of the inputs and outputs
    struct Entry *sibling; // the one before it with the same function
} Entry;

// Whether the caller gives this parameter's value, and not the stage before.
bool entry_parameter_is_uniform(const Module *module, const Declaration *parameter);
// Fills `inputs` and `outputs`, with their built-ins and locations. False after an error.
bool entry_collect_signature(Checker *checker, Entry *entry);
// A column_major matrix takes one register for each of HLSL's columns.
bool entry_transposes(const Declaration *declaration);
// Whether the function may read the components of an input leaf that are in `mask`.
bool entry_may_read(Module *module, const Entry *entry, const Leaf *leaf, unsigned mask);

#endif
