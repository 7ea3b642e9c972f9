// Inputs are copied to their registers first, and outputs from theirs at the end. Every varying has four components, so
// that any two stages fit.
#include "frontend/d3d9/lift.h"
#include "frontend/hlsl/semantics.h"
#include "frontend/hlsl/states.h"

// D3DDECLUSAGE
enum { POSITION, BLEND_WEIGHT, BLEND_INDICES, NORMAL, POINT_SIZE, TEXCOORD, COLOR = 10, FOG };
enum { CENTROID = 4 };

typedef struct Usage {
    uint8_t usage, index;
} Usage;

static Variable *declare_located(D3d9Lifter *lifter, Storage storage, Usage usage, int32_t location) {
    Machine *machine = lifter->machine;
    Arena *arena = lifter->module->arena;
    const char *word = d3d9_usage_name(usage.usage), *name = arena_format(arena, "%s%u", word, usage.index);
    Semantic semantic = semantic_parse(name);
    Interface interface = {
        .location = location,
        .semantic = intern(lifter->module->context, arena_format(arena, "%s%u", semantic.name, usage.index))};
    const VariableList *siblings = storage == STORAGE_INPUT ? &machine->entry->inputs : &machine->entry->outputs;
    FOR_EACH (sibling, *siblings)
        if ((*sibling)->interface->semantic == interface.semantic) return *sibling;
    interface.location =
        free_location(siblings, location == UNASSIGNED ? semantic_direct3d9_location(&semantic) : location);
    if (!usage.index && usage.usage != TEXCOORD) name = word;
    if (location != UNASSIGNED)
        name =
            storage == STORAGE_INPUT ? arena_format(arena, "in_%s", name) : arena_format(arena, "target%d", location);
    return machine_varying(machine, storage, name, TYPE_FLOAT4, interface);
}

// The copy goes ahead of all code, since a register may be named first inside a branch.
static void fill_register(D3d9Lifter *lifter, Inst *place, unsigned mask, Inst *value) {
    Lanes lanes = lanes_of_mask(mask);
    if (!mask) d3d9_refuse(lifter, "its mask is empty");
    list_append(&lifter->machine->locals, ir_store(lifter->module, pick_lanes(lifter->module, place, lanes),
                                                   pick_lanes(lifter->module, value, lanes)));
}

static Inst *place_of(D3d9Lifter *lifter, D3d9RegisterFile file, uint32_t number) {
    bool apart = file == D3D9_ADDRESS_OR_TEXTURE && lifter->shader->version < 0x104;
    return machine_register(lifter->machine, apart ? &lifter->coordinates : &lifter->files[file], number, NULL);
}

static void declare_input(D3d9Lifter *lifter, const D3d9Operand *operand, Usage usage) {
    Module *module = lifter->module;
    const D3d9Shader *shader = lifter->shader;
    Variable *input =
        declare_located(lifter, STORAGE_INPUT, usage, shader->is_pixel ? UNASSIGNED : (int32_t)operand->number);
    if (shader->is_pixel && operand->modifier & CENTROID) input->interface->sampling = SAMPLING_CENTROID;
    Inst *value = ir_load(module, input);
    if (shader->is_pixel && shader->version < 0x300 && usage.usage == COLOR) value = IR(module, OP_SATURATE, value);
    fill_register(lifter, place_of(lifter, operand->file, operand->number),
                  shader->version < 0x300 ? 15 : operand->mask, value);
}

static void copy_out(D3d9Lifter *lifter, Inst *output, Inst *value) {
    Module *module = lifter->module;
    list_append(&lifter->machine->epilogue,
                ir_store(module, output, leading_components(module, value, type_rows(output->type))));
}

static void declare_vertex_output(D3d9Lifter *lifter, const D3d9Operand *operand, Usage usage) {
    Module *module = lifter->module;
    Inst *value = place_of(lifter, operand->file, operand->number);
    fill_register(lifter, ir_clone(module, value), 15, with_w(module, ir_number(module, TYPE_FLOAT3, 0), 1));
    if (lifter->shader->version < 0x300 && (usage.usage == COLOR || usage.usage == FOG))
        value = IR(module, OP_SATURATE, value);
    if (!usage.index && (usage.usage == POSITION || usage.usage == POINT_SIZE))
        copy_out(lifter,
                 machine_builtin(lifter->machine, usage.usage == POSITION ? BUILTIN_POSITION : BUILTIN_POINT_SIZE,
                                 STORAGE_OUTPUT),
                 value);
    else
        copy_out(lifter, ir_load(module, declare_located(lifter, STORAGE_OUTPUT, usage, UNASSIGNED)), value);
}

