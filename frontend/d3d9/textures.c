// Sampling, and the texture addressing instructions of the first pixel shaders, whose destination names the stage.
#include "frontend/d3d9/lift.h"

enum { PROJECTS = 1, BIASES = 2, BUMP_STAGES = 8 };

static Inst *stage_coordinates(D3d9Lifter *lifter, uint32_t stage) {
    d3d9_note_register(lifter, D3D9_ADDRESS_OR_TEXTURE, stage);
    return machine_register(lifter->machine, &lifter->coordinates, stage, NULL);
}

static Inst *own_coordinates(D3d9Lifter *lifter) {
    return stage_coordinates(lifter, lifter->instruction->destination.number);
}

static Inst *for_sampler(D3d9Lifter *lifter, const Inst *sampler, const Inst *vector) {
    return leading_components(lifter->module, vector, type_coordinates(type_info(lifter->module, sampler->type)));
}

// Components that `position` lacks are zero.
static Inst *sample_stage(D3d9Lifter *lifter, Inst *position, Dimension otherwise) {
    Module *module = lifter->module;
    unsigned missing = 4 - type_rows(position->type);
    if (missing)
        position = ir_construct(module, TYPE_FLOAT4,
                                OPERANDS(position, ir_number(module, type_vector(SCALAR_FLOAT, missing), 0)));
    Inst *sampler = d3d9_sampler(lifter, lifter->instruction->destination.number, otherwise);
    return IR(module, OP_SAMPLE, sampler, for_sampler(lifter, sampler, position));
}

static Inst *sample(D3d9Lifter *lifter) {
    Module *module = lifter->module;
    const D3d9Instruction *instruction = lifter->instruction;
    const D3d9Operand *name = &instruction->sources[1];
    if (instruction->opcode != D3D9_OP_TEXLDL && !lifter->shader->is_pixel)
        d3d9_refuse(lifter, "a vertex shader has only texldl");
    Inst *sampler = d3d9_sampler(lifter, name->number, DIMENSION_2D), *result;
    Inst *position = for_sampler(lifter, sampler, d3d9_source(lifter, 0)),
         *w = component_of(module, d3d9_source(lifter, 0), 3);
    if (instruction->opcode == D3D9_OP_TEXLDD) {
        Inst *across = for_sampler(lifter, sampler, d3d9_source(lifter, 2)),
             *down = for_sampler(lifter, sampler, d3d9_source(lifter, 3));
        result = IR(module, OP_SAMPLE_GRADIENT, sampler, position, across, down);
    } else if (instruction->opcode == D3D9_OP_TEXLDL || instruction->controls == BIASES) {
        result =
            IR(module, instruction->opcode == D3D9_OP_TEXLDL ? OP_SAMPLE_LEVEL : OP_SAMPLE_BIAS, sampler, position, w);
    } else {
        result = IR(module, OP_SAMPLE, sampler,
                    instruction->controls == PROJECTS ? IR(module, OP_DIVIDE, position, w) : position);
    }
    return pick_lanes(module, result, four_lanes(name->swizzle));
}

// The texture stage's D3DTSS_BUMPENVMAT00, 01, 10 and 11, or its luminance scale and offset.
static Inst *bump_state(D3d9Lifter *lifter, bool luminance) {
    uint32_t stage = lifter->instruction->destination.number, number = 2 * stage + luminance;
    if (!lifter->bump) {
        lifter->bump = machine_bank(lifter->machine, STORAGE_UNIFORM, "TextureStages", TYPE_FLOAT4, 2 * BUMP_STAGES);
        for (uint32_t i = 0; i < 2 * BUMP_STAGES; i++) {
            Field field = {.name =
                               arena_format(lifter->module->arena, i % 2 ? "bump_luminance%u" : "bump_matrix%u", i / 2),
                           .type = i % 2 ? TYPE_FLOAT2 : TYPE_FLOAT4,
                           .offset = i * REGISTER_BYTES};
            PUSH(lifter->module->arena, lifter->bump->fields, field);
        }
    }
    return bank_element(lifter->machine, lifter->bump, number, NULL);
}

static Inst *bumped(D3d9Lifter *lifter, Inst *position, const Inst *bump) {
    Module *module = lifter->module;
    position = leading_components(module, position, 2);
    for (unsigned i = 0; i < 2; i++) {
        Inst *row = ir_components(module, bump_state(lifter, false), 2 * i, 2);
        position = IR(module, OP_ADD, position, IR(module, OP_MULTIPLY, row, component_of(module, bump, i)));
    }
    return position;
}

static Inst *sample_bumped(D3d9Lifter *lifter, bool lit) {
    Module *module = lifter->module;
    Inst *texel = sample_stage(lifter, bumped(lifter, own_coordinates(lifter), d3d9_source(lifter, 0)), DIMENSION_2D);
    if (!lit) return texel;
    Inst *scaled = IR(module, OP_MULTIPLY, component_of(module, d3d9_source(lifter, 0), 2),
                      ir_part(module, bump_state(lifter, true), 0));
    return IR(module, OP_MULTIPLY, machine_pin(lifter->machine, texel),
              IR(module, OP_ADD, scaled, ir_part(module, bump_state(lifter, true), 1)));
}

static Inst *row_product(D3d9Lifter *lifter) {
    return dot_product(lifter->module, own_coordinates(lifter), d3d9_source(lifter, 0), 3);
}

// The results of the pad instructions before this one, and its own.
static Inst *finish_rows(D3d9Lifter *lifter, unsigned count) {
    if (lifter->row_count != count - 1) d3d9_refuse(lifter, "it does not follow the pad instructions that it needs");
    lifter->row_count = 0;
    Inst *parts = OPERANDS(lifter->rows[0], count > 2 ? lifter->rows[1] : NULL, row_product(lifter));
    return machine_pin(lifter->machine, ir_construct(lifter->module, type_vector(SCALAR_FLOAT, count), parts));
}

