// The methods of texture objects.
#include "frontend/hlsl/parts.h"
#include "ir/constant.h"
#include "ir/surround.h"

// `texture.mips[level]` or `texture.sample[index]`, waiting for its indices.
typedef struct MipAccess {
    const Inst *texture;
    Inst *level;
} MipAccess;

typedef struct Method {
    const char *name;
    uint8_t op, component;
    bool level_zero;
} Method;

// clang-format off
static const Method sampling_methods[] = {
    {"Sample", OP_SAMPLE, 0, false}, {"SampleLevel", OP_SAMPLE_LEVEL, 0, false}, {"SampleBias", OP_SAMPLE_BIAS, 0, false},
    {"SampleGrad", OP_SAMPLE_GRADIENT, 0, false}, {"SampleCmp", OP_SAMPLE_COMPARE, 0, false},
    {"SampleCmpLevelZero", OP_SAMPLE_COMPARE_LEVEL, 0, true}, {"SampleCmpLevel", OP_SAMPLE_COMPARE_LEVEL, 0, false},
    {"Gather", OP_GATHER, 0, false}, {"GatherRed", OP_GATHER, 0, false}, {"GatherGreen", OP_GATHER, 1, false},
    {"GatherBlue", OP_GATHER, 2, false}, {"GatherAlpha", OP_GATHER, 3, false},
    {"GatherCmp", OP_GATHER_COMPARE, 0, false}, {"GatherCmpRed", OP_GATHER_COMPARE, 0, false},
    {"CalculateLevelOfDetail", OP_QUERY_LEVEL, 0, false}, {"CalculateLevelOfDetailUnclamped", OP_QUERY_LEVEL, 1, false},
};
// clang-format on

static const char *const color_comparisons[] = {"GatherCmpGreen", "GatherCmpBlue", "GatherCmpAlpha"};

static TypeId integer_coordinates(const Type *texture) {
    return type_vector(SCALAR_INT, type_coordinates(texture) + texture->arrayed);
}

static Inst *as_declared(Module *module, Inst *texel, const Type *texture) {
    return ir_components(module, texel, 0, type_rows(texture->element));
}

// The types of the arguments that come between the coordinates and the offset; gives their count.
static unsigned middle_arguments(const Method *method, const Type *texture, TypeId types[2]) {
    types[0] = types[1] =
        method->op == OP_SAMPLE_GRADIENT ? type_vector(SCALAR_FLOAT, type_coordinates(texture)) : TYPE_FLOAT;
    switch (method->op) {
    case OP_SAMPLE:
    case OP_GATHER:
    case OP_QUERY_LEVEL: return 0;
    case OP_SAMPLE_GRADIENT: return 2;
    case OP_SAMPLE_COMPARE_LEVEL: return 2U - method->level_zero;
    default: return 1;
    }
}

static Inst *make_sampling(Checker *checker, const Method *method, InstList operands, Inst *offset) {
    Module *module = checker->module;
    if (offset) {
        const Type *texture = type_info(module, operands.first->type);
        offset = check_convert(checker, offset, type_vector(SCALAR_INT, type_coordinates(texture)));
        if (is_error(offset)) return offset;
        if (ir_is_number(module, offset, 0)) offset = NULL;
    }
    if (offset) list_append(&operands, offset);
    Inst *inst = ir_apply(module, method->op, operands.first);
    if (offset) inst->form |= FORM_OFFSET;
    if (method->op == OP_GATHER) inst->immediate = method->component;
    return inst;
}

// With an offset for each texel, component i comes from a gather at offset i.
static Inst *gather_apart(Checker *checker, const Method *method, InstList operands, Arguments offsets) {
    Module *module = checker->module;
    InstList before = {0}, held = {0}, parts = {0};
    Arguments shared = arguments_of(operands.first);
    for (Inst *operand; (operand = take_argument(&shared));)
        list_append(&held, ir_hold(module, &before, operand, "coordinates"));
    for (unsigned i = 0; i < 4; i++) {
        InstList copies = {0};
        for (const Inst *operand = held.first; operand; operand = operand->next)
            list_append(&copies, ir_clone(module, operand));
        Inst *gathered = make_sampling(checker, method, copies, take_argument(&offsets));
        if (is_error(gathered)) return gathered;
        list_append(&parts, ir_part(module, gathered, i));
    }
    return ir_sequence(module, before,
                       ir_construct(module, type_vector(type_scalar(parts.first->type), 4), parts.first));
}

