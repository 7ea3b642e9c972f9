#include "frontend/dxbc/lift.h"

enum { SIZE_AS_FLOAT, SIZE_AS_RECIPROCAL, SIZE_AS_UINT };

static Inst *handle_of_kind(DxbcLifter *lifter, unsigned operand, TypeKind kind) {
    Inst *handle = dxbc_handle(lifter, operand);
    if (type_kind(lifter->module, handle->type) != kind) dxbc_refuse(lifter, "it names the wrong kind of resource");
    return handle;
}

static Inst *coordinates(DxbcLifter *lifter, const Type *texture, Scalar scalar) {
    return dxbc_read(lifter, 1, first_lanes(type_coordinates(texture) + texture->arrayed), scalar);
}

// NULL if there is none. With `whole`, it has a zero for the layer.
static Inst *texel_offset(DxbcLifter *lifter, const Type *texture, bool whole) {
    const int *offset = lifter->instruction->texel_offset;
    if (!(offset[0] | offset[1] | offset[2])) return NULL;
    if (texture->dimension >= DIMENSION_CUBE) dxbc_refuse(lifter, "this texture takes no offset");
    InstList parts = {0};
    for (unsigned i = 0; i < type_coordinates(texture); i++) list_append(&parts, ir_int(lifter->module, offset[i]));
    if (whole && texture->arrayed) list_append(&parts, ir_int(lifter->module, 0));
    return join_lanes(lifter->module, parts.first);
}

// The resource's swizzle picks from the result.
static void write_result(DxbcLifter *lifter, unsigned resource, Inst *result) {
    Lanes lanes = dxbc_swizzled(lifter, resource, dxbc_written(lifter, 0));
    if (lanes.count)
        dxbc_write(lifter, 0, type_is_scalar(result->type) ? result : pick_lanes(lifter->module, result, lanes));
}

// Other languages want a constant offset. A gather reads level 0, so moving the coordinates is the same.
static Inst *move_by_texels(DxbcLifter *lifter, Inst *position, Inst *texture) {
    Module *module = lifter->module;
    Inst *size = ir_components(module, IR(module, OP_TEXTURE_SIZE, texture, ir_int(module, 0)), 0, 2);
    Inst *texels = ir_convert(module, dxbc_read(lifter, 2, first_lanes(2), SCALAR_INT), SCALAR_FLOAT);
    Inst *step = IR(module, OP_DIVIDE, texels, ir_convert(module, size, SCALAR_FLOAT));
    if (position->type != TYPE_FLOAT2) step = ir_construct(module, TYPE_FLOAT3, OPERANDS(step, ir_float(module, 0)));
    return IR(module, OP_ADD, position, step);
}

