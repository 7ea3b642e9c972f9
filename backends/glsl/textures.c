// Texture types and the calls that read them.
#include "backends/glsl/glsl.h"
#include "ir/constant.h"

static const char dimensions[][8] = {"1D", "2D", "3D", "Cube", "Buffer"};

bool glsl_print_handle_type(Printer *printer, TypeId id) {
    const Type *type = type_info(printer->module, id);
    if (type->kind < KIND_TEXTURE) return false;
    if (type->kind == KIND_SAMPLER) {
        print(printer, type->comparison ? "samplerShadow" : "sampler");
        return true;
    }
    if (type_is_integer(type->element)) print_char(printer, type_scalar(type->element) == SCALAR_INT ? 'i' : 'u');
    print(printer, type->kind == KIND_TEXTURE ? "texture" : type->kind == KIND_IMAGE ? "image" : "sampler");
    print(printer, dimensions[type->dimension]);
    if (type->multisampled) print(printer, "MS");
    if (type->arrayed) print(printer, "Array");
    if (type->comparison && type->kind == KIND_COMBINED) print(printer, "Shadow");
    return true;
}

static bool has_shadow_level(const Type *texture) {
    return texture->dimension == DIMENSION_1D || (texture->dimension == DIMENSION_2D && !texture->arrayed);
}

// Gradients of zero select level 0, and more shadow samplers take gradients than take a level.
static bool uses_zero_gradients(const Module *module, const Inst *inst) {
    const Type *texture = type_info(module, inst->first->type);
    if (inst->op != OP_SAMPLE_COMPARE_LEVEL || has_shadow_level(texture)) return false;
    return !(texture->dimension == DIMENSION_CUBE && texture->arrayed) && ir_is_number(module, ir_operand(inst, 3), 0);
}

bool glsl_needs_shadow_level(const Module *module, const Inst *inst) {
    return !has_shadow_level(type_info(module, inst->first->type)) && !uses_zero_gradients(module, inst);
}

static void print_function_name(const Writer *writer, Printer *printer, const Inst *inst, const Type *texture) {
    if (writer->profile == ESSL100) {
        print(printer, "texture");
        print(printer, dimensions[texture->dimension]);
        if (inst->op == OP_SAMPLE_LEVEL) print(printer, writer->stage == STAGE_VERTEX ? "Lod" : "LodEXT");
        if (inst->op == OP_SAMPLE_GRADIENT) print(printer, "GradEXT");
        return;
    }
    print(printer, uses_zero_gradients(printer->module, inst) ? "textureGrad" : glsl_spellings[inst->op] + 1);
    if (inst->op <= OP_GATHER_COMPARE && inst->form & FORM_OFFSET) print(printer, "Offset");
}

// The reference is the last coordinate, and at least the third, unless four are taken already.
static void print_compared_coordinates(Printer *printer, const Inst *coordinates) {
    unsigned count = type_rows(coordinates->type);
    if (count == 4) {
        print_next_argument(printer, coordinates);
        print_next_argument(printer, coordinates->next);
        return;
    }
    print(printer, count == 3 ? ", vec4(" : ", vec3(");
    print_expression(printer, coordinates, PRECEDENCE_ANY);
    if (count == 1) print(printer, ", 0.0");
    print_next_argument(printer, coordinates->next);
    print_char(printer, ')');
}

void glsl_print_texture_op(Printer *printer, const Inst *inst) {
    const Type *texture = type_info(printer->module, inst->first->type);
    const Inst *rest = inst->first->next, *left_out = NULL;
    print_function_name((Writer *)printer, printer, inst, texture);
    print_char(printer, '(');
    print_expression(printer, inst->first, PRECEDENCE_ANY);
    if (inst->op == OP_SAMPLE_COMPARE || inst->op == OP_SAMPLE_COMPARE_LEVEL) {
        print_compared_coordinates(printer, rest);
        rest = rest->next->next;
        if (uses_zero_gradients(printer->module, inst)) {
            print(printer, texture->dimension == DIMENSION_CUBE ? ", vec3(0.0), vec3(0.0)" : ", vec2(0.0), vec2(0.0)");
            rest = rest->next;
        }
    }
    bool levelless = texture->dimension == DIMENSION_BUFFER || (texture->multisampled && inst->op == OP_TEXTURE_SIZE);
    if (levelless) left_out = ir_last_operand(inst);
    // The offset comes before the bias.
    const Inst *bias = inst->op == OP_SAMPLE_BIAS ? rest->next : NULL;
    for (; rest; rest = rest->next)
        if (rest != left_out && rest != bias) print_next_argument(printer, rest);
    if (bias) print_next_argument(printer, bias);
    if (inst->op == OP_GATHER && inst->immediate) {
        print(printer, ", ");
        print_integer(printer, inst->immediate);
    }
    print_char(printer, ')');
}
