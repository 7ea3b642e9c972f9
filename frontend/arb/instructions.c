#include "base/prefix.h"
#include "base/words.h"
#include "frontend/arb/arb.h"

typedef enum Form {
    COMPONENTWISE,
    SCALAR,
    DOT3,
    DOT4,
    DPH,
    DST,
    EXP,
    LIT,
    LOG,
    LRP,
    MAD,
    MOV,
    POW,
    RCP,
    RSQ,
    SCS,
    CMP,
    XPD,
    ARL,
    SWZ,
    KIL,
    TEX,
    TXB,
    TXP
} Form;
enum { VERTEX = 1, FRAGMENT = 2, BOTH = 3 };

typedef struct Mnemonic {
    const char *name;
    uint8_t form, op, sources, stages;
} Mnemonic;

// clang-format off
static const Mnemonic mnemonics[] = {
    {"ABS", COMPONENTWISE, OP_ABS, 1, BOTH},    {"ADD", COMPONENTWISE, OP_ADD, 2, BOTH},
    {"FLR", COMPONENTWISE, OP_FLOOR, 1, BOTH},  {"FRC", COMPONENTWISE, OP_FRACT, 1, BOTH},
    {"MAX", COMPONENTWISE, OP_MAX, 2, BOTH},    {"MIN", COMPONENTWISE, OP_MIN, 2, BOTH},
    {"MUL", COMPONENTWISE, OP_MULTIPLY, 2, BOTH}, {"SUB", COMPONENTWISE, OP_SUBTRACT, 2, BOTH},
    {"SLT", COMPONENTWISE, OP_LESS, 2, BOTH},   {"SGE", COMPONENTWISE, OP_GREATER_EQUAL, 2, BOTH},
    {"EX2", SCALAR, OP_EXP2, 1, BOTH},          {"LG2", SCALAR, OP_LOG2, 1, BOTH},
    {"SIN", SCALAR, OP_SIN, 1, FRAGMENT},       {"COS", SCALAR, OP_COS, 1, FRAGMENT},
    {"DP3", DOT3, 0, 2, BOTH},    {"DP4", DOT4, 0, 2, BOTH},    {"DPH", DPH, 0, 2, BOTH},     {"DST", DST, 0, 2, BOTH},
    {"LIT", LIT, 0, 1, BOTH},     {"MAD", MAD, 0, 3, BOTH},     {"MOV", MOV, 0, 1, BOTH},     {"POW", POW, 0, 2, BOTH},
    {"RCP", RCP, 0, 1, BOTH},     {"RSQ", RSQ, 0, 1, BOTH},     {"XPD", XPD, 0, 2, BOTH},     {"SWZ", SWZ, 0, 1, BOTH},
    {"ARL", ARL, 0, 1, VERTEX},   {"EXP", EXP, 0, 1, VERTEX},   {"LOG", LOG, 0, 1, VERTEX},
    {"CMP", CMP, 0, 3, FRAGMENT}, {"LRP", LRP, 0, 3, FRAGMENT}, {"SCS", SCS, 0, 1, FRAGMENT}, {"KIL", KIL, 0, 1, FRAGMENT},
    {"TEX", TEX, 0, 1, FRAGMENT}, {"TXB", TXB, 0, 1, FRAGMENT}, {"TXP", TXP, 0, 1, FRAGMENT},
};
// clang-format on

static Lanes read_lanes(ArbReader *reader) {
    static const char letters[] = "xyzwrgba";
    const char *word = arb_word(reader, "components");
    if (strlen(word) > 4 || word[strspn(word, letters)])
        machine_fail(reader->machine, "'%s' names no components", word);
    Lanes lanes = {0};
    for (; *word; word++) lanes_add(&lanes, (unsigned)(strchr(letters, *word) - letters) % 4);
    return lanes;
}

static ArbSymbol *read_name(ArbReader *reader) {
    const char *word = arb_peek(reader);
    if (!strcmp(word, "result") || !strcmp(word, reader->is_fragment ? "fragment" : "vertex"))
        return arb_stage_binding(reader);
    ArbSymbol *symbol = arb_find(reader, arb_word(reader, "an operand"));
    if (!symbol) machine_fail(reader->machine, "'%s' is not declared", word);
    return symbol;
}

// An array that is no single range of parameters is copied into one of its own.
static void prepare_indexing(ArbReader *reader, ArbSymbol *array) {
    const ArbValue *elements = array->elements.items;
    bool is_range = elements->bank && elements->bank != reader->state;
    for (uint32_t i = 0; i < array->elements.count; i++)
        is_range &= elements[i].bank == elements->bank && elements[i].number == elements->number + i;
    array->first = is_range ? elements->number : 0;
    array->indexed = is_range
                         ? elements->bank
                         : machine_bank(reader->machine, STORAGE_LOCAL, "table", TYPE_FLOAT4, array->elements.count);
    for (uint32_t i = 0; !is_range && i < array->elements.count; i++)
        machine_write(reader->machine, bank_element(reader->machine, array->indexed, i, NULL), 15,
                      ir_clone(reader->module, elements[i].read));
}

