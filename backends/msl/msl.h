// The parts of the Metal Shading Language target.
#ifndef SHX_BACKENDS_MSL_MSL_H
#define SHX_BACKENDS_MSL_MSL_H

#include "backends/printer/printer.h"

extern const Spelling msl_spellings[OP_COUNT];
extern const WordTable msl_reserved_words, msl_library_words;
bool msl_is_reserved(const char *word);

// lower.c
void msl_replace_builtins(Module *module);
// Metal cannot ask a buffer for its length, so the host passes its size in a uniform.
void msl_supply_buffer_sizes(Module *module);
// Metal's samplers have no LOD bias, and border colours only on some devices.
void msl_emulate_samplers(Module *module);
// In Metal, coherence is a part of a texture's type. Afterwards a coherent image has MSL_COHERENT as its count.
enum { MSL_COHERENT = 1 };
void msl_type_coherent_images(Module *module);
// A constant at program scope cannot call the library, so what would becomes its value.
void msl_fold_global_constants(Module *module);
// Holds the operands that are written more than once.
void msl_lower_operands(Module *module);
bool msl_lacks(const Module *module, const Inst *inst, const void *target);

// declarations.c
bool msl_print_type(Printer *printer, TypeId type);
void msl_print_local(Printer *printer, const Variable *variable, const Inst *initial);
void msl_print_global(Printer *printer, const Variable *variable, const Inst *initial);
void msl_print_function(Printer *printer, const Function *function);
void msl_print_member(Printer *printer, const Struct *record, const Member *member);

// expressions.c
bool msl_print_instruction(Printer *printer, const Inst *inst, Precedence outer);
void msl_print_preamble(Printer *printer);

// textures.c
void msl_print_handle_type(Printer *printer, const Type *handle);
void msl_print_texture_op(Printer *printer, const Inst *inst);
void msl_print_image_atomic(Printer *printer, const Inst *inst, const char *operation);

#endif
