// Sampler registers, with the names that CTAB gives them and the states that an effect does.
#include "frontend/d3d9/lift.h"
#include "frontend/hlsl/states.h"

// D3DXPARAMETER_TYPE
enum { BASE_SAMPLER_3D = 13, BASE_SAMPLER_CUBE };

static void describe_sampler(D3d9Lifter *lifter, Variable *sampler, const Data *parameter) {
    Module *module = lifter->module;
    const Data *states = data_get(parameter, "states");
    if (!states) return;
    Resource *image = sampler->resource;
    const char *name = data_get_string(parameter, "texture", NULL);
    if (name) {
        Type type = *type_info(module, sampler->type);
        type.kind = KIND_TEXTURE;
        image->texture =
            machine_resource(lifter->machine, STORAGE_HANDLE, name, type_intern(module, type), 0, (uint32_t)UNASSIGNED);
        image = image->texture->resource;
    }
    const Data *srgb = state_get(states, "SRGBTexture");
    if (!srgb || srgb->number == 0) return;
    if (!image->data) image->data = data_object(module->arena);
    data_set(image->data, "color_space", data_string(module->arena, "srgb"));
}

static Variable *declare_sampler(D3d9Lifter *lifter, uint32_t number, Dimension dimension) {
    enum { DECLARED_2D = 2, DECLARED_CUBE, DECLARED_VOLUME };
    Arena *arena = lifter->module->arena;
    Bytes table = lifter->shader->constant_table;
    const char *name = machine_stage_word(lifter->machine, arena_format(arena, "s%u", number));
    for (uint32_t i = 0; i < d3d9_constant_count(table); i++) {
        D3d9Constant constant = d3d9_constant(table, i);
        uint32_t element = number - constant.first_register, base = constant.type.base;
        if (constant.register_set != D3D9_SET_SAMPLER || element >= constant.register_count) continue;
        bool is_alone = constant.register_count == 1 && constant.type.elements < 2;
        name = is_alone ? constant.name : arena_format(arena, "%s_%u", constant.name, element);
        dimension = base == BASE_SAMPLER_3D ? DIMENSION_3D : base == BASE_SAMPLER_CUBE ? DIMENSION_CUBE : DIMENSION_2D;
    }
    unsigned declared = lifter->sampler_types[number];
    if (declared >= DECLARED_2D)
        dimension = declared == DECLARED_CUBE     ? DIMENSION_CUBE
                    : declared == DECLARED_VOLUME ? DIMENSION_3D
                                                  : DIMENSION_2D;
    TypeId type =
        type_intern(lifter->module, (Type){.kind = KIND_COMBINED, .dimension = dimension, .element = TYPE_FLOAT4});
    Variable *sampler = machine_resource(lifter->machine, STORAGE_HANDLE, name, type, 's', number);
    describe_sampler(lifter, sampler, data_get(lifter->machine->parameters, name));
    return sampler;
}

Inst *d3d9_sampler(D3d9Lifter *lifter, uint32_t number, Dimension otherwise) {
    if (number >= D3D9_SAMPLERS) d3d9_refuse(lifter, "there is no such sampler");
    if (!lifter->samplers[number]) lifter->samplers[number] = declare_sampler(lifter, number, otherwise);
    return ir_load(lifter->module, lifter->samplers[number]);
}