static void lift_sample(DxbcLifter *lifter, Op op) {
    Module *module = lifter->module;
    const DxbcInstruction *instruction = lifter->instruction;
    unsigned resource = (unsigned)strcspn(instruction->info->operands, "r");
    Inst *texture = handle_of_kind(lifter, resource, KIND_TEXTURE);
    const Type *type = type_info(module, texture->type);
    bool gathers = op == OP_GATHER || op == OP_GATHER_COMPARE;
    if (type->multisampled || type->dimension == DIMENSION_BUFFER ||
        (op != OP_GATHER && !type_is_float(type->element)) ||
        (gathers && type->dimension != DIMENSION_2D && (type->dimension != DIMENSION_CUBE || resource == 3)))
        dxbc_refuse(lifter, "this texture cannot be sampled in this way");
    if (op_table[op].features & FEATURE_DERIVATIVE && lifter->machine->entry->stage != STAGE_FRAGMENT)
        dxbc_refuse(lifter, "only a pixel shader has derivatives");

    Lanes axes = first_lanes(type_coordinates(type));
    Inst *position =
        op == OP_QUERY_LEVEL ? dxbc_read(lifter, 1, axes, SCALAR_FLOAT) : coordinates(lifter, type, SCALAR_FLOAT);
    if (resource == 3) position = move_by_texels(lifter, position, ir_clone(module, texture));
    Inst *sampler = handle_of_kind(lifter, resource + 1, KIND_SAMPLER);
    bool compares = op_compares_depth(op);
    if (op != OP_QUERY_LEVEL && compares != type_info(module, sampler->type)->comparison)
        dxbc_refuse(lifter, "its sampler has the wrong mode");
    InstList operands = {0};
    list_append(&operands, IR(module, OP_COMBINE, texture, sampler));
    list_append(&operands, position);
    for (unsigned i = resource + 2; i < instruction->operand_count; i++)
        list_append(&operands, dxbc_read(lifter, i, op == OP_SAMPLE_GRADIENT ? axes : one_lane(0), SCALAR_FLOAT));
    if (op == OP_SAMPLE_COMPARE_LEVEL) list_append(&operands, ir_float(module, 0));
    Inst *offset = op == OP_QUERY_LEVEL ? NULL : texel_offset(lifter, type, false);
    if (offset) list_append(&operands, offset);

    Inst *result = ir_apply(module, op, operands.first);
    if (offset) result->form = FORM_OFFSET;
    if (op == OP_GATHER) result->immediate = instruction->operands[resource + 1].swizzle[0];
    if (op == OP_QUERY_LEVEL)
        result = ir_construct(module, TYPE_FLOAT4, OPERANDS(result, ir_number(module, TYPE_FLOAT2, 0)));
    write_result(lifter, resource, result);
}

static void lift_fetch(DxbcLifter *lifter) {
    Module *module = lifter->module;
    Inst *texture = handle_of_kind(lifter, 2, KIND_TEXTURE);
    const Type *type = type_info(module, texture->type);
    if (type->dimension == DIMENSION_CUBE || type->multisampled != (lifter->instruction->opcode == DXBC_OP_LDMS))
        dxbc_refuse(lifter, "this texture cannot be read in this way");
    Inst *position = coordinates(lifter, type, SCALAR_INT), *offset = texel_offset(lifter, type, true);
    Inst *level = type->dimension == DIMENSION_BUFFER ? ir_int(module, 0)
                  : type->multisampled                ? dxbc_read(lifter, 3, one_lane(0), SCALAR_INT)
                                                      : dxbc_read(lifter, 1, one_lane(3), SCALAR_INT);
    write_result(lifter, 2,
                 IR(module, OP_FETCH, texture, offset ? IR(module, OP_ADD, position, offset) : position, level));
}

static Inst *size_of(DxbcLifter *lifter, unsigned resource, Inst *level) {
    Inst *handle = dxbc_handle(lifter, resource);
    if (type_kind(lifter->module, handle->type) == KIND_IMAGE) return IR(lifter->module, OP_IMAGE_SIZE, handle);
    return IR(lifter->module, OP_TEXTURE_SIZE, handle_of_kind(lifter, resource, KIND_TEXTURE), level);
}

static void lift_size(DxbcLifter *lifter) {
    Module *module = lifter->module;
    Inst *handle = dxbc_handle(lifter, 2);
    const Type *type = type_info(module, handle->type);
    Inst *size = machine_pin(lifter->machine, size_of(lifter, 2, dxbc_read(lifter, 1, one_lane(0), SCALAR_INT)));
    bool has_levels = type->kind == KIND_TEXTURE && !type->multisampled && type->dimension != DIMENSION_BUFFER;
    Inst *levels = machine_pin(lifter->machine, has_levels ? IR(module, OP_TEXTURE_LEVELS, handle) : ir_int(module, 1));
    uint32_t form = bit_field(lifter->instruction->token, 11, 2);
    InstList parts = {0};
    for (unsigned i = 0; i < 4; i++) {
        Inst *part = i == 3                      ? levels
                     : i < type_rows(size->type) ? ir_part(module, ir_clone(module, size), i)
                                                 : ir_int(module, 0);
        if (form != SIZE_AS_UINT) part = ir_convert(module, part, SCALAR_FLOAT);
        if (form == SIZE_AS_RECIPROCAL && i < type_rows(size->type) - type->arrayed)
            part = IR(module, OP_DIVIDE, ir_float(module, 1), part);
        list_append(&parts, part);
    }
    write_result(lifter, 2, join_lanes(module, parts.first));
}

