// Works out from their use what some targets want said in the types of textures and images.
#include "ir/formats.h"
#include "ir/passes/edit.h"
#include "ir/passes/resources.h"

typedef struct Inference {
    Module *module;
    bool changed;
} Inference;

static const Type *handle_of(const Module *module, const Variable *variable) {
    return type_info(module, type_innermost(module, variable->type));
}

static void retype(Module *module, Variable *variable, Type handle) {
    variable->type = type_with_innermost(module, variable->type, type_intern(module, handle));
}

static void set_compared(Inference *inference, const Inst *place) {
    Variable *variable = ir_root_variable(inference->module, place);
    if (!variable || handle_of(inference->module, variable)->comparison) return;
    Type handle = *handle_of(inference->module, variable);
    handle.comparison = inference->changed = true;
    retype(inference->module, variable, handle);
}

static bool find_comparisons(void *state, Inst *inst) {
    Inference *inference = state;
    const Module *module = inference->module;
    if (op_compares_depth(inst->op))
        FOR_OPERANDS (handle, inst->first) set_compared(inference, handle);
    if (inst->op != OP_CALL) return true;
    Variable *const *parameter = ir_function(module, inst)->parameters.items;
    FOR_OPERANDS (argument, inst)
        if (handle_of(module, *parameter++)->comparison) set_compared(inference, argument);
    return true;
}

static bool is_plain_texture(const Module *module, const Variable *parameter) {
    return handle_of(module, parameter)->kind == KIND_TEXTURE && !handle_of(module, parameter)->comparison;
}

static bool find_mismatch(void *state, Inst *inst) {
    Inference *inference = state;
    const Module *module = inference->module;
    if (inst->op != OP_CALL) return true;
    Variable *const *parameter = ir_function(module, inst)->parameters.items;
    FOR_OPERANDS (argument, inst)
        inference->changed |= is_plain_texture(module, *parameter++) &&
                              type_info(module, type_innermost(module, argument->type))->comparison;
    return true;
}

static bool visit_functions(Module *module, Features features, Visitor *visitor) {
    Inference inference = {module, false};
    ir_visit_functions(module, features, visitor, &inference);
    return inference.changed;
}

void infer_depth_textures(Module *module) {
    bool compares = false;
    FOR_EACH (type, module->types) compares |= (*type)->comparison;
    if (!compares) return;
    if (visit_functions(module, FEATURE_COMPOUND, find_comparisons)) ir_refresh_module(module);
    // A function that samples plainly may be given both depth and colour textures.
    if (visit_functions(module, FEATURE_CALL, find_mismatch)) specialize_functions(module, is_plain_texture);
}

static bool compares_integers(const Module *module, const Inst *inst) {
    return op_compares_depth(inst->op) && type_is_integer(type_info(module, inst->first->first->type)->element);
}

static Type with_floats(Type texture) {
    texture.element = type_with_scalar(texture.element, SCALAR_FLOAT);
    return texture;
}

static bool mark_compared_integers(void *state, Inst *inst) {
    Module *module = ((Inference *)state)->module;
    if (!compares_integers(module, inst)) return true;
    inst->first->type = type_intern(module, with_floats(*type_info(module, inst->first->type)));
    Variable *texture = ir_root_variable(module, inst->first->first);
    if (texture && texture->storage == STORAGE_HANDLE && type_is_handle(module, type_innermost(module, texture->type)))
        texture->scratch = inst;
    else
        report_error(module->context, inst->pos,
                     "only a global texture of integers can be compared with; declare it with floats");
    return true;
}

static bool refuse_other_uses(void *state, Inst *inst) {
    Module *module = ((Inference *)state)->module;
    if (inst->op == OP_INDEX || inst->op == OP_TEXTURE_SIZE || op_compares_depth(inst->op)) return true;
    FOR_OPERANDS (operand, inst) {
        const Variable *texture = inst->op == OP_COMBINE
                                      ? NULL
                                      : ir_root_variable(module, operand->op == OP_COMBINE ? operand->first : operand);
        if (texture && texture->scratch)
            report_error(module->context, inst->pos,
                         "'%s' is compared with, so it holds no integers; declare it with floats", texture->name->text);
    }
    return true;
}

void compare_as_floats(Module *module) {
    visit_functions(module, FEATURE_TEXTURE, mark_compared_integers);
    visit_functions(module, FEATURE_COMPOUND, refuse_other_uses);
    FOR_EACH (variable, module->variables) {
        if (!(*variable)->scratch) continue;
        (*variable)->scratch = NULL;
        retype(module, *variable, with_floats(*handle_of(module, *variable)));
    }
    if (!module->context->error_count) ir_refresh_module(module);
}

static void add_access(Module *module, const Inst *image, Access access) {
    const Variable *variable = ir_root_variable(module, image);
    if (variable) *(Access *)variable->scratch |= access;
}

static bool find_accesses(void *state, Inst *inst) {
    Module *module = ((Inference *)state)->module;
    if (inst->op == OP_IMAGE_LOAD || inst->op == OP_IMAGE_STORE)
        add_access(module, inst->first, inst->op == OP_IMAGE_LOAD ? ACCESS_READ : ACCESS_WRITE);
    else if (ir_is_atomic(inst) && ir_root(inst->first)->op == OP_IMAGE_LOAD)
        add_access(module, ir_root(inst->first)->first, ACCESS_WRITE);
    return true;
}

static TexelFormat widest_format(TypeId texel) {
    if (type_rows(texel) == 3) texel = type_vector(type_scalar(texel), 4);
    if (type_is_float(texel)) texel = type_with_scalar(texel, SCALAR_FLOAT);
    TexelFormat format = FORMAT_R32_FLOAT;
    while (format < FORMAT_RGBA32_INT && format_table[format].texel != texel) format++;
    return format;
}

void infer_image_formats(Module *module) {
    if (!module_has_kind(module, KIND_IMAGE)) return;
    specialize_functions(module, variable_is_image);
    FOR_EACH (variable, module->variables)
        if (variable_is_image(module, *variable)) (*variable)->scratch = NEW(module->arena, Access);
    visit_functions(module, FEATURE_TEXTURE, find_accesses);
    FOR_EACH (variable, module->variables) {
        if (!variable_is_image(module, *variable)) continue;
        Type image = *handle_of(module, *variable);
        Access access = *(Access *)(*variable)->scratch;
        (*variable)->scratch = NULL;
        image.access = access ? access : image.access == ACCESS_READ ? ACCESS_READ : ACCESS_WRITE;
        if (!image.format) image.format = widest_format(image.element);
        retype(module, *variable, image);
    }
    ir_refresh_module(module);
}