static Inst *read_element(ArbReader *reader, ArbSymbol *array) {
    Module *module = reader->module;
    arb_expect(reader, "[");
    Inst *element;
    const ArbSymbol *address = arb_find(reader, arb_peek(reader));
    if (address && address->kind == ARB_ADDRESS) {
        read_name(reader);
        arb_expect(reader, ".");
        arb_expect(reader, "x");
        bool back = arb_accept(reader, "-");
        uint32_t step = back || arb_accept(reader, "+") ? arb_integer(reader, LIMIT_REGISTERS) : 0;
        if (!array->indexed) prepare_indexing(reader, array);
        element = bank_element(reader->machine, array->indexed, array->first + (back ? -step : step),
                               component_of(module, address->value.read, 0));
    } else {
        element = ir_clone(module, array->elements.items[arb_integer(reader, array->elements.count)].read);
    }
    arb_expect(reader, "]");
    return element;
}

static Inst *read_register(ArbReader *reader) {
    const char *word = arb_peek(reader);
    if (!*word || is_digit(*word) || !strcmp(word, "state") || !strcmp(word, "program")) {
        ArbSymbol parameter = {0};
        arb_parameter_binding(reader, &parameter);
        if (parameter.elements.count != 1) machine_fail(reader->machine, "an operand must be one vector");
        return ir_clone(reader->module, parameter.elements.items->read);
    }
    ArbSymbol *symbol = read_name(reader);
    if (symbol->kind == ARB_RESULT || symbol->kind == ARB_ADDRESS)
        machine_fail(reader->machine, "'%s' cannot be read", word);
    return symbol->kind == ARB_ARRAY ? read_element(reader, symbol) : ir_clone(reader->module, symbol->value.read);
}

static Inst *read_source(ArbReader *reader) {
    bool negative = arb_negative(reader);
    Inst *value = read_register(reader);
    if (arb_accept(reader, ".")) {
        Lanes lanes = read_lanes(reader);
        if (lanes.count != 1 && lanes.count != 4) machine_fail(reader->machine, "a swizzle has one component or four");
        value = pick_lanes(reader->module, value,
                           lanes.count == 1 ? (Lanes){lanes.swizzle * SWIZZLE(1, 1, 1, 1), 4} : lanes);
    }
    return negative ? IR(reader->module, OP_NEGATE, value) : value;
}

static Inst *extended_swizzle(ArbReader *reader, const Inst *value) {
    Module *module = reader->module;
    InstList parts = {0};
    for (unsigned i = 0; i < 4; i++) {
        arb_expect(reader, ",");
        bool negative = arb_negative(reader);
        Inst *part = arb_accept(reader, "0")   ? ir_float(module, 0)
                     : arb_accept(reader, "1") ? ir_float(module, 1)
                                               : component_of(module, value, lane_at(read_lanes(reader), 0));
        list_append(&parts, negative ? IR(module, OP_NEGATE, part) : part);
    }
    return ir_construct(module, TYPE_FLOAT4, parts.first);
}

static Inst *sample(ArbReader *reader, Form form, const Inst *operand) {
    static const struct Target {
        const char *name;
        uint8_t dimension;
    } targets[] = {{"1D", DIMENSION_1D},
                   {"2D", DIMENSION_2D},
                   {"RECT", DIMENSION_2D},
                   {"3D", DIMENSION_3D},
                   {"CUBE", DIMENSION_CUBE}};
    Module *module = reader->module;
    arb_expect(reader, ",");
    arb_expect(reader, "texture");
    uint32_t unit = arb_optional_index(reader, ARB_TEXTURE_UNITS);
    arb_expect(reader, ",");
    const char *word = arb_word(reader, "a texture target");
    const char *shape = word;
    bool compares = skip_prefix(&shape, "SHADOW");
    const struct Target *target = FIND_WORD(targets, shape);
    if (!target || (compares && target->dimension != DIMENSION_2D))
        machine_fail(reader->machine, "the texture target '%s' is not supported", word);
    if (compares && form == TXB) machine_fail(reader->machine, "other languages cannot compare with a bias");
    Type type = {.kind = KIND_COMBINED,
                 .dimension = target->dimension,
                 .comparison = compares,
                 .element = compares ? TYPE_FLOAT : TYPE_FLOAT4};
    if (!reader->textures[unit])
        reader->textures[unit] =
            machine_resource(reader->machine, STORAGE_HANDLE, arena_format(module->arena, "texture%u", unit),
                             type_intern(module, type), 's', unit);
    Inst *texture = ir_load(module, reader->textures[unit]);
    if (texture->type != type_intern(module, type))
        machine_fail(reader->machine, "texture unit %u already has another target", unit);

    if (form == TXP) operand = IR(module, OP_DIVIDE, ir_clone(module, operand), component_of(module, operand, 3));
    Inst *position = leading_components(module, operand, type_coordinates(&type));
    if (!strcmp(target->name, "RECT")) {
        Inst *size = IR(module, OP_TEXTURE_SIZE, ir_clone(module, texture), ir_int(module, 0));
        position = IR(module, OP_DIVIDE, position, ir_convert(module, size, SCALAR_FLOAT));
    }
    if (!compares)
        return IR(module, form == TXB ? OP_SAMPLE_BIAS : OP_SAMPLE, texture, position,
                  form == TXB ? component_of(module, operand, 3) : NULL);
    Inst *lit = IR(module, OP_SAMPLE_COMPARE, texture, position, component_of(module, operand, 2));
    return with_w(module, ir_splat(module, machine_pin(reader->machine, lit), TYPE_FLOAT3), 1);
}