// Reads at the level that the derivatives and the bias ask for, but at none finer than `finest`.
static Inst *sample_clamped(Checker *checker, InstList operands, Inst *offset, Inst *finest) {
    static const Method at_level = {"SampleLevel", OP_SAMPLE_LEVEL, 0, false};
    Module *module = checker->module;
    finest = check_convert(checker, finest, TYPE_FLOAT);
    if (is_error(finest)) return finest;
    InstList before = {0};
    Arguments given = arguments_of(operands.first);
    Inst *combined = ir_hold(module, &before, take_argument(&given), "texture");
    Inst *coordinates = ir_hold(module, &before, take_argument(&given), "coordinates");
    Inst *in_layer =
        ir_components(module, ir_clone(module, coordinates), 0, type_coordinates(type_info(module, combined->type)));
    Inst *level = ir_part(module, IR(module, OP_QUERY_LEVEL, ir_clone(module, combined), in_layer), 1);
    if (given.first) level = IR(module, OP_ADD, level, given.first);
    level = IR(module, OP_MAX, level, finest);
    return ir_sequence(
        module, before,
        make_sampling(checker, &at_level, (InstList){OPERANDS(combined, coordinates, level), level}, offset));
}

static Inst *sample(Checker *checker, Inst *object, const Method *method, Arguments arguments) {
    Module *module = checker->module;
    const Type *texture = type_info(module, object->type);
    bool gathers = method->op == OP_GATHER || method->op == OP_GATHER_COMPARE, queries = method->op == OP_QUERY_LEVEL;
    bool flat = texture->dimension == DIMENSION_2D || texture->dimension == DIMENSION_CUBE;
    if (texture->kind != KIND_TEXTURE || texture->multisampled || texture->dimension == DIMENSION_BUFFER ||
        (gathers && !flat))
        return NULL;
    bool compares = op_compares_depth(method->op);
    if (compares && texture->dimension == DIMENSION_3D)
        return check_error(checker, "'%s' cannot compare with a 3D texture", method->name);
    reader_of(checker)->compares_integers |= compares && !type_is_float(texture->element);
    TypeId types[2];
    unsigned middle = middle_arguments(method, texture, types);
    if (arguments.count < 2 + middle || type_kind(module, arguments.first->type) != KIND_SAMPLER)
        return check_no_overload(checker, method->name, arguments);
    // A last argument may take the tile status, which only CheckAccessFullyMapped() could read.
    unsigned rest = arguments.count - 2 - middle;
    unsigned offsets = gathers && rest >= 4 ? 4 : rest && texture->dimension != DIMENSION_CUBE && !queries;
    bool has_clamp =
        rest > offsets && !gathers && method->op != OP_SAMPLE_LEVEL && method->op != OP_SAMPLE_COMPARE_LEVEL;
    if (rest > offsets + has_clamp + !queries || (queries && rest))
        return check_no_overload(checker, method->name, arguments);
    if (has_clamp && method->op > OP_SAMPLE_BIAS)
        return check_error(checker, "'%s' with a level clamp is not supported", method->name);

    InstList operands = {0};
    list_append(&operands, IR(module, OP_COMBINE, object, take_argument(&arguments)));
    TypeId coordinates = type_vector(SCALAR_FLOAT, type_coordinates(texture) + (texture->arrayed && !queries));
    for (unsigned i = 0; i <= middle; i++) {
        list_append(&operands, check_convert(checker, take_argument(&arguments), i ? types[i - 1] : coordinates));
        if (is_error(operands.last)) return operands.last;
    }
    if (method->level_zero) list_append(&operands, ir_float(module, 0));
    if (offsets == 4) return gather_apart(checker, method, operands, arguments);
    Inst *offset = offsets ? take_argument(&arguments) : NULL;
    Inst *result = has_clamp ? sample_clamped(checker, operands, offset, take_argument(&arguments))
                             : make_sampling(checker, method, operands, offset);
    if (queries) return ir_part(module, result, method->component);
    return is_error(result) || method->op > OP_SAMPLE_GRADIENT ? result : as_declared(module, result, texture);
}

