#include "frontend/hlsl/semantics.h"

#include "base/words.h"

Semantic semantic_parse(const char *text) {
    Semantic semantic = {{0}, 0};
    size_t length = strlen(text), letters = length;
    while (letters > 1 && length - letters < 6 && is_digit(text[letters - 1])) letters--;
    for (size_t i = letters; i < length; i++) semantic.index = semantic.index * 10 + (uint32_t)(text[i] - '0');
    for (size_t i = 0; i < letters && i < sizeof semantic.name - 1; i++) semantic.name[i] = to_upper(text[i]);
    return semantic;
}

enum { VERTEX_IN, VERTEX_OUT, FRAGMENT_IN, FRAGMENT_OUT, COMPUTE_IN, PLACES };

typedef struct SystemValue {
    const char *name;
    uint8_t builtins[PLACES];
} SystemValue;

static const SystemValue system_values[] = {
    {"SV_POSITION", {[VERTEX_OUT] = BUILTIN_POSITION, [FRAGMENT_IN] = BUILTIN_FRAG_COORD}},
    {"VPOS", {[FRAGMENT_IN] = BUILTIN_FRAG_COORD}},
    {"SV_POINTSIZE", {[VERTEX_OUT] = BUILTIN_POINT_SIZE}}, // ReShade's
    {"SV_VERTEXID", {[VERTEX_IN] = BUILTIN_VERTEX_INDEX}},
    {"SV_INSTANCEID", {[VERTEX_IN] = BUILTIN_INSTANCE_ID}},
    {"SV_STARTVERTEXLOCATION", {[VERTEX_IN] = BUILTIN_BASE_VERTEX}},
    {"SV_STARTINSTANCELOCATION", {[VERTEX_IN] = BUILTIN_BASE_INSTANCE}},
    {"SV_VIEWID", {[VERTEX_IN] = BUILTIN_VIEW_INDEX, [FRAGMENT_IN] = BUILTIN_VIEW_INDEX}},
    {"SV_CLIPDISTANCE", {[VERTEX_OUT] = BUILTIN_CLIP_DISTANCE, [FRAGMENT_IN] = BUILTIN_CLIP_DISTANCE}},
    {"SV_CULLDISTANCE", {[VERTEX_OUT] = BUILTIN_CULL_DISTANCE, [FRAGMENT_IN] = BUILTIN_CULL_DISTANCE}},
    {"SV_RENDERTARGETARRAYINDEX", {[VERTEX_OUT] = BUILTIN_LAYER, [FRAGMENT_IN] = BUILTIN_LAYER}},
    {"SV_VIEWPORTARRAYINDEX", {[VERTEX_OUT] = BUILTIN_VIEWPORT_INDEX, [FRAGMENT_IN] = BUILTIN_VIEWPORT_INDEX}},
    {"SV_ISFRONTFACE", {[FRAGMENT_IN] = BUILTIN_FRONT_FACING}},
    {"VFACE", {[FRAGMENT_IN] = BUILTIN_FRONT_FACING}},
    {"SV_PRIMITIVEID", {[FRAGMENT_IN] = BUILTIN_PRIMITIVE_INDEX}},
    {"SV_SAMPLEINDEX", {[FRAGMENT_IN] = BUILTIN_SAMPLE_INDEX}},
    {"SV_COVERAGE", {[FRAGMENT_IN] = BUILTIN_SAMPLE_MASK, [FRAGMENT_OUT] = BUILTIN_SAMPLE_MASK}},
    {"SV_DEPTH", {[FRAGMENT_OUT] = BUILTIN_FRAG_DEPTH}},
    {"SV_DEPTHGREATEREQUAL", {[FRAGMENT_OUT] = BUILTIN_FRAG_DEPTH}},
    {"SV_DEPTHLESSEQUAL", {[FRAGMENT_OUT] = BUILTIN_FRAG_DEPTH}},
    {"DEPTH", {[FRAGMENT_OUT] = BUILTIN_FRAG_DEPTH}},
    {"SV_DISPATCHTHREADID", {[COMPUTE_IN] = BUILTIN_GLOBAL_ID}},
    {"SV_GROUPID", {[COMPUTE_IN] = BUILTIN_WORKGROUP_ID}},
    {"SV_GROUPTHREADID", {[COMPUTE_IN] = BUILTIN_LOCAL_ID}},
    {"SV_GROUPINDEX", {[COMPUTE_IN] = BUILTIN_LOCAL_INDEX}},
};

Builtin semantic_builtin(const Semantic *semantic, Stage stage, Storage storage) {
    unsigned place = 2 * (unsigned)stage + (storage == STORAGE_OUTPUT);
    if (place >= PLACES || !strchr("SVD", semantic->name[0])) return BUILTIN_NONE;
    const SystemValue *row = FIND_WORD(system_values, semantic->name);
    return row ? (Builtin)row->builtins[place] : BUILTIN_NONE;
}

bool semantic_is_target(const Semantic *semantic) {
    return semantic_is(semantic, "SV_TARGET") || semantic_is(semantic, "COLOR");
}

int32_t semantic_direct3d9_location(const Semantic *semantic) {
    static const struct {
        char name[12];
        uint8_t first_index, count, location;
    } ranges[] = {{"TEXCOORD", 0, 8, 0}, {"COLOR", 0, 2, 8},     {"FOG", 0, 1, 10},     {"NORMAL", 0, 1, 11},
                  {"TANGENT", 0, 1, 12}, {"BINORMAL", 0, 1, 13}, {"TEXCOORD", 8, 2, 14}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        uint32_t step = semantic->index - ranges[i].first_index;
        if (step < ranges[i].count && semantic_is(semantic, ranges[i].name)) return ranges[i].location + (int32_t)step;
    }
    return UNASSIGNED;
}
