// Makes every 1D texture and image a 2D one of height 1.
#include "ir/passes/textures.h"

enum { MOST_OPERANDS = 5 };

static bool is_1d(const Type *type) {
    return type->kind >= KIND_TEXTURE && type->kind != KIND_SAMPLER && type->dimension == DIMENSION_1D;
}

static TypeId widened(Module *module, TypeId id) {
    if (id < TYPE_FIRST_COMPOUND) return id;
    Type type = *type_info(module, id);
    if (type.kind == KIND_ARRAY)
        type.element = widened(module, type.element);
    else if (is_1d(&type))
        type.dimension = DIMENSION_2D;
    else
        return id;
    return type_intern(module, type);
}

// Puts y between x and the layer, if there is one.
static Inst *with_y(Module *module, Inst *value, double y) {
    Scalar scalar = type_scalar(value->type);
    Inst *row = ir_number(module, type_component(value->type), y);
    if (type_is_scalar(value->type)) return ir_construct(module, type_vector(scalar, 2), OPERANDS(value, row));
    InstList before = {0};
    value = ir_hold(module, &before, value, "coordinates");
    Inst *x = ir_part(module, ir_clone(module, value), 0), *layer = ir_part(module, value, 1);
    return ir_sequence(module, before, ir_construct(module, type_vector(scalar, 3), OPERANDS(x, row, layer)));
}

static Inst *widen_operands(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op < OP_SAMPLE || inst->op > OP_IMAGE_SIZE || !is_1d(type_info(module, inst->first->type))) return inst;
    if (inst->op == OP_TEXTURE_LEVELS) return inst;
    if (inst->op == OP_TEXTURE_SIZE || inst->op == OP_IMAGE_SIZE) {
        unsigned count = type_rows(inst->type);
        inst->type = type_vector(type_scalar(inst->type), count + 1);
        return ir_swizzle(module, inst, SWIZZLE(0, 2, 0, 0) & ((1U << 2 * count) - 1), count);
    }
    Inst *operands[MOST_OPERANDS + 1] = {0};
    unsigned count = 0;
    FOR_OPERANDS (operand, inst) operands[count++] = operand;
    operands[1] = with_y(module, operands[1], type_is_float(operands[1]->type) ? 0.5 : 0);
    if (inst->op == OP_SAMPLE_GRADIENT)
        for (unsigned i = 2; i < 4; i++) operands[i] = with_y(module, operands[i], 0);
    if (inst->op <= OP_FETCH && inst->form & FORM_OFFSET) operands[count - 1] = with_y(module, operands[count - 1], 0);
    inst->first = ir_chain(operands, count);
    ir_refresh(module, inst);
    return inst;
}

static Inst *retype(Walk *walk, Inst *inst) {
    inst->type = widened(walk->module, inst->type);
    return inst;
}

void widen_1d_textures(Module *module) {
    bool found = false;
    FOR_EACH (type, module->types) found |= is_1d(*type);
    if (!found) return;
    ir_rewrite_all(module, FEATURE_TEXTURE, widen_operands);
    FOR_EACH (item, module->variables) {
        Variable *variable = *item;
        TypeId type = widened(module, variable->type);
        if (type == variable->type) continue;
        variable->type = type;
        Data *description = variable->storage == STORAGE_HANDLE ? variable->resource->description : NULL;
        if (description) data_set(description, "dimension", data_string(module->arena, "2d"));
    }
    ir_rewrite_all(module, FEATURE_COMPOUND, retype);
}