static Inst *logarithm_parts(ArbReader *reader, Inst *scalar) {
    Module *module = reader->module;
    Inst *size = IR(module, OP_ABS, scalar),
         *logarithm = machine_pin(reader->machine, IR(module, OP_LOG2, ir_clone(module, size)));
    Inst *exponent = machine_pin(reader->machine, IR(module, OP_FLOOR, ir_clone(module, logarithm)));
    Inst *mantissa = IR(module, OP_DIVIDE, size, IR(module, OP_EXP2, ir_clone(module, exponent)));
    return ir_construct(module, TYPE_FLOAT4, OPERANDS(exponent, mantissa, logarithm, ir_float(module, 1)));
}

static Inst *compute(ArbReader *reader, const Mnemonic *mnemonic, Inst *a, Inst *b, Inst *c) {
    Module *module = reader->module;
    Inst *x = component_of(module, a, 0);
    switch ((Form)mnemonic->form) {
    case COMPONENTWISE: return ir_convert(module, IR(module, mnemonic->op, a, b), SCALAR_FLOAT);
    case SCALAR: return IR(module, mnemonic->op, x);
    case DOT3: return dot_product(module, a, b, 3);
    case DOT4: return dot_product(module, a, b, 4);
    case DPH: return IR(module, OP_ADD, dot_product(module, a, b, 3), component_of(module, b, 3));
    case DST: return distance_vector(module, a, b);
    case EXP: return exponent_parts(module, x);
    case LOG: return logarithm_parts(reader, x);
    case LIT: return lighting_coefficients(module, a);
    case LRP: return IR(module, OP_MIX, c, b, a);
    case MAD: return IR(module, OP_ADD, IR(module, OP_MULTIPLY, a, b), c);
    case POW: return total_power(module, x, component_of(module, b, 0));
    case RCP: return IR(module, OP_DIVIDE, ir_float(module, 1), x);
    case RSQ: return IR(module, OP_INVERSE_SQRT, IR(module, OP_ABS, x));
    case SCS: return cosine_and_sine(module, x);
    case CMP: return IR(module, OP_SELECT, IR(module, OP_LESS, a, ir_number(module, TYPE_FLOAT4, 0)), b, c);
    case XPD: return cross_product(module, a, b);
    case ARL: return ir_convert(module, IR(module, OP_FLOOR, x), SCALAR_INT);
    case SWZ: return extended_swizzle(reader, a);
    case TEX:
    case TXB:
    case TXP: return sample(reader, mnemonic->form, a);
    default: return a;
    }
}

void arb_instruction(ArbReader *reader) {
    Module *module = reader->module;
    const char *word = arb_word(reader, "an instruction, or END");
    bool saturates = reader->is_fragment && strlen(word) == 7 && !strcmp(word + 3, "_SAT");
    const Mnemonic *mnemonic = FIND_WORD(mnemonics, saturates ? arena_string(module->arena, word, 3) : word);
    if (!mnemonic || !(mnemonic->stages & (reader->is_fragment ? FRAGMENT : VERTEX)))
        machine_fail(reader->machine, "an ARB %s program has no instruction '%s'",
                     stage_name(reader->machine->entry->stage), word);
    if (mnemonic->form == KIL) {
        discard_if_negative(reader->machine, read_source(reader));
        return;
    }
    const ArbSymbol *destination = read_name(reader);
    if (mnemonic->form == ARL ? destination->kind != ARB_ADDRESS
                              : destination->kind != ARB_TEMPORARY && destination->kind != ARB_RESULT)
        machine_fail(reader->machine, "%s cannot write to this", word);
    Lanes lanes = arb_accept(reader, ".") ? read_lanes(reader) : first_lanes(4);
    unsigned mask = 0;
    for (unsigned i = 0; i < lanes.count; i++) mask |= 1U << lane_at(lanes, i);
    Inst *sources[3] = {0};
    for (unsigned i = 0; i < mnemonic->sources; i++) {
        arb_expect(reader, ",");
        sources[i] = read_source(reader);
    }
    Inst *value = compute(reader, mnemonic, sources[0], sources[1], sources[2]);
    if (saturates) value = IR(module, OP_SATURATE, value);
    machine_write(reader->machine, ir_clone(module, destination->value.read), mask,
                  pick_lanes(module, value, lanes_of_mask(mask)));
}
