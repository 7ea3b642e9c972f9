#include "frontend/d3d9/d3d9.h"

static const struct {
    const char *mnemonic;
    bool has_destination;
    uint8_t sources;
} opcodes[] = {
#define OPCODE(number, identifier, mnemonic, has_destination, sources) [number] = {mnemonic, has_destination, sources},
#include "frontend/d3d9/opcodes.def"
#undef OPCODE
};

enum { END_TOKEN = 0xffff, CONSTANT_SIZE = 20, LAST_SOURCE_MODIFIER = 13 };
const char d3d9_truncated[] = "the shader is truncated: it has no end token";

bool d3d9_is_version(uint32_t token) {
    uint32_t version = token & 0xffff, last_of_model_1 = token >> 16 == 0xffff ? 0x104 : 0x101;
    return token >> 16 >= 0xfffe && ((version >= 0x100 && version <= last_of_model_1) || version == 0x200 ||
                                     version == 0x201 || version == 0x2ff || version == 0x300 || version == 0x3ff);
}

char *d3d9_profile(const D3d9Shader *shader, char profile[D3D9_PROFILE_SIZE]) {
    uint32_t minor = shader->version & 0xff;
    memcpy(profile, shader->is_pixel ? "ps_0_sw" : "vs_0_sw", D3D9_PROFILE_SIZE);
    profile[3] = (char)('0' + (shader->version >> 8));
    if (minor != 0xff) memcpy(profile + 5, (char[]){shader->version == 0x201 ? 'x' : (char)('0' + minor), 0}, 2);
    return profile;
}

const char *d3d9_usage_name(unsigned usage) {
    static const char names[16][13] = {"position", "blendweight", "blendindices", "normal",    "psize", "texcoord",
                                       "tangent",  "binormal",    "tessfactor",   "positiont", "color", "fog",
                                       "depth",    "sample",      "unknown",      "unknown"};
    return names[usage & 15];
}

static uint32_t register_file(uint32_t token) { return bit_field(token, 28, 3) | bit_field(token, 11, 2) << 3; }

static bool read_operand(const D3d9Shader *shader, Bytes code, size_t *at, bool is_destination, D3d9Operand *operand) {
    uint32_t token = bytes_u32(code, *at), file = register_file(token);
    *at += 4;
    *operand = (D3d9Operand){.file = (D3d9RegisterFile)file,
                             .number = bit_field(token, 0, 11),
                             .relative_file = D3D9_ADDRESS_OR_TEXTURE,
                             .is_relative = bit_field(token, 13, 1)};
    if (is_destination) {
        operand->mask = (uint8_t)bit_field(token, 16, 4);
        operand->modifier = (uint8_t)bit_field(token, 20, 4);
        operand->shift = (int)(bit_field(token, 24, 4) ^ 8) - 8;
    } else {
        for (unsigned i = 0; i < 4; i++) operand->swizzle[i] = (uint8_t)bit_field(token, 16 + 2 * i, 2);
        operand->modifier = (uint8_t)bit_field(token, 24, 4);
    }
    // Three further register files continue the constants.
    if (file > D3D9_SAMPLER && file < D3D9_BOOL_CONSTANT) {
        operand->number += 2048 * (file - D3D9_SAMPLER);
        operand->file = D3D9_CONSTANT;
    }
    if (operand->is_relative && shader->version >= 0x200) {
        uint32_t address = bytes_u32(code, *at);
        *at += 4;
        operand->relative_file = (D3d9RegisterFile)register_file(address);
        operand->relative_component = (uint8_t)bit_field(address, 16, 2);
        if (operand->relative_file != D3D9_ADDRESS_OR_TEXTURE && operand->relative_file != D3D9_LOOP) return false;
    }
    return token >> 31 && !bit_field(token, 14, 2) && file <= D3D9_PREDICATE &&
           operand->modifier <= LAST_SOURCE_MODIFIER;
}

static uint32_t source_count(uint32_t version, uint32_t opcode) {
    if (opcode == D3D9_OP_TEX && version >= 0x200) return 2;
    if (opcode == D3D9_OP_TEX || opcode == D3D9_OP_TEXCOORD) return version == 0x104;
    return opcode == D3D9_OP_SINCOS && version < 0x300 ? 3 : opcodes[opcode].sources;
}

