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
    uint32_t instruction_count;
    bool writes_result; // position, colour or depth
} D3d9Shader;

// The one error that more bytes may mend.
extern const char d3d9_truncated[];

bool d3d9_is_version(uint32_t token);
enum { D3D9_PROFILE_SIZE = sizeof "vs_3_sw" };
// Writes `ps_2_x` or the like, and returns it.
char *d3d9_profile(const D3d9Shader *shader, char profile[D3D9_PROFILE_SIZE]);
// Decodes the whole shader and checks its constant table. `bytes` may run on. On failure, *offset is the place.
const char *d3d9_open(Bytes bytes, D3d9Shader *shader, size_t *offset);

// The contents of the first comment with this four-letter tag, among those that `code` starts with.
Bytes d3d9_comment(Bytes code, const char *tag);

enum { D3D9_SET_BOOL, D3D9_SET_INT, D3D9_SET_FLOAT, D3D9_SET_SAMPLER };

typedef struct {
    uint32_t type_class, base; // D3DXPARAMETER_CLASS, D3DXPARAMETER_TYPE
    uint32_t rows, columns, elements, member_count, members;
} D3d9Type;
// Types may be corrupt, and may refer to each other in a cycle: bound a walk of them.
D3d9Type d3d9_type(Bytes table, uint32_t reference);

typedef struct {
    const char *name;
    uint32_t register_set, first_register, register_count;
    D3d9Type type;
    Bytes initial_value;
} D3d9Constant;
static inline uint32_t d3d9_constant_count(Bytes table) { return bytes_u32(table, 12); }
// The name is NULL where the table is corrupt.
D3d9Constant d3d9_constant(Bytes table, uint32_t index);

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

// Of a D3DDECLUSAGE, as assembly spells it.
const char *d3d9_usage_name(unsigned usage);
// Decodes the first instruction of *code, and on success moves *code past it.
const char *d3d9_decode(const D3d9Shader *shader, Bytes *code, D3d9Instruction *instruction);

#endif
