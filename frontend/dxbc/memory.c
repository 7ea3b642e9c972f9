// Raw and structured buffers, group-shared memory, atomics and barriers.
#include "frontend/bytecode/recover.h"
#include "frontend/dxbc/lift.h"

typedef struct Address {
    DxbcSlot *slot;
    Inst *index;     // of the element or, where there is no type, of the word; NULL for zero. Each use clones it
    uint32_t offset; // bytes that are added
} Address;

static DxbcSlot *memory_slot(DxbcLifter *lifter, unsigned operand, bool writes) {
    const DxbcOperand *name = &lifter->instruction->operands[operand];
    DxbcSlot *slot = dxbc_slot(lifter, name->file, name->index[0]);
    if (name->file == DXBC_SHARED_MEMORY ? !slot->bank : !slot->variable || slot->variable->storage != STORAGE_BUFFER)
        dxbc_refuse(lifter, "it names a buffer that is not declared");
    if (writes && name->file == DXBC_RESOURCE) dxbc_refuse(lifter, "it writes to a buffer that is read-only");
    return slot;
}

// A structured buffer's offset is the next operand, or the next component of an atomic's address.
static Address address_of(DxbcLifter *lifter, DxbcSlot *slot, unsigned operand, bool in_one_operand) {
    Module *module = lifter->module;
    const DxbcInstruction *instruction = lifter->instruction;
    Address address = {slot, NULL, 0};
    unsigned lane = slot->stride && in_one_operand;
    if (!in_one_operand && !slot->stride != (instruction->operand_count == 3))
        dxbc_refuse(lifter, "it names the wrong kind of buffer");
    if (slot->stride) {
        address.index = dxbc_read(lifter, operand, one_lane(0), SCALAR_UINT);
        if (!slot->element) address.index = IR(module, OP_MULTIPLY, address.index, ir_uint(module, slot->stride / 4));
        operand += !in_one_operand;
    }
    const DxbcOperand *bytes = &instruction->operands[operand];
    if (bytes->file == DXBC_IMMEDIATE32) {
        address.offset = bytes->immediate[bytes->swizzle[lane]] & ~3U;
    } else if (!slot->element) {
        Inst *words =
            IR(module, OP_SHIFT_RIGHT, dxbc_read(lifter, operand, one_lane(lane), SCALAR_UINT), ir_uint(module, 2));
        address.index = address.index ? IR(module, OP_ADD, address.index, words) : words;
    }
    if (address.index) address.index = machine_pin(lifter->machine, address.index);
    return address;
}

// Up to `*count` words from `word` on.
static Inst *words_of(DxbcLifter *lifter, Address address, unsigned word, unsigned *count, bool is_place) {
    Module *module = lifter->module;
    const DxbcSlot *slot = address.slot;
    Inst *index = address.index ? ir_clone(module, address.index) : NULL;
    if (slot->element) {
        WordAccess access = {address.offset + 4 * word, *count, NULL, is_place};
        Inst *part = words_at(module, ir_index(module, ir_load(module, slot->variable), index), slot->element, &access);
        if (!part) dxbc_refuse(lifter, "its offset lies outside the buffer's element");
        *count = access.count;
        return part;
    }
    *count = 1;
    uint32_t number = address.offset / 4 + word;
    if (slot->bank) return bank_element(lifter->machine, slot->bank, number, index);
    Inst *constant = ir_uint(module, number);
    return ir_index(module, ir_load(module, slot->variable), index ? IR(module, OP_ADD, index, constant) : constant);
}

static void lift_load(DxbcLifter *lifter) {
    Module *module = lifter->module;
    unsigned resource = lifter->instruction->operand_count - 1;
    Address address = address_of(lifter, memory_slot(lifter, resource, false), 1, false);
    Lanes lanes = dxbc_swizzled(lifter, resource, dxbc_written(lifter, 0));
    InstList parts = {0};
    for (unsigned i = 0, count; i < lanes.count; i += count) {
        for (count = 1; i + count < lanes.count && lane_at(lanes, i + count) == lane_at(lanes, i) + count;) count++;
        Inst *words = words_of(lifter, address, lane_at(lanes, i), &count, false);
        list_append(&parts, ir_bitcast(module, machine_pin(lifter->machine, words), SCALAR_UINT));
    }
    if (lanes.count) dxbc_write(lifter, 0, join_lanes(module, parts.first));
}

