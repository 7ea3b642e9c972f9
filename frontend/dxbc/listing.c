#include "frontend/bytecode/listing.h"
#include "frontend/dxbc/dxbc.h"

enum { DEEPEST_STRUCT = 8 };

static const char dimensions[] = "unknown|buffer|texture1d|texture2d|texture2dms|texture3d|texturecube|texture1darray|"
                                 "texture2darray|texture2dmsarray|texturecubearray|raw_buffer|structured_buffer";

static void list_variable(Listing *listing, const Dxbc *dxbc, DxbcVariable variable, unsigned depth) {
    DxbcType type;
    if (!variable.name || !dxbc_type(dxbc, variable.type, &type) || depth > DEEPEST_STRUCT)
        listing_fail(listing, dxbc->reflection.data, "a type in the RDEF chunk is corrupt");
    text_format(&listing->text, "//   %5u  %*s", variable.offset, 2 * (int)depth, "");
    list_type(listing, type.type_class, type.base, type.rows, type.columns);
    text_char(&listing->text, ' ');
    list_name(listing, variable.name, 0);
    if (type.elements) text_format(&listing->text, "[%u]", type.elements);
    text_string(&listing->text, variable.used ? "\n" : " (unused)\n");
    for (uint32_t i = 0; i < type.member_count; i++) {
        DxbcVariable member = dxbc_member(dxbc, &type, i);
        member.offset += variable.offset;
        list_variable(listing, dxbc, member, depth + 1);
    }
}

static void list_reflection(Listing *listing, const Dxbc *dxbc) {
    Text *text = &listing->text;
    for (uint32_t i = 0; i < dxbc->buffer_count; i++) {
        DxbcBuffer buffer = dxbc_buffer(dxbc, i);
        text_string(text, "// Buffer ");
        list_name(listing, buffer.name, 0);
        text_format(text, ", %u bytes:\n", buffer.size);
        for (uint32_t k = 0; k < buffer.variable_count; k++)
            list_variable(listing, dxbc, dxbc_variable(dxbc, &buffer, k), 0);
        text_string(text, "//\n");
    }
    if (!dxbc->binding_count) return;
    text_string(text, "// Resource bindings:\n");
    for (uint32_t i = 0; i < dxbc->binding_count; i++) {
        DxbcBinding binding = dxbc_binding(dxbc, i);
        text_format(text, "//   %c%-4u ", dxbc_binding_class(&binding), binding.slot);
        list_name(listing, binding.name, 28);
        list_word(
            listing,
            " cbuffer| tbuffer| texture| sampler| typed UAV| structured buffer| structured UAV| byte buffer| byte UAV|"
            " append buffer| consume buffer| structured UAV with counter",
            binding.kind);
        if (binding.dimension > 1)
            list_word(listing, "|| 1d| 1d array| 2d| 2d array| 2d ms| 2d ms array| 3d| cube| cube array|",
                      binding.dimension);
        if (binding.count != 1) text_format(text, ", %u of them", binding.count);
        if (binding.space) text_format(text, ", space %u", binding.space);
        text_char(text, '\n');
    }
    text_string(text, "//\n");
}

static void list_signature(Listing *listing, const char *title, const DxbcSignature *signature, char class) {
    Text *text = &listing->text;
    if (!signature->count) return;
    text_format(text, "// %s signature:\n", title);
    for (uint32_t i = 0; i < signature->count; i++) {
        DxbcElement element = dxbc_element(signature, i);
        text_string(text, "//   ");
        list_name(listing, element.semantic, 20);
        text_format(text, " %2u  ", element.index);
        list_word(listing, "?    |uint |int  |float", element.component_type);
        if (element.reg != UINT32_MAX) {
            text_format(text, "  %c%u.", class, element.reg);
            list_mask(listing, element.mask);
        }
        text_string(text, class == 'v' && !element.usage_mask ? " (unused)\n" : "\n");
    }
    text_string(text, "//\n");
}

// `kind` is the operand's letter in opcodes.def. Bits of no type are shown as a float if they look like one.
static void list_literal(Listing *listing, uint32_t bits, char kind) {
    uint32_t exponent = bit_field(bits, 23, 8);
    if (kind == 'f' || (kind == 'x' && exponent && exponent != 255))
        list_float(listing, bits);
    else if (bits + 10000 > 20000)
        text_format(&listing->text, "0x%08x", bits);
    else
        text_integer(&listing->text, (int32_t)bits);
}

