// The built-in functions that take textures and images.
#include "frontend/glsl/reader.h"
#include "ir/constant.h"
#include "ir/formats.h"

// Takes a call's arguments from the left, each as the type that it must have.
typedef struct Call {
    Checker *checker;
    Module *module;
    const Intrinsic *intrinsic;
    Arguments arguments;
    Inst *next;
    const Type *texture;
    InstList before, operands;
    bool failed;
} Call;

static unsigned coordinate_count(const Type *texture) { return type_coordinates(texture) + texture->arrayed; }

static Inst *take(Call *call, TypeId type) {
    Inst *argument = call->next;
    if (!argument || !check_converts(call->checker, argument, type)) {
        if (!call->failed && argument)
            check_error(call->checker, "'%s' takes %s where it is given %s", call->intrinsic->name,
                        check_type_name(call->checker, type), check_type_name(call->checker, argument->type));
        else if (!call->failed)
            check_error(call->checker, "'%s' needs a further argument, of type %s", call->intrinsic->name,
                        check_type_name(call->checker, type));
        call->failed = true;
        return ir_zero(call->module, type);
    }
    call->next = argument->next;
    return check_convert(call->checker, argument, type);
}

static void add(Call *call, Inst *operand) { list_append(&call->operands, operand); }

// Takes the first argument, if it is a handle of one of the kinds, which are given as bits.
static bool begin(Call *call, Checker *checker, const Intrinsic *intrinsic, Arguments arguments, unsigned kinds) {
    *call = (Call){checker, checker->module, intrinsic, arguments, .next = NULL};
    Inst *handle = arguments.first;
    if (!handle) return false;
    GlslReader *reader = glsl_reader(checker);
    if (reader->on_texture_use && handle->next && type_is_vector(handle->next->type)) {
        bool flat = intrinsic->variant & TEXTURE_PROJECTED || !strncmp(intrinsic->name, "texture2D", 9);
        reader->on_texture_use(reader, handle, flat ? 2 : type_rows(handle->next->type),
                               intrinsic->op == OP_FETCH || !strncmp(intrinsic->name, "texture3D", 9));
    }
    call->texture = type_info(checker->module, handle->type);
    if (!(kinds >> call->texture->kind & 1)) return false;
    call->next = handle->next;
    // Some lookups name it twice, or hold a later argument.
    add(call, ir_has_effect(handle) ? ir_hold_place_over(call->module, &call->before, handle, true) : handle);
    return true;
}

static Inst *finish(Call *call, Op op, uint32_t immediate, bool offset) {
    if (call->next && !call->failed)
        return check_error(call->checker, "'%s' has too many arguments", call->intrinsic->name);
    if (call->failed) return ir_make(call->module, OP_ZERO, TYPE_ERROR, 0, NULL);
    Inst *result = ir_apply(call->module, op, call->operands.first);
    result->immediate = immediate & 3U;
    if (offset) result->form |= FORM_OFFSET;
    return ir_sequence(call->module, call->before, result);
}

static TypeId floats(unsigned count) { return type_vector(SCALAR_FLOAT, count); }
static TypeId ints(unsigned count) { return type_vector(SCALAR_INT, count); }

static Inst *normalized(Call *call, Inst *texels) {
    Module *module = call->module;
    if (!is_rectangle(call->texture)) return texels;
    Inst *size = IR(module, OP_TEXTURE_SIZE, ir_clone(module, call->operands.first), ir_int(module, 0));
    return IR(module, OP_DIVIDE, texels, ir_convert(module, size, SCALAR_FLOAT));
}

// Components of the coordinates, divided by the last if they are projected.
static Inst *projected(Call *call, const Inst *all, unsigned first, unsigned count) {
    Module *module = call->module;
    Inst *part = ir_components(module, ir_clone(module, all), first, count);
    if (!(call->intrinsic->variant & TEXTURE_PROJECTED)) return part;
    return IR(module, OP_DIVIDE, part, ir_part(module, ir_clone(module, all), type_rows(all->type) - 1));
}

