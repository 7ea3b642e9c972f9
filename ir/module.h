// A module: the variables, functions and entry points that are translated together.
#ifndef SHX_IR_MODULE_H
#define SHX_IR_MODULE_H

#include "ir/data.h"
#include "ir/ops.h"

// A list of instructions that is being built. Empty when zeroed.
typedef struct InstList {
    Inst *first, *last;
} InstList;

typedef enum Stage { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_COMPUTE, STAGE_UNKNOWN } Stage;

// Each has one type and one meaning; a language that differs converts at its own border.
typedef enum Builtin {
    BUILTIN_NONE,
    BUILTIN_POSITION,        // float4 out, in the module's clip space
    BUILTIN_POINT_SIZE,      // float out
    BUILTIN_CLIP_DISTANCE,   // float[] out
    BUILTIN_CULL_DISTANCE,   // float[] out
    BUILTIN_VERTEX_INDEX,    // uint, with the base vertex
    BUILTIN_INSTANCE_INDEX,  // uint, with the base instance
    BUILTIN_INSTANCE_ID,     // uint, without it
    BUILTIN_BASE_VERTEX,     // uint
    BUILTIN_BASE_INSTANCE,   // uint
    BUILTIN_DRAW_INDEX,      // uint
    BUILTIN_VIEW_INDEX,      // uint
    BUILTIN_LAYER,           // uint
    BUILTIN_VIEWPORT_INDEX,  // uint
    BUILTIN_FRAG_COORD,      // float4 from the module's origin, with centres at 0.5; w is 1 / clip w, as in GLSL
    BUILTIN_FRONT_FACING,    // bool
    BUILTIN_POINT_COORD,     // float2
    BUILTIN_PRIMITIVE_INDEX, // uint
    BUILTIN_SAMPLE_INDEX,    // uint
    BUILTIN_SAMPLE_POSITION, // float2
    BUILTIN_SAMPLE_MASK,     // uint, in or out
    BUILTIN_FRAG_DEPTH,      // float out
    BUILTIN_LOCAL_ID,        // uint3
    BUILTIN_LOCAL_INDEX,     // uint
    BUILTIN_GLOBAL_ID,       // uint3
    BUILTIN_WORKGROUP_ID,    // uint3
    BUILTIN_WORKGROUP_COUNT, // uint3
    BUILTIN_LANE_INDEX,      // uint; only back ends make these two, of the ops
    BUILTIN_LANE_COUNT,
    BUILTIN_COUNT
} Builtin;

typedef enum Interpolation { INTERPOLATE_PERSPECTIVE, INTERPOLATE_LINEAR, INTERPOLATE_FLAT } Interpolation;
typedef enum Sampling { SAMPLING_CENTER, SAMPLING_CENTROID, SAMPLING_SAMPLE } Sampling;

enum { UNASSIGNED = -1 };

// Of a stage input or output. Front ends assign every location, so that stages link.
typedef struct Interface {
    Builtin builtin;
    int32_t location;
    uint32_t blend_source; // 1 for the second colour of dual-source blending
    Interpolation interpolation;
    Sampling sampling;
    bool invariant;
    bool blended;      // either colour of dual-source blending, for a back end that marks both
    bool by_name;      // the source gave no location, and links this varying by its name
    bool w_unused;     // of BUILTIN_FRAG_COORD: no code depends on its w
    Name *source_name; // what the manifest calls it, once the variable has been renamed
    Name *semantic;    // as HLSL wrote it, or NULL
} Interface;

typedef enum LayoutRules {
    RULES_STD140,
    RULES_STD430,
    RULES_CBUFFER,
    RULES_TIGHT,  // structured buffers
    RULES_SCALAR, // Vulkan's: as tight, but a struct's matrices take their order from the member that holds it
} LayoutRules;

