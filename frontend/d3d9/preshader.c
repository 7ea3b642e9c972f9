// A preshader is a version and then comments: CTAB names its inputs, CLIT holds its literals as doubles, and FXLC its
// code. Direct3D ran it on the processor and passed the results as constants. Here it becomes the start of the shader.
#include "frontend/d3d9/lift.h"
#include "ir/constant.h"

enum { LITERALS = 1, PARAMETERS, FLOAT_RESULTS = 4, BOOL_RESULTS, INT_RESULTS, TEMPORARIES, TABLES };
enum { MOST_OPERANDS = 8, EVALUATED_WORDS = 256 };

typedef struct Preshader {
    Machine *machine;
    Bytes table, literals, code;
    D3d9Lifter *lifter; // NULL where it is only evaluated, in `values`
    Bank *parameters;
    RegisterFile temporaries;
    double (*values)[EVALUATED_WORDS];
} Preshader;

// Offsets count components.
typedef struct Operand {
    uint32_t table, offset;
    uint32_t index_table, index_offset;
} Operand;

static _Noreturn void corrupt(Preshader *preshader) { machine_fail(preshader->machine, "the preshader is corrupt"); }

static uint32_t next_word(Preshader *preshader) {
    if (preshader->code.size < 4) corrupt(preshader);
    uint32_t word = bytes_u32(preshader->code, 0);
    preshader->code = bytes_from(preshader->code, 4);
    return word;
}

static Operand next_operand(Preshader *preshader) {
    Operand operand = {0};
    if (next_word(preshader)) {
        operand.index_table = next_word(preshader);
        operand.index_offset = next_word(preshader);
    }
    operand.table = next_word(preshader);
    operand.offset = next_word(preshader);
    if (operand.table >= TABLES || operand.index_table >= TABLES) corrupt(preshader);
    return operand;
}

static double *evaluated(Preshader *preshader, uint32_t table, uint64_t offset) {
    if (offset >= EVALUATED_WORDS) corrupt(preshader);
    return &preshader->values[table][offset];
}

static Inst *place_of(Preshader *preshader, uint32_t table, uint32_t offset) {
    static const uint8_t sets[] = {D3D9_SET_FLOAT, D3D9_SET_BOOL, D3D9_SET_INT};
    if (table < FLOAT_RESULTS) corrupt(preshader);
    Inst *whole = table == TEMPORARIES ? machine_register(preshader->machine, &preshader->temporaries, offset / 4, NULL)
                                       : d3d9_computed_constant(preshader->lifter, sets[table - FLOAT_RESULTS],
                                                                offset / 4, FROM_PRESHADER);
    return ir_part(preshader->machine->module, whole, offset % 4);
}

static Inst *read_word(Preshader *preshader, Operand operand, uint32_t component) {
    Module *module = preshader->machine->module;
    uint32_t offset = operand.offset + component;
    Inst *index = NULL;
    if (operand.index_table) {
        if (operand.table != PARAMETERS)
            machine_fail(preshader->machine, "a preshader that indexes its own values is not supported");
        index = read_word(preshader, (Operand){.table = operand.index_table, .offset = operand.index_offset}, 0);
        index = ir_convert(module, IR(module, OP_ROUND, index), SCALAR_INT);
    }
    if (operand.table == LITERALS) {
        Bytes bytes = bytes_slice(preshader->literals, 4 + 8 * (uint64_t)offset, 8);
        double value;
        if (!bytes.size) corrupt(preshader);
        memcpy(&value, bytes.data, sizeof value);
        return ir_float(module, value);
    }
    if (!preshader->lifter) {
        double registers = 0;
        if (index && (!ir_evaluate_scalar(module, index, &registers) || registers < 0)) corrupt(preshader);
        return ir_float(module, *evaluated(preshader, operand.table, offset + 4 * (uint64_t)registers));
    }
    if (operand.table != PARAMETERS)
        return ir_convert(module, place_of(preshader, operand.table, offset), SCALAR_FLOAT);
    return ir_part(module, bank_element(preshader->machine, preshader->parameters, offset / 4, index), offset % 4);
}

static Inst *read_vector(Preshader *preshader, Operand operand, unsigned count, bool repeats) {
    InstList parts = {0};
    for (uint32_t i = 0; i < count; i++) list_append(&parts, read_word(preshader, operand, repeats ? 0 : i));
    return join_lanes(preshader->machine->module, parts.first);
}

static void write_vector(Preshader *preshader, Operand operand, Inst *value) {
    Module *module = preshader->machine->module;
    Constant constant;
    if (!preshader->lifter) {
        if (!ir_evaluate(module, value, &constant)) corrupt(preshader);
        for (unsigned i = 0; i < type_rows(value->type); i++)
            *evaluated(preshader, operand.table, (uint64_t)operand.offset + i) = constant.values[i];
        return;
    }
    if (operand.table == INT_RESULTS) value = ir_convert(module, IR(module, OP_ROUND, value), SCALAR_INT);
    if (operand.table == BOOL_RESULTS) value = ir_convert(module, value, SCALAR_BOOL);
    value = machine_pin(preshader->machine, value);
    for (uint32_t i = 0; i < type_rows(value->type); i++)
        machine_emit(preshader->machine, ir_store(module, place_of(preshader, operand.table, operand.offset + i),
                                                  component_of(module, value, i)));
}