static void add_coordinates(Call *call) {
    const Type *texture = call->texture;
    unsigned count = coordinate_count(texture), reference = count < 2 ? 2 : count;
    bool projects = call->intrinsic->variant & TEXTURE_PROJECTED, holds_reference = texture->comparison && count < 4;
    if (!projects && !holds_reference) {
        add(call, normalized(call, take(call, floats(count))));
        if (texture->comparison) add(call, take(call, TYPE_FLOAT));
        return;
    }
    unsigned given = (holds_reference ? reference + 1 : count) + projects;
    if (given > 4 || (projects && call->next && type_is_vector(call->next->type) && type_rows(call->next->type) == 4))
        given = 4;
    Inst *all = ir_hold(call->module, &call->before, take(call, floats(given)), "coordinates");
    add(call, normalized(call, projected(call, all, 0, count)));
    if (holds_reference) add(call, projected(call, all, reference, 1));
}

static bool can_be_sampled(const Type *texture, unsigned variant) {
    if (texture->multisampled || texture->dimension == DIMENSION_BUFFER) return false;
    if (variant & TEXTURE_PROJECTED && texture->arrayed) return false;
    return texture->dimension != DIMENSION_CUBE ||
           !(variant & (TEXTURE_PROJECTED | TEXTURE_OFFSET | TEXTURE_FOUR_OFFSETS));
}

Inst *glsl_sample(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Call call;
    if (!begin(&call, checker, intrinsic, arguments, 1 << KIND_COMBINED) ||
        !can_be_sampled(call.texture, intrinsic->variant))
        return check_no_overload(checker, intrinsic->name, arguments);
    Module *module = checker->module;
    Op op = (Op)intrinsic->op;
    bool compares = call.texture->comparison;
    unsigned axes = type_coordinates(call.texture);
    add_coordinates(&call);
    if (op == OP_SAMPLE_LEVEL) add(&call, take(&call, TYPE_FLOAT));
    if (op == OP_SAMPLE_GRADIENT) {
        Inst *along_x = take(&call, floats(axes)), *along_y = take(&call, floats(axes));
        if (compares && !(ir_is_number(module, along_x, 0) && ir_is_number(module, along_y, 0)))
            return check_error(checker, "a shadow sampler with gradients other than zero is not supported");
        add(&call, compares ? ir_float(module, 0) : normalized(&call, along_x));
        if (!compares) add(&call, normalized(&call, along_y));
    }
    Inst *offset = intrinsic->variant & TEXTURE_OFFSET ? take(&call, ints(axes)) : NULL;
    if (offset && !ir_is_constant(offset)) return check_error(checker, "a texel offset must be constant");
    if (op == OP_SAMPLE && call.next) {
        Inst *bias = take(&call, TYPE_FLOAT);
        if (compares && !ir_is_number(module, bias, 0))
            return check_error(checker, "a shadow sampler with a bias is not supported");
        if (!compares) add(&call, bias);
        if (!compares) op = OP_SAMPLE_BIAS;
    }
    if (offset) add(&call, offset);
    if (compares) op = op == OP_SAMPLE ? OP_SAMPLE_COMPARE : OP_SAMPLE_COMPARE_LEVEL;
    Inst *result = finish(&call, op, 0, offset);
    return intrinsic->variant & TEXTURE_OLD_SHADOW && result->type == TYPE_FLOAT
               ? ir_construct(module, TYPE_FLOAT4, OPERANDS(ir_splat(module, result, TYPE_FLOAT3), ir_float(module, 1)))
               : result;
}

// Each of the four offsets gives the texel that a gather has in w.
static Inst *gather_four(Call *call, Op op, uint32_t component, Inst *offsets) {
    Module *module = call->module;
    InstList held = {0}, texels = {0};
    for (Inst *operand = call->operands.first, *next; operand; operand = next) {
        next = operand->next;
        list_append(&held,
                    operand == call->operands.first ? operand : ir_hold(module, &call->before, operand, "coordinates"));
    }
    offsets = ir_hold(module, &call->before, offsets, "offsets");
    InstList before = call->before;
    for (uint32_t corner = 0; corner < 4; corner++) {
        call->operands = call->before = (InstList){0};
        for (const Inst *operand = held.first; operand; operand = operand->next) add(call, ir_clone(module, operand));
        Inst *offset = ir_part(module, ir_clone(module, offsets), corner);
        Constant value;
        add(call, ir_evaluate(module, offset, &value) ? ir_constant(module, &value) : offset);
        Inst *gathered = finish(call, op, component, true);
        if (is_error(gathered)) return gathered;
        list_append(&texels, ir_part(module, gathered, 3));
    }
    return ir_sequence(module, before,
                       ir_construct(module, type_vector(type_scalar(texels.first->type), 4), texels.first));
}

