// GLSL as a dialect of the shared checker. Shadertoy builds on it.
#ifndef SHX_FRONTEND_GLSL_READER_H
#define SHX_FRONTEND_GLSL_READER_H

#include "base/words.h"
#include "frontend/c_family/checker.h"

// A stage input or output.
typedef struct StageVariable {
    Variable *variable;
    Name *link_name;   // `Block.member` for a member of a block
    bool undecided;    // a `varying`: an output of a vertex stage and an input of a fragment stage
    uint8_t component; // the first that it takes of its location
    bool optional;     // an input that no earlier stage has to write
} StageVariable;

typedef struct BlockDefaults {
    LayoutRules rules;
    MatrixOrder order;
} BlockDefaults;

// One file: one stage of a program.
typedef struct GlslReader {
    Checker checker;
    struct GlslReader *earlier; // the stage that was read before it into the same module
    const char *stand_ins;      // as in PreprocessorSetup
    WordIndex *functions;
    uint32_t version;
    bool embedded, names_profile, vulkan, has_extensions, origin_upper_left, pixel_center_integer;

    Stage stage;             // once it is certain
    Stage likely_stage;      // from the file's name
    SourcePos stage_pos;     // of what made it certain
    uint32_t first_function; // of this file, in the module
    uint32_t workgroup_size[3];
    bool early_fragment_tests, passes_images, all_invariant;
    EntryPoint *entry_point;

    VECTOR(StageVariable) stage_variables;
    VECTOR(struct BuiltInUse) built_ins;
    VECTOR(struct OpenArray) open_arrays;
    VECTOR(struct StageBlock *) stage_blocks;
    VECTOR(Variable *) resources;
    VECTOR(struct CounterBinding) counter_bindings;
    InstList implicit; // declarations that the source did not write
    BlockDefaults uniform_defaults, buffer_defaults;
    TypeId counter_type;

    // Lets a texture whose kind is not declared take it from a use with so many coordinates. May be NULL.
    void (*on_texture_use)(struct GlslReader *reader, Inst *texture, unsigned coordinates, bool fetched);
} GlslReader;

static inline GlslReader *glsl_reader(Checker *checker) { return (GlslReader *)checker; }

// reader.c
extern const Dialect glsl_dialect;
// Starts the checker and its preprocessor; add text to the latter, and call checker_read.
void glsl_begin(GlslReader *reader, Module *module, const Dialect *dialect);
// Makes the entry point of `main`.
void glsl_end(GlslReader *reader);
void glsl_meet_word(Checker *checker, Name *word);

// extensions.c
bool glsl_belongs_to_extension(const Name *word);
// A use of the word becomes an error that names its feature.
void glsl_bind_unsupported(Checker *checker, Name *word);

// stage.c
// Notes that `what`, at module->pos, belongs to one stage only.
void glsl_imply_stage(GlslReader *reader, Stage stage, const char *what);
_Noreturn void glsl_refuse_stage(GlslReader *reader, SourcePos pos, const char *stage);
Stage glsl_stage_of_path(const char *path);
void glsl_settle_stage(GlslReader *reader);

// types.c
bool glsl_bind_type(GlslReader *reader, Name *word);
const char *glsl_describe_type(Checker *checker, TypeId type);
// A rectangle texture is a 2D one that is addressed in texels. It is told apart by a count.
static inline bool is_rectangle(const Type *texture) { return texture->count; }

// intrinsics.c
extern const WordTable glsl_functions;

// textures.c
enum { TEXTURE_PROJECTED = 1, TEXTURE_OFFSET = 2, TEXTURE_OLD_SHADOW = 4, TEXTURE_FOUR_OFFSETS = 8 };
typedef Inst *IntrinsicBuilder(Checker *checker, const Intrinsic *intrinsic, Arguments arguments);
IntrinsicBuilder glsl_sample, glsl_gather, glsl_fetch, glsl_query_texture, glsl_access_image, glsl_load_subpass;
bool glsl_handle_converts(Checker *checker, const Inst *value, TypeId type);
Inst *glsl_convert_handle(Checker *checker, Inst *value, TypeId type);
Inst *glsl_construct_handle(Checker *checker, TypeId type, Arguments arguments);

// subgroups.c
const Intrinsic *glsl_subgroup_function(const Name *word);
IntrinsicBuilder glsl_all_equal;
typedef enum LaneEdge { LANE_START, LANE_OWN, LANE_NEXT, LANE_END } LaneEdge;
// A ballot of the lanes from one edge up to, and without, another.
Inst *glsl_lane_mask(Module *module, LaneEdge start, LaneEdge end);

