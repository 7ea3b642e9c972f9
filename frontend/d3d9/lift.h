// The parts of the reader of Direct3D 8 and 9 bytecode.
#ifndef SHX_FRONTEND_D3D9_LIFT_H
#define SHX_FRONTEND_D3D9_LIFT_H

#include "frontend/bytecode/legacy.h"
#include "frontend/d3d9/d3d9.h"
#include "frontend/hlsl/fixed_function.h"

enum { D3D9_FILES = D3D9_PREDICATE + 1, D3D9_STAGE_REGISTERS = 17, D3D9_SAMPLERS = 16 };

// What an effect or the options say around a shader. Empty when zeroed.
typedef struct D3d9Setting {
    AlphaTest alpha_test;
    Fog fog;
    const Data *states; // of an effect's pass, or NULL; values for those two that it lacks are uniforms
} D3d9Setting;

// Where the value of a constant register comes from.
typedef enum ConstantOrigin { FROM_HOST, FROM_DEF, FROM_PRESHADER } ConstantOrigin;

typedef struct ConstantFile {
    Bank *bank;
    RegisterFile computed; // by def or by the preshader
    uint8_t *origins;      // ConstantOrigin, by register
    uint32_t count;
} ConstantFile;

typedef struct DefRun {
    uint32_t first, count;
    Bank *bank;
} DefRun;

typedef struct D3d9Loop {
    Variable *turn, *counter; // `counter` is aL; NULL in a rep
    Inst *step;
} D3d9Loop;

typedef struct D3d9Lifter {
    Machine *machine;
    Module *module;
    const SourceFile *file;
    const D3d9Shader *shader;
    const D3d9Setting *setting;
    const D3d9Instruction *instruction;
    RegisterFile files[D3D9_FILES];
    RegisterFile coordinates; // before ps_1_4, where the t registers take results
    ConstantFile constants[D3D9_SET_SAMPLER];
    uint8_t *def_bytes; // of the float registers
    VECTOR(DefRun) def_runs;
    Bank *bump;
    Variable *samplers[D3D9_SAMPLERS];
    uint8_t sampler_types[D3D9_SAMPLERS]; // D3DSAMPLER_TEXTURE_TYPE
    uint32_t declared[D3D9_FILES];        // inputs and outputs, a bit for each register
    VECTOR(Bytes) labels;
    VECTOR(D3d9Loop) loops;
    Inst *rows[2]; // what the texm3x2pad and texm3x3pad so far have computed
    unsigned row_count;
} D3d9Lifter;

// lift.c
void d3d9_lift(Machine *machine, const SourceFile *file, Bytes bytes, const D3d9Setting *setting);
// What the options ask for.
D3d9Setting d3d9_default_setting(const Context *context);
_Noreturn void d3d9_refuse(D3d9Lifter *lifter, const char *why);
// All four components, with the swizzle and the modifier.
Inst *d3d9_read(D3d9Lifter *lifter, const D3d9Operand *operand);
static inline Inst *d3d9_source(D3d9Lifter *lifter, unsigned index) {
    return d3d9_read(lifter, &lifter->instruction->sources[index]);
}
Inst *d3d9_register(D3d9Lifter *lifter, D3d9RegisterFile file, uint32_t number);
Inst *d3d9_compare(D3d9Lifter *lifter, Inst *a, Inst *b);

// interface.c
void d3d9_declare(D3d9Lifter *lifter);
// Declares an input or output that the model has without a dcl, the first time that it is named.
void d3d9_note_register(D3d9Lifter *lifter, D3d9RegisterFile file, uint32_t number);
void d3d9_add_fixed_function(D3d9Lifter *lifter);

// constants.c
// A bank with the fields that a constant table gives one register set.
Bank *d3d9_constant_bank(D3d9Lifter *lifter, Bytes table, unsigned set, const char *name, uint32_t count);
void d3d9_open_constants(D3d9Lifter *lifter);
void d3d9_define(D3d9Lifter *lifter);
// A register that the shader computes, to be written.
Inst *d3d9_computed_constant(D3d9Lifter *lifter, unsigned set, uint32_t number, ConstantOrigin origin);
Inst *d3d9_constant_register(D3d9Lifter *lifter, unsigned set, uint32_t number, Inst *offset);

// samplers.c
// `otherwise` is the dimension where neither a dcl nor the constant table gives one.
Inst *d3d9_sampler(D3d9Lifter *lifter, uint32_t number, Dimension otherwise);

// These give a scalar or four components; NULL for an instruction of another kind.
Inst *d3d9_arithmetic(D3d9Lifter *lifter);
Inst *d3d9_texture(D3d9Lifter *lifter);
// False for any but the texture instructions that write no register.
bool d3d9_texture_effect(D3d9Lifter *lifter);

// preshader.c: what an effect computes from its parameters alone.
void d3d9_lift_preshader(D3d9Lifter *lifter, Bytes preshader);
// The first result for the parameters' defaults.
double d3d9_evaluate_preshader(Machine *machine, Bytes preshader);

#endif