static Inst *rasterizer_input(D3d9Lifter *lifter, bool is_face) {
    Module *module = lifter->module;
    if (is_face) {
        Inst *sign = IR(module, OP_SELECT, machine_builtin(lifter->machine, BUILTIN_FRONT_FACING, STORAGE_INPUT),
                        ir_float(module, 1), ir_float(module, -1));
        return ir_splat(module, sign, TYPE_FLOAT4);
    }
    Inst *position = machine_builtin(lifter->machine, BUILTIN_FRAG_COORD, STORAGE_INPUT);
    ir_variable(module, position)->interface->w_unused = true;
    Inst *pixel = IR(module, OP_FLOOR, ir_components(module, position, 0, 2));
    return ir_construct(module, TYPE_FLOAT4, OPERANDS(pixel, ir_number(module, TYPE_FLOAT2, 0)));
}

static bool is_new(D3d9Lifter *lifter, D3d9RegisterFile file, uint32_t number) {
    if (number >= D3D9_STAGE_REGISTERS) d3d9_refuse(lifter, "there is no such input or output");
    bool known = lifter->declared[file] >> number & 1;
    lifter->declared[file] |= 1U << number;
    return !known;
}

void d3d9_note_register(D3d9Lifter *lifter, D3d9RegisterFile file, uint32_t number) {
    // What Direct3D 8's D3DVSDE_ constants put in each register.
    static const Usage attributes[D3D9_STAGE_REGISTERS] = {
        {POSITION, 0}, {BLEND_WEIGHT, 0}, {BLEND_INDICES, 0}, {NORMAL, 0},   {POINT_SIZE, 0}, {COLOR, 0},
        {COLOR, 1},    {TEXCOORD, 0},     {TEXCOORD, 1},      {TEXCOORD, 2}, {TEXCOORD, 3},   {TEXCOORD, 4},
        {TEXCOORD, 5}, {TEXCOORD, 6},     {TEXCOORD, 7},      {POSITION, 1}, {NORMAL, 1}};
    bool is_pixel = lifter->shader->is_pixel;
    if (file == D3D9_TEMP || file == D3D9_PREDICATE || (file == D3D9_ADDRESS_OR_TEXTURE && !is_pixel) ||
        !is_new(lifter, file, number))
        return;
    D3d9Operand operand = {.file = file, .number = number, .mask = 15};
    uint8_t index = (uint8_t)number;
    if (is_pixel && (file == D3D9_COLOR_OUT || file == D3D9_DEPTH_OUT))
        copy_out(lifter,
                 file == D3D9_DEPTH_OUT
                     ? machine_builtin(lifter->machine, BUILTIN_FRAG_DEPTH, STORAGE_OUTPUT)
                     : ir_load(lifter->module, declare_located(lifter, STORAGE_OUTPUT, (Usage){COLOR, index}, index)),
                 place_of(lifter, file, number));
    else if (is_pixel && file == D3D9_MISCELLANEOUS)
        fill_register(lifter, place_of(lifter, file, number), 15, rasterizer_input(lifter, number));
    else if (lifter->shader->version >= 0x300)
        d3d9_refuse(lifter, "it names a register that is not declared");
    else if (file == D3D9_INPUT || file == D3D9_ADDRESS_OR_TEXTURE)
        declare_input(lifter, &operand,
                      !is_pixel ? attributes[number] : (Usage){file == D3D9_INPUT ? COLOR : TEXCOORD, index});
    else if (!is_pixel && file == D3D9_RASTER_OUT && number < 3)
        declare_vertex_output(lifter, &operand, (Usage){(uint8_t[]){POSITION, FOG, POINT_SIZE}[number], 0});
    else if (!is_pixel && (file == D3D9_ATTRIBUTE_OUT || file == D3D9_OUTPUT))
        declare_vertex_output(lifter, &operand, (Usage){file == D3D9_OUTPUT ? TEXCOORD : COLOR, index});
    else
        d3d9_refuse(lifter, "this stage has no such register");
}

