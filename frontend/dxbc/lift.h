// The parts of the DXBC reader.
#ifndef SHX_FRONTEND_DXBC_LIFT_H
#define SHX_FRONTEND_DXBC_LIFT_H

#include "frontend/bytecode/machine.h"
#include "frontend/dxbc/dxbc.h"

enum { DXBC_STAGE_REGISTERS = 32, DXBC_SLOTS = 256 };

// What a t, u, s, cb, x, g or label register stands for.
typedef struct DxbcSlot {
    Variable *variable; // a handle or a storage buffer, or else
    Bank *bank;
    const Layout *element; // of a structured buffer that keeps its type
    Variable *counter;
    uint32_t stride;
    uint32_t first; // the register that an array of handles starts at
    Bytes code;     // of a subroutine

    // What the code does with it, known before it is declared.
    bool computed_offset, signed_order, unsigned_order, atomic, register_address;
} DxbcSlot;

typedef struct DxbcStruct {
    uint32_t members;
    TypeId type;
    Scalar flag; // what its bools became
} DxbcStruct;

typedef struct DxbcLifter {
    Machine *machine;
    Module *module;
    const SourceFile *file;
    const Dxbc *dxbc;
    const DxbcInstruction *instruction;
    RegisterFile files[DXBC_REGISTER_FILE_COUNT];
    VECTOR(DxbcSlot *) slots[DXBC_REGISTER_FILE_COUNT];
    VECTOR(DxbcStruct) structs;
    uint8_t interpolation[DXBC_STAGE_REGISTERS][4]; // D3D10_SB_INTERPOLATION_MODE
    uint32_t precise_outputs;                       // a bit for each register
} DxbcLifter;

// lift.c
// One shader of the file, which may hold more.
void dxbc_lift(Machine *machine, const SourceFile *file, Bytes container);
DxbcSlot *dxbc_slot(DxbcLifter *lifter, DxbcRegisterFile file, uint32_t number);
_Noreturn void dxbc_refuse(DxbcLifter *lifter, const char *why);

// operands.c: these take the number of an operand of the current instruction.
Inst *dxbc_read(DxbcLifter *lifter, unsigned operand, Lanes lanes, Scalar scalar);
// The components that an operand writes; none for `null`.
Lanes dxbc_written(const DxbcLifter *lifter, unsigned operand);
// What an operand's swizzle picks for these components.
Lanes dxbc_swizzled(const DxbcLifter *lifter, unsigned operand, Lanes lanes);
// Saturates if the instruction says so; a bool becomes a mask.
void dxbc_write(DxbcLifter *lifter, unsigned operand, Inst *value);
Inst *dxbc_mask(Module *module, Inst *condition);
// A texture, image or sampler.
Inst *dxbc_handle(DxbcLifter *lifter, unsigned operand);

// interface.c
void dxbc_declare_signatures(DxbcLifter *lifter);
// An input or output that has a register file to itself, such as vThreadID.
void dxbc_declare_special(DxbcLifter *lifter, DxbcRegisterFile file);

// Each of these gives false for an instruction that is not of its kind.
bool dxbc_lift_resource(DxbcLifter *lifter);
bool dxbc_lift_arithmetic(DxbcLifter *lifter);
bool dxbc_lift_texture(DxbcLifter *lifter);
bool dxbc_lift_memory(DxbcLifter *lifter);

#endif
