// Border addressing and a sampler's LOD bias become code. A lookup that clamps to the edge is mixed with the border's
// colour, by how much of the filter's footprint lies inside the texture.
#include "base/words.h"
#include "ir/constant.h"
#include "ir/groups.h"
#include "ir/passes/sampling.h"
#include "ir/passes/textures.h"

static const char ADDRESS_KEYS[3][16] = {"address_mode_u", "address_mode_v", "address_mode_w"};

typedef struct Emulation {
    Walk walk;
    Function *coverage[2][3]; // by whether the filter is linear, and by the number of axes
} Emulation;

// One sampling instruction, taken apart. The values can be cloned.
typedef struct Lookup {
    Emulation *emulation;
    Module *module;
    const Data *state;
    Inst *inst, *combined, *coordinates, *offset;
    unsigned dimensions, border_axes;
    InstList before;
} Lookup;

static unsigned border_axes(const Data *state) {
    unsigned axes = 0;
    for (unsigned axis = 0; axis < 3; axis++) axes |= data_is(state, ADDRESS_KEYS[axis], "clamp-to-border") << axis;
    return axes;
}

bool sampler_needs_emulation(const Variable *sampler) {
    const Data *state = sampler->resource->sampler_state;
    return state && (border_axes(state) || data_get_number(state, "lod_bias", 0) != 0);
}

static Inst *product_of_components(Module *module, const Variable *vector) {
    Inst *product = ir_components(module, ir_load(module, vector), 0, 1);
    for (unsigned i = 1; i < type_rows(vector->type); i++)
        product = IR(module, OP_MULTIPLY, product, ir_part(module, ir_load(module, vector), i));
    return product;
}

// float border_coverage(uv, size): the share of a lookup's weight that falls on texels.
static Function *coverage_function(Emulation *emulation, bool linear, unsigned axes) {
    Function **known = &emulation->coverage[linear][axes - 1];
    if (*known) return *known;
    Module *module = emulation->walk.module;
    Context *context = module->context;
    TypeId type = type_vector(SCALAR_FLOAT, axes);
    Function *function =
        ir_new_function(module, intern(context, linear ? "border_coverage" : "inside_border"), TYPE_FLOAT);
    function->generated = true;
    Variable *uv = ir_add_parameter(module, function, intern(context, "uv"), type, VARIABLE_IN);
    Inst *inside;
    if (linear) {
        Variable *size = ir_add_parameter(module, function, intern(context, "size"), type, VARIABLE_IN);
        Inst *from_far_edge = IR(module, OP_SUBTRACT, ir_float(module, 1), ir_load(module, uv));
        Inst *from_edge = IR(module, OP_MIN, ir_load(module, uv), from_far_edge);
        Inst *texels = IR(module, OP_MULTIPLY, from_edge, ir_load(module, size));
        inside = IR(module, OP_SATURATE, IR(module, OP_ADD, texels, ir_float(module, 0.5)));
    } else {
        Inst *tile = IR(module, OP_FLOOR, ir_load(module, uv));
        inside = ir_convert(module, IR(module, OP_EQUAL, tile, ir_number(module, type, 0)), SCALAR_FLOAT);
    }
    InstList body = {0};
    Variable *by_axis = ir_temporary(module, &body, "inside", type, inside);
    list_append(&body, ir_return(module, product_of_components(module, by_axis)));
    function->body = ir_block(module, body.first);
    ir_declare_helper(module, function);
    return *known = function;
}

static Inst *copy(const Lookup *lookup, const Inst *value) { return ir_clone(lookup->module, value); }

static Inst *texture_in(const Lookup *lookup) { return copy(lookup, lookup->combined->first); }

static Inst *position(const Lookup *lookup) {
    return ir_components(lookup->module, copy(lookup, lookup->coordinates), 0, lookup->dimensions);
}

// `level` is a whole float, or NULL for the first level.
static Inst *size_at(const Lookup *lookup, const Inst *level) {
    Module *module = lookup->module;
    Inst *number = level ? ir_convert(module, copy(lookup, level), SCALAR_INT) : ir_int(module, 0);
    Inst *size = ir_components(module, IR(module, OP_TEXTURE_SIZE, texture_in(lookup), number), 0, lookup->dimensions);
    return ir_convert(module, size, SCALAR_FLOAT);
}

static Inst *along_border_axes(const Lookup *lookup, Inst *vector) {
    unsigned swizzle = 0, count = 0;
    for (unsigned axis = 0; axis < lookup->dimensions; axis++)
        if (lookup->border_axes >> axis & 1) swizzle |= axis << 2 * count++;
    return count == lookup->dimensions ? vector : ir_swizzle(lookup->module, vector, swizzle, count);
}