static Inst *compute(Preshader *preshader, uint32_t opcode, Inst **operands, unsigned count) {
    static const struct {
        uint16_t opcode;
        uint8_t op;
    } direct[] = {{0x101, OP_NEGATE}, {0x104, OP_FRACT},    {0x105, OP_EXP2},  {0x108, OP_SIN},
                  {0x109, OP_COS},    {0x10a, OP_ASIN},     {0x10b, OP_ACOS},  {0x10c, OP_ATAN},
                  {0x200, OP_MIN},    {0x201, OP_MAX},      {0x202, OP_LESS},  {0x203, OP_GREATER_EQUAL},
                  {0x204, OP_ADD},    {0x205, OP_MULTIPLY}, {0x206, OP_ATAN2}, {0x208, OP_DIVIDE},
                  {0x500, OP_DOT}};
    enum {
        MOVE = 0x100,
        RECIPROCAL = 0x103,
        LOGARITHM = 0x106,
        INVERSE_ROOT,
        COMPARE = 0x300,
        DOT = 0x500,
        SWIZZLED_DOT = 0x70e
    };
    Module *module = preshader->machine->module;
    Inst *a = operands[0], *zero = ir_number(module, a->type, 0);
    if (opcode == SWIZZLED_DOT && count % 2 == 0 && type_is_scalar(a->type))
        return IR(module, OP_DOT, join_lanes(module, ir_chain(operands, count / 2)),
                  join_lanes(module, ir_chain(operands + count / 2, count / 2)));
    if (count != (opcode == DOT ? 2 : opcode >> 8)) corrupt(preshader);
    for (size_t i = 0; i < COUNT_OF(direct); i++)
        if (direct[i].opcode == opcode)
            return ir_convert(module, ir_apply(module, direct[i].op, ir_chain(operands, count)), SCALAR_FLOAT);
    switch (opcode) {
    case MOVE: return a;
    case RECIPROCAL: return IR(module, OP_DIVIDE, ir_float(module, 1), a);
    case LOGARITHM: return IR(module, OP_LOG2, IR(module, OP_ABS, a));
    case INVERSE_ROOT: return IR(module, OP_INVERSE_SQRT, IR(module, OP_ABS, a));
    case COMPARE: return IR(module, OP_SELECT, IR(module, OP_GREATER_EQUAL, a, zero), operands[1], operands[2]);
    default: machine_fail(preshader->machine, "the preshader's operation 0x%x is not supported", opcode);
    }
}

static void run(Preshader *preshader) {
    for (uint32_t left = next_word(preshader); left; left--) {
        machine_step(preshader->machine, preshader->machine->module->pos);
        uint32_t token = next_word(preshader), components = token & 0xffff, count = next_word(preshader);
        if (components - 1 > 3 || count - 1 >= MOST_OPERANDS) corrupt(preshader);
        Inst *operands[MOST_OPERANDS] = {0};
        for (uint32_t i = 0; i < count; i++)
            operands[i] = read_vector(preshader, next_operand(preshader), components, !i && token >> 31);
        Inst *value = compute(preshader, bit_field(token, 20, 11), operands, count);
        write_vector(preshader, next_operand(preshader), value);
    }
}

static Preshader open_preshader(Machine *machine, Bytes bytes) {
    Bytes comments = bytes_from(bytes, 4);
    return (Preshader){machine, d3d9_comment(comments, "CTAB"), d3d9_comment(comments, "CLIT"),
                       d3d9_comment(comments, "FXLC"), .temporaries.scalar = SCALAR_FLOAT};
}

void d3d9_lift_preshader(D3d9Lifter *lifter, Bytes bytes) {
    if (!bytes.size) return;
    Preshader preshader = open_preshader(lifter->machine, bytes);
    preshader.lifter = lifter;
    preshader.parameters = d3d9_constant_bank(lifter, preshader.table, D3D9_SET_FLOAT, "Parameters", LIMIT_REGISTERS);
    run(&preshader);
}

double d3d9_evaluate_preshader(Machine *machine, Bytes bytes) {
    double values[TABLES][EVALUATED_WORDS] = {{0}};
    Preshader preshader = open_preshader(machine, bytes);
    preshader.values = values;
    for (uint32_t i = 0; i < d3d9_constant_count(preshader.table); i++) {
        D3d9Constant constant = d3d9_constant(preshader.table, i);
        if (!constant.name) corrupt(&preshader);
        for (uint64_t word = 0; word < 4ULL * constant.register_count; word++)
            *evaluated(&preshader, PARAMETERS, 4ULL * constant.first_register + word) =
                float_from_bits(bytes_u32(constant.initial_value, 4 * word));
    }
    run(&preshader);
    return values[FLOAT_RESULTS][0];
}