// Of a buffer or a handle.
typedef struct Resource {
    int32_t group, binding; // as the source gave them, or UNASSIGNED; final once bindings have been assigned
    char register_class;    // HLSL's 'b', 't', 's' or 'u' if `binding` counts within that class, else 0
    LayoutRules rules;
    Access access; // of a storage buffer
    bool coherent, push_constant;
    bool derived;             // a pass added it: the source's other resources choose their slots first
    bool anonymous;           // the source names the buffer's members directly
    bool loose;               // the source had no buffer: these are its loose uniforms
    Name *source_name;        // what the manifest calls it: for a GLSL block, the block's name
    struct Variable *texture; // of a KIND_COMBINED or an image whose state names a texture that is declared apart
    Data *data;               // an object that is merged into the manifest's record, or NULL
    Data *sampler_state;      // the manifest's `sampler`, or NULL
    Data *description;        // of a texture that the host creates: its entry in the manifest's `textures`, or NULL
    struct Layout *layout;    // of a buffer, as the source has it; see ir/layout.h
} Resource;

typedef enum Storage {
    STORAGE_LOCAL,
    STORAGE_PARAMETER,
    STORAGE_PRIVATE,  // from here on: globals. A global constant is private too
    STORAGE_OVERRIDE, // a specialisation constant; Resource.binding is its id
    STORAGE_WORKGROUP,
    STORAGE_INPUT,
    STORAGE_OUTPUT,
    STORAGE_UNIFORM, // a buffer: a struct, or an array of them for an array of buffers
    STORAGE_BUFFER,  // a storage buffer: a struct, or a run-time array
    STORAGE_HANDLE,
} Storage;

enum {
    VARIABLE_CONSTANT = 1 << 0,  // it names a constant expression
    VARIABLE_WRITTEN = 1 << 1,   // some store or out argument names it; the builder sets this
    VARIABLE_READ_ONLY = 1 << 2, // the source declared it const
    VARIABLE_IN = 1 << 3,        // a parameter's direction
    VARIABLE_OUT = 1 << 4,
    VARIABLE_PRECISE = 1 << 5,
    VARIABLE_LOW_PRECISION = 1 << 6,  // GLSL's mediump or lowp
    VARIABLE_GENERATED = 1 << 7,      // its name is ours, and gives way to the user's
    VARIABLE_STAND_IN = 1 << 8,       // a stand-in header declared it
    VARIABLE_USED = 1 << 9,           // set by ir_mark_used
    VARIABLE_POINTER = 1 << 10,       // a parameter that a back end passes by address
    VARIABLE_BEING_COPIED = 1 << 11,  // ir_clone's own
    VARIABLE_ONE_COMPONENT = 1 << 12, // it was declared as a vector of one
    VARIABLE_SPARE_PIECE = 1 << 13,   // a parameter for a handle in a struct, until it is seen to be read
};

typedef struct Variable {
    Name *name;
    Inst *declaration; // its OP_DECLARE; NULL for a parameter
    union {
        Interface *interface;            // STORAGE_INPUT, STORAGE_OUTPUT
        Resource *resource;              // STORAGE_OVERRIDE, and from STORAGE_UNIFORM on
        const struct Constant *constant; // a numeric VARIABLE_CONSTANT's value, or NULL
    };
    void *scratch; // free for one pass to use, which leaves it NULL
    uint32_t id;
    SourcePos pos;
    TypeId type;
    uint16_t flags;
    uint8_t storage; // Storage
} Variable;

typedef VECTOR(Variable *) VariableList;

// In the IR's sense of a matrix: HLSL's column_major is ORDER_ROWS.
typedef enum MatrixOrder { ORDER_COLUMNS, ORDER_ROWS } MatrixOrder;

typedef struct Member {
    Name *name;
    TypeId type;
    MatrixOrder order;  // in a buffer
    int32_t offset;     // in a buffer, where the source gives it; otherwise UNASSIGNED
    uint32_t alignment; // likewise, or 0
    SourcePos pos;
    bool atomic;                        // an atomic op names it, or a part of it; set by lower_buffers
    bool packed;                        // a vector that a back end aligns as its scalar
    bool minimum_precision;             // in a cbuffer it shares a register only with its like
    bool blank_line;                    // before it
    InstList comments;                  // OP_COMMENTs: those with FORM_TRAILING follow the member, the rest precede it
    Inst *initial;                      // a uniform's default: a constant expression, or NULL
    Interface *interface;               // where the member is a stage input or output, or NULL
    Data *data;                         // an object that is merged into the manifest's record, or NULL
    const struct Declaration *declared; // the front end's
} Member;

