// What the files of the HLSL front end share.
#ifndef SHX_FRONTEND_HLSL_PARTS_H
#define SHX_FRONTEND_HLSL_PARTS_H

#include "frontend/hlsl/hlsl.h"

static inline HlslReader *reader_of(Checker *checker) { return (HlslReader *)checker; }

// Takes the first argument off the list; NULL if there is none.
static inline Inst *take_argument(Arguments *arguments) {
    Inst *first = arguments->first;
    if (!first) return NULL;
    arguments->first = first->next;
    arguments->count--;
    first->next = NULL;
    return first;
}

// types.c
typedef enum ObjectKind { OBJECT_SHADER, OBJECT_STATE } ObjectKind;
// False if the word names no type.
bool hlsl_bind_type(HlslReader *reader, Name *word);
TypeId hlsl_generic_type(Checker *checker, const void *row, const TemplateArgument *arguments);
const char *hlsl_describe_type(Checker *checker, TypeId type);
// The order among the qualifiers, or else that of `#pragma pack_matrix`, or 0.
uint32_t hlsl_matrix_order(Checker *checker, uint32_t qualifiers);
// Takes the ConstantBuffer<> or TextureBuffer<> off a declaration's type, and notes it in the reader. A typedef of a
// matrix keeps the order that is in force.
void hlsl_on_declarator(Checker *checker, Declaration *declaration);
// Refuses a buffer's contents whose bytes cannot be kept.
void hlsl_check_stored_type(Checker *checker, TypeId type, SourcePos pos);
// TriangleStream<T> and its like, which only geometry shaders have.
bool hlsl_is_stream(const Module *module, TypeId type);

// intrinsics.c
// Reports a call with another number of arguments, or one that is no number.
bool hlsl_takes_numbers(Checker *checker, const char *name, Arguments arguments, uint32_t count);

// textures.c
Inst *hlsl_texture_method(Checker *checker, Inst *texture, Name *name, Arguments arguments);
Inst *hlsl_texture_member(Checker *checker, Inst *texture, Name *name);
Inst *hlsl_texture_index(Checker *checker, Inst *texture, Inst *index);
// Sets HlslReader.pixel at the start of each fragment stage.
void hlsl_supply_pixel(HlslReader *reader);

// samplers.c
// tex2D and its family. The op is the kind of sampling; the variant a Dimension, maybe with SAMPLE_PROJECTED.
enum { SAMPLE_PROJECTED = 8 };
Inst *hlsl_sample_combined(Checker *checker, const Intrinsic *intrinsic, Arguments arguments);
bool hlsl_handle_converts(Checker *checker, const Inst *value, TypeId type);
Inst *hlsl_convert_handle(Checker *checker, Inst *value, TypeId type);
// Gives every use of a plain `sampler` or `texture` the type that the variable turned out to have.
void hlsl_settle_samplers(HlslReader *reader);

// buffers.c
extern const WordTable hlsl_resource_intrinsics;
Inst *hlsl_buffer_method(Checker *checker, Inst *buffer, Name *name, const TemplateArgument *types,
                         Arguments arguments);
// Hands a buffer's hidden counter down to the functions that use it.
void hlsl_pass_counters(HlslReader *reader);

// globals.c
void hlsl_declare_global(Checker *checker, Declaration *declaration);
void hlsl_declare_block(Checker *checker, Declaration *block, Declaration *instance);
void hlsl_on_member(Checker *checker, Member *member);
bool hlsl_allow_write(Checker *checker, Inst *place);
void hlsl_finish_globals(HlslReader *reader);
// Argument `index` of an attribute, if it is there and is a constant from 0 to 65535; otherwise UNASSIGNED.
int32_t hlsl_attribute_number(Checker *checker, const Attribute *attributes, const char *name, unsigned index);

// effects.c
void hlsl_declare_object(Checker *checker, const void *row, Declaration *declaration);
void hlsl_declare_technique(Checker *checker, Name *keyword, Declaration *technique, Declaration *passes);
void hlsl_read_sampler_state(Checker *checker, Tokens block, Variable *sampler);

// discover.c
typedef VECTOR(EntryRequest) EntryRequests;
// Adds the entry points of a file that has no technique.
void hlsl_discover_entries(HlslReader *reader, const SourceFile *file, EntryRequests *requests);
// "geometry", "hull" and so on for a function of a stage that is not translated; otherwise NULL.
const char *hlsl_other_stage(Checker *checker, const Overload *overload);
void hlsl_refuse_stage(Checker *checker, SourcePos pos, const char *stage, const char *name);

#endif
