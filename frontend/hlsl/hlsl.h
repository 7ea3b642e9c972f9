// HLSL as a dialect of the shared checker, for the languages that are built on it.
//
//     HlslReader reader = {.cg = true};
//     hlsl_reader_init(&reader, module, &hlsl_dialect, preprocessor);
//     checker_read(&reader.checker);
//     ... hlsl_request_pass(&reader.entries, ...) ...
//     hlsl_reader_finish(&reader);
#ifndef SHX_FRONTEND_HLSL_HLSL_H
#define SHX_FRONTEND_HLSL_HLSL_H

#include "base/words.h"
#include "frontend/hlsl/entry_points.h"

// A dialect with more state puts this first in its own, and may call the hooks of hlsl_dialect from its own.
typedef struct HlslReader {
    Checker checker;
    Entries entries;
    bool cg;               // Unity's Cg: `fixed`, `sampler2D_float`, `samplerRECT`
    uint32_t matrix_order; // the qualifier that `#pragma pack_matrix` last named, or 0

    // The rest is private.
    WordIndex *math, *resource_functions, *types;
    bool retyped_sampler, calls_select;
    bool has_short_floats;                 // the file says float16_t, so its halves take two bytes
    const Declaration *buffer_declaration; // the last that was a ConstantBuffer<T> or a TextureBuffer<T>
    bool is_texture_buffer;
    VECTOR(struct MipAccess) mip_accesses;
    VECTOR(struct Counter) counters;
    VECTOR(struct WrittenUniform) written_uniforms;
    Variable *pixel; // where SubpassLoad reads, or NULL
    Data *techniques;
    bool compares_integers;
    bool direct3d9; // the profiles or the semantics are those of shader models 1 to 3
} HlslReader;

extern const Dialect hlsl_dialect;

void hlsl_reader_init(HlslReader *reader, Module *module, const Dialect *dialect, Preprocessor *preprocessor);
// Builds the entry points, and calls checker_finish and ir_finish_module.
void hlsl_reader_finish(HlslReader *reader);
// A PreprocessorSetup.on_directive whose `user` is the reader.
void hlsl_on_directive(void *reader, const Directive *directive);

// These need no HlslReader.

// `float`, `uint3`, `min16float4x4`; with `cg` also `fixed4`. TYPE_VOID for any other word.
TypeId hlsl_numeric_type(const char *word, bool cg);
// `vector<T, n>` or `matrix<T, rows, columns>`, by the number of arguments.
TypeId hlsl_vector_type(Checker *checker, const TemplateArgument *arguments);
// Rows of Intrinsic for all that works on numbers alone: `lerp`, `mul`, `asuint`, `ddx`, `clip`. Index it with
// word_index.
extern const WordTable hlsl_math_intrinsics;

// Cuts the float4 of tex2Dlod and its like to `count` coordinates, and gives its w.
Inst *hlsl_split_w(Module *module, InstList *before, Inst **packed, unsigned count);

#endif
