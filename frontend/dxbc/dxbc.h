// Decodes DXBC containers and shader models 4 and 5. Nothing is allocated: results point into the input.
// A function that returns `const char *` gives NULL, or what is wrong with the input.
#ifndef SHX_FRONTEND_DXBC_DXBC_H
#define SHX_FRONTEND_DXBC_DXBC_H

#include "frontend/bytecode/bytes.h"

typedef enum { DXBC_PIXEL, DXBC_VERTEX, DXBC_GEOMETRY, DXBC_HULL, DXBC_DOMAIN, DXBC_COMPUTE } DxbcStage;

typedef struct {
    Bytes chunk;
    uint32_t count, stride;
} DxbcSignature;

typedef struct {
    Bytes bytes;      // the whole container
    Bytes code;       // the instructions; empty for DXIL and effects
    Bytes reflection; // RDEF; empty if stripped
    Bytes effect;     // FX10, whose shaders are containers of their own
    DxbcSignature inputs, outputs, patch_constants;
    uint32_t stage, major, minor, binding_count, buffer_count;
    bool is_dxil;
} Dxbc;

// Checks the chunks, signatures, bindings and buffers, so that their accessors below cannot fail. `bytes` may run on.
const char *dxbc_open(Bytes bytes, Dxbc *dxbc);
// "pixel", "geometry", ... for the stages of DXIL too.
const char *dxbc_stage_name(uint32_t stage);
// From model 5.1 a declaration names a range of registers in a space, and operands name the range.
static inline bool dxbc_has_spaces(const Dxbc *dxbc) { return dxbc->major == 5 && dxbc->minor; }
// Decodes every instruction and checks that blocks nest. On failure, *offset is the place in the container.
const char *dxbc_check_code(const Dxbc *dxbc, size_t *offset);

typedef struct {
    const char *semantic;
    uint32_t index, system_value, component_type; // D3D_NAME, D3D_REGISTER_COMPONENT_TYPE
    uint32_t reg, mask, usage_mask;               // usage: read by an input, never written by an output
} DxbcElement;
DxbcElement dxbc_element(const DxbcSignature *signature, uint32_t index);

typedef struct {
    const char *name;
    uint32_t kind, return_type, dimension; // D3D_SHADER_INPUT_TYPE, D3D_RESOURCE_RETURN_TYPE, D3D_SRV_DIMENSION
    uint32_t samples, slot, count, flags, space;
} DxbcBinding;
DxbcBinding dxbc_binding(const Dxbc *dxbc, uint32_t index);
char dxbc_binding_class(const DxbcBinding *binding); // 'b', 't', 's' or 'u'

typedef struct {
    const char *name;
    uint32_t variable_count, variables, size, kind; // D3D_CBUFFER_TYPE
} DxbcBuffer;
DxbcBuffer dxbc_buffer(const Dxbc *dxbc, uint32_t index);

typedef struct {
    const char *name;
    uint32_t offset, size, type; // `type` is for dxbc_type
    bool used;
    Bytes initial_value;
} DxbcVariable;
// The name is NULL where the variable is corrupt.
DxbcVariable dxbc_variable(const Dxbc *dxbc, const DxbcBuffer *buffer, uint32_t index);

typedef struct {
    uint32_t type_class, base; // D3D_SHADER_VARIABLE_CLASS, D3D_SHADER_VARIABLE_TYPE
    uint32_t rows, columns, elements, member_count, members;
    const char *name; // NULL before model 5
} DxbcType;
// Types may be corrupt, and may refer to each other in a cycle: bound a walk of them.
bool dxbc_type(const Dxbc *dxbc, uint32_t reference, DxbcType *type);
DxbcVariable dxbc_member(const Dxbc *dxbc, const DxbcType *type, uint32_t index);

typedef enum {
#define OPCODE(number, identifier, mnemonic, operands) DXBC_OP_##identifier = (number),
#include "frontend/dxbc/opcodes.def"
#undef OPCODE
} DxbcOpcode;

typedef struct {
    const char *mnemonic, *operands; // see opcodes.def
} DxbcOpcodeInfo;

// D3D10_SB_OPERAND_TYPE, as far as vertex, pixel and compute shaders use it.
typedef enum {
    DXBC_TEMP,
    DXBC_INPUT,
    DXBC_OUTPUT,
    DXBC_INDEXABLE_TEMP,
    DXBC_IMMEDIATE32,
    DXBC_IMMEDIATE64,
    DXBC_SAMPLER,
    DXBC_RESOURCE,
    DXBC_CONSTANT_BUFFER,
    DXBC_IMMEDIATE_BUFFER,
    DXBC_LABEL,
    DXBC_PRIMITIVE_ID,
    DXBC_DEPTH,
    DXBC_NULL,
    DXBC_RASTERIZER,
    DXBC_OUTPUT_COVERAGE,
    DXBC_UAV = 30,
    DXBC_SHARED_MEMORY,
    DXBC_THREAD_ID,
    DXBC_GROUP_ID,
    DXBC_THREAD_ID_IN_GROUP,
    DXBC_INPUT_COVERAGE,
    DXBC_THREAD_INDEX_IN_GROUP,
    DXBC_DEPTH_GREATER_EQUAL = 38,
    DXBC_DEPTH_LESS_EQUAL,
    DXBC_REGISTER_FILE_COUNT = 43
} DxbcRegisterFile;

typedef enum { DXBC_MASK, DXBC_SWIZZLE, DXBC_SELECT_ONE } DxbcSelection;

typedef struct DxbcOperand {
    DxbcRegisterFile file;
    DxbcSelection selection;
    uint8_t components, mask, swizzle[4], index_count, precision;
    bool negate, absolute;
    uint32_t index[3], immediate[4];
    const struct DxbcOperand *relative[3]; // added to `index`, or NULL; points into the instruction
} DxbcOperand;

enum { DXBC_MAX_OPERANDS = 6, DXBC_MAX_RELATIVE = 18, DXBC_SATURATE = 1 << 13, DXBC_TEST_NONZERO = 1 << 18 };
enum { DXBC_IMMEDIATE_BUFFER_CLASS = 3 }; // of custom data

typedef struct {
    DxbcOpcode opcode;
    const DxbcOpcodeInfo *info;
    uint32_t token; // bits 11 to 23 are the opcode's own controls
    uint32_t operand_count, relative_count;
    uint32_t dimension, stride, return_types; // from extended tokens, or zero
    int texel_offset[3];
    bool has_texel_offset;
    Bytes words; // what follows the operands
    DxbcOperand operands[DXBC_MAX_OPERANDS], relatives[DXBC_MAX_RELATIVE];
} DxbcInstruction;

// Decodes the first instruction of *code, and on success moves *code past it.
const char *dxbc_decode(Bytes *code, DxbcInstruction *instruction);

#endif
