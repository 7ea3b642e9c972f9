// Constant registers, with the names that CTAB gives them. Each register set is a buffer in which register
// n is at byte 16 n, so what a host gave to SetVertexShaderConstantF can be copied in as it is.
#include "frontend/d3d9/lift.h"

enum { LIMIT_MEMBERS = 4096, LIMIT_STRUCT_DEPTH = 16, LIMIT_DEF_RUNS = 32 };
enum { BASE_BOOL = 1, BASE_FLOAT = 3 }; // D3DXPARAMETER_TYPE

// What a register holds does not depend on the source's type: an int in a float register is a float.
static const Scalar scalars[] = {
    [D3D9_SET_BOOL] = SCALAR_BOOL, [D3D9_SET_INT] = SCALAR_INT, [D3D9_SET_FLOAT] = SCALAR_FLOAT};

typedef struct TypeReader {
    Machine *machine;
    Bytes table;
    unsigned set;
    uint32_t members; // so far
} TypeReader;

static uint32_t registers_of(Module *module, TypeId type, MatrixOrder order) {
    return round_up(layout_of_type(module, type, RULES_CBUFFER, order)->size, REGISTER_BYTES) / REGISTER_BYTES;
}

static TypeId type_of(TypeReader *reader, const char *name, D3d9Type source, unsigned depth);

static TypeId struct_of(TypeReader *reader, const char *name, D3d9Type source, unsigned depth) {
    Module *module = reader->machine->module;
    reader->members += source.member_count + 1;
    if (depth == LIMIT_STRUCT_DEPTH || reader->members > LIMIT_MEMBERS)
        machine_fail(reader->machine, "the constant table is corrupt");
    TypeId type = type_new_struct(module, machine_name(reader->machine, arena_format(module->arena, "%s_type", name)),
                                  module->pos);
    uint32_t registers = 0;
    for (uint32_t i = 0; i < source.member_count; i++) {
        const char *member_name = bytes_string(reader->table, bytes_u32(reader->table, source.members + 8ULL * i));
        D3d9Type inner = d3d9_type(reader->table, bytes_u32(reader->table, source.members + 8ULL * i + 4));
        TypeId part = member_name ? type_of(reader, member_name, inner, depth + 1) : TYPE_VOID;
        if (!part || registers > LIMIT_REGISTERS) continue;
        Member *member =
            ir_add_member(module, type_struct(module, type), machine_name(reader->machine, member_name), part);
        member->order = reflected_order(inner.type_class);
        member->offset = (int32_t)(registers * REGISTER_BYTES);
        registers += registers_of(module, part, member->order);
    }
    if (!registers) return TYPE_VOID;
    list_append(&module->declarations, ir_declare_struct(module, type));
    return type;
}

static TypeId type_of(TypeReader *reader, const char *name, D3d9Type source, unsigned depth) {
    Module *module = reader->machine->module;
    Scalar scalar = source.base >= BASE_BOOL && source.base <= BASE_FLOAT ? scalars[reader->set] : SCALAR_NONE;
    TypeId type = source.type_class == CLASS_STRUCT
                      ? struct_of(reader, name, source, depth)
                      : reflected_type(module, source.type_class, scalar, source.rows, source.columns);
    return type && source.elements > 1 ? type_array(module, type, source.elements) : type;
}

// FXC gives no registers to the unused end of a constant, and may put another one there. What is left of it is added:
// the first vectors of a matrix, the whole elements of an array, and the rest in pieces.
static void add_leading_part(Module *module, Bank *bank, Field field, uint32_t registers) {
    const Layout *layout = layout_of_type(module, field.type, RULES_CBUFFER, field.order);
    uint32_t bytes = registers * REGISTER_BYTES, whole = layout->stride ? bytes / layout->stride : 0;
    Field part = field;
    if (layout->size > bytes && type_is_matrix(field.type)) {
        bool by_rows = field.order == ORDER_ROWS;
        part.type =
            reflected_type(module, by_rows ? CLASS_MATRIX_COLUMNS : CLASS_MATRIX_ROWS, SCALAR_FLOAT,
                           by_rows ? type_columns(field.type) : registers, by_rows ? registers : type_rows(field.type));
    } else if (layout->size > bytes) {
        part.type = whole ? type_array(module, layout->element->type, whole) : TYPE_VOID;
        for (uint32_t i = whole; i < layout->count; i++) {
            const LayoutMember *member = layout->members ? &layout->members[i] : NULL;
            uint32_t offset = member ? member->offset : i * layout->stride;
            if (offset >= bytes) break;
            const Layout *inner = member ? member->layout : layout->element;
            Field piece = {.name = member ? arena_format(module->arena, "%s_%s", field.name, member->name->text)
                                          : arena_format(module->arena, "%s_%u", field.name, i),
                           .type = inner->type,
                           .order = inner->order,
                           .offset = field.offset + offset,
                           .initial = bytes_from(field.initial, offset)};
            add_leading_part(module, bank, piece, registers - offset / REGISTER_BYTES);
        }
    }
    if (part.type) PUSH(module->arena, bank->fields, part);
}