// `level` is a sample's number too, or NULL for 0.
static Inst *fetch(Checker *checker, Inst *object, Inst *coordinates, Inst *level) {
    Module *module = checker->module;
    const Type *texture = type_info(module, object->type);
    coordinates = check_convert(checker, coordinates, integer_coordinates(texture));
    level = level ? check_convert(checker, level, TYPE_INT) : ir_int(module, 0);
    if (is_error(coordinates) || is_error(level)) return is_error(level) ? level : coordinates;
    Inst *texel = texture->kind == KIND_IMAGE ? IR(module, OP_IMAGE_LOAD, object, coordinates)
                                              : IR(module, OP_FETCH, object, coordinates, level);
    return as_declared(module, texel, texture);
}

// Takes the last component off `int3(xy, level)` without a temporary where the source built it in place.
static Inst *split_level(Module *module, InstList *before, Inst **location) {
    Inst *whole = *location;
    unsigned count = type_rows(whole->type) - 1;
    if (whole->op == OP_CONSTRUCT && type_is_scalar(ir_last_operand(whole)->type)) {
        Arguments parts = arguments_of(whole->first);
        InstList kept = {0};
        while (parts.count > 1) list_append(&kept, take_argument(&parts));
        *location = kept.first->next ? ir_construct(module, type_vector(SCALAR_INT, count), kept.first) : kept.first;
        return parts.first;
    }
    whole = ir_hold(module, before, whole, "texel");
    *location = ir_components(module, ir_clone(module, whole), 0, count);
    return ir_part(module, whole, count);
}

static Inst *load(Checker *checker, Inst *object, Arguments arguments) {
    Module *module = checker->module;
    const Type *texture = type_info(module, object->type);
    bool plain = texture->kind == KIND_IMAGE || texture->dimension == DIMENSION_BUFFER;
    unsigned needed = 1U + texture->multisampled;
    if (arguments.count < needed || arguments.count > needed + !plain + 1)
        return check_no_overload(checker, "Load", arguments);

    InstList before = {0};
    TypeId type = integer_coordinates(texture);
    bool has_level = !plain && !texture->multisampled;
    Inst *location = check_convert(checker, take_argument(&arguments), (TypeId)(type + has_level));
    if (is_error(location)) return location;
    Inst *level = has_level ? split_level(module, &before, &location) : plain ? NULL : take_argument(&arguments);
    if (arguments.first && !plain) {
        Inst *offset = check_convert(checker, take_argument(&arguments), (TypeId)(type - texture->arrayed));
        if (is_error(offset)) return offset;
        if (texture->arrayed) offset = ir_construct(module, type, OPERANDS(offset, ir_int(module, 0)));
        location = IR(module, OP_ADD, location, offset);
    }
    return ir_sequence(module, before, fetch(checker, object, location, level));
}

// An input attachment is a texture that is read at the fragment's own pixel.
static Inst *load_subpass(Checker *checker, Inst *object, Arguments arguments) {
    Module *module = checker->module;
    HlslReader *reader = reader_of(checker);
    const Type *texture = type_info(module, object->type);
    if (integer_coordinates(texture) != TYPE_INT2 || arguments.count != texture->multisampled)
        return check_no_overload(checker, "SubpassLoad", arguments);
    if (!reader->pixel) {
        reader->pixel = ir_new_variable(module, intern(module->context, "pixel"), TYPE_INT2, STORAGE_PRIVATE);
        reader->pixel->flags |= VARIABLE_GENERATED | VARIABLE_WRITTEN;
    }
    return fetch(checker, object, ir_load(module, reader->pixel), arguments.first);
}

void hlsl_supply_pixel(HlslReader *reader) {
    Module *module = reader->checker.module;
    if (!reader->pixel) return;
    InstList declarations = {0};
    list_append(&declarations, ir_declare(module, reader->pixel, NULL));
    ir_declare_first(module, declarations);
    FOR_EACH (entry_point, module->entry_points) {
        if ((*entry_point)->stage != STAGE_FRAGMENT) continue;
        Inst *position = ir_load(module, ir_builtin_variable(module, *entry_point, BUILTIN_FRAG_COORD, STORAGE_INPUT));
        InstList first = {0};
        list_append(&first, ir_store(module, ir_load(module, reader->pixel),
                                     ir_convert(module, ir_components(module, position, 0, 2), SCALAR_INT)));
        ir_run_at_start(module, (*entry_point)->function, first);
    }
}

static Inst *size_of(Module *module, Inst *object, Inst *level) {
    return type_kind(module, object->type) == KIND_IMAGE ? IR(module, OP_IMAGE_SIZE, object)
                                                         : IR(module, OP_TEXTURE_SIZE, object, level);
}

