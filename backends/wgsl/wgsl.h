// What the files of the WGSL back end share.
#ifndef SHX_BACKENDS_WGSL_WGSL_H
#define SHX_BACKENDS_WGSL_WGSL_H

#include "backends/printer/printer.h"

typedef struct Writer {
    Printer printer;
    bool in_constant; // a `const` is being written
    bool writes_and_reads_images;
} Writer;

// words.c
extern const WordTable wgsl_reserved_words;
bool wgsl_is_reserved(const char *word);

// interfaces.c
void wgsl_replace_builtins(Module *module);
void wgsl_print_interface(Printer *printer, const Interface *interface);
void wgsl_print_directives(Printer *printer);

// coherence.c
void wgsl_refuse_coherence(Module *module);

// textures.c
void wgsl_lower_textures(Module *module);
void wgsl_print_texture_op(Printer *printer, const Inst *inst);
// A size as WGSL gives it, unsigned.
void wgsl_print_dimensions(Printer *printer, const Inst *inst);

// expressions.c
extern const Spelling wgsl_spellings[OP_COUNT];
bool wgsl_lacks(const Module *module, const Inst *inst, const void *target);
void wgsl_lower_operands(Module *module);
bool wgsl_print_instruction(Printer *printer, const Inst *inst, Precedence outer);

// statements.c
bool wgsl_print_loop(Printer *printer, const Inst *loop);
void wgsl_print_switch(Printer *printer, const Inst *inst);
void wgsl_print_barrier(Printer *printer, const Inst *inst);
void wgsl_print_exchange(Printer *printer, const Variable *result, const Inst *exchange);

// declarations.c
bool wgsl_print_type(Printer *printer, TypeId type);
void wgsl_print_local(Printer *printer, const Variable *variable, const Inst *initial);
void wgsl_print_global(Printer *printer, const Variable *variable, const Inst *initial);
void wgsl_print_function(Printer *printer, const Function *function);
void wgsl_print_struct(Printer *printer, const Struct *record);
void wgsl_print_member(Printer *printer, const Struct *record, const Member *member);

#endif
