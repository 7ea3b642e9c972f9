// The HLSL back end in parts, for the targets that are built on it.
#ifndef SHX_BACKENDS_HLSL_HLSL_H
#define SHX_BACKENDS_HLSL_HLSL_H

#include "backends/printer/printer.h"
#include "ir/passes/lower.h"

// The passes, in running order.
void hlsl_lower_interfaces(Module *module);
void hlsl_detach_input_arrays(Module *module);
// `lacks_more` may be NULL, or name further ops that need a polyfill.
void hlsl_lower_code(Module *module, bool (*lacks_more)(const Inst *inst));

// The parts of hlsl_lower_code that rewrite what FXC or DXC would refuse or miscompile.
SwitchChooser hlsl_choose_switch_form;
void hlsl_protect_products(Module *module);
void hlsl_avoid_compiler_limits(Module *module);
// After sequence_effects, which makes loops of other forms.
void hlsl_protect_exits(Module *module);

// Its hooks may be called from those of a copy.
Syntax hlsl_syntax(void);

extern const WordTable hlsl_reserved_words, hlsl_library_words;
bool hlsl_is_reserved(const char *word);

bool hlsl_print_instruction(Printer *printer, const Inst *inst, Precedence outer);
bool hlsl_print_type(Printer *printer, TypeId type);
void hlsl_print_local(Printer *printer, const Variable *variable, const Inst *initial);
void hlsl_print_global(Printer *printer, const Variable *variable, const Inst *initial);
void hlsl_print_function(Printer *printer, const Function *function);
void hlsl_print_member(Printer *printer, const Struct *record, const Member *member);

// The rest is shared between the files of this folder.

static inline bool hlsl_has_model_6(const Module *module) { return module->context->options.shader_model >= 6; }
// GetDimensions gives these through out arguments, so each must be the first value of a local.
static inline bool hlsl_is_query(const Inst *inst) {
    return (inst->op >= OP_TEXTURE_SIZE && inst->op <= OP_TEXTURE_SAMPLES) || inst->op == OP_IMAGE_SIZE ||
           inst->op == OP_ARRAY_LENGTH;
}
// Whether it is a word of a byte-address buffer.
bool hlsl_is_buffer_word(const Module *module, const Inst *inst);
// The vector that a texture or an image is declared to hold.
TypeId hlsl_texel(const Type *handle);

// Ops on textures, images and buffers. False for an instruction that is none.
bool hlsl_print_access(Printer *printer, const Inst *inst);
// `result` may be NULL.
void hlsl_print_atomic(Printer *printer, const Inst *atomic, const Variable *result);
void hlsl_print_query(Printer *printer, const Inst *query, const Variable *result);

#endif