static Inst *sample_reflection(D3d9Lifter *lifter) {
    Module *module = lifter->module;
    Inst *normal = IR(module, OP_NORMALIZE, finish_rows(lifter, 3));
    InstList eye = {0};
    for (uint32_t i = 0; i < 3; i++) {
        bool in_coordinates = lifter->instruction->opcode == D3D9_OP_TEXM3X3VSPEC;
        list_append(&eye,
                    in_coordinates
                        ? ir_part(module, stage_coordinates(lifter, lifter->instruction->destination.number - 2 + i), 3)
                        : component_of(module, d3d9_source(lifter, 1), i));
    }
    return sample_stage(lifter, IR(module, OP_NEGATE, IR(module, OP_REFLECT, join_lanes(module, eye.first), normal)),
                        DIMENSION_CUBE);
}

static void write_depth(D3d9Lifter *lifter, const Inst *fraction) {
    Module *module = lifter->module;
    Inst *is_far = IR(module, OP_EQUAL, component_of(module, fraction, 1), ir_float(module, 0));
    Inst *depth = IR(module, OP_SATURATE,
                     IR(module, OP_DIVIDE, component_of(module, fraction, 0), component_of(module, fraction, 1)));
    machine_write(lifter->machine, d3d9_register(lifter, D3D9_DEPTH_OUT, 0), 1,
                  IR(module, OP_SELECT, is_far, ir_float(module, 1), depth));
}

bool d3d9_texture_effect(D3d9Lifter *lifter) {
    const D3d9Operand *subject = &lifter->instruction->destination;
    uint32_t version = lifter->shader->version;
    switch (lifter->instruction->opcode) {
    case D3D9_OP_TEXKILL: {
        D3d9Operand operand = {.file = subject->file, .number = subject->number, .swizzle = {0, 1, 2, 3}};
        Inst *value = version < 0x104 ? own_coordinates(lifter) : d3d9_read(lifter, &operand);
        Lanes lanes = lanes_of_mask(version < 0x200 ? 7 : subject->mask);
        if (lanes.count) discard_if_negative(lifter->machine, pick_lanes(lifter->module, value, lanes));
        return true;
    }
    case D3D9_OP_TEXM3X2PAD:
    case D3D9_OP_TEXM3X3PAD:
        if (lifter->row_count == COUNT_OF(lifter->rows)) d3d9_refuse(lifter, "there are too many in a row");
        lifter->rows[lifter->row_count++] = machine_pin(lifter->machine, row_product(lifter));
        return true;
    case D3D9_OP_TEXM3X2DEPTH: write_depth(lifter, finish_rows(lifter, 2)); return true;
    case D3D9_OP_TEXDEPTH: write_depth(lifter, d3d9_register(lifter, D3D9_TEMP, subject->number)); return true;
    default: return false;
    }
}

Inst *d3d9_texture(D3d9Lifter *lifter) {
    Module *module = lifter->module;
    uint32_t version = lifter->shader->version;
    D3d9Opcode opcode = lifter->instruction->opcode;
    if (version >= 0x200)
        return opcode == D3D9_OP_TEX || opcode == D3D9_OP_TEXLDL || opcode == D3D9_OP_TEXLDD ? sample(lifter) : NULL;
    if (!lifter->shader->is_pixel) return NULL;
    switch (opcode) {
    case D3D9_OP_TEX:
        return sample_stage(lifter, version == 0x104 ? d3d9_source(lifter, 0) : own_coordinates(lifter), DIMENSION_2D);
    case D3D9_OP_TEXCOORD:
        if (version == 0x104) return d3d9_source(lifter, 0);
        return with_w(module, IR(module, OP_SATURATE, leading_components(module, own_coordinates(lifter), 3)), 1);
    case D3D9_OP_TEXBEM:
    case D3D9_OP_TEXBEML: return sample_bumped(lifter, opcode == D3D9_OP_TEXBEML);
    case D3D9_OP_BEM:
        return pick_lanes(module, bumped(lifter, d3d9_source(lifter, 0), d3d9_source(lifter, 1)),
                          (Lanes){SWIZZLE(0, 1, 0, 1), 4});
    case D3D9_OP_TEXREG2AR:
        return sample_stage(lifter, pick_lanes(module, d3d9_source(lifter, 0), (Lanes){SWIZZLE(3, 0, 0, 0), 2}),
                            DIMENSION_2D);
    case D3D9_OP_TEXREG2GB:
        return sample_stage(lifter, ir_components(module, d3d9_source(lifter, 0), 1, 2), DIMENSION_2D);
    case D3D9_OP_TEXREG2RGB: return sample_stage(lifter, d3d9_source(lifter, 0), DIMENSION_3D);
    case D3D9_OP_TEXDP3: return row_product(lifter);
    case D3D9_OP_TEXDP3TEX: return sample_stage(lifter, row_product(lifter), DIMENSION_2D);
    case D3D9_OP_TEXM3X2TEX: return sample_stage(lifter, finish_rows(lifter, 2), DIMENSION_2D);
    case D3D9_OP_TEXM3X3: return with_w(module, finish_rows(lifter, 3), 1);
    case D3D9_OP_TEXM3X3TEX: return sample_stage(lifter, finish_rows(lifter, 3), DIMENSION_CUBE);
    case D3D9_OP_TEXM3X3SPEC:
    case D3D9_OP_TEXM3X3VSPEC: return sample_reflection(lifter);
    default: return NULL;
    }
}
