#include "frontend/dxbc/dxbc.h"

static const DxbcOpcodeInfo opcodes[] = {
#define OPCODE(number, identifier, mnemonic, operands) [number] = {mnemonic, operands},
#include "frontend/dxbc/opcodes.def"
#undef OPCODE
};

enum { INDEX_IMMEDIATE = 0, INDEX_RELATIVE = 2, INDEX_BOTH = 3, MAX_NESTING = 128 };

typedef struct {
    Bytes words;
    size_t at; // passes the end when the instruction is too short
    DxbcInstruction *instruction;
} Reader;

static uint32_t next_word(Reader *reader) {
    reader->at += 4;
    return bytes_u32(reader->words, reader->at - 4);
}

static const char *read_components(uint32_t token, DxbcOperand *operand) {
    uint32_t count = bit_field(token, 0, 2), selection = count == 2 ? bit_field(token, 2, 2) : DXBC_MASK;
    if (count == 3 || selection > DXBC_SELECT_ONE) return "an operand's component selection is unknown";
    operand->components = (uint8_t)(count * count);
    operand->selection = (DxbcSelection)selection;
    operand->mask = (uint8_t)(count == 2 && selection == DXBC_MASK ? bit_field(token, 4, 4) : count == 1);
    for (unsigned i = 0; count == 2 && i < 4; i++)
        operand->swizzle[i] =
            (uint8_t)(selection == DXBC_MASK ? i : bit_field(token, selection == DXBC_SWIZZLE ? 4 + 2 * i : 4, 2));
    return NULL;
}

// The recursion ends with the instruction's room for relative operands.
static const char *read_operand(Reader *reader, DxbcOperand *operand) {
    uint32_t token = next_word(reader);
    if (bit_field(token, 12, 8) >= DXBC_REGISTER_FILE_COUNT) return "an operand's register type is unknown";
    *operand = (DxbcOperand){.file = (DxbcRegisterFile)bit_field(token, 12, 8),
                             .index_count = (uint8_t)bit_field(token, 20, 2)};
    const char *error = read_components(token, operand);
    for (uint32_t extension = token; extension >> 31;) {
        extension = next_word(reader);
        operand->negate |= bit_field(extension, 6, 1);
        operand->absolute |= bit_field(extension, 7, 1);
        operand->precision |= bit_field(extension, 14, 3);
    }
    if (operand->file == DXBC_IMMEDIATE32 || operand->file == DXBC_IMMEDIATE64) {
        unsigned count = operand->file == DXBC_IMMEDIATE64 && operand->components == 1 ? 2 : operand->components;
        for (unsigned i = 0; i < count; i++) operand->immediate[i] = next_word(reader);
    }
    DxbcInstruction *instruction = reader->instruction;
    for (unsigned i = 0; !error && i < operand->index_count; i++) {
        uint32_t form = bit_field(token, 22 + 3 * i, 3);
        if (form != INDEX_IMMEDIATE && form != INDEX_RELATIVE && form != INDEX_BOTH)
            return "an index has an unknown form";
        if (form != INDEX_RELATIVE) operand->index[i] = next_word(reader);
        if (form == INDEX_IMMEDIATE) continue;
        if (instruction->relative_count == DXBC_MAX_RELATIVE) return "an instruction has too many relative indices";
        DxbcOperand *relative = &instruction->relatives[instruction->relative_count++];
        operand->relative[i] = relative;
        error = read_operand(reader, relative);
    }
    return error;
}

static void read_extension(uint32_t token, DxbcInstruction *instruction) {
    switch (bit_field(token, 0, 6)) {
    case 1:
        instruction->has_texel_offset = true;
        for (unsigned i = 0; i < 3; i++) instruction->texel_offset[i] = (int)(bit_field(token, 9 + 4 * i, 4) ^ 8) - 8;
        break;
    case 2:
        instruction->dimension = bit_field(token, 6, 5);
        instruction->stride = bit_field(token, 11, 12);
        break;
    case 3: instruction->return_types = bit_field(token, 6, 16); break;
    default: break;
    }
}

const char *dxbc_decode(Bytes *code, DxbcInstruction *instruction) {
    uint32_t token = bytes_u32(*code, 0), opcode = bit_field(token, 0, 11);
    if (opcode >= sizeof opcodes / sizeof *opcodes || !opcodes[opcode].mnemonic)
        return "an instruction's opcode is unknown";
    memset(instruction, 0, offsetof(DxbcInstruction, operands));
    instruction->opcode = (DxbcOpcode)opcode;
    instruction->info = &opcodes[opcode];
    instruction->token = token;
    bool is_data = opcode == DXBC_OP_CUSTOMDATA;
    uint64_t length = is_data ? bytes_u32(*code, 4) : bit_field(token, 24, 7);
    Reader reader = {bytes_slice(*code, 0, 4 * length), is_data ? 8 : 4, instruction};
    if (!reader.words.size) return "an instruction's length does not fit the program";
    while (!is_data && token >> 31) {
        token = next_word(&reader);
        read_extension(token, instruction);
    }
    size_t plain_size = 0;
    for (const char *kind = instruction->info->operands; *kind; kind++) {
        const char *error = NULL;
        if (*kind == '#')
            plain_size += 4;
        else
            error = read_operand(&reader, &instruction->operands[instruction->operand_count++]);
        if (error) return error;
    }
    if (reader.at + plain_size > reader.words.size) return "an instruction is too short for its operands";
    instruction->words = bytes_from(reader.words, reader.at);
    *code = bytes_from(*code, reader.words.size);
    return NULL;
}

static DxbcOpcode block_opener(DxbcOpcode opcode) {
    switch (opcode) {
    case DXBC_OP_ELSE:
    case DXBC_OP_ENDIF: return DXBC_OP_IF;
    case DXBC_OP_ENDLOOP: return DXBC_OP_LOOP;
    case DXBC_OP_CASE:
    case DXBC_OP_DEFAULT:
    case DXBC_OP_ENDSWITCH: return DXBC_OP_SWITCH;
    default: return DXBC_OP_NOP;
    }
}

const char *dxbc_check_code(const Dxbc *dxbc, size_t *offset) {
    DxbcOpcode blocks[MAX_NESTING];
    size_t depth = 0;
    DxbcInstruction instruction;
    for (Bytes code = dxbc->code; code.size;) {
        *offset = (size_t)(code.data - dxbc->bytes.data);
        const char *error = dxbc_decode(&code, &instruction);
        if (error) return error;
        DxbcOpcode opcode = instruction.opcode, opener = block_opener(opcode);
        if (opener != DXBC_OP_NOP) {
            if (!depth || blocks[depth - 1] != opener) return "an instruction continues a block that is not open";
            depth -= opcode == DXBC_OP_ENDIF || opcode == DXBC_OP_ENDLOOP || opcode == DXBC_OP_ENDSWITCH;
        } else if (opcode == DXBC_OP_IF || opcode == DXBC_OP_LOOP || opcode == DXBC_OP_SWITCH) {
            if (depth == MAX_NESTING) return "blocks nest more than 128 deep";
            blocks[depth++] = opcode;
        }
    }
    return depth ? "the program ends inside a block" : NULL;
}