void d3d9_declare(D3d9Lifter *lifter) {
    const D3d9Operand *operand = &lifter->instruction->destination;
    const D3d9Shader *shader = lifter->shader;
    uint32_t token = lifter->instruction->declaration;
    Usage usage = {(uint8_t)bit_field(token, 0, 4), (uint8_t)bit_field(token, 16, 4)};
    if (shader->is_pixel && shader->version < 0x300)
        usage = (Usage){operand->file == D3D9_INPUT ? COLOR : TEXCOORD, (uint8_t)operand->number};
    if (operand->file == D3D9_SAMPLER && operand->number < D3D9_SAMPLERS) {
        lifter->sampler_types[operand->number] = (uint8_t)bit_field(token, 27, 4);
    } else if (operand->file == D3D9_INPUT || (operand->file == D3D9_ADDRESS_OR_TEXTURE && shader->is_pixel)) {
        is_new(lifter, operand->file, operand->number);
        declare_input(lifter, operand, usage);
    } else if (operand->file == D3D9_OUTPUT && !shader->is_pixel) {
        is_new(lifter, operand->file, operand->number);
        declare_vertex_output(lifter, operand, usage);
    } else if (operand->file != D3D9_MISCELLANEOUS) {
        d3d9_refuse(lifter, "this register cannot be declared");
    }
}

static const Inst *state_value(D3d9Lifter *lifter, Bank **bank, const char *state, const char *name, TypeId type,
                               double otherwise) {
    Module *module = lifter->module;
    const Data *value = state_get(lifter->setting->states, state);
    if (value) {
        if (type == TYPE_FLOAT) return ir_float(module, value->number);
        InstList channels = {0};
        for (const Data *channel = state_color(module->arena, value->number)->first; channel->next;
             channel = channel->next)
            list_append(&channels, ir_float(module, channel->number));
        return ir_construct(module, type, channels.first);
    }
    if (!*bank) *bank = machine_bank(lifter->machine, STORAGE_UNIFORM, "FixedFunction", TYPE_FLOAT4, 5);
    uint32_t number = (*bank)->fields.count;
    Data *data = data_object(module->arena);
    if (otherwise != 0)
        data_append(data_ensure(module->arena, data, "default", DATA_LIST), data_number(module->arena, otherwise));
    PUSH(module->arena, (*bank)->fields,
         (Field){.name = name, .type = type, .offset = number * REGISTER_BYTES, .data = data});
    return ir_components(module, bank_element(lifter->machine, *bank, number, NULL), 0, type_rows(type));
}

void d3d9_add_fixed_function(D3d9Lifter *lifter) {
    // Shader model 3 does its own fog.
    FixedFunction state = {.alpha_test = lifter->setting->alpha_test,
                           .fog = lifter->shader->version < 0x300 ? lifter->setting->fog : FOG_OFF};
    Bank *bank = NULL;
    if (state.alpha_test)
        state.alpha_reference = state_value(lifter, &bank, "AlphaRef", "alpha_reference", TYPE_FLOAT, 0);
    if (state.fog) state.fog_color = state_value(lifter, &bank, "FogColor", "fog_color", TYPE_FLOAT3, 0);
    if (state.fog == FOG_LINEAR) {
        state.fog_start = state_value(lifter, &bank, "FogStart", "fog_start", TYPE_FLOAT, 0);
        state.fog_end = state_value(lifter, &bank, "FogEnd", "fog_end", TYPE_FLOAT, 1);
    } else if (state.fog == FOG_EXP || state.fog == FOG_EXP2) {
        state.fog_density = state_value(lifter, &bank, "FogDensity", "fog_density", TYPE_FLOAT, 1);
    }
    const Variable *factor =
        state.fog == FOG_VERTEX ? declare_located(lifter, STORAGE_INPUT, (Usage){FOG, 0}, UNASSIGNED) : NULL;
    if (state.alpha_test || state.fog) add_fixed_function(lifter->module, lifter->machine->entry, &state, factor);
}
