#include "ir/passes/combine_samplers.h"

#include "ir/constant.h"
#include "ir/passes/parts.h"

// A texture's `scratch` is the list of its pairs, in the order of first use.
typedef struct Pair {
    struct Pair *next;
    const Variable *sampler; // NULL while the texture has only been fetched from
    double sampler_index;
    bool comparison;
    Variable *combined;
} Pair;

static TypeId combined_type(Module *module, TypeId texture, bool comparison) {
    Type type = *type_info(module, texture);
    if (type.kind == KIND_ARRAY) return type_array(module, combined_type(module, type.element, comparison), type.count);
    type.kind = KIND_COMBINED;
    type.comparison = comparison;
    return type_intern(module, type);
}

static void set_sampler(Module *module, Pair *pair, const Variable *sampler, double index) {
    Resource *resource = pair->combined->resource;
    pair->sampler = sampler;
    pair->sampler_index = index;
    resource->sampler_state = sampler->resource->sampler_state;
    resource->data = resource->data ? data_copy(module->arena, resource->data) : data_object(module->arena);
    data_set(resource->data, "sampler_name", data_string(module->arena, sampler->name->text));
}

static Variable *pair_variable(Module *module, Variable *texture, const Variable *sampler, double index,
                               bool comparison) {
    Pair **link = (Pair **)&texture->scratch;
    for (; *link; link = &(*link)->next) {
        Pair *pair = *link;
        spend_steps(module->context, module->pos, 2, "one texture has too many samplers");
        if (pair->comparison != comparison) continue;
        if (sampler && !pair->sampler) set_sampler(module, pair, sampler, index);
        if (!sampler || (pair->sampler == sampler && pair->sampler_index == index)) return pair->combined;
    }
    Variable *combined =
        ir_new_variable(module, texture->name, combined_type(module, texture->type, comparison), STORAGE_HANDLE);
    *combined->resource = *texture->resource;
    combined->pos = texture->pos;
    combined->flags = texture->flags;
    if (!combined->resource->source_name) combined->resource->source_name = texture->name;
    if (texture->scratch) {
        const char *name =
            arena_format(module->arena, "%s_%s", texture->name->text, sampler ? sampler->name->text : "plain");
        combined->name = intern(module->context, name);
        combined->flags |= VARIABLE_GENERATED;
        combined->resource->binding = UNASSIGNED;
    }
    *link = NEW(module->arena, Pair);
    (*link)->combined = combined;
    (*link)->comparison = comparison;
    if (sampler) set_sampler(module, *link, sampler, index);
    return combined;
}

// The same element of the combined array as `texture` is of its own.
static Inst *same_element(Module *module, Inst *texture, const Variable *combined) {
    if (texture->op == OP_LOAD) return ir_load(module, combined);
    Inst *index = texture->first->next;
    return ir_index(module, same_element(module, texture->first, combined), index);
}

static Inst *combined_value(Module *module, Inst *texture, Inst *sampler, bool comparison) {
    Variable *texture_variable = ir_root_variable(module, texture);
    const Variable *sampler_variable = sampler ? ir_root_variable(module, sampler) : NULL;
    double index = 0;
    bool known =
        !sampler || sampler->op == OP_LOAD ||
        (sampler_variable && sampler->first->op == OP_LOAD && ir_evaluate_scalar(module, sampler->first->next, &index));
    if (!texture_variable || !known) {
        report_error(module->context, texture->pos,
                     "OpenGL cannot join a texture and a sampler that are chosen at run time");
        return NULL;
    }
    return same_element(module, texture, pair_variable(module, texture_variable, sampler_variable, index, comparison));
}

static Inst *combine(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op == OP_COMBINE) {
        Inst *value = combined_value(module, inst->first, inst->first->next, type_info(module, inst->type)->comparison);
        return value ? value : inst;
    }
    if (inst->op < OP_FETCH || inst->op > OP_TEXTURE_SAMPLES || type_kind(module, inst->first->type) != KIND_TEXTURE)
        return inst;
    Inst *rest = inst->first->next, *value = combined_value(module, inst->first, NULL, false);
    if (!value) return inst;
    value->next = rest;
    inst->first = value;
    ir_refresh(module, inst);
    return inst;
}

static Inst *mark_comparison(Walk *walk, Inst *inst) {
    if (inst->op < OP_SAMPLE || inst->op > OP_GATHER_COMPARE || inst->first->op != OP_COMBINE) return inst;
    bool compares = op_compares_depth(inst->op);
    inst->first->type = combined_type(walk->module, inst->first->type, compares);
    return inst;
}

void mark_shadow_samplers(Module *module) { ir_rewrite_all(module, FEATURE_TEXTURE, mark_comparison); }

static bool is_separate(const Module *module, const Inst *declaration) {
    if (declaration->op != OP_DECLARE || ir_variable(module, declaration)->storage != STORAGE_HANDLE) return false;
    TypeKind kind = type_kind(module, type_innermost(module, ir_variable(module, declaration)->type));
    return kind == KIND_TEXTURE || kind == KIND_SAMPLER;
}

void combine_samplers(Module *module) {
    bool found = false;
    for (Inst *inst = module->declarations.first; inst && !found; inst = inst->next) found = is_separate(module, inst);
    if (!found) return;
    ir_rewrite_all(module, FEATURE_TEXTURE | FEATURE_COMPOUND, combine);

    InstList kept = {0};
    for (Inst *inst = module->declarations.first, *next; inst; inst = next) {
        next = inst->next;
        if (!is_separate(module, inst)) {
            list_append(&kept, inst);
            continue;
        }
        Variable *texture = ir_variable(module, inst);
        for (const Pair *pair = texture->scratch; pair; pair = pair->next) {
            list_append(&kept, ir_declare(module, pair->combined, NULL));
            if (pair == texture->scratch) kept.last->form = inst->form;
        }
        texture->scratch = NULL;
    }
    module->declarations = kept;
}
