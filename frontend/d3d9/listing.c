#include "frontend/bytecode/listing.h"
#include "frontend/d3d9/d3d9.h"

static void list_constants(Listing *listing, const char *title, Bytes table) {
    Text *text = &listing->text;
    if (!d3d9_constant_count(table)) return;
    text_format(text, "// %s:\n", title);
    for (uint32_t i = 0; i < d3d9_constant_count(table); i++) {
        D3d9Constant constant = d3d9_constant(table, i);
        if (!constant.name) listing_fail(listing, table.data, "the constant table is corrupt");
        text_format(text, "//   %c%-4u %3u  ", "bics"[constant.register_set], constant.first_register,
                    constant.register_count);
        list_type(listing, constant.type.type_class, constant.type.base, constant.type.rows, constant.type.columns);
        text_char(text, ' ');
        list_name(listing, constant.name, 0);
        if (constant.type.elements > 1) text_format(text, "[%u]", constant.type.elements);
        text_char(text, '\n');
    }
    text_string(text, "//\n");
}

static void list_register(Listing *listing, const D3d9Shader *shader, const D3d9Operand *operand) {
    Text *text = &listing->text;
    if (operand->file == D3D9_RASTER_OUT || operand->file == D3D9_MISCELLANEOUS) {
        list_word(listing, operand->file == D3D9_RASTER_OUT ? "oPos|oFog|oPts" : "vPos|vFace", operand->number);
    } else {
        list_word(listing, "r|v|c|a||oD|o|i|oC|oDepth|s||||b|aL|half||l|p", operand->file);
        if (operand->file == D3D9_ADDRESS_OR_TEXTURE && shader->is_pixel) text->next[-1] = 't';
        if (operand->file == D3D9_OUTPUT && shader->version < 0x300) text_char(text, 'T');
        if (operand->file != D3D9_DEPTH_OUT && operand->file != D3D9_LOOP) text_integer(text, operand->number);
    }
    if (operand->is_relative && operand->relative_file == D3D9_LOOP) text_string(text, "[aL]");
    if (operand->is_relative && operand->relative_file != D3D9_LOOP)
        text_format(text, "[a0.%c]", "xyzw"[operand->relative_component]);
}

static void list_source(Listing *listing, const D3d9Shader *shader, const D3d9Operand *operand) {
    list_word(listing, "|-||-||-|1-||-||||-|!", operand->modifier);
    list_register(listing, shader, operand);
    list_word(listing, "||_bias|_bias|_bx2|_bx2||_x2|_x2|_dz|_dw|_abs|_abs|", operand->modifier);
    const uint8_t *from = operand->swizzle;
    if (from[0] == 0 && from[1] == 1 && from[2] == 2 && from[3] == 3) return;
    text_char(&listing->text, '.');
    bool repeats = from[0] == from[1] && from[1] == from[2] && from[2] == from[3];
    for (unsigned i = 0; i < (repeats ? 1 : 4); i++) text_char(&listing->text, "xyzw"[from[i]]);
}

static void list_mnemonic(Listing *listing, const D3d9Shader *shader, const D3d9Instruction *instruction) {
    Text *text = &listing->text;
    D3d9Opcode opcode = instruction->opcode;
    const D3d9Operand *to = &instruction->destination;
    text_string(text, opcode == D3D9_OP_TEXCOORD && shader->version == 0x104 ? "texcrd" : instruction->mnemonic);
    if (opcode == D3D9_OP_TEX && shader->version >= 0x104) list_word(listing, "ld|ldp|ldb", instruction->controls);
    if (opcode == D3D9_OP_IFC || opcode == D3D9_OP_BREAKC || opcode == D3D9_OP_SETP)
        list_word(listing, "|_gt|_eq|_ge|_lt|_ne|_le", instruction->controls);
    if (opcode == D3D9_OP_DCL && to->file == D3D9_SAMPLER) {
        list_word(listing, "||_2d|_cube|_volume", bit_field(instruction->declaration, 27, 4));
    } else if (opcode == D3D9_OP_DCL && to->file != D3D9_MISCELLANEOUS &&
               (!shader->is_pixel || shader->version >= 0x300)) {
        text_format(text, "_%s", d3d9_usage_name(instruction->declaration));
        if (bit_field(instruction->declaration, 16, 4)) text_integer(text, bit_field(instruction->declaration, 16, 4));
    }
    if (to->shift) text_format(text, to->shift > 0 ? "_x%d" : "_d%d", 1 << (to->shift > 0 ? to->shift : -to->shift));
    text_format(text, "%s%s%s", to->modifier & 1 ? "_sat" : "", to->modifier & 2 ? "_pp" : "",
                to->modifier & 4 ? "_centroid" : "");
}