// CTAB has a word for each bool register.
static Bytes spread_bools(Arena *arena, Bytes bools, uint32_t count) {
    uint8_t *registers = NEW_ARRAY(arena, uint8_t, count * REGISTER_BYTES);
    for (size_t i = 0; i < count; i++) registers[i * REGISTER_BYTES] = bytes_u32(bools, 4 * i) != 0;
    return (Bytes){registers, bools.size ? (size_t)count * REGISTER_BYTES : 0};
}

Bank *d3d9_constant_bank(D3d9Lifter *lifter, Bytes table, unsigned set, const char *name, uint32_t count) {
    Module *module = lifter->module;
    name = arena_format(module->arena, "%s%s", lifter->shader->is_pixel ? "Pixel" : "Vertex", name);
    Bank *bank = machine_bank(lifter->machine, STORAGE_UNIFORM, name,
                              type_vector(set == D3D9_SET_BOOL ? SCALAR_UINT : scalars[set], 4), count);
    bank->register_name = arena_format(module->arena, "%s_%c", lifter->shader->is_pixel ? "ps" : "vs", "bic"[set]);
    bool *starts = NEW_ARRAY(module->arena, bool, count);
    for (uint32_t i = 0; i < d3d9_constant_count(table); i++) {
        D3d9Constant constant = d3d9_constant(table, i);
        if (!constant.name ||
            (constant.register_set == set && constant.first_register + constant.register_count > count))
            machine_fail(lifter->machine, "the constant table is corrupt");
        if (constant.register_set == set && constant.register_count) starts[constant.first_register] = true;
    }
    TypeReader reader = {lifter->machine, table, set, 0};
    for (uint32_t i = 0; i < d3d9_constant_count(table); i++) {
        D3d9Constant constant = d3d9_constant(table, i);
        if (constant.register_set != set || !constant.register_count) continue;
        Field field = {.name = constant.name,
                       .type = type_of(&reader, constant.name, constant.type, 0),
                       .order = reflected_order(constant.type.type_class),
                       .offset = constant.first_register * REGISTER_BYTES,
                       .initial = constant.initial_value,
                       .data = machine_record(lifter->machine, constant.name)};
        if (!field.type) continue;
        if (set == D3D9_SET_BOOL) {
            field.type =
                constant.register_count > 1 ? type_array(module, TYPE_BOOL, constant.register_count) : TYPE_BOOL;
            field.initial = spread_bools(module->arena, field.initial, constant.register_count);
        }
        uint32_t end = constant.first_register + registers_of(module, field.type, field.order),
                 room = constant.first_register + 1;
        while (room < end && room < count && !starts[room]) room++;
        add_leading_part(module, bank, field, room - constant.first_register);
    }
    return bank;
}

void d3d9_open_constants(D3d9Lifter *lifter) {
    static const char *const names[] = {"Booleans", "Integers", "Constants"};
    const D3d9Shader *shader = lifter->shader;
    bool is_software = (shader->version & 0xff) == 0xff;
    for (unsigned set = D3D9_SET_SAMPLER; set--;) {
        ConstantFile *file = &lifter->constants[set];
        file->count = is_software ? LIMIT_REGISTERS : set != D3D9_SET_FLOAT ? 16 : shader->is_pixel ? 224 : 256;
        // A vertex shader may use as many as its device has.
        for (uint32_t i = 0; set == D3D9_SET_FLOAT && i < d3d9_constant_count(shader->constant_table); i++) {
            D3d9Constant constant = d3d9_constant(shader->constant_table, i);
            if (constant.first_register + constant.register_count > file->count) file->count = LIMIT_REGISTERS;
        }
        file->origins = NEW_ARRAY(lifter->module->arena, uint8_t, file->count);
        file->computed.scalar = scalars[set];
        file->bank = d3d9_constant_bank(lifter, shader->constant_table, set, names[set], file->count);
    }
}

Inst *d3d9_computed_constant(D3d9Lifter *lifter, unsigned set, uint32_t number, ConstantOrigin origin) {
    ConstantFile *file = &lifter->constants[set];
    if (number >= file->count) machine_fail(lifter->machine, "there is no constant register %u", number);
    file->origins[number] = (uint8_t)origin;
    return machine_register(lifter->machine, &file->computed, number, NULL);
}