Inst *glsl_gather(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Call call;
    if (!begin(&call, checker, intrinsic, arguments, 1 << KIND_COMBINED) ||
        !can_be_sampled(call.texture, intrinsic->variant) ||
        (call.texture->dimension != DIMENSION_2D && call.texture->dimension != DIMENSION_CUBE))
        return check_no_overload(checker, intrinsic->name, arguments);
    Op op = call.texture->comparison ? OP_GATHER_COMPARE : OP_GATHER;
    add(&call, normalized(&call, take(&call, floats(coordinate_count(call.texture)))));
    if (op == OP_GATHER_COMPARE) add(&call, take(&call, TYPE_FLOAT));
    if (intrinsic->variant == TEXTURE_OFFSET) add(&call, take(&call, TYPE_INT2));
    Inst *offsets =
        intrinsic->variant == TEXTURE_FOUR_OFFSETS ? take(&call, type_array(call.module, TYPE_INT2, 4)) : NULL;
    int64_t component = 0;
    if (op == OP_GATHER && call.next && !call.failed) {
        call.failed = !check_constant_integer(checker, take(&call, TYPE_INT), "the component to gather", &component);
        if (component < 0 || component > 3) return check_error(checker, "the component to gather must be from 0 to 3");
    }
    return offsets ? gather_four(&call, op, (uint32_t)component, offsets)
                   : finish(&call, op, (uint32_t)component, intrinsic->variant);
}

enum { TEXTURES = 1 << KIND_COMBINED | 1 << KIND_TEXTURE };

static bool has_levels(const Type *texture) { return texture->dimension != DIMENSION_BUFFER && !is_rectangle(texture); }

Inst *glsl_fetch(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Call call;
    if (!begin(&call, checker, intrinsic, arguments, TEXTURES) || call.texture->dimension == DIMENSION_CUBE ||
        call.texture->comparison)
        return check_no_overload(checker, intrinsic->name, arguments);
    Module *module = checker->module;
    Inst *texel = take(&call, ints(coordinate_count(call.texture)));
    Inst *level = has_levels(call.texture) ? take(&call, TYPE_INT) : ir_int(module, 0);
    if (intrinsic->variant & TEXTURE_OFFSET) {
        Inst *offset = take(&call, ints(type_coordinates(call.texture)));
        if (call.texture->arrayed) offset = ir_construct(module, texel->type, OPERANDS(offset, ir_int(module, 0)));
        texel = IR(module, OP_ADD, texel, offset);
    }
    add(&call, texel);
    add(&call, level);
    return finish(&call, OP_FETCH, 0, false);
}

Inst *glsl_query_texture(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Call call;
    Op op = (Op)intrinsic->op;
    if (!begin(&call, checker, intrinsic, arguments, op == OP_QUERY_LEVEL ? 1 << KIND_COMBINED : TEXTURES) ||
        (op != OP_TEXTURE_SIZE &&
         (call.texture->multisampled != (op == OP_TEXTURE_SAMPLES) || !has_levels(call.texture))))
        return check_no_overload(checker, intrinsic->name, arguments);
    if (op == OP_QUERY_LEVEL) add(&call, take(&call, floats(type_coordinates(call.texture))));
    if (op == OP_TEXTURE_SIZE)
        add(&call,
            has_levels(call.texture) && !call.texture->multisampled ? take(&call, TYPE_INT) : ir_int(call.module, 0));
    return finish(&call, op, 0, false);
}

