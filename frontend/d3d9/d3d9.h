// Decodes Direct3D 8 and 9 bytecode, shader models 1.0 to 3.0. Nothing is allocated: results point into the input.
// A function that returns `const char *` gives NULL, or what is wrong with the input.
#ifndef SHX_FRONTEND_D3D9_D3D9_H
#define SHX_FRONTEND_D3D9_D3D9_H

#include "frontend/bytecode/bytes.h"

typedef struct {
    Bytes bytes;          // from the version to the end token
    Bytes code;           // between them
    Bytes constant_table; // CTAB; empty if stripped
    bool is_pixel;
    uint32_t version; // 0x101 is 1.1; 0x201 is 2.x
    uint32_t constant_count, instruction_count;
    bool writes_result; // position, colour or depth
} D3d9Shader;

bool d3d9_is_version(uint32_t token);
// Decodes the whole shader and checks its constant table. `bytes` may run on. On failure, *offset is the place.
const char *d3d9_open(Bytes bytes, D3d9Shader *shader, size_t *offset);

typedef struct {
    const char *name;
    uint32_t register_set, first_register, register_count; // sets: bool, int4, float4, sampler
    uint32_t type_class, base;                             // D3DXPARAMETER_CLASS, D3DXPARAMETER_TYPE
    uint32_t rows, columns, elements, member_count, members;
    Bytes initial_value;
} D3d9Constant;
D3d9Constant d3d9_constant(const D3d9Shader *shader, uint32_t index);

typedef enum {
#define OPCODE(number, identifier, mnemonic, has_destination, sources) D3D9_OP_##identifier = (number),
#include "frontend/d3d9/opcodes.def"
#undef OPCODE
    D3D9_OP_PHASE = 0xfffd,
    D3D9_OP_COMMENT
} D3d9Opcode;

// D3DSHADER_PARAM_REGISTER_TYPE
typedef enum {
    D3D9_TEMP,
    D3D9_INPUT,
    D3D9_CONSTANT,
    D3D9_ADDRESS_OR_TEXTURE,
    D3D9_RASTER_OUT,
    D3D9_ATTRIBUTE_OUT,
    D3D9_OUTPUT,
    D3D9_INT_CONSTANT,
    D3D9_COLOR_OUT,
    D3D9_DEPTH_OUT,
    D3D9_SAMPLER,
    D3D9_BOOL_CONSTANT = 14,
    D3D9_LOOP,
    D3D9_MISCELLANEOUS = 17,
    D3D9_LABEL,
    D3D9_PREDICATE
} D3d9RegisterFile;

typedef struct {
    D3d9RegisterFile file, relative_file;
    uint32_t number;
    uint8_t mask, swizzle[4]; // of a destination; of a source
    uint8_t modifier;         // D3DSPDM bits of a destination; D3DSPSM value of a source
    int shift;                // the result is scaled by 2 to this power
    bool is_relative;
    uint8_t relative_component;
} D3d9Operand;

typedef struct {
    D3d9Opcode opcode;
    const char *mnemonic;
    uint32_t controls, declaration, source_count; // comparison or texld variant; the usage token of dcl
    bool has_destination, is_predicated, is_coissued;
    D3d9Operand destination, predicate, sources[4];
    Bytes words; // the values of a def, or the text of a comment
} D3d9Instruction;

// Decodes the first instruction of *code, and on success moves *code past it.
const char *d3d9_decode(const D3d9Shader *shader, Bytes *code, D3d9Instruction *instruction);

#endif