static void lift_sample_count(DxbcLifter *lifter) {
    Module *module = lifter->module;
    if (lifter->instruction->operands[1].file == DXBC_RASTERIZER)
        dxbc_refuse(lifter, "other languages cannot ask for the target's sample count");
    Inst *texture = handle_of_kind(lifter, 1, KIND_TEXTURE);
    Inst *count =
        type_info(module, texture->type)->multisampled ? IR(module, OP_TEXTURE_SAMPLES, texture) : ir_int(module, 1);
    Inst *result = ir_construct(module, TYPE_INT4, OPERANDS(count, ir_number(module, TYPE_INT3, 0)));
    write_result(lifter, 1,
                 bit_field(lifter->instruction->token, 11, 1) ? result : ir_convert(module, result, SCALAR_FLOAT));
}

static void lift_image(DxbcLifter *lifter, bool stores) {
    Module *module = lifter->module;
    Inst *image = handle_of_kind(lifter, stores ? 0 : 2, KIND_IMAGE);
    const Type *type = type_info(module, image->type);
    Inst *position = coordinates(lifter, type, SCALAR_INT);
    if (stores)
        machine_emit(lifter->machine, IR(module, OP_IMAGE_STORE, image, position,
                                         dxbc_read(lifter, 2, first_lanes(4), type_scalar(type->element))));
    else
        write_result(lifter, 2, IR(module, OP_IMAGE_LOAD, image, position));
}

bool dxbc_lift_texture(DxbcLifter *lifter) {
    switch (lifter->instruction->opcode) {
    case DXBC_OP_SAMPLE: lift_sample(lifter, OP_SAMPLE); break;
    case DXBC_OP_SAMPLE_B: lift_sample(lifter, OP_SAMPLE_BIAS); break;
    case DXBC_OP_SAMPLE_L: lift_sample(lifter, OP_SAMPLE_LEVEL); break;
    case DXBC_OP_SAMPLE_D: lift_sample(lifter, OP_SAMPLE_GRADIENT); break;
    case DXBC_OP_SAMPLE_C: lift_sample(lifter, OP_SAMPLE_COMPARE); break;
    case DXBC_OP_SAMPLE_C_LZ: lift_sample(lifter, OP_SAMPLE_COMPARE_LEVEL); break;
    case DXBC_OP_GATHER4:
    case DXBC_OP_GATHER4_PO: lift_sample(lifter, OP_GATHER); break;
    case DXBC_OP_GATHER4_C:
    case DXBC_OP_GATHER4_PO_C: lift_sample(lifter, OP_GATHER_COMPARE); break;
    case DXBC_OP_LOD: lift_sample(lifter, OP_QUERY_LEVEL); break;
    case DXBC_OP_LD:
    case DXBC_OP_LDMS: lift_fetch(lifter); break;
    case DXBC_OP_RESINFO: lift_size(lifter); break;
    case DXBC_OP_SAMPLEINFO: lift_sample_count(lifter); break;
    case DXBC_OP_LD_UAV_TYPED: lift_image(lifter, false); break;
    case DXBC_OP_STORE_UAV_TYPED: lift_image(lifter, true); break;
    case DXBC_OP_BUFINFO: {
        const DxbcOperand *name = &lifter->instruction->operands[1];
        const Variable *buffer = dxbc_slot(lifter, name->file, name->index[0])->variable;
        if (buffer && buffer->storage == STORAGE_BUFFER) return false;
        write_result(lifter, 1, ir_part(lifter->module, size_of(lifter, 1, ir_int(lifter->module, 0)), 0));
        break;
    }
    default: return false;
    }
    return true;
}