void d3d9_define(D3d9Lifter *lifter) {
    const D3d9Instruction *instruction = lifter->instruction;
    unsigned set = instruction->opcode == D3D9_OP_DEF    ? D3D9_SET_FLOAT
                   : instruction->opcode == D3D9_OP_DEFI ? D3D9_SET_INT
                                                         : D3D9_SET_BOOL;
    InstList parts = {0};
    for (size_t i = 0; i < 4; i++)
        list_append(&parts, literal_of_bits(lifter->module, bytes_u32(instruction->words, 4 * i), scalars[set]));
    size_t number = instruction->destination.number;
    machine_write(lifter->machine, d3d9_computed_constant(lifter, set, (uint32_t)number, FROM_DEF), 15,
                  join_lanes(lifter->module, parts.first));
    if (set != D3D9_SET_FLOAT) return;
    if (!lifter->def_bytes)
        lifter->def_bytes = NEW_ARRAY(lifter->module->arena, uint8_t, lifter->constants[set].count * REGISTER_BYTES);
    memcpy(lifter->def_bytes + number * REGISTER_BYTES, instruction->words.data, REGISTER_BYTES);
}

// Each run of defined registers is a table, for an index that is set at run time.
static void find_def_runs(D3d9Lifter *lifter) {
    const ConstantFile *file = &lifter->constants[D3D9_SET_FLOAT];
    for (uint32_t first = 0, end; first < file->count; first = end + 1) {
        for (end = first; end < file->count && file->origins[end] == FROM_DEF;) end++;
        if (end == first) continue;
        if (lifter->def_runs.count == LIMIT_DEF_RUNS)
            d3d9_refuse(lifter, "it may read too many separate defined constants");
        const char *name = machine_stage_word(lifter->machine, arena_format(lifter->module->arena, "table%u", first));
        Bank *bank = machine_bank(lifter->machine, STORAGE_PRIVATE, name, TYPE_FLOAT4, end - first);
        bank->contents =
            (Bytes){lifter->def_bytes + (size_t)first * REGISTER_BYTES, (size_t)(end - first) * REGISTER_BYTES};
        PUSH(lifter->module->arena, lifter->def_runs, (DefRun){first, end - first, bank});
    }
}

// Compiled code stays within one array. Assembly may reach the host's registers and the defined ones alike.
static Inst *indexed_constant(D3d9Lifter *lifter, uint32_t number, Inst *offset) {
    Machine *machine = lifter->machine;
    Module *module = lifter->module;
    const ConstantFile *file = &lifter->constants[D3D9_SET_FLOAT];
    bool compiled = lifter->shader->constant_table.size;
    if (file->origins[number] == FROM_PRESHADER) d3d9_refuse(lifter, "it indexes what a preshader computes");
    if (!lifter->def_runs.count) find_def_runs(lifter);
    Inst *value = bank_element(machine, file->bank, number, ir_clone(module, offset));
    FOR_EACH (run, lifter->def_runs) {
        uint32_t within = number - run->first;
        if (compiled && within < run->count) return bank_element(machine, run->bank, within, offset);
        if (compiled) continue;
        Inst *index = ir_bitcast(module, IR(module, OP_ADD, ir_clone(module, offset), ir_int(module, (int32_t)within)),
                                 SCALAR_UINT);
        index = machine_pin(machine, index);
        Inst *inside = IR(module, OP_LESS, ir_clone(module, index), ir_uint(module, run->count));
        Inst *defined = bank_element(machine, run->bank, 0, IR(module, OP_MIN, index, ir_uint(module, run->count - 1)));
        value = machine_pin(machine, IR(module, OP_SELECT, inside, defined, value));
    }
    return value;
}

Inst *d3d9_constant_register(D3d9Lifter *lifter, unsigned set, uint32_t number, Inst *offset) {
    Module *module = lifter->module;
    ConstantFile *file = &lifter->constants[set];
    if (number >= file->count || (offset && set != D3D9_SET_FLOAT))
        d3d9_refuse(lifter, "there is no such constant register");
    if (offset) return indexed_constant(lifter, number, offset);
    if (file->origins[number]) return machine_register(lifter->machine, &file->computed, number, NULL);
    Inst *value = bank_element(lifter->machine, file->bank, number, NULL);
    if (set == D3D9_SET_BOOL)
        return ir_splat(module, recast(module, ir_part(module, value, 0), SCALAR_BOOL), type_vector(SCALAR_BOOL, 4));
    // An int in a loop register is its count; Direct3D adds a start of 0 and a step of 1.
    for (uint32_t i = 0; set == D3D9_SET_INT && i < file->bank->fields.count; i++) {
        const Field *field = &file->bank->fields.items[i];
        uint32_t element = number - field->offset / REGISTER_BYTES;
        if (type_innermost(module, field->type) == TYPE_INT && element < type_scalar_count(module, field->type))
            return ir_construct(
                module, TYPE_INT4,
                OPERANDS(ir_part(module, value, 0), ir_int(module, 0), ir_int(module, 1), ir_int(module, 0)));
    }
    return value;
}