// What a struct is in the signature of an entry function. With a role, each member has an Interface.
typedef enum StructRole { ROLE_NONE, ROLE_ATTRIBUTES, ROLE_VARYINGS, ROLE_COLORS } StructRole;

struct Struct {
    Name *name;
    SourcePos pos;
    TypeId type;
    VECTOR(Member) members;
    bool generated, stand_in;
    bool block;                      // the body of a buffer, and never the type of a value
    bool used;                       // set by ir_mark_used
    bool holds_handle, holds_buffer; // these are kept by ir_add_member
    StructRole role;
    uint32_t nesting;
    uint32_t member_count; // at every level; an array counts once
    uint64_t scalar_count;
    struct MemberIndex *index; // ir_find_member's
    struct StructInfo *info;   // the front end's
    void *scratch;
};

typedef struct Function {
    Name *name;
    VariableList parameters;
    Inst *body; // an OP_BLOCK; NULL while there is only a prototype
    uint32_t id;
    SourcePos pos;
    TypeId result;
    bool generated, stand_in;
    bool used;          // set by ir_mark_used
    bool one_component; // its result was declared as a vector of one
    struct EntryPoint *entry_point;
    void *scratch;
} Function;

// Its function has no parameters and no result, and nothing calls it. The stage's inputs and outputs are globals.
typedef struct EntryPoint {
    Module *module;
    Function *function;
    Name *source_name;
    Stage stage;
    uint32_t workgroup_size[3];
    bool early_fragment_tests;
    bool draws_points;            // a vertex stage that some pass draws as points
    VariableList inputs, outputs; // all that it declares, used or not; entry points may share a variable
    Interface *result;            // of a result that is no struct, once there is a signature
    const char *file;             // set by the back end
} EntryPoint;

typedef struct Literal {
    double value;   // exact for every scalar type; a float's is rounded to its type
    Name *spelling; // as in the source, suffix included; NULL if it was computed
} Literal;

typedef struct Comment {
    const char *text; // with its `//` or `/* */`, in a SourceFile's text
    uint32_t length;
} Comment;

typedef enum ClipSpace { CLIP_D3D, CLIP_GL, CLIP_VULKAN } ClipSpace;
// With ORIGIN_FIRST_ROW, y = 0 is the first row in memory, which holds the top of the picture on every target.
typedef enum Origin { ORIGIN_TOP, ORIGIN_BOTTOM, ORIGIN_FIRST_ROW } Origin;

struct Module {
    Context *context;
    struct Program *program;
    Arena *arena;
    Inst *spare_insts, *last_spare_inst; // never none; instructions lie together, so that a walk reads few cache lines
    const char *name;                    // tells the files of one input's modules apart; NULL if there is only one
    // In source order. Types and globals come before their uses; ir_finish_module makes that true of functions too.
    InstList declarations;
    VECTOR(EntryPoint *) entry_points;
    VECTOR(Variable *) variables; // these four are indexed by an immediate, and keep what is no longer declared
    VECTOR(Function *) functions;
    VECTOR(Literal) literals;
    VECTOR(Comment) comments;
    VECTOR(Type *) types; // from TYPE_FIRST_COMPOUND
    TypeId *type_slots;
    uint32_t type_slot_count;
    Features features; // of everything that has been built, so a pass can skip the module
    SourcePos pos;     // given to the instructions that are built next
    bool out_of_order; // some function uses a function or a global that is declared after it

    // What the code assumes.
    ClipSpace clip_space;
    Origin origin;
    Variable *target_size; // where y is flipped: a uniform buffer whose member `target_size_member` has the height in y
    uint32_t target_size_member;
    bool only_position_from_top; // though `origin` is the top, derivatives and sample positions count upward
    bool reads_attachments;      // some FETCH has FETCH_ATTACHMENT
    bool unset_is_zero;          // the language promises it; every target gives it in any case
    bool direct3d_integers;      // see keep_direct3d_integers
    bool zero_outside;           // of a texture or a buffer object, as Direct3D promises
    bool half_pixel;             // Direct3D 9's pixel centres
    bool double_functions;       // it gives floor(), sqrt() and the like of a double all 64 bits
    bool lax_remainder;          // it leaves % undefined for negative integers
    bool discard_stops;          // nothing runs after a discard, where in Direct3D the invocation goes on as a helper
    bool nonuniform_handles;     // an index into an array of handles may differ between invocations

