// Texture functions, which in WGSL take the layer apart, constant offsets only, and few forms of depth texture.
#include "backends/wgsl/wgsl.h"
#include "ir/constant.h"
#include "ir/passes/sampling.h"
#include "ir/walk.h"

// WebGPU asks this of a sampler that meets an integer texture.
static void forbid_filtering(Module *module, const Inst *sampler) {
    const Variable *variable = ir_root_variable(module, sampler);
    if (!variable || variable->storage != STORAGE_HANDLE) return;
    if (!variable->resource->data) variable->resource->data = data_object(module->arena);
    data_set(variable->resource->data, "sampler_type", data_string(module->arena, "non-filtering"));
}

static bool has_layer_apart(const Inst *coordinates) {
    return coordinates->op == OP_CONSTRUCT && ir_operand_count(coordinates) == 2 &&
           type_is_scalar(coordinates->first->next->type);
}

static const char *refusal(const Module *module, const Inst *inst, const Type *texture) {
    bool samples = inst->op >= OP_SAMPLE && inst->op <= OP_SAMPLE_GRADIENT;
    bool needs_level = inst->op == OP_QUERY_LEVEL ||
                       (texture->comparison && (inst->op == OP_SAMPLE_BIAS || inst->op == OP_SAMPLE_GRADIENT));
    if (needs_level && texture->dimension == DIMENSION_CUBE) return "find the level at which a cube map is read";
    if (inst->op == OP_SAMPLE_COMPARE_LEVEL && !ir_is_number(module, ir_operand(inst, 3), 0))
        return "compare with a level other than 0";
    if (inst->op == OP_GATHER && texture->comparison && inst->immediate)
        return "gather this component of a depth texture";
    if (samples && type_is_integer(inst->type) && texture->dimension != DIMENSION_2D)
        return "sample a 3D or cube texture of integers";
    return NULL;
}

static Inst *lower(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op < OP_SAMPLE || inst->op > OP_IMAGE_SIZE) return inst;
    const Type *texture = type_info(module, texture_of(inst)->type);
    const char *refused = refusal(module, inst, texture);
    if (refused) {
        report_error(module->context, inst->pos, "WGSL cannot %s", refused);
        return inst;
    }
    if (is_sampling(inst) && type_is_integer(inst->type)) forbid_filtering(module, inst->first->first->next);
    InstList before = {0};
    if (inst->op == OP_QUERY_LEVEL) {
        hold_sampling_operands(module, &before, inst);
        Inst *level = ir_pin(module, &before, level_read_by(module, inst), "level");
        Inst *clamped = clamped_level(module, inst, ir_clone(module, level));
        return ir_sequence(module, before, ir_construct(module, TYPE_FLOAT2, OPERANDS(clamped, level)));
    }
    if (is_sampling(inst) && (inst->form & FORM_OFFSET) && !has_legal_offset(module, inst))
        add_offset(module, &before, inst);
    if (inst->op <= OP_SAMPLE_GRADIENT && type_is_integer(inst->type)) {
        Inst *texel = sample_integers(module, &before, inst);
        return ir_sequence(module, before, texel);
    }
    if (texture->comparison && (inst->op == OP_SAMPLE_BIAS || inst->op == OP_SAMPLE_GRADIENT)) {
        hold_sampling_operands(module, &before, inst);
        Inst *level = level_read_by(module, inst), *offset = inst->form & FORM_OFFSET ? ir_last_operand(inst) : NULL;
        inst->first->next->next = OPERANDS(level, offset);
        inst->op = OP_SAMPLE_LEVEL;
    }
    bool has_coordinates =
        is_sampling(inst) || inst->op == OP_FETCH || inst->op == OP_IMAGE_LOAD || inst->op == OP_IMAGE_STORE;
    if (texture->arrayed && has_coordinates && !has_layer_apart(inst->first->next)) {
        Inst *rest = inst->first->next->next;
        if (ir_has_effect(inst->first) || (rest && ir_has_effect(rest)))
            hold_sampling_operands(module, &before, inst);
        else
            replace_coordinates(inst, ir_hold(module, &before, inst->first->next, "uv"), rest);
    }
    ir_refresh(module, inst);
    return ir_sequence(module, before, inst);
}

static bool is_cube_image(const Type *type) { return type->kind == KIND_IMAGE && type->dimension == DIMENSION_CUBE; }

// The faces of a cube image are the layers of a 2D array, which its coordinates already count.
static Inst *faces_as_layers(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op == OP_LOAD) inst->type = ir_variable(module, inst)->type;
    if (inst->op != OP_IMAGE_SIZE || !ir_root_variable(module, inst->first)->scratch) return inst;
    bool arrayed = inst->type == TYPE_INT3;
    inst->type = TYPE_INT3;
    if (!arrayed) return ir_components(module, inst, 0, 2);
    return IR(module, OP_DIVIDE, inst,
              ir_construct(module, TYPE_INT3, OPERANDS(ir_int(module, 1), ir_int(module, 1), ir_int(module, 6))));
}