// An input attachment is a texture that is read at the fragment's own pixel.
Inst *glsl_load_subpass(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Call call;
    if (!begin(&call, checker, intrinsic, arguments, 1 << KIND_TEXTURE) || coordinate_count(call.texture) != 2)
        return check_no_overload(checker, intrinsic->name, arguments);
    Inst *position = glsl_named_built_in(glsl_reader(checker), "gl_FragCoord");
    add(&call, ir_convert(call.module, ir_components(call.module, position, 0, 2), SCALAR_INT));
    add(&call, call.texture->multisampled ? take(&call, TYPE_INT) : ir_int(call.module, 0));
    call.module->reads_attachments = true;
    return finish(&call, OP_FETCH, FETCH_ATTACHMENT, false);
}

Inst *glsl_access_image(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Call call;
    if (!begin(&call, checker, intrinsic, arguments, 1 << KIND_IMAGE))
        return check_no_overload(checker, intrinsic->name, arguments);
    Module *module = checker->module;
    const Type *image = call.texture;
    Op op = (Op)intrinsic->op;
    if (image->multisampled) return check_error(checker, "multisampled images are not supported");
    if (op == OP_TEXTURE_SAMPLES) return check_no_overload(checker, intrinsic->name, arguments);
    if (op == OP_IMAGE_SIZE) return finish(&call, op, 0, false);
    Access needed = op == OP_IMAGE_LOAD ? ACCESS_READ : op == OP_IMAGE_STORE ? ACCESS_WRITE : ACCESS_READ_WRITE;
    if (needed & ~image->access)
        return check_error(checker, "'%s' cannot use a %s image", intrinsic->name,
                           image->access == ACCESS_READ ? "readonly" : "writeonly");
    add(&call, take(&call, ints(image->dimension == DIMENSION_CUBE ? 3 : coordinate_count(image))));
    if (op == OP_IMAGE_STORE) add(&call, take(&call, type_vector(type_scalar(image->element), 4)));
    if (needed != ACCESS_READ_WRITE) return finish(&call, op, 0, false);

    if (!type_is_integer(image->element)) return check_error(checker, "atomics on images of floats are not supported");
    if (!format_takes_atomics(image->format))
        return check_error(checker, "atomics need an image of format r32i or r32ui");
    Inst *texel = ir_part(module, ir_apply(module, OP_IMAGE_LOAD, call.operands.first), 0);
    call.operands = (InstList){0};
    add(&call, texel);
    add(&call, take(&call, texel->type));
    if (op == OP_ATOMIC_COMPARE_EXCHANGE) add(&call, take(&call, texel->type));
    return finish(&call, op, 0, false);
}

Inst *glsl_construct_handle(Checker *checker, TypeId type, Arguments arguments) {
    Module *module = checker->module;
    Type wanted = *type_info(module, type);
    // Code that mixes versions calls texture2D, which is now a type.
    if (wanted.kind == KIND_TEXTURE)
        return glsl_sample(checker, word_index_find(glsl_reader(checker)->functions, "texture"), arguments);
    if (wanted.kind != KIND_COMBINED || arguments.count != 2 ||
        type_kind(module, arguments.first->next->type) != KIND_SAMPLER)
        return NULL;
    wanted.kind = KIND_TEXTURE;
    wanted.comparison = false;
    return arguments.first->type == type_intern(module, wanted) ? ir_make(module, OP_COMBINE, type, 0, arguments.first)
                                                                : NULL;
}

// A parameter need not repeat the format or the access of an image.
bool glsl_handle_converts(Checker *checker, const Inst *value, TypeId type) {
    Type given = *type_info(checker->module, value->type);
    const Type *wanted = type_info(checker->module, type);
    if (given.kind != KIND_IMAGE || wanted->access & ~given.access ||
        (wanted->format && wanted->format != given.format))
        return false;
    given.format = wanted->format;
    given.access = wanted->access;
    return type_intern(checker->module, given) == type;
}

// The types differ until the function has been copied for the image.
Inst *glsl_convert_handle(Checker *checker, Inst *value, TypeId type) {
    glsl_reader(checker)->passes_images |= value->type != type;
    return value;
}