static void list_operand(Listing *listing, const DxbcOperand *operand, char kind) {
    Text *text = &listing->text;
    bool is_literal = operand->file == DXBC_IMMEDIATE32 || operand->file == DXBC_IMMEDIATE64;
    text_string(text, operand->negate ? operand->absolute ? "-|" : "-" : operand->absolute ? "|" : "");
    list_word(
        listing,
        "r|v|o|x|l|d|s|t|cb|icb|l|vPrim|oDepth|null|rasterizer|oMask|m|fb|ft|fp|fi|fo|vOutputControlPointID|"
        "vForkInstanceID|vJoinInstanceID|vicp|vocp|vpc|vDomain|this|u|g|vThreadID|vThreadGroupID|vThreadIDInGroup|"
        "vCoverage|vThreadIDInGroupFlattened|vGSInstanceID|oDepthGE|oDepthLE|vCycleCounter|oStencilRef|vInnerCoverage",
        operand->file);
    unsigned words = !is_literal                                                     ? 0
                     : operand->file == DXBC_IMMEDIATE64 && operand->components == 1 ? 2
                                                                                     : operand->components;
    for (unsigned i = 0; i < words; i++) {
        text_string(text, i ? ", " : "(");
        list_literal(listing, operand->immediate[i], kind);
    }
    if (words) text_char(text, ')');
    bool indexes_vertex =
        operand->index_count > 1 && (operand->file == DXBC_INPUT || (operand->file >= 25 && operand->file <= 26));
    for (unsigned i = 0; i < operand->index_count; i++) {
        bool bracketed = i || operand->relative[i] || indexes_vertex || operand->file == DXBC_IMMEDIATE_BUFFER;
        if (bracketed) text_char(text, '[');
        if (operand->relative[i]) list_operand(listing, operand->relative[i], 'i');
        text_format(text, "%s%u%s", operand->relative[i] ? " + " : "", operand->index[i], bracketed ? "]" : "");
    }
    if (!is_literal && operand->components == 4 && kind != 'R' && (operand->selection != DXBC_MASK || operand->mask)) {
        text_char(text, '.');
        list_mask(listing, operand->mask);
        for (unsigned i = 0; i < (operand->selection == DXBC_SWIZZLE ? 4 : operand->selection == DXBC_SELECT_ONE); i++)
            text_char(text, "xyzw"[operand->swizzle[i]]);
    }
    if (operand->absolute) text_char(text, '|');
    if (operand->precision) list_word(listing, "| {min16f}| {min2_8f}|| {min16i}| {min16u}", operand->precision);
}

static void list_return_types(Listing *listing, uint32_t types) {
    for (unsigned i = 0; i < 4; i++) {
        text_char(&listing->text, i ? ',' : '(');
        list_word(listing, "|unorm|snorm|sint|uint|float|mixed|double|continued|unused", bit_field(types, 4 * i, 4));
    }
    text_char(&listing->text, ')');
}

static void list_flags(Listing *listing, const char *words, uint32_t flags, const char *first, const char *between) {
    for (uint32_t i = 0; flags >> i; i++) {
        if (!(flags >> i & 1)) continue;
        text_string(&listing->text, flags & ((1U << i) - 1) ? between : first);
        list_word(listing, words, i);
    }
}

