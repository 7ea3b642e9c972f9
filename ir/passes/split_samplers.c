#include "ir/passes/edit.h"
#include "ir/passes/resources.h"

// The scratch of a variable that was combined. The variable itself has become one of the two.
typedef struct Pair {
    Variable *texture, *sampler; // no sampler where the texture cannot be sampled
    TypeId type;
} Pair;

static bool is_combined(const Module *module, TypeId type) {
    return type >= TYPE_FIRST_COMPOUND && type_kind(module, type_innermost(module, type)) == KIND_COMBINED;
}

static TypeId texture_type(Module *module, TypeId combined) {
    Type texture = *type_info(module, type_innermost(module, combined));
    texture.kind = KIND_TEXTURE;
    return type_with_innermost(module, combined, type_intern(module, texture));
}

static TypeId sampler_type(Module *module, TypeId combined) {
    const Type *info = type_info(module, type_innermost(module, combined));
    if (info->multisampled || info->dimension == DIMENSION_BUFFER) return TYPE_VOID;
    return type_with_innermost(module, combined,
                               type_intern(module, (Type){.kind = KIND_SAMPLER, .comparison = info->comparison}));
}

static Pair *split_variable(Module *module, Variable *variable) {
    Pair *pair = variable->scratch = NEW(module->arena, Pair);
    *pair = (Pair){.texture = variable, .type = variable->type};
    variable->type = texture_type(module, pair->type);
    TypeId sampler = sampler_type(module, pair->type);
    if (sampler)
        pair->sampler = derive_variable(module, variable, join_names(module, variable->name, "sampler"), sampler);
    return pair;
}

static void split_global(Module *module, Inst *declaration) {
    Variable *variable = ir_variable(module, declaration);
    Resource *resource = variable->resource;
    if (resource->texture) {
        Pair *pair = variable->scratch = NEW(module->arena, Pair);
        *pair = (Pair){resource->texture, variable, variable->type};
        // Direct3D 9's `texture` takes its dimension from the sampler.
        if (type_info(module, pair->texture->type)->dimension != type_info(module, pair->type)->dimension)
            pair->texture->type = texture_type(module, pair->type);
        variable->type = sampler_type(module, pair->type);
        if (resource->data) {
            Data *kept = data_object(module->arena);
            for (const Data *item = resource->data->first; item; item = item->next)
                if (strcmp(item->key, "texture") != 0 && strcmp(item->key, "color_space") != 0)
                    data_append(kept, data_copy(module->arena, item));
            resource->data = kept;
        }
        return;
    }
    Variable *sampler = split_variable(module, variable)->sampler;
    if (resource->register_class) resource->register_class = 't';
    if (!sampler) return;
    sampler->flags |= VARIABLE_GENERATED;
    sampler->resource->data = NULL;
    if (resource->register_class) sampler->resource->register_class = 's';
    sampler->resource->derived = true;
    resource->sampler_state = NULL;
    declare_after(module, declaration, ir_declare(module, sampler, NULL));
}

static void split_parameters(Module *module, Function *function) {
    bool any = false;
    FOR_EACH (parameter, function->parameters) any |= is_combined(module, (*parameter)->type);
    if (!any) return;
    Function old = *function;
    memset(&function->parameters, 0, sizeof function->parameters);
    FOR_EACH (parameter, old.parameters) {
        PUSH(module->arena, function->parameters, *parameter);
        Variable *sampler =
            is_combined(module, (*parameter)->type) ? split_variable(module, *parameter)->sampler : NULL;
        if (sampler) PUSH(module->arena, function->parameters, sampler);
    }
}

static Inst *split_arguments(Module *module, Inst *call) {
    InstList arguments = {0};
    for (Inst *rest = call->first; rest;) {
        Inst *argument = take_operand(&rest);
        if (argument->op == OP_COMBINE)
            list_append_all(&arguments, list_of_operands(argument));
        else
            list_append(&arguments, argument);
    }
    return replace_operands(module, call, arguments);
}

static Inst *split_use(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op == OP_LOAD) {
        const Pair *pair = ir_variable(module, inst)->scratch;
        inst->type = ir_variable(module, inst)->type;
        if (!pair || !pair->sampler) return inst;
        return ir_make(module, OP_COMBINE, pair->type, 0,
                       OPERANDS(ir_load(module, pair->texture), ir_load(module, pair->sampler)));
    }
    if (inst->op == OP_CALL) return split_arguments(module, inst);
    if (inst->op == OP_INDEX && inst->first->op != OP_COMBINE) inst->type = type_element(module, inst->first->type);
    if (!inst->first || inst->first->op != OP_COMBINE || (inst->op >= OP_SAMPLE && inst->op <= OP_QUERY_LEVEL))
        return inst;
    Inst *texture = inst->first->first, *sampler = texture->next, *rest = inst->first->next;
    if (inst->op == OP_INDEX) {
        if (ir_has_effect(rest))
            report_error(module->context, rest->pos, "an index into an array of samplers cannot have a side effect");
        sampler = ir_index(module, sampler, ir_clone(module, rest));
        return ir_make(module, OP_COMBINE, inst->type, 0, OPERANDS(ir_index(module, texture, rest), sampler));
    }
    if (inst->op != OP_COMBINE && (inst->op < OP_FETCH || inst->op > OP_TEXTURE_SAMPLES)) return inst;
    texture->next = rest;
    inst->first = texture;
    ir_refresh(module, inst);
    return inst;
}

void split_combined_samplers(Module *module) {
    if (!module_has_kind(module, KIND_COMBINED)) return;
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op == OP_FUNCTION) split_parameters(module, ir_function(module, declaration));
        if (declaration->op == OP_DECLARE && is_combined(module, ir_variable(module, declaration)->type))
            split_global(module, declaration);
    }
    ir_rewrite_all(module, FEATURE_COMPOUND, split_use);
    FOR_EACH (variable, module->variables) (*variable)->scratch = NULL;
}
