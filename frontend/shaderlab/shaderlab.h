// What the files of the ShaderLab front end share.
#ifndef SHX_FRONTEND_SHADERLAB_SHADERLAB_H
#define SHX_FRONTEND_SHADERLAB_SHADERLAB_H

#include "frontend/hlsl/hlsl.h"
#include "frontend/shaderlab/syntax.h"

// One .shader or .compute file.
typedef struct Shader {
    Program *program;
    Context *context;
    Arena *arena;
    const SourceFile *file;
    const Node *root;                // NULL in a .compute file
    VECTOR(const Node *) properties; // NODE_PROPERTY
    Words material_keywords;         // those that the defaults of the properties turn on
    const char *include_folders[2];
    uint32_t pass_count;
    WordIndex *math, *resource_functions; // HLSL's tables, indexed once for all passes
} Shader;

// The manifest's `keywords`: one of the names is defined in each variant. "_" defines nothing.
typedef struct KeywordSet {
    Words names;
    bool is_feature, local;
    uint32_t selected;
} KeywordSet;

typedef enum SurfacePass { SURFACE_BASE, SURFACE_ADD, SURFACE_SHADOW } SurfacePass;

// The code of one pass or kernel.
typedef struct Code {
    Shader *shader;
    SourcePos pos;
    const char *name;     // of its module
    const char *language; // "CG", "HLSL" or "GLSL"
    const char *light_mode;
    VECTOR(const Node *) blocks; // of the user's text
    const char *prologue;        // generated text that comes before them, or NULL
    Words macros;                // NAME or NAME=VALUE
    VECTOR(Pragma) pragmas;
    VECTOR(KeywordSet) keyword_sets;
    const Pragma *kernel, *surface;
    SurfacePass surface_pass;
} Code;

typedef struct Stages {
    EntryPoint *vertex, *fragment, *compute;
} Stages;

// properties.c
void read_properties(Shader *shader);
const Node *find_property(const Shader *shader, const char *name);
static inline const Node *property_type(const Node *property) { return property->arguments->next; }
static inline const Node *property_default(const Node *property) { return property->arguments->next->next; }

// states.c
// Adds the render state of a Pass, or of the SubShader around a surface shader, to the manifest's pass.
void write_states(Shader *shader, const Node *block, Data *pass, unsigned targets);
// Gives the first target these factors, in the manifest's words.
void set_blend(Arena *arena, Data *pass, const char *source, const char *destination);
// ShaderLab speaks of depth that grows with distance, whichever way the buffer runs.
void reverse_depth_states(const Data *techniques);
// Whether a command such as `Lighting On` is there and says so.
bool is_switched_on(Shader *shader, const Node *command);

// pragmas.c
void gather_pragmas(Code *code, const SourceFile *file, uint32_t start, uint32_t end);
// `line` is what would follow #pragma.
void add_pragma(Code *code, const char *line);
// The last with this first word, or NULL.
const Pragma *find_pragma(const Code *code, const char *name);
// What follows `name:` among a pragma's options; "" for `name` alone; NULL if it is not there.
const char *pragma_option(const Pragma *pragma, const char *name);
Words split_words(Arena *arena, const char *line);
bool has_word(const Words *words, const char *word);

// variants.c
// Counts the names that a search is about to compare.
static inline void spend_on_keywords(const Code *code, uint32_t names) {
    spend_steps(code->shader->context, code->pos, STEPS_FOR_A_NAME * names, "there are too many keywords");
}
// Reads the variants that the options ask for, and puts their entry points in the manifest's pass. Gives the default's.
Stages read_variants(Code *code, Data *pass);

// program.c
// Adds one module. With -e it may have no entry point.
Stages read_variant(Code *code, const Words *keywords);
// Defines the platform's macros and the keywords, and adds the text.
void add_code(const Code *code, Preprocessor *preprocessor, const Words *keywords, Stage stage);
// Whether a stand-in, or the reading of the vertex stage, has declared this uniform. If so, the name stands for that.
bool repeats_uniform(Checker *checker, const Declaration *declaration, bool second_reading);

// glsl_program.c
Stages read_glsl_variant(Code *code, Module *module, const Words *keywords);

// bindings.c
// Says in the manifest what fills each uniform, texture and sampler.
void describe_bindings(Shader *shader, Module *module);
// The record with this name in one of the manifest's lists, or NULL.
const Data *find_record(const Shader *shader, const char *list, const char *name);

// surface.c
// Whether the surface shader has this pass. If so, sets the code's pragmas and prologue for it.
bool prepare_surface_pass(Code *code, SurfacePass pass);
// The state that its options imply.
void write_surface_states(const Code *code, Data *pass);
// The entry points, for the user's code that has been read. NULL after an error.
const char *generate_surface_entries(const Code *code, Checker *checker);

// fixed_function.c
// Sets the code's prologue to a whole program.
void generate_fixed_function(Code *code, const Node *pass);

#endif