// What the opcode's own bits say, between the mnemonic and the operands.
static void list_controls(Listing *listing, const DxbcInstruction *instruction) {
    Text *text = &listing->text;
    uint32_t controls = bit_field(instruction->token, 11, 13);
    switch (instruction->opcode) {
    case DXBC_OP_IF:
    case DXBC_OP_BREAKC:
    case DXBC_OP_CALLC:
    case DXBC_OP_CONTINUEC:
    case DXBC_OP_RETC:
    case DXBC_OP_DISCARD: text_string(text, instruction->token & DXBC_TEST_NONZERO ? "_nz" : "_z"); break;
    case DXBC_OP_RESINFO: list_word(listing, "|_rcpFloat|_uint", controls & 3); break;
    case DXBC_OP_SAMPLEINFO: list_word(listing, "|_uint", controls & 1); break;
    case DXBC_OP_SYNC:
        text_format(text, "%s%s%s%s", controls & 8 ? "_uglobal" : "", controls & 4 ? "_ugroup" : "",
                    controls & 2 ? "_g" : "", controls & 1 ? "_t" : "");
        break;
    case DXBC_OP_DCL_RESOURCE:
    case DXBC_OP_DCL_UAV_TYPED:
        text_char(text, '_');
        list_word(listing, dimensions, controls & 31);
        if (instruction->opcode == DXBC_OP_DCL_UAV_TYPED && controls & 32) text_string(text, "_glc");
        text_char(text, ' ');
        list_return_types(listing, bytes_u32(instruction->words, 0));
        break;
    case DXBC_OP_DCL_UAV_RAW:
    case DXBC_OP_DCL_UAV_STRUCTURED:
        text_format(text, "%s%s", controls & 32 ? "_glc" : "", controls & 4096 ? "_opc" : "");
        break;
    case DXBC_OP_DCL_INPUT_PS:
    case DXBC_OP_DCL_INPUT_PS_SGV:
    case DXBC_OP_DCL_INPUT_PS_SIV:
        list_word(
            listing,
            "| constant| linear| linear centroid| linear noperspective| linear noperspective centroid| linear sample|"
            " linear noperspective sample",
            controls & 15);
        break;
    case DXBC_OP_DCL_GLOBAL_FLAGS:
        list_flags(
            listing,
            "refactoringAllowed|enableDoublePrecisionFloatOps|forceEarlyDepthStencil|enableRawAndStructuredBuffers|"
            "skipOptimization|enableMinimumPrecision|enable11_1DoubleExtensions|enable11_1ShaderExtensions|"
            "allResourcesBound",
            controls, " ", " | ");
        break;
    case DXBC_OP_DCL_INPUTPRIMITIVE:
        list_word(listing, "| point| line| triangle||| lineadj| triangleadj", controls & 63);
        break;
    case DXBC_OP_DCL_OUTPUTTOPOLOGY:
        list_word(listing, "| pointlist| linelist| linestrip| trianglelist| trianglestrip", controls & 63);
        break;
    case DXBC_OP_DCL_TESSELLATOR_DOMAIN:
        list_word(listing, "| domain_isoline| domain_tri| domain_quad", controls & 3);
        break;
    case DXBC_OP_DCL_TESSELLATOR_PARTITIONING:
        list_word(
            listing,
            "| partitioning_integer| partitioning_pow2| partitioning_fractional_odd| partitioning_fractional_even",
            controls & 7);
        break;
    case DXBC_OP_DCL_TESSELLATOR_OUTPUT_PRIMITIVE:
        list_word(listing, "| output_point| output_line| output_triangle_cw| output_triangle_ccw", controls & 7);
        break;
    case DXBC_OP_DCL_INPUT_CONTROL_POINT_COUNT:
    case DXBC_OP_DCL_OUTPUT_CONTROL_POINT_COUNT: text_format(text, " %u", controls & 63); break;
    default:
        if (instruction->token & DXBC_SATURATE && strspn(instruction->info->operands, "FXD")) text_string(text, "_sat");
    }
}

static void list_extensions(Listing *listing, const DxbcInstruction *instruction) {
    Text *text = &listing->text;
    const int *offset = instruction->texel_offset;
    text_format(text, "%s%s", instruction->has_texel_offset ? "_aoffimmi" : "",
                instruction->dimension ? "_indexable" : "");
    if (instruction->has_texel_offset) text_format(text, "(%d,%d,%d)", offset[0], offset[1], offset[2]);
    if (!instruction->dimension) return;
    text_char(text, '(');
    list_word(listing, dimensions, instruction->dimension);
    if (instruction->stride) text_format(text, ", stride=%u", instruction->stride);
    text_char(text, ')');
    list_return_types(listing, instruction->return_types);
}

// What follows the operands.
static void list_words(Listing *listing, const DxbcInstruction *instruction) {
    Text *text = &listing->text;
    Bytes words = instruction->words;
    DxbcOpcode opcode = instruction->opcode;
    if (opcode == DXBC_OP_DCL_RESOURCE || opcode == DXBC_OP_DCL_UAV_TYPED) words = bytes_from(words, 4);
    if (opcode == DXBC_OP_DCL_SAMPLER)
        list_word(listing, ", mode_default|, mode_comparison|, mode_mono", bit_field(instruction->token, 11, 4));
    if (opcode == DXBC_OP_DCL_CONSTANTBUFFER)
        list_word(listing, ", immediateIndexed|, dynamicIndexed", bit_field(instruction->token, 11, 1));
    if (opcode == DXBC_OP_DCL_INDEXABLE_TEMP) {
        text_format(text, " x%u[%u], %u", bytes_u32(words, 0), bytes_u32(words, 4), bytes_u32(words, 8));
        return;
    }
    for (size_t at = 0; at < words.size; at += 4) {
        uint32_t word = bytes_u32(words, at);
        text_string(text, at || instruction->operand_count ? ", " : " ");
        if (opcode >= DXBC_OP_DCL_INPUT && opcode <= DXBC_OP_DCL_OUTPUT_SIV)
            list_word(listing,
                      "undefined|position|clip_distance|cull_distance|rendertarget_array_index|viewport_array_index|"
                      "vertex_id|"
                      "primitive_id|instance_id|is_front_face|sampleIndex|finalQuadUeq0EdgeTessFactor|"
                      "finalQuadVeq0EdgeTessFactor|"
                      "finalQuadUeq1EdgeTessFactor|finalQuadVeq1EdgeTessFactor|finalQuadUInsideTessFactor|"
                      "finalQuadVInsideTessFactor|"
                      "finalTriUeq0EdgeTessFactor|finalTriVeq0EdgeTessFactor|finalTriWeq0EdgeTessFactor|"
                      "finalTriInsideTessFactor|"
                      "finalLineDetailTessFactor|finalLineDensityTessFactor",
                      word);
        else
            list_literal(listing, word, opcode == DXBC_OP_DCL_HS_MAX_TESSFACTOR ? 'f' : 'u');
    }
}

