// The parts of the Metal Shading Language target.
#ifndef SHX_BACKENDS_MSL_MSL_H
#define SHX_BACKENDS_MSL_MSL_H

#include "backends/printer/printer.h"

extern const Spelling msl_spellings[OP_COUNT];
extern const WordTable msl_reserved_words, msl_library_words;
bool msl_is_reserved(const char *word);

// lower.c
void msl_replace_builtins(Module *module);
// Afterwards a barrier has MSL_ACROSS_DEVICE if other threadgroups must see its order.
enum { MSL_ACROSS_DEVICE = BARRIER_IMAGES << 1 };
void msl_lower_fences(Module *module);
// Metal cannot ask a buffer for its length, so the host passes its size in a uniform.
void msl_supply_buffer_sizes(Module *module);
// Metal's samplers have no LOD bias, and border colours only on some devices.
void msl_emulate_samplers(Module *module);
// In Metal, coherence is a part of a texture's type. Afterwards a coherent image has MSL_COHERENT as its count.
enum { MSL_COHERENT = 1 };
void msl_type_coherent_images(Module *module);
// A constant at program scope cannot call the library: what would becomes its value.
void msl_fold_constants(Module *module);
// Holds the operands that are written more than once.
void msl_lower_operands(Module *module);
bool msl_lacks(const Module *module, const Inst *inst, const void *target);

// overflow.c
// Signed overflow is undefined in Metal, so a function that hashes ints does its arithmetic on uints.
void msl_wrap_hashes(Module *module);

// declarations.c
// With `coherent(device)` where it applies, and a space after it; "" for what is passed by value.
const char *msl_address_space(const Variable *variable);
bool msl_print_type(Printer *printer, TypeId type);
void msl_print_local(Printer *printer, const Variable *variable, const Inst *initial);
void msl_print_global(Printer *printer, const Variable *variable, const Inst *initial);
void msl_print_function(Printer *printer, const Function *function);
void msl_print_member(Printer *printer, const Struct *record, const Member *member);

// expressions.c
bool msl_print_instruction(Printer *printer, const Inst *inst, Precedence outer);
// The lines that turn off as much of the fast mathematics as the code needs. Ask before polyfills replace its ops.
const char *msl_math_pragmas(const Module *module);
void msl_print_preamble(Printer *printer, const char *pragmas);

// textures.c
void msl_print_handle_type(Printer *printer, const Type *handle);
void msl_print_texture_op(Printer *printer, const Inst *inst);
void msl_print_image_atomic(Printer *printer, const Inst *inst, const char *operation);

#endif
