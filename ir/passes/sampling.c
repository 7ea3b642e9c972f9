#include "ir/passes/sampling.h"

#include "ir/constant.h"
#include "ir/walk.h"

static Inst *float_size(Module *module, const Inst *inst, Inst *level) {
    Inst *size = IR(module, OP_TEXTURE_SIZE, ir_clone(module, texture_of(inst)), level);
    unsigned count = type_coordinates(type_info(module, inst->first->type));
    return ir_convert(module, ir_components(module, size, 0, count), SCALAR_FLOAT);
}

Inst *clamped_level(Module *module, const Inst *inst, Inst *level) {
    Inst *levels = IR(module, OP_TEXTURE_LEVELS, ir_clone(module, texture_of(inst)));
    Inst *last = ir_convert(module, IR(module, OP_SUBTRACT, levels, ir_int(module, 1)), SCALAR_FLOAT);
    return IR(module, OP_CLAMP, level, ir_float(module, 0), last);
}

static Inst *level_of_gradients(Module *module, const Inst *inst, Inst *along_x, Inst *along_y) {
    Inst *x = IR(module, OP_LENGTH, IR(module, OP_MULTIPLY, along_x, float_size(module, inst, ir_int(module, 0))));
    Inst *y = IR(module, OP_LENGTH, IR(module, OP_MULTIPLY, along_y, float_size(module, inst, ir_int(module, 0))));
    // WGSL leaves the logarithm of zero undefined.
    return IR(module, OP_LOG2, IR(module, OP_MAX, IR(module, OP_MAX, x, y), ir_float(module, 1e-9)));
}

Inst *level_read_by(Module *module, const Inst *inst) {
    const Inst *coordinates = inst->first->next, *extra = coordinates->next;
    switch (inst->op) {
    case OP_SAMPLE_LEVEL: return ir_clone(module, extra);
    case OP_SAMPLE_GRADIENT:
        return level_of_gradients(module, inst, ir_clone(module, extra), ir_clone(module, extra->next));
    case OP_GATHER:
    case OP_GATHER_COMPARE:
    case OP_SAMPLE_COMPARE_LEVEL: return ir_float(module, 0);
    default: break;
    }
    Inst *plain =
        ir_components(module, ir_clone(module, coordinates), 0, type_coordinates(type_info(module, inst->first->type)));
    Inst *along_x = IR(module, OP_DDX, ir_clone(module, plain));
    Inst *level = level_of_gradients(module, inst, along_x, IR(module, OP_DDY, plain));
    return inst->op == OP_SAMPLE_BIAS ? IR(module, OP_ADD, level, ir_clone(module, extra)) : level;
}

void hold_sampling_operands(Module *module, InstList *before, Inst *inst) {
    bool effects = ir_has_effect(inst);
    InstList held = {0};
    for (Inst *next, *operand = inst->first; operand; operand = next) {
        next = operand->next;
        list_append(&held, ir_hold_over(module, before, operand, held.first == held.last ? "uv" : "value", effects));
    }
    inst->first = held.first;
}

void replace_coordinates(Inst *inst, Inst *coordinates, Inst *rest) {
    inst->first->next = coordinates;
    coordinates->next = rest;
}

bool has_legal_offset(const Module *module, const Inst *inst) {
    Constant offset;
    if (!ir_evaluate(module, ir_last_operand(inst), &offset)) return false;
    for (unsigned i = 0; i < type_rows(offset.type); i++)
        if (offset.values[i] < -8 || offset.values[i] > 7) return false;
    return true;
}

void add_offset(Module *module, InstList *before, Inst *inst) {
    hold_sampling_operands(module, before, inst);
    Inst *level = level_read_by(module, inst);
    level = ir_is_number(module, level, 0)
                ? ir_int(module, 0)
                : ir_convert(module, IR(module, OP_ROUND, clamped_level(module, inst, level)), SCALAR_INT);
    Inst *before_offset = ir_operand(inst, ir_operand_count(inst) - 2), *offset = before_offset->next;
    before_offset->next = NULL;
    Inst *coordinates = inst->first->next, *rest = coordinates->next;
    Inst *shift = IR(module, OP_DIVIDE, ir_convert(module, offset, SCALAR_FLOAT), float_size(module, inst, level));
    if (shift->type != coordinates->type)
        shift = ir_construct(module, coordinates->type, OPERANDS(shift, ir_float(module, 0)));
    replace_coordinates(inst, IR(module, OP_ADD, coordinates, shift), rest);
    inst->form &= (uint8_t)~FORM_OFFSET;
}

static Inst *fold_offset(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (!is_sampling(inst) || !(inst->form & FORM_OFFSET) || has_legal_offset(module, inst)) return inst;
    InstList before = {0};
    add_offset(module, &before, inst);
    ir_refresh(module, inst);
    return ir_sequence(module, before, inst);
}

void fold_texel_offsets(Module *module) { ir_rewrite_all(module, FEATURE_TEXTURE, fold_offset); }

// Half a texel past a texel's centre, w is that texel.
Inst *sample_integers(Module *module, InstList *before, Inst *inst) {
    bool chooses_level = inst->op != OP_SAMPLE && !ir_is_number(module, ir_operand(inst, 2), 0);
    if (chooses_level || (inst->op == OP_SAMPLE_GRADIENT && !ir_is_number(module, ir_operand(inst, 3), 0)))
        report_error(module->context, inst->pos,
                     "this target can sample a texture of integers only at level 0; fetch the texel instead");
    hold_sampling_operands(module, before, inst);
    Inst *coordinates = inst->first->next, *offset = inst->form & FORM_OFFSET ? ir_last_operand(inst) : NULL;
    Inst *size = ir_pin(module, before, float_size(module, inst, ir_int(module, 0)), "size");
    Inst *scaled =
        IR(module, OP_MULTIPLY, ir_components(module, ir_clone(module, coordinates), 0, 2), ir_clone(module, size));
    Inst *corner = IR(module, OP_DIVIDE, IR(module, OP_ADD, IR(module, OP_FLOOR, scaled), ir_float(module, 1)), size);
    if (coordinates->type != corner->type)
        corner = ir_construct(module, coordinates->type,
                              OPERANDS(corner, ir_part(module, ir_clone(module, coordinates), 2)));
    corner = ir_pin(module, before, corner, "corner");
    InstList components = {0};
    for (uint32_t i = 0; i < 4; i++) {
        Inst *gather = ir_make(module, OP_GATHER, inst->type, i,
                               OPERANDS(ir_clone(module, inst->first), ir_clone(module, corner),
                                        offset ? ir_clone(module, offset) : NULL));
        gather->form = inst->form & FORM_OFFSET;
        list_append(&components, ir_part(module, gather, 3));
    }
    return ir_construct(module, inst->type, components.first);
}