static Inst *get_dimensions(Checker *checker, Inst *object, Arguments arguments) {
    Module *module = checker->module;
    const Type *texture = type_info(module, object->type);
    unsigned sizes = type_coordinates(texture) - (texture->dimension == DIMENSION_CUBE) + texture->arrayed;
    bool has_levels = texture->kind == KIND_TEXTURE && !texture->multisampled && texture->dimension != DIMENSION_BUFFER;
    bool with_level = has_levels && arguments.count == sizes + 2;
    if (!hlsl_takes_numbers(checker, "GetDimensions", arguments,
                            with_level ? sizes + 2 : sizes + texture->multisampled))
        return ir_make(module, OP_ZERO, TYPE_ERROR, 0, NULL);

    InstList list = {0};
    object = ir_hold(module, &list, object, "texture");
    Inst *level = with_level ? check_convert(checker, take_argument(&arguments), TYPE_INT) : ir_int(module, 0);
    Inst *size = size_of(module, ir_clone(module, object), level);
    if (sizes > 1) size = ir_pin(module, &list, size, "size");
    for (unsigned i = 0; i < sizes; i++)
        list_append(&list,
                    check_assign(checker, take_argument(&arguments), ir_part(module, ir_clone(module, size), i)));
    if (arguments.first)
        list_append(&list, check_assign(checker, arguments.first,
                                        IR(module, with_level ? OP_TEXTURE_LEVELS : OP_TEXTURE_SAMPLES, object)));
    return ir_statements(module, list);
}

static bool has_texels(const Type *info) {
    return (info->kind == KIND_TEXTURE || info->kind == KIND_IMAGE) && info->dimension != DIMENSION_CUBE;
}

Inst *hlsl_texture_method(Checker *checker, Inst *texture, Name *name, Arguments arguments) {
    const Type *info = type_info(checker->module, texture->type);
    if (info->kind != KIND_TEXTURE && info->kind != KIND_IMAGE) return NULL;
    const Method *method = FIND_WORD(sampling_methods, name->text);
    if (method) return sample(checker, texture, method, arguments);
    if (!strcmp(name->text, "Load")) return has_texels(info) ? load(checker, texture, arguments) : NULL;
    if (!strcmp(name->text, "GetDimensions")) return get_dimensions(checker, texture, arguments);
    if (!strcmp(name->text, "SubpassLoad")) return load_subpass(checker, texture, arguments);
    if (!strcmp(name->text, "GetSamplePosition"))
        return check_error(checker, "'%s' is not supported: a texture's sample pattern is not translated", name->text);
    if (!FIND_WORD(color_comparisons, name->text)) return NULL;
    return check_error(checker, "'%s' is not supported: the other languages compare only the first channel",
                       name->text);
}

Inst *hlsl_texture_member(Checker *checker, Inst *texture, Name *name) {
    Module *module = checker->module;
    const Type *info = type_info(module, texture->type);
    // FXC has this, though its manual does not.
    if (!strcmp(name->text, "Length")) {
        if (info->buffer == BUFFER_STRUCTURED || info->buffer == BUFFER_RW_STRUCTURED)
            return IR(module, OP_ARRAY_LENGTH, texture);
        if (has_texels(info)) return ir_convert(module, size_of(module, texture, ir_int(module, 0)), SCALAR_UINT);
    }
    if (!has_texels(info) || info->kind == KIND_IMAGE || info->dimension == DIMENSION_BUFFER ||
        strcmp(name->text, info->multisampled ? "sample" : "mips") != 0)
        return NULL;
    PUSH(checker->module->arena, reader_of(checker)->mip_accesses, (MipAccess){texture, NULL});
    return texture;
}

Inst *hlsl_texture_index(Checker *checker, Inst *texture, Inst *index) {
    if (!has_texels(type_info(checker->module, texture->type))) return NULL;
    HlslReader *reader = reader_of(checker);
    MipAccess *access = reader->mip_accesses.count ? &reader->mip_accesses.items[reader->mip_accesses.count - 1] : NULL;
    if (!access || access->texture != texture) return fetch(checker, texture, index, NULL);
    if (!access->level) {
        access->level = index;
        return texture;
    }
    reader->mip_accesses.count--;
    return fetch(checker, texture, index, access->level);
}