static void lift_store(DxbcLifter *lifter) {
    Module *module = lifter->module;
    Address address = address_of(lifter, memory_slot(lifter, 0, true), 1, false);
    unsigned total = dxbc_written(lifter, 0).count;
    for (unsigned word = 0, count; word < total; word += count) {
        count = total - word;
        Inst *place = words_of(lifter, address, word, &count, true);
        Lanes lanes = lanes_of_mask(((1U << count) - 1) << word);
        Inst *value = dxbc_read(lifter, lifter->instruction->operand_count - 1, lanes, SCALAR_UINT);
        machine_emit(lifter->machine, ir_store(module, place, ir_bitcast(module, value, type_scalar(place->type))));
    }
}

static Inst *atomic_place(DxbcLifter *lifter, unsigned resource) {
    Module *module = lifter->module;
    const DxbcOperand *name = &lifter->instruction->operands[resource];
    const Variable *variable = dxbc_slot(lifter, name->file, name->index[0])->variable;
    if (name->file != DXBC_UAV || !variable || variable->storage != STORAGE_HANDLE)
        return words_of(lifter, address_of(lifter, memory_slot(lifter, resource, true), resource + 1, true), 0,
                        &(unsigned){1}, true);
    Inst *image = dxbc_handle(lifter, resource);
    const Type *type = type_info(module, image->type);
    Inst *position = dxbc_read(lifter, resource + 1, first_lanes(type_coordinates(type) + type->arrayed), SCALAR_INT);
    return ir_part(module, IR(module, OP_IMAGE_LOAD, image, position), 0);
}

// `order` is the type whose order a minimum or maximum follows.
static void lift_atomic(DxbcLifter *lifter, Op op, Scalar order) {
    unsigned resource = lifter->instruction->info->operands[0] != 'R';
    InstList operands = {0};
    list_append(&operands, atomic_place(lifter, resource));
    Scalar scalar = type_scalar(operands.first->type);
    if (!type_is_integer(operands.first->type) || (order && order != scalar))
        dxbc_refuse(lifter, "other languages cannot use one word atomically as two types");
    for (unsigned i = resource + 2; i < lifter->instruction->operand_count; i++)
        list_append(&operands, dxbc_read(lifter, i, one_lane(0), scalar));
    Inst *before = machine_pin(lifter->machine, ir_apply(lifter->module, op, operands.first));
    if (resource && dxbc_written(lifter, 0).count) dxbc_write(lifter, 0, before);
}

// The hidden counter is a buffer of its own, as it is for source.
static void lift_counter(DxbcLifter *lifter, bool up) {
    Module *module = lifter->module;
    DxbcSlot *slot = memory_slot(lifter, 1, true);
    if (!slot->variable) dxbc_refuse(lifter, "shared memory has no counter");
    if (!slot->counter) {
        TypeId type =
            type_intern(module, (Type){.kind = KIND_ARRAY, .buffer = BUFFER_RW_STRUCTURED, .element = TYPE_UINT});
        const char *name = arena_format(module->arena, "%s_counter", slot->variable->name->text);
        slot->counter = machine_resource(lifter->machine, STORAGE_BUFFER, name, type, 0, (uint32_t)UNASSIGNED);
        slot->counter->resource->rules = RULES_TIGHT;
    }
    Inst *place = ir_index(module, ir_load(module, slot->counter), ir_int(module, 0));
    Inst *before = machine_pin(lifter->machine, IR(module, OP_ATOMIC_ADD, place, ir_uint(module, up ? 1 : UINT32_MAX)));
    if (dxbc_written(lifter, 0).count)
        dxbc_write(lifter, 0, up ? before : IR(module, OP_SUBTRACT, before, ir_uint(module, 1)));
}