const char *d3d9_decode(const D3d9Shader *shader, Bytes *code, D3d9Instruction *instruction) {
    if (code->size < 4) return d3d9_truncated;
    uint32_t token = bytes_u32(*code, 0), opcode = token & 0xffff;
    *instruction = (D3d9Instruction){.opcode = (D3d9Opcode)opcode, .mnemonic = "phase"};
    size_t at = 4, plain_size = opcode == D3D9_OP_COMMENT ? 4 * bit_field(token, 16, 15) : 0;
    bool valid = !(token >> 31);
    if (opcode != D3D9_OP_COMMENT && opcode != D3D9_OP_PHASE) {
        if (opcode >= sizeof opcodes / sizeof *opcodes || !opcodes[opcode].mnemonic)
            return "an instruction's opcode is unknown";
        instruction->mnemonic = opcodes[opcode].mnemonic;
        instruction->controls = bit_field(token, 16, 8);
        instruction->has_destination = opcodes[opcode].has_destination;
        instruction->is_predicated = bit_field(token, 28, 1);
        instruction->is_coissued = bit_field(token, 30, 1);
        instruction->source_count = source_count(shader->version, opcode);
        if (opcode == D3D9_OP_DCL) {
            instruction->declaration = bytes_u32(*code, at);
            at += 4;
        }
        if (instruction->has_destination) valid &= read_operand(shader, *code, &at, true, &instruction->destination);
        if (instruction->is_predicated) valid &= read_operand(shader, *code, &at, false, &instruction->predicate);
        for (uint32_t i = 0; i < instruction->source_count; i++)
            valid &= read_operand(shader, *code, &at, false, &instruction->sources[i]);
        if (opcode == D3D9_OP_DEF || opcode == D3D9_OP_DEFI) plain_size = 16;
        if (opcode == D3D9_OP_DEFB) plain_size = 4;
        if (shader->version >= 0x200 && at + plain_size != 4 + 4 * bit_field(token, 24, 4)) valid = false;
    }
    if (at + plain_size > code->size) return d3d9_truncated;
    if (!valid) return "an instruction's length or operands are corrupt";
    instruction->words = bytes_slice(*code, at, plain_size);
    *code = bytes_from(*code, at + plain_size);
    return NULL;
}

Bytes d3d9_comment(Bytes code, const char *tag) {
    while (bytes_u16(code, 0) == D3D9_OP_COMMENT) {
        Bytes words = bytes_slice(code, 4, 4 * (uint64_t)bytes_u16(code, 2));
        if (bytes_match(words, 0, tag)) return bytes_from(words, 4);
        code = words.data ? bytes_from(code, 4 + words.size) : words;
    }
    return (Bytes){0};
}

D3d9Type d3d9_type(Bytes table, uint32_t reference) {
    Bytes type = bytes_slice(table, reference, 16);
    return (D3d9Type){bytes_u16(type, 0), bytes_u16(type, 2),  bytes_u16(type, 4), bytes_u16(type, 6),
                      bytes_u16(type, 8), bytes_u16(type, 10), bytes_u32(type, 12)};
}

D3d9Constant d3d9_constant(Bytes table, uint32_t index) {
    Bytes record = bytes_slice(table, bytes_u32(table, 16) + (uint64_t)index * CONSTANT_SIZE, CONSTANT_SIZE);
    if (!record.size || !bytes_has(table, bytes_u32(record, 12), 16) || bytes_u16(record, 4) > D3D9_SET_SAMPLER)
        return (D3d9Constant){0};
    uint32_t initial = bytes_u32(record, 16);
    return (D3d9Constant){bytes_string(table, bytes_u32(record, 0)),
                          bytes_u16(record, 4),
                          bytes_u16(record, 6),
                          bytes_u16(record, 8),
                          d3d9_type(table, bytes_u32(record, 12)),
                          initial ? bytes_from(table, initial) : (Bytes){0}};
}

static bool writes_result(const D3d9Shader *shader, const D3d9Instruction *instruction) {
    const D3d9Operand *to = &instruction->destination;
    if (!instruction->has_destination || !to->mask || instruction->opcode == D3D9_OP_DCL) return false;
    if (!shader->is_pixel) return to->file == (shader->version < 0x300 ? D3D9_RASTER_OUT : D3D9_OUTPUT);
    if (shader->version < 0x200) return to->file == D3D9_TEMP && to->number == 0;
    return to->file == D3D9_COLOR_OUT || to->file == D3D9_DEPTH_OUT;
}

const char *d3d9_open(Bytes bytes, D3d9Shader *shader, size_t *offset) {
    uint32_t token = bytes_u32(bytes, 0);
    *shader = (D3d9Shader){.is_pixel = token >> 16 == 0xffff, .version = token & 0xffff};
    *offset = 0;
    if (!d3d9_is_version(token)) return "this is not Direct3D 9 bytecode of a known shader model";
    Bytes code = bytes_from(bytes, 4);
    while (bytes_u32(code, 0) != END_TOKEN) {
        *offset = bytes.size - code.size;
        D3d9Instruction instruction;
        const char *error = d3d9_decode(shader, &code, &instruction);
        if (error) return error;
        if (instruction.opcode != D3D9_OP_COMMENT)
            shader->instruction_count++;
        else if (bytes_match(instruction.words, 0, "CTAB"))
            shader->constant_table = bytes_from(instruction.words, 4);
        shader->writes_result |= writes_result(shader, &instruction);
    }
    shader->bytes = bytes_slice(bytes, 0, bytes.size - code.size + 4);
    shader->code = bytes_slice(bytes, 4, shader->bytes.size - 8);
    for (uint32_t i = 0; i < d3d9_constant_count(shader->constant_table); i++) {
        *offset = (size_t)(shader->constant_table.data - bytes.data);
        if (!d3d9_constant(shader->constant_table, i).name) return "the constant table is corrupt";
    }
    return NULL;
}