static void list_instruction(Listing *listing, const D3d9Shader *shader, const D3d9Instruction *instruction) {
    Text *text = &listing->text;
    D3d9Opcode opcode = instruction->opcode;
    list_indent(listing, !strncmp(instruction->mnemonic, "end", 3) || opcode == D3D9_OP_ELSE,
                opcode == D3D9_OP_LOOP || opcode == D3D9_OP_REP || (opcode >= D3D9_OP_IF && opcode <= D3D9_OP_ELSE));
    if (instruction->is_coissued) text_string(text, "+ ");
    if (instruction->is_predicated) {
        text_char(text, '(');
        list_source(listing, shader, &instruction->predicate);
        text_string(text, ") ");
    }
    list_mnemonic(listing, shader, instruction);
    if (instruction->has_destination) {
        text_char(text, ' ');
        list_register(listing, shader, &instruction->destination);
        if (instruction->destination.mask != 15) {
            text_char(text, '.');
            list_mask(listing, instruction->destination.mask);
        }
    }
    for (uint32_t i = 0; i < instruction->source_count; i++) {
        text_string(text, i || instruction->has_destination ? ", " : " ");
        list_source(listing, shader, &instruction->sources[i]);
    }
    for (size_t at = 0; at < instruction->words.size; at += 4) {
        uint32_t word = bytes_u32(instruction->words, at);
        text_string(text, opcode != D3D9_OP_DEFB ? ", " : word ? ", true" : ", false");
        if (opcode == D3D9_OP_DEF) list_float(listing, word);
        if (opcode == D3D9_OP_DEFI) text_integer(text, (int32_t)word);
    }
    text_char(text, '\n');
}

void list_d3d9(Listing *listing, Bytes bytes) {
    D3d9Shader shader;
    size_t offset;
    const char *error = d3d9_open(bytes, &shader, &offset);
    if (error) listing_fail(listing, bytes.data + offset, error);
    list_constants(listing, "Constants (register, count, type)", shader.constant_table);
    list_constants(listing, "Parameters of the preshader, which computes further constants",
                   d3d9_comment(bytes_from(d3d9_comment(shader.code, "PRES"), 4), "CTAB"));
    char profile[D3D9_PROFILE_SIZE];
    text_format(&listing->text, "%s\n", d3d9_profile(&shader, profile));
    uint32_t total = 0, texture = 0, arithmetic = 0;
    D3d9Instruction instruction;
    listing->depth = 0;
    for (Bytes code = shader.code; code.size;) {
        d3d9_decode(&shader, &code, &instruction);
        if (instruction.opcode == D3D9_OP_COMMENT) continue;
        list_instruction(listing, &shader, &instruction);
        if (instruction.opcode == D3D9_OP_DCL || instruction.words.size) continue;
        total++;
        if (instruction.has_destination) *(strncmp(instruction.mnemonic, "tex", 3) != 0 ? &arithmetic : &texture) += 1;
    }
    text_format(&listing->text, "// %u instructions: %u arithmetic, %u texture, %u flow.\n", total, arithmetic, texture,
                total - arithmetic - texture);
}