    Data *device; // the manifest's `features` (a list) and `limits`, as the back end found them; see ir_need_feature
};

// Everything that one input, or one linked set of inputs, gives.
typedef struct Program {
    Context *context;
    const char *name;     // the input's stem
    const char *language; // the manifest's
    VECTOR(Module *) modules;
    uint32_t modules_made; // with those that were dropped again
    Data *data;            // an object that is merged into the manifest: techniques, textures, properties
} Program;

#define FOR_DECLARATIONS(declaration, module)                                                                          \
    for (Inst *declaration = (module)->declarations.first; declaration; declaration = declaration->next)

static inline Variable *ir_variable(const Module *module, const Inst *inst) {
    return module->variables.items[inst->immediate];
}
static inline Function *ir_function(const Module *module, const Inst *inst) {
    return module->functions.items[inst->immediate];
}
static inline const Literal *ir_literal(const Module *module, const Inst *inst) {
    return &module->literals.items[inst->immediate];
}
static inline bool ir_loads(const Inst *inst, const Variable *variable) {
    return inst->op == OP_LOAD && inst->immediate == variable->id;
}
static inline bool variable_is_global(const Variable *variable) { return variable->storage >= STORAGE_PRIVATE; }

// The member that an OP_MEMBER names.
static inline Member *ir_member_of(const Module *module, const Inst *inst) {
    return &type_struct(module, inst->first->type)->members.items[inst->immediate];
}

// Adds the module to the program.
Module *ir_new_module(Program *program);
// Not yet declared. Its Interface or Resource is made with it, with everything UNASSIGNED.
Variable *ir_new_variable(Module *module, Name *name, TypeId type, Storage storage);
// Not yet declared. Set its parameters before building a call to it.
Function *ir_new_function(Module *module, Name *name, TypeId result);
Variable *ir_add_parameter(Module *module, Function *function, Name *name, TypeId type, unsigned direction);
// The pointer is good until the next member is added.
Member *ir_add_member(Module *module, Struct *record, Name *name, TypeId type);
// The number of the last member of this name, which hides a base's, or -1. Only before members are renamed.
int32_t ir_find_member(Module *module, Struct *record, const Name *name);
EntryPoint *ir_add_entry_point(Module *module, Function *function, Stage stage);
// Lists a variable among the entry point's inputs or outputs, as its storage says.
static inline void ir_add_stage_variable(EntryPoint *entry_point, Variable *variable) {
    VariableList *list = variable->storage == STORAGE_INPUT ? &entry_point->inputs : &entry_point->outputs;
    PUSH(entry_point->module->arena, *list, variable);
}
// The input or output of an entry point for a built-in, added and declared (first in the module) if it has none.
Variable *ir_builtin_variable(Module *module, EntryPoint *entry_point, Builtin builtin, Storage storage);
TypeId builtin_type(Builtin builtin); // for the distances, that of one element
const char *builtin_name(Builtin builtin);
const char *stage_name(Stage stage);

// A new, empty uniform buffer. Its OP_STRUCT and OP_DECLARE go to the end of `declarations`.
Variable *ir_new_uniform_buffer(Module *module, InstList *declarations, const char *type_name, const char *name);

// The entry of the manifest's `textures` with this name; NULL if there is none, or the name is NULL.
Data *ir_find_texture(const Program *program, const char *name);

// Refuses a table that has grown past what an immediate can index.
void ir_check_count(const Module *module, uint32_t count, const char *what);

void ir_need_feature(Module *module, const char *feature);
void ir_need_limit(Module *module, const char *limit, uint32_t value);

// A front end's last step, and that of a pass that sets `out_of_order`. It refuses recursion and calls of
// functions with no body, and puts callees first.
void ir_finish_module(Module *module);

#endif
