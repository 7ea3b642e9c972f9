#include "frontend/dxbc/lift.h"

static Inst *read_operand(DxbcLifter *lifter, const DxbcOperand *operand, Lanes lanes, Scalar scalar);

static Inst *index_offset(DxbcLifter *lifter, const DxbcOperand *operand, unsigned index) {
    return operand->relative[index] ? read_operand(lifter, operand->relative[index], one_lane(0), SCALAR_UINT) : NULL;
}

// The whole register, as four uints.
static Inst *register_of(DxbcLifter *lifter, const DxbcOperand *operand) {
    unsigned last = operand->index_count ? operand->index_count - 1U : 0;
    Inst *offset = index_offset(lifter, operand, last);
    if (operand->file == DXBC_INDEXABLE_TEMP || operand->file == DXBC_CONSTANT_BUFFER ||
        operand->file == DXBC_IMMEDIATE_BUFFER) {
        const Bank *bank = dxbc_slot(lifter, operand->file, last ? operand->index[0] : 0)->bank;
        if (bank) return bank_element(lifter->machine, bank, operand->index[last], offset);
    } else if (lifter->files[operand->file].scalar) {
        return machine_register(lifter->machine, &lifter->files[operand->file], operand->index[last], offset);
    }
    dxbc_refuse(lifter, "it names a register that is not declared");
}

static Lanes swizzled(const DxbcOperand *operand, Lanes lanes) {
    return lanes_through(four_lanes(operand->swizzle).swizzle, lanes);
}

static Inst *read_operand(DxbcLifter *lifter, const DxbcOperand *operand, Lanes lanes, Scalar scalar) {
    Module *module = lifter->module;
    lanes = swizzled(operand, lanes);
    Inst *value;
    if (operand->file == DXBC_IMMEDIATE32) {
        InstList words = {0};
        for (unsigned i = 0; i < lanes.count; i++)
            list_append(&words, ir_uint(module, operand->immediate[lane_at(lanes, i)]));
        value = join_lanes(module, words.first);
    } else {
        value = pick_lanes(module, register_of(lifter, operand), lanes);
    }
    if (operand->absolute)
        value = IR(module, OP_ABS, ir_bitcast(module, value, scalar == SCALAR_FLOAT ? scalar : SCALAR_INT));
    if (operand->negate) value = IR(module, OP_NEGATE, ir_bitcast(module, value, scalar));
    return ir_bitcast(module, value, scalar);
}

Inst *dxbc_read(DxbcLifter *lifter, unsigned operand, Lanes lanes, Scalar scalar) {
    const DxbcOperand *source = &lifter->instruction->operands[operand];
    // A move takes modifiers as a float's.
    bool moves_float = lifter->instruction->info->operands[operand] == 'x' && (source->negate || source->absolute);
    return ir_bitcast(lifter->module, read_operand(lifter, source, lanes, moves_float ? SCALAR_FLOAT : scalar), scalar);
}

Lanes dxbc_written(const DxbcLifter *lifter, unsigned operand) {
    const DxbcOperand *destination = &lifter->instruction->operands[operand];
    return lanes_of_mask(destination->file == DXBC_NULL ? 0 : destination->mask);
}

Lanes dxbc_swizzled(const DxbcLifter *lifter, unsigned operand, Lanes lanes) {
    return swizzled(&lifter->instruction->operands[operand], lanes);
}

Inst *dxbc_mask(Module *module, Inst *condition) {
    Inst *one = ir_make(module, OP_CONVERT, type_with_scalar(condition->type, SCALAR_UINT), 0, OPERANDS(condition));
    return IR(module, OP_NEGATE, one);
}

void dxbc_write(DxbcLifter *lifter, unsigned operand, Inst *value) {
    Module *module = lifter->module;
    const DxbcOperand *destination = &lifter->instruction->operands[operand];
    if (destination->file == DXBC_CONSTANT_BUFFER || destination->file == DXBC_IMMEDIATE_BUFFER)
        dxbc_refuse(lifter, "it writes to a constant");
    if (type_scalar(value->type) == SCALAR_BOOL) value = dxbc_mask(module, value);
    bool has_controls =
        lifter->instruction->opcode == DXBC_OP_RESINFO || lifter->instruction->opcode == DXBC_OP_SAMPLEINFO;
    if (lifter->instruction->token & DXBC_SATURATE && !has_controls)
        value = IR(module, OP_SATURATE, ir_bitcast(module, value, SCALAR_FLOAT));
    machine_write(lifter->machine, register_of(lifter, destination), destination->mask, value);
}

Inst *dxbc_handle(DxbcLifter *lifter, unsigned operand) {
    Module *module = lifter->module;
    const DxbcOperand *name = &lifter->instruction->operands[operand];
    const DxbcSlot *slot = dxbc_slot(lifter, name->file, name->index[0]);
    if (!slot->variable || slot->variable->storage != STORAGE_HANDLE)
        dxbc_refuse(lifter, "it names a texture or sampler that is not declared");
    Inst *handle = ir_load(module, slot->variable);
    if (type_kind(module, handle->type) != KIND_ARRAY) return handle;
    Inst *index = ir_uint(module, name->index[1] - slot->first), *offset = index_offset(lifter, name, 1);
    if (!offset && name->index[1] - slot->first >= type_length(module, handle->type))
        dxbc_refuse(lifter, "it names a register outside its range");
    return ir_index(module, handle, offset ? IR(module, OP_ADD, offset, index) : index);
}
