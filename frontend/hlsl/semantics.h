// What Direct3D's semantics mean.
#ifndef SHX_FRONTEND_HLSL_SEMANTICS_H
#define SHX_FRONTEND_HLSL_SEMANTICS_H

#include "ir/module.h"

// `TEXCOORD3` is TEXCOORD and 3. Letter case does not count.
typedef struct Semantic {
    char name[64]; // in capitals
    uint32_t index;
} Semantic;

Semantic semantic_parse(const char *text);
static inline bool semantic_is(const Semantic *semantic, const char *name) { return !strcmp(semantic->name, name); }

// Of an SV_ semantic, and of VPOS, VFACE and DEPTH. POSITION and PSIZE depend on the profile, and are the caller's.
Builtin semantic_builtin(const Semantic *semantic, Stage stage, Storage storage);
// SV_Target or COLOR, whose index is the location of a fragment output.
bool semantic_is_target(const Semantic *semantic);

// Direct3D 9 links stages by semantic, so a stage that is converted alone needs fixed locations: TEXCOORD0 to 7, then
// COLOR0 and 1, then FOG, NORMAL, TANGENT, BINORMAL, TEXCOORD8 and 9. UNASSIGNED for other semantics.
int32_t semantic_direct3d9_location(const Semantic *semantic);

#endif
