// Makes entry points of functions with semantics. It needs a Checker, and no HlslReader.
#ifndef SHX_FRONTEND_HLSL_ENTRY_POINTS_H
#define SHX_FRONTEND_HLSL_ENTRY_POINTS_H

#include "frontend/c_family/checker.h"
#include "frontend/hlsl/fixed_function.h"

// Empty when only `checker` is set.
typedef struct Entries {
    Checker *checker;
    VECTOR(struct Entry *) entries;
} Entries;

typedef struct EntryRequest {
    Overload *overload; // NULL for a stage that the pass lacks
    Stage stage;
    SourcePos pos;
    Arguments uniforms;         // for the `uniform` parameters. With none, those become uniforms of the module
    uint32_t workgroup_size[3]; // zeros for that of [numthreads]
    bool direct3d9;             // VPOS counts whole pixels, and varyings have fixed locations
    bool clamps_colors;         // a vertex shader below model 3
    FixedFunction fixed_function;
    const char *variant; // goes into its name if the function gives several entry points; may be NULL
} EntryRequest;

// Equal requests give the same entry point. It has its inputs and outputs at once, and its function after
// hlsl_build_entries. NULL after an error.
EntryPoint *hlsl_request_entry(Entries *entries, EntryRequest request);

// Two stages whose varyings meet by semantic. Either may be absent.
typedef struct EntryPair {
    EntryPoint *vertex, *fragment;
} EntryPair;
EntryPair hlsl_request_pass(Entries *entries, EntryRequest vertex, EntryRequest fragment);

// A function that is used once becomes the entry function itself; any other gets a wrapper. Call it after the last
// request, and before checker_finish.
void hlsl_build_entries(Entries *entries);

// The function of this name that can be an entry point; NULL, after an error at `pos`, if there is none.
Overload *hlsl_find_entry_function(Checker *checker, Name *name, SourcePos pos);

#endif