// variables.c
void glsl_bind_variable(GlslReader *reader, Name *word);
Inst *glsl_built_in_value(Checker *checker, const void *row);
Inst *glsl_named_built_in(GlslReader *reader, const char *name);
// False if the name is no built-in variable's.
bool glsl_redeclare_built_in(GlslReader *reader, Name *name, TypeId type, uint32_t qualifiers);
void glsl_finish_built_ins(GlslReader *reader);
Variable *glsl_declare_built_in(GlslReader *reader, const char *name, TypeId type, Storage storage, Builtin builtin);

// built_in_arrays.c
// One that is not `sized` by the source gets the length that its highest index needs. The elements of one that is
// `split` become variables; `first` and `last` get the code that the entry point must start and end with.
void glsl_fit_built_in_array(GlslReader *reader, Variable *variable, bool split, bool sized, InstList *first,
                             InstList *last);

// limits.c
// False if the word names no implementation limit.
bool glsl_bind_limit(Checker *checker, Name *word);

// state.c
// The uniforms of the fixed-function pipeline.
bool glsl_is_state(const Name *name);
// False if the word names no struct of theirs.
bool glsl_bind_state_type(GlslReader *reader, Name *word);
Inst *glsl_load_state(GlslReader *reader, Name *name);
// A loose uniform that the source does not declare, and whose value the host knows as `source`. Gives its number.
uint32_t glsl_implicit_uniform(GlslReader *reader, Name *name, TypeId type, const char *source);
Inst *glsl_load_uniform(GlslReader *reader, uint32_t member);

// layout.c
typedef struct LayoutQualifiers {
    int32_t location, index, set, binding, offset, alignment, constant_id, component; // or UNASSIGNED
    int8_t rules, order;                                                              // likewise
    uint8_t format;
    bool push_constant;
} LayoutQualifiers;
// Items that concern the whole stage take effect at once.
LayoutQualifiers glsl_read_layout(GlslReader *reader, const Attribute *attributes);
void glsl_qualify(Checker *checker, Specifier specifier, Name *name);

// globals.c
void glsl_declare_global(Checker *checker, Declaration *declaration);
void glsl_on_declarator(Checker *checker, Declaration *declaration);
StageVariable *glsl_add_stage_variable(GlslReader *reader, Variable *variable);
// Storage and interface of an input or output; `variable` may still have STORAGE_OUTPUT if it is a `varying`.
Storage glsl_stage_storage(GlslReader *reader, uint32_t qualifiers);
// Adds what the qualifiers say of interpolation, invariance and precision.
void glsl_qualify_stage_variable(Variable *variable, uint32_t qualifiers);
void glsl_describe_stage_variable(GlslReader *reader, Variable *variable, uint32_t qualifiers, LayoutQualifiers layout);
void glsl_place_resource(GlslReader *reader, Variable *variable, uint32_t qualifiers, LayoutQualifiers layout);
void glsl_bind_member(Checker *checker, const Declaration *declaration, Variable *buffer, uint32_t index);

// counters.c
// Sets the offset of a binding's next counter, if the layout has one.
void glsl_set_counter_offset(GlslReader *reader, LayoutQualifiers layout);
void glsl_declare_counter(GlslReader *reader, const Declaration *declaration, LayoutQualifiers layout);

// open_arrays.c
// Declares a global through `declare_sized`, unless it only gives a size to an array that was declared with none.
void glsl_declare_maybe_open(GlslReader *reader, Declaration *declaration,
                             void (*declare_sized)(Checker *, Declaration *));
void glsl_size_open_arrays(GlslReader *reader);

// components.c
// Variables that share a location become private, and are copied from or to one vector.
void glsl_join_components(GlslReader *reader);

// blocks.c
Inst *glsl_stage_block_element(Checker *checker, Inst *object, Inst *index);
void glsl_declare_block(Checker *checker, Declaration *block, Declaration *instance);
Inst *glsl_stage_block_member(Checker *checker, Inst *object, Name *name);

// link.c
// The type that an earlier stage declared in the same way, or `type` itself.
TypeId glsl_linked_type(GlslReader *reader, TypeId type);
// The resource of an earlier stage that is this one too, or NULL.
Variable *glsl_linked_resource(GlslReader *reader, Name *name, TypeId type, LayoutQualifiers layout);
// Gives every input and output of the stages, from `last` back, a location.
void glsl_assign_locations(GlslReader *last);

#endif
