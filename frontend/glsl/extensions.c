// The words of extensions that are not translated, and the feature that each belongs to.
#include "frontend/glsl/reader.h"

bool glsl_belongs_to_extension(const Name *word) {
    static const char suffixes[][4] = {"EXT", "ARB", "KHR", "OES", "AMD", "NV"},
                      prefixes[][10] = {"subgroup", "spirv_"};
    for (size_t index = 0; index < COUNT_OF(suffixes); index++) {
        size_t length = strlen(suffixes[index]);
        if (word->length > length && word->text[0] >= 'a' &&
            !strcmp(word->text + word->length - length, suffixes[index]))
            return true;
    }
    for (size_t index = 0; index < COUNT_OF(prefixes); index++)
        if (!strncmp(word->text, prefixes[index], strlen(prefixes[index]))) return true;
    return false;
}

void glsl_bind_unsupported(Checker *checker, Name *word) {
    static const struct {
        char part[16];
        const char *features;
    } rows[] = {
        // The last row that fits counts.
        {"subgroup", "the scans, clusters and partitions that HLSL lacks"},
        {"Barrier", "barriers for one subgroup"},
        {"gl_NumSubgroups", "the numbers of a workgroup's subgroups"},
        {"gl_SubgroupID", "the numbers of a workgroup's subgroups"},
        {"gl_SubGroup", "64-bit ballots"},
        {"ballotARB", "64-bit ballots"},
        {"AMD", "one vendor's instructions"},
        {"gl_FragSize", "fragment density maps"},
        {"BaryCoord", "barycentric coordinates"},
        {"pervertex", "the values of single vertices"},
        {"ShadingRate", "shading rates"},
        {"FragStencilRef", "stencil values from a shader"},
        {"FullyCovered", "conservative rasterisation's inputs"},
        {"DeviceIndex", "device groups"},
        {"gl_Scope", "the scopes of Vulkan's memory model"},
        {"gl_Semantics", "the orders of Vulkan's memory model"},
        {"Interlock", "fragment interlocks"},
        {"sparse", "sparse textures"},
        {"clock", "shader clocks"},
        {"debugPrintf", "messages to a debugger"},
        {"helperInvoc", "queries for demoted invocations"},
        {"spirv_", "SPIR-V intrinsics"},
        {"rayQuery", "ray queries"},
        {"accelerationS", "ray queries"},
    };
    const char *reason = word->text[2] == '_' ? "no built-in variable of this name is translated"
                                              : "this part of its extension is not translated";
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (strstr(word->text, rows[i].part))
            reason = arena_format(checker->module->arena, "%s are not translated", rows[i].features);
    check_bind_built_in(checker, word, SYMBOL_UNSUPPORTED)->row = reason;
}