// `shift` moves the lookup by so many texels; it may be NULL.
static Inst *coverage(const Lookup *lookup, bool linear, const Inst *level, Inst *shift) {
    Module *module = lookup->module;
    if (lookup->offset) {
        Inst *offset = ir_convert(module, copy(lookup, lookup->offset), SCALAR_FLOAT);
        shift = shift ? IR(module, OP_ADD, offset, shift) : offset;
    }
    Inst *uv = position(lookup);
    if (shift) uv = IR(module, OP_ADD, uv, IR(module, OP_DIVIDE, shift, size_at(lookup, level)));
    uv = along_border_axes(lookup, uv);
    Inst *size = linear ? along_border_axes(lookup, size_at(lookup, level)) : NULL;
    return ir_call(module, coverage_function(lookup->emulation, linear, type_rows(uv->type)), OPERANDS(uv, size));
}

// The border as the instruction would read it, or NULL if that is zero.
static Inst *border_value(const Lookup *lookup) {
    Module *module = lookup->module;
    const Inst *inst = lookup->inst;
    Constant color = {.type = TYPE_FLOAT4};
    const Data *given = data_get(lookup->state, "border_color");
    unsigned count = 0;
    for (const Data *item = data_first(given); item && count < 4; item = item->next)
        color.values[count++] = item->number;
    const Variable *texture = texture_named_by(module, lookup->combined);
    const Data *description = texture ? texture->resource->description : NULL;
    if (description && type_rows(format_table[described_source_format(description)].texel) < 4) color.values[3] = 1;

    if (op_compares_depth(inst->op)) {
        static const struct Comparison {
            const char *name;
            Op op;
        } COMPARISONS[] = {{"less", OP_LESS},   {"less-equal", OP_LESS_EQUAL}, {"greater", OP_GREATER},
                           {"equal", OP_EQUAL}, {"not-equal", OP_NOT_EQUAL},   {"greater-equal", OP_GREATER_EQUAL}};
        const char *name = data_get_string(lookup->state, "compare", "less");
        const struct Comparison *comparison = FIND_WORD(COMPARISONS, name);
        if (!comparison) return ir_number(module, inst->type, !strcmp(name, "always"));
        Inst *reference = copy(lookup, ir_operand(inst, 2));
        Inst *passes = IR(module, comparison->op, reference, ir_float(module, color.values[0]));
        return ir_splat(module, ir_convert(module, passes, SCALAR_FLOAT), inst->type);
    }
    if (inst->op == OP_GATHER) {
        double value = color.values[inst->immediate];
        return value != 0 ? ir_number(module, inst->type, value) : NULL;
    }
    bool black = color.values[0] == 0 && color.values[1] == 0 && color.values[2] == 0 && color.values[3] == 0;
    return black ? NULL : ir_convert(module, ir_constant(module, &color), type_scalar(inst->type));
}

static Inst *with_border(const Lookup *lookup, Inst *value, Inst *weight) {
    Module *module = lookup->module;
    Inst *border = border_value(lookup);
    weight = ir_convert(module, weight, type_scalar(value->type));
    if (!border) return IR(module, OP_MULTIPLY, value, weight);
    return IR(module, OP_MIX, border, value, ir_splat(module, weight, value->type));
}

static Inst *gather_with_border(const Lookup *lookup) {
    static const double CORNERS[4][2] = {{-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}};
    Module *module = lookup->module;
    InstList weights = {0};
    for (unsigned i = 0; i < 4; i++) {
        Constant shift = {.type = TYPE_FLOAT2, .values = {CORNERS[i][0], CORNERS[i][1]}};
        list_append(&weights, coverage(lookup, false, NULL, ir_constant(module, &shift)));
    }
    return with_border(lookup, lookup->inst, ir_construct(module, TYPE_FLOAT4, weights.first));
}

static Inst *level_with_border(const Lookup *lookup, const Inst *level, const Inst *detail) {
    Module *module = lookup->module;
    Inst *offset = lookup->offset ? copy(lookup, lookup->offset) : NULL;
    Inst *value = IR(module, OP_SAMPLE_LEVEL, copy(lookup, lookup->combined), copy(lookup, lookup->coordinates),
                     copy(lookup, level), offset);
    value->form = lookup->inst->form;
    bool linear = data_is(lookup->state, "min_filter", "linear");
    Inst *weight = coverage(lookup, linear, level, NULL);
    if (linear != data_is(lookup->state, "mag_filter", "linear")) {
        Inst *minified = IR(module, OP_GREATER, copy(lookup, detail), ir_float(module, 0));
        weight = IR(module, OP_SELECT, minified, weight, coverage(lookup, !linear, level, NULL));
    }
    return with_border(lookup, value, weight);
}