static void lift_length(DxbcLifter *lifter) {
    Module *module = lifter->module;
    const DxbcSlot *slot = memory_slot(lifter, 1, false);
    if (!slot->variable) dxbc_refuse(lifter, "shared memory has no length");
    Inst *length = IR(module, OP_ARRAY_LENGTH, ir_load(module, slot->variable));
    if (!slot->element)
        length = IR(module, slot->stride ? OP_DIVIDE : OP_MULTIPLY, length,
                    ir_uint(module, slot->stride ? slot->stride / 4 : 4));
    if (dxbc_written(lifter, 0).count) dxbc_write(lifter, 0, length);
}

static void lift_barrier(DxbcLifter *lifter) {
    uint32_t token = lifter->instruction->token;
    uint32_t flags = (bit_field(token, 11, 1) ? BARRIER_EXECUTION : 0) |
                     (bit_field(token, 12, 1) ? BARRIER_WORKGROUP_MEMORY : 0) |
                     (bit_field(token, 13, 2) ? BARRIER_BUFFERS | BARRIER_IMAGES : 0);
    if (lifter->machine->entry->stage != STAGE_COMPUTE && flags != (BARRIER_BUFFERS | BARRIER_IMAGES))
        dxbc_refuse(lifter, "only a compute shader has thread groups");
    machine_emit(lifter->machine, ir_make(lifter->module, OP_BARRIER, TYPE_VOID, flags, NULL));
}

bool dxbc_lift_memory(DxbcLifter *lifter) {
    switch (lifter->instruction->opcode) {
    case DXBC_OP_LD_RAW:
    case DXBC_OP_LD_STRUCTURED: lift_load(lifter); break;
    case DXBC_OP_STORE_RAW:
    case DXBC_OP_STORE_STRUCTURED: lift_store(lifter); break;
    case DXBC_OP_ATOMIC_AND:
    case DXBC_OP_IMM_ATOMIC_AND: lift_atomic(lifter, OP_ATOMIC_AND, SCALAR_NONE); break;
    case DXBC_OP_ATOMIC_OR:
    case DXBC_OP_IMM_ATOMIC_OR: lift_atomic(lifter, OP_ATOMIC_OR, SCALAR_NONE); break;
    case DXBC_OP_ATOMIC_XOR:
    case DXBC_OP_IMM_ATOMIC_XOR: lift_atomic(lifter, OP_ATOMIC_XOR, SCALAR_NONE); break;
    case DXBC_OP_ATOMIC_IADD:
    case DXBC_OP_IMM_ATOMIC_IADD: lift_atomic(lifter, OP_ATOMIC_ADD, SCALAR_NONE); break;
    case DXBC_OP_ATOMIC_CMP_STORE:
    case DXBC_OP_IMM_ATOMIC_CMP_EXCH: lift_atomic(lifter, OP_ATOMIC_COMPARE_EXCHANGE, SCALAR_NONE); break;
    case DXBC_OP_IMM_ATOMIC_EXCH: lift_atomic(lifter, OP_ATOMIC_EXCHANGE, SCALAR_NONE); break;
    case DXBC_OP_ATOMIC_IMIN:
    case DXBC_OP_IMM_ATOMIC_IMIN: lift_atomic(lifter, OP_ATOMIC_MIN, SCALAR_INT); break;
    case DXBC_OP_ATOMIC_IMAX:
    case DXBC_OP_IMM_ATOMIC_IMAX: lift_atomic(lifter, OP_ATOMIC_MAX, SCALAR_INT); break;
    case DXBC_OP_ATOMIC_UMIN:
    case DXBC_OP_IMM_ATOMIC_UMIN: lift_atomic(lifter, OP_ATOMIC_MIN, SCALAR_UINT); break;
    case DXBC_OP_ATOMIC_UMAX:
    case DXBC_OP_IMM_ATOMIC_UMAX: lift_atomic(lifter, OP_ATOMIC_MAX, SCALAR_UINT); break;
    case DXBC_OP_IMM_ATOMIC_ALLOC: lift_counter(lifter, true); break;
    case DXBC_OP_IMM_ATOMIC_CONSUME: lift_counter(lifter, false); break;
    case DXBC_OP_BUFINFO: lift_length(lifter); break;
    case DXBC_OP_SYNC: lift_barrier(lifter); break;
    default: return false;
    }
    return true;
}