static void lower_cube_images(Module *module) {
    bool found = false;
    FOR_EACH (type, module->types) found |= is_cube_image(*type);
    if (!found) return;
    FOR_EACH (variable, module->variables) {
        Type type = *type_info(module, (*variable)->type);
        if (!is_cube_image(&type)) continue;
        type.dimension = DIMENSION_2D;
        type.arrayed = true;
        (*variable)->type = type_intern(module, type);
        (*variable)->scratch = *variable;
    }
    ir_rewrite_all(module, FEATURE_COMPOUND, faces_as_layers);
    FOR_EACH (variable, module->variables) (*variable)->scratch = NULL;
}

void wgsl_lower_textures(Module *module) {
    lower_cube_images(module);
    ir_rewrite_all(module, FEATURE_TEXTURE, lower);
}

// A layer or a depth texture's level, which are the nearest whole number; a half goes to the even one.
static void print_rounded(Printer *printer, const Inst *value) {
    Module *module = printer->module;
    double known;
    if (value->op == OP_CONVERT && type_is_integer(value->first->type)) value = value->first;
    if (type_is_float(value->type)) {
        Inst *whole = IR(module, OP_ROUND, ir_clone(module, value));
        value = ir_convert(module, whole, SCALAR_INT);
        if (ir_evaluate_scalar(module, value, &known)) value = ir_int(module, (int32_t)known);
    }
    print_next_argument(printer, value);
}

static void print_coordinates(Printer *printer, const Type *texture, const Inst *coordinates) {
    Module *module = printer->module;
    if (!texture->arrayed) {
        print_next_argument(printer, coordinates);
    } else if (has_layer_apart(coordinates)) {
        print_next_argument(printer, coordinates->first);
        print_rounded(printer, coordinates->first->next);
    } else {
        unsigned count = type_rows(coordinates->type) - 1;
        print_next_argument(printer, ir_components(module, ir_clone(module, coordinates), 0, count));
        print_rounded(printer, ir_part(module, ir_clone(module, coordinates), count));
    }
}

void wgsl_print_dimensions(Printer *printer, const Inst *inst) {
    const Inst *level = inst->first->next;
    print_template(printer, "textureDimensions($0", inst, PRECEDENCE_ANY);
    if (level && !type_info(printer->module, inst->first->type)->multisampled &&
        !ir_is_number(printer->module, level, 0))
        print_next_argument(printer, level);
    print_char(printer, ')');
}

static void print_size(Printer *printer, const Inst *inst, bool arrayed) {
    print_template(printer, arrayed ? "$T(vec3u(" : "$T(", inst, PRECEDENCE_ANY);
    wgsl_print_dimensions(printer, inst);
    if (arrayed) print_template(printer, ", textureNumLayers($0))", inst, PRECEDENCE_ANY);
    print_char(printer, ')');
}

void wgsl_print_texture_op(Printer *printer, const Inst *inst) {
    static const char names[][28] = {
        [OP_SAMPLE - OP_SAMPLE] = "textureSample(",
        [OP_SAMPLE_BIAS - OP_SAMPLE] = "textureSampleBias(",
        [OP_SAMPLE_LEVEL - OP_SAMPLE] = "textureSampleLevel(",
        [OP_SAMPLE_GRADIENT - OP_SAMPLE] = "textureSampleGrad(",
        [OP_SAMPLE_COMPARE - OP_SAMPLE] = "textureSampleCompare(",
        [OP_SAMPLE_COMPARE_LEVEL - OP_SAMPLE] = "textureSampleCompareLevel(",
        [OP_GATHER - OP_SAMPLE] = "textureGather(",
        [OP_GATHER_COMPARE - OP_SAMPLE] = "textureGatherCompare(",
        [OP_FETCH - OP_SAMPLE] = "textureLoad(",
        [OP_IMAGE_LOAD - OP_SAMPLE] = "textureLoad(",
        [OP_IMAGE_STORE - OP_SAMPLE] = "textureStore(",
    };
    const Type *texture = type_info(printer->module, texture_of(inst)->type);
    if (inst->op == OP_TEXTURE_SIZE || inst->op == OP_IMAGE_SIZE) {
        print_size(printer, inst, texture->arrayed);
        return;
    }
    bool plain_depth =
        texture->comparison && (inst->op == OP_SAMPLE || inst->op == OP_SAMPLE_LEVEL || inst->op == OP_FETCH);
    if (plain_depth) print(printer, "vec4f(");
    print(printer, names[inst->op - OP_SAMPLE]);
    if (inst->op == OP_GATHER && !texture->comparison) {
        print_integer(printer, inst->immediate);
        print(printer, ", ");
    }
    print_expression(printer, texture_of(inst), PRECEDENCE_ANY);
    if (is_sampling(inst)) print_next_argument(printer, inst->first->first->next);
    print_coordinates(printer, texture, inst->first->next);
    unsigned position = 2;
    for (const Inst *operand = inst->first->next->next; operand; operand = operand->next, position++) {
        if (inst->op == OP_SAMPLE_COMPARE_LEVEL && position == 3) continue;
        (plain_depth && position == 2 && inst->op == OP_SAMPLE_LEVEL ? print_rounded : print_next_argument)(printer,
                                                                                                            operand);
    }
    print(printer, plain_depth ? "), 0.0, 0.0, 1.0)" : ")");
}