// The border is a texel wide at every level, so each level is looked up alone.
static Inst *levels_with_border(Lookup *lookup) {
    Module *module = lookup->module;
    Inst *low = ir_float(module, data_get_number(lookup->state, "lod_min_clamp", 0));
    Inst *high = ir_float(module, data_get_number(lookup->state, "lod_max_clamp", 32));
    Inst *detail =
        ir_pin(module, &lookup->before, IR(module, OP_CLAMP, level_read_by(module, lookup->inst), low, high), "detail");
    Inst *last = IR(module, OP_SUBTRACT, IR(module, OP_TEXTURE_LEVELS, texture_in(lookup)), ir_int(module, 1));
    Inst *level = IR(module, OP_MIN, copy(lookup, detail), ir_convert(module, last, SCALAR_FLOAT));
    if (!data_is(lookup->state, "mipmap_filter", "linear"))
        return level_with_border(lookup, ir_pin(module, &lookup->before, IR(module, OP_ROUND, level), "level"), detail);
    level = ir_pin(module, &lookup->before, level, "level");
    Inst *finer = ir_pin(module, &lookup->before, IR(module, OP_FLOOR, copy(lookup, level)), "finer");
    Inst *coarser = ir_pin(module, &lookup->before, IR(module, OP_CEIL, copy(lookup, level)), "coarser");
    finer = level_with_border(lookup, finer, detail);
    coarser = level_with_border(lookup, coarser, detail);
    return IR(module, OP_MIX, finer, coarser, ir_splat(module, IR(module, OP_FRACT, level), finer->type));
}

static Inst *emulate_border(Lookup *lookup) {
    Module *module = lookup->module;
    Inst *inst = lookup->inst;
    hold_sampling_operands(module, &lookup->before, inst);
    lookup->coordinates = inst->first->next;
    lookup->offset = inst->form & FORM_OFFSET ? ir_last_operand(inst) : NULL;
    ir_refresh(module, inst);
    if (inst->op == OP_GATHER || inst->op == OP_GATHER_COMPARE) return gather_with_border(lookup);

    const Variable *texture = texture_named_by(module, lookup->combined);
    const Data *description = texture ? texture->resource->description : NULL;
    bool linear = data_is(lookup->state, "mag_filter", "linear");
    bool level_matters = !description || data_get_number(description, "mip_levels", 1) != 1 ||
                         linear != data_is(lookup->state, "min_filter", "linear");
    if (level_matters && inst->op <= OP_SAMPLE_GRADIENT) return levels_with_border(lookup);
    return with_border(lookup, inst, coverage(lookup, linear, NULL, NULL));
}

static void apply_bias(Module *module, Inst *inst, double bias) {
    Inst *coordinates = inst->first->next;
    if (inst->op == OP_SAMPLE) {
        Inst *operand = ir_float(module, bias);
        operand->next = coordinates->next;
        coordinates->next = operand;
        inst->op = OP_SAMPLE_BIAS;
    } else {
        bool gradients = inst->op == OP_SAMPLE_GRADIENT;
        Inst **link = &coordinates->next;
        for (int left = gradients ? 2 : 1; left--; link = &(*link)->next) {
            Inst *next = (*link)->next, *amount = ir_float(module, bias);
            *link = gradients ? IR(module, OP_MULTIPLY, *link, IR(module, OP_EXP2, amount))
                              : IR(module, OP_ADD, *link, amount);
            (*link)->next = next;
        }
    }
    ir_refresh(module, inst);
}

static Inst *emulate(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (!is_sampling(inst) || inst->first->op != OP_COMBINE) return inst;
    const Variable *sampler = texture_named_by(module, inst->first->first->next);
    if (!sampler || !sampler_needs_emulation(sampler)) return inst;
    Lookup lookup = {(Emulation *)walk, module, sampler->resource->sampler_state, inst, .combined = inst->first};
    double bias = data_get_number(lookup.state, "lod_bias", 0);
    if (bias != 0 && inst->op <= OP_SAMPLE_GRADIENT) apply_bias(module, inst, bias);

    const Type *type = type_info(module, inst->first->type);
    lookup.dimensions = type_coordinates(type);
    lookup.border_axes = border_axes(lookup.state) & ((1U << lookup.dimensions) - 1);
    if (!lookup.border_axes || type->dimension == DIMENSION_CUBE) return inst;
    Inst *value = emulate_border(&lookup);
    return ir_sequence(module, lookup.before, value);
}

static bool is_emulated(const Variable *variable) {
    return variable->storage == STORAGE_HANDLE && sampler_needs_emulation(variable);
}

void emulate_samplers(Module *module) {
    bool found = false;
    FOR_EACH (variable, module->variables) found |= is_emulated(*variable);
    if (!found) return;
    Emulation emulation = {.walk = {.module = module, .features = FEATURE_TEXTURE, .leave = emulate}};
    ir_rewrite_module(&emulation.walk);
    FOR_EACH (variable, module->variables) {
        if (!is_emulated(*variable)) continue;
        Data *state = (*variable)->resource->sampler_state;
        unsigned axes = border_axes(state);
        for (unsigned axis = 0; axis < 3; axis++)
            if (axes >> axis & 1) data_set(state, ADDRESS_KEYS[axis], data_string(module->arena, "clamp-to-edge"));
        if (data_get(state, "lod_bias")) data_set(state, "lod_bias", data_number(module->arena, 0));
    }
}
