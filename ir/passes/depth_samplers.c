#include "ir/passes/edit.h"
#include "ir/passes/resources.h"

// A sampler's scratch.
typedef struct Uses {
    uint32_t on_depth, all;
    Variable *twin;
} Uses;

typedef struct Search {
    Module *module;
    bool found, through_parameter;
} Search;

// The sampler of an instruction that samples a depth texture plainly, or NULL.
static Variable *depth_sampler(const Module *module, const Inst *inst) {
    bool plain = (inst->op >= OP_SAMPLE && inst->op <= OP_SAMPLE_GRADIENT) || inst->op == OP_GATHER;
    if (!plain || !type_info(module, inst->first->first->type)->comparison) return NULL;
    return ir_root_variable(module, inst->first->first->next);
}

static bool find_uses(void *state, Inst *inst) {
    Search *search = state;
    const Variable *sampler = depth_sampler(search->module, inst);
    search->found |= sampler != NULL;
    search->through_parameter |= sampler && !variable_is_global(sampler);
    return true;
}

static Inst *count_uses(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    Variable *sampler = inst->op == OP_LOAD ? ir_variable(module, inst) : depth_sampler(module, inst);
    if (!sampler || type_kind(module, sampler->type) != KIND_SAMPLER) return inst;
    if (!sampler->scratch) sampler->scratch = NEW(module->arena, Uses);
    Uses *uses = sampler->scratch;
    ++*(inst->op == OP_LOAD ? &uses->all : &uses->on_depth);
    return inst;
}

static void forbid_filtering(Module *module, const Variable *sampler) {
    static const char filters[][14] = {"min_filter", "mag_filter", "mipmap_filter"};
    Resource *resource = sampler->resource;
    describe_resource(module, resource, "sampler_type", "non-filtering");
    resource->sampler_state = data_copy(module->arena, resource->sampler_state);
    bool filtered = false;
    for (unsigned i = 0; i < COUNT_OF(filters); i++) {
        if (!data_is(resource->sampler_state, filters[i], "linear")) continue;
        data_set(resource->sampler_state, filters[i], data_string(module->arena, "nearest"));
        filtered = true;
    }
    if (filtered)
        report_warning(module->context, module->pos,
                       "WebGPU filters a depth texture only when it compares, so this reads the nearest texel");
}

static Inst *use_twin(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    Variable *sampler = depth_sampler(module, inst);
    if (!sampler) return inst;
    Uses *uses = sampler->scratch;
    if (!uses->twin) {
        uses->twin = sampler;
        if (uses->on_depth < uses->all) {
            uses->twin =
                derive_variable(module, sampler, join_names(module, sampler->name, "unfiltered"), sampler->type);
            uses->twin->resource->derived = true;
            declare_after(module, sampler->declaration, ir_declare(module, uses->twin, NULL));
        }
        forbid_filtering(module, uses->twin);
    }
    inst->first->first->next = ir_load(module, uses->twin);
    return inst;
}

void separate_depth_samplers(Module *module) {
    bool compares = false;
    FOR_EACH (type, module->types) compares |= (*type)->comparison;
    if (!compares) return;
    Search search = {module, false, false};
    ir_visit_functions(module, FEATURE_TEXTURE, find_uses, &search);
    if (!search.found) return;
    if (search.through_parameter) specialize_functions(module, parameter_is_sampler);
    ir_rewrite_all(module, FEATURE_COMPOUND, count_uses);
    ir_rewrite_all(module, FEATURE_TEXTURE, use_twin);
    FOR_EACH (variable, module->variables) (*variable)->scratch = NULL;
}