static void list_data(Listing *listing, const DxbcInstruction *instruction) {
    if (instruction->token >> 11 != DXBC_IMMEDIATE_BUFFER_CLASS) {
        text_format(&listing->text, "// %zu bytes of other data", instruction->words.size);
        return;
    }
    text_string(&listing->text, "dcl_immediateConstantBuffer {");
    for (size_t at = 0; at < instruction->words.size; at += 4) {
        text_string(&listing->text, at % 16 ? ", " : at ? "},\n                              { " : " { ");
        list_literal(listing, bytes_u32(instruction->words, at), 'x');
    }
    text_string(&listing->text, "} }");
}

static void list_instruction(Listing *listing, const DxbcInstruction *instruction) {
    DxbcOpcode opcode = instruction->opcode;
    list_indent(listing, opcode == DXBC_OP_ELSE || (opcode >= DXBC_OP_ENDIF && opcode <= DXBC_OP_ENDSWITCH),
                opcode == DXBC_OP_IF || opcode == DXBC_OP_ELSE || opcode == DXBC_OP_LOOP || opcode == DXBC_OP_SWITCH);
    text_string(&listing->text, instruction->info->mnemonic);
    list_extensions(listing, instruction);
    list_controls(listing, instruction);
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        text_string(&listing->text, i ? ", " : " ");
        char kind = instruction->info->operands[i];
        list_operand(listing, &instruction->operands[i],
                     opcode == DXBC_OP_DCL_CONSTANTBUFFER ? 'R'
                     : kind == 'R'                        ? 'r'
                                                          : kind);
    }
    list_words(listing, instruction);
}

void list_dxbc(Listing *listing, Bytes bytes) {
    Dxbc dxbc;
    size_t offset = 0;
    const char *error = dxbc_open(bytes, &dxbc);
    if (!error) error = dxbc_check_code(&dxbc, &offset);
    if (!error && (dxbc.is_dxil || !dxbc.major)) error = "DXIL is not disassembled; `dxc -dumpbin` does that";
    if (error) listing_fail(listing, bytes.data + offset, error);
    list_reflection(listing, &dxbc);
    list_signature(listing, "Input", &dxbc.inputs, 'v');
    list_signature(listing, "Output", &dxbc.outputs, 'o');
    list_signature(listing, "Patch constant", &dxbc.patch_constants, 'o');
    text_format(&listing->text, "%cs_%u_%u\n", *dxbc_stage_name(dxbc.stage), dxbc.major, dxbc.minor);
    uint32_t total = 0, resource = 0, arithmetic = 0, temporaries = 0;
    DxbcInstruction instruction;
    for (Bytes code = dxbc.code; code.size; text_char(&listing->text, '\n')) {
        dxbc_decode(&code, &instruction);
        (instruction.opcode == DXBC_OP_CUSTOMDATA ? list_data : list_instruction)(listing, &instruction);
        const DxbcOpcodeInfo *info = instruction.info;
        if (instruction.opcode == DXBC_OP_DCL_TEMPS) temporaries = bytes_u32(instruction.words, 0);
        if (instruction.opcode == DXBC_OP_CUSTOMDATA || !strncmp(info->mnemonic, "dcl", 3) ||
            !strncmp(info->mnemonic, "hs_", 3))
            continue;
        total++;
        if (strspn(info->operands, "FIUXDR")) *(strpbrk(info->operands, "rR") ? &resource : &arithmetic) += 1;
    }
    text_format(&listing->text,
                "// %u instructions: %u arithmetic, %u texture and memory, %u flow. %u temporary registers.\n", total,
                arithmetic, resource, total - arithmetic - resource, temporaries);
}
