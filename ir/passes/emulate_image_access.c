// WebGPU reads and writes one storage texture only in the 32-bit formats of one channel, and has no atomics on them.
// Where no read can follow a write, the reads see the texture as it was before the pass. Otherwise the texels live in a
// buffer while the pass runs, and two added passes copy them in and out.
#include "ir/constant.h"
#include "ir/passes/edit.h"
#include "ir/passes/textures.h"

enum { COPY_GROUP_SIDE = 8, MASK_BITS = 64, DEFAULT_BINDING_BYTES = 128 << 20 };

typedef struct Image {
    Variable *variable;
    uint64_t bit; // images past the last bit share it, which is safe
    uint32_t level, size[3], dimensions;
    Variable *texture, *buffer;
    Function *index;
    EntryPoint *copies[2]; // into the buffer, and out of it
} Image;

// What some code does, with a bit for each image.
typedef struct Uses {
    uint64_t reads, writes, reads_after_writes, atomics;
} Uses;

// The image of a load or a store; NULL for other instructions.
static Image *image_of(const Module *module, const Inst *inst) {
    if (inst->op != OP_IMAGE_LOAD && inst->op != OP_IMAGE_STORE) return NULL;
    const Variable *variable = texture_named_by(module, inst->first);
    return variable ? variable->scratch : NULL;
}

static void follow_with(Uses *uses, Uses later) {
    uses->reads_after_writes |= later.reads_after_writes | (uses->writes & later.reads);
    uses->reads |= later.reads;
    uses->writes |= later.writes;
    uses->atomics |= later.atomics;
}

static Uses uses_of(const Module *module, const Inst *inst) {
    Uses uses = {0};
    FOR_OPERANDS (operand, inst)
        if (operand->features & (FEATURE_TEXTURE | FEATURE_CALL)) follow_with(&uses, uses_of(module, operand));
    const Image *image = image_of(module, op_is_atomic_update(inst->op) ? ir_root(inst->first) : inst);
    if (image && inst->op == OP_IMAGE_LOAD) follow_with(&uses, (Uses){.reads = image->bit});
    if (image && inst->op != OP_IMAGE_LOAD) uses.writes |= image->bit;
    if (image && op_is_atomic_update(inst->op)) uses.atomics |= image->bit;
    if (inst->op == OP_CALL) follow_with(&uses, *(const Uses *)ir_function(module, inst)->scratch);
    if (inst->op == OP_LOOP) follow_with(&uses, uses);
    return uses;
}

static Name *name_after(Module *module, const Image *image, const char *suffix) {
    return join_names(module, image->variable->name, suffix);
}

static void add_texture(Module *module, Image *image) {
    const Type *stored = type_info(module, image->variable->type);
    Type type = {.kind = KIND_TEXTURE, .dimension = stored->dimension, .element = stored->element};
    image->texture =
        ir_new_variable(module, name_after(module, image, "before"), type_intern(module, type), STORAGE_HANDLE);
    image->texture->flags |= VARIABLE_GENERATED;
    Resource *resource = image->texture->resource;
    resource->description = image->variable->resource->description;
    resource->data = data_object(module->arena);
    data_set(resource->data, "texture", data_copy(module->arena, data_get(resource->description, "name")));
    declare_after(module, image->variable->declaration, ir_declare(module, image->texture, NULL));
}

static Inst *fetch(Module *module, const Image *image, Inst *coordinates) {
    return IR(module, OP_FETCH, ir_load(module, image->texture), coordinates, ir_int(module, (int32_t)image->level));
}

static uint32_t texel_count(const Image *image) { return image->size[0] * image->size[1] * image->size[2]; }

// uint NAME_index(texel, outside)
static void add_index_function(Module *module, Image *image) {
    Context *context = module->context;
    Function *function = image->index = ir_new_function(module, name_after(module, image, "index"), TYPE_UINT);
    function->generated = true;
    TypeId type = type_vector(SCALAR_INT, image->dimensions);
    Variable *texel = ir_add_parameter(module, function, intern(context, "texel"), type, VARIABLE_IN);
    Variable *outside = ir_add_parameter(module, function, intern(context, "outside"), TYPE_UINT, VARIABLE_IN);
    Constant size = {.type = type_with_scalar(type, SCALAR_UINT),
                     .values = {image->size[0], image->size[1], image->size[2]}};
    Constant strides = {.type = size.type, .values = {1, size.values[0], size.values[0] * size.values[1]}};
    InstList body = {0};
    Variable *at =
        ir_temporary(module, &body, "at", size.type, ir_convert(module, ir_load(module, texel), SCALAR_UINT));
    Inst *inside = IR(module, OP_ALL, IR(module, OP_LESS, ir_load(module, at), ir_constant(module, &size)));
    Inst *index = IR(module, OP_DOT, ir_load(module, at), ir_constant(module, &strides));
    list_append(&body, ir_return(module, IR(module, OP_SELECT, inside, index, ir_load(module, outside))));
    function->body = ir_block(module, body.first);
    declare_after(module, image->buffer->declaration, ir_declare_function(module, function));
}

// Two spare elements follow the texels: writes outside the image go to the first, and reads to the second.
static void add_buffer(Module *module, Image *image) {
    TypeId texel = format_table[type_info(module, image->variable->type)->format].texel;
    if (!type_is_scalar(texel)) texel = type_vector(type_scalar(texel), 4);
    uint64_t bytes = ((uint64_t)image->size[0] * image->size[1] * image->size[2] + 2) * type_rows(texel) * 4;
    if (bytes > LIMIT_TYPE_BYTES)
        report_fatal(module->context, image->variable->pos,
                     "'%s' is too large for the buffer through which WebGPU must read and write it",
                     image->variable->name->text);
    if (bytes > DEFAULT_BINDING_BYTES) ir_need_limit(module, "maxStorageBufferBindingSize", (uint32_t)bytes);
    TypeId type = type_new_struct(module, name_after(module, image, "Texels"), image->variable->pos);
    Struct *record = type_struct(module, type);
    record->generated = record->block = true;
    ir_add_member(module, record, intern(module->context, "texels"), type_array(module, texel, texel_count(image) + 2));
    image->buffer = ir_new_variable(module, name_after(module, image, "buffer"), type, STORAGE_BUFFER);
    image->buffer->flags |= VARIABLE_GENERATED;
    image->buffer->resource->rules = RULES_STD430;
    image->buffer->resource->access = ACCESS_READ_WRITE;
    declare_after(module, image->variable->declaration, ir_declare(module, image->buffer, NULL));
    declare_after(module, image->variable->declaration, ir_declare_struct(module, type));
    add_index_function(module, image);
}

static Inst *element(Module *module, const Image *image, Inst *coordinates, bool written) {
    Inst *index = ir_call(module, image->index, OPERANDS(coordinates, ir_uint(module, texel_count(image) + !written)));
    return ir_index(module, ir_member(module, ir_load(module, image->buffer), 0), index);
}

static Inst *read_element(Module *module, const Image *image, Inst *coordinates) {
    Inst *value = element(module, image, coordinates, false);
    return complete_texel(module, value,
                          type_rows(format_table[type_info(module, image->variable->type)->format].texel));
}

static Inst *write_element(Module *module, const Image *image, Inst *coordinates, Inst *value) {
    Inst *place = element(module, image, coordinates, true);
    return ir_store(module, place, ir_components(module, value, 0, type_rows(place->type)));
}

// What a texel of this format would hold.
static Inst *rounded(Module *module, Inst *value, TexelFormat format) {
    if (format == FORMAT_RGBA8_UNORM) return IR(module, OP_UNPACK_UNORM4X8, IR(module, OP_PACK_UNORM4X8, value));
    if (format != FORMAT_RGBA16_FLOAT) return value;
    InstList before = {0}, halves = {0};
    value = ir_hold(module, &before, value, "texel");
    for (unsigned first = 0; first < 4; first += 2) {
        Inst *pair = ir_components(module, ir_clone(module, value), first, 2);
        list_append(&halves, IR(module, OP_UNPACK_HALF2X16, IR(module, OP_PACK_HALF2X16, pair)));
    }
    return ir_sequence(module, before, ir_construct(module, TYPE_FLOAT4, halves.first));
}

static Inst *redirect_atomic(Walk *walk, Inst *inst) {
    if (!op_is_atomic_update(inst->op)) return NULL;
    Inst *load = ir_root(inst->first), *values = inst->first->next;
    const Image *image = image_of(walk->module, load);
    if (!image || !image->buffer) return NULL;
    inst->first = element(walk->module, image, load->first->next, true);
    inst->first->next = values;
    ir_refresh(walk->module, inst);
    return NULL;
}

static Inst *redirect(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    const Image *image = image_of(module, inst);
    if (!image || !image->texture) return inst;
    Inst *coordinates = inst->first->next, *value = coordinates->next;
    if (!image->buffer) return value ? inst : fetch(module, image, coordinates);
    if (!value) return read_element(module, image, coordinates);
    return write_element(module, image, coordinates,
                         rounded(module, value, type_info(module, inst->first->type)->format));
}

static EntryPoint *add_copy(Module *module, const Image *image, bool out) {
    Function *function =
        ir_new_function(module, name_after(module, image, out ? "from_buffer" : "to_buffer"), TYPE_VOID);
    function->generated = true;
    EntryPoint *entry = ir_add_entry_point(module, function, STAGE_COMPUTE);
    memcpy(entry->workgroup_size, (uint32_t[]){COPY_GROUP_SIDE, COPY_GROUP_SIDE, 1}, sizeof entry->workgroup_size);
    Inst *id = ir_load(module, ir_builtin_variable(module, entry, BUILTIN_GLOBAL_ID, STORAGE_INPUT));
    InstList body = {0};
    Inst *at =
        ir_pin(module, &body, ir_convert(module, ir_components(module, id, 0, image->dimensions), SCALAR_INT), "at");
    Inst *value = (out ? read_element : fetch)(module, image, ir_clone(module, at));
    list_append(&body, out ? IR(module, OP_IMAGE_STORE, ir_load(module, image->variable), at, value)
                           : write_element(module, image, at, value));
    function->body = ir_block(module, body.first);
    list_append(&module->declarations, ir_declare_function(module, function));
    return entry;
}

static Data *copy_pass(Module *module, Image *image, bool out) {
    Arena *arena = module->arena;
    if (!image->copies[out]) image->copies[out] = add_copy(module, image, out);
    Data *pass = data_object(arena), *dispatch = data_list(arena);
    data_set(pass, "name", data_string(arena, image->copies[out]->function->name->text));
    data_set(pass, "kind", data_string(arena, "compute"));
    data_set(pass, "compute", data_entry_point(arena, image->copies[out]));
    for (unsigned axis = 0; axis < 3; axis++) {
        uint32_t side = image->copies[out]->workgroup_size[axis], groups = (image->size[axis] + side - 1) / side;
        data_append(dispatch, data_number(arena, groups));
    }
    data_set(pass, "dispatch", dispatch);
    return pass;
}

typedef VECTOR(Image *) Images;

static void add_copy_passes(Module *module, Data *passes, Images buffered) {
    Data *pass = passes->first;
    passes->first = passes->last = NULL;
    for (Data *next; pass; pass = next) {
        next = pass->next;
        const Data *mipmaps = data_get(pass, "generate_mipmaps");
        Uses uses = {0};
        for (const Data *item = pass->first; item; item = item->next)
            if (item->kind == DATA_ENTRY_POINT && item->entry_point->module == module)
                follow_with(&uses, *(const Uses *)item->entry_point->function->scratch);
        FOR_EACH (image, buffered)
            if ((uses.reads | uses.writes) & (*image)->bit) data_append(passes, copy_pass(module, *image, false));
        data_append(passes, pass);
        FOR_EACH (image, buffered) {
            if (!(uses.writes & (*image)->bit)) continue;
            Data *copy = data_append(passes, copy_pass(module, *image, true));
            if (mipmaps) data_set(copy, "generate_mipmaps", data_copy(module->arena, mipmaps));
        }
    }
}

static void describe(Module *module, Image *image) {
    const Resource *resource = image->variable->resource;
    image->dimensions = type_coordinates(type_info(module, image->variable->type));
    image->level = (uint32_t)data_get_number(resource->data, "mip_level", 0);
    const Data *side = data_get(resource->description, "size")->first;
    for (unsigned axis = 0; axis < 3; axis++, side = side ? side->next : NULL) {
        uint32_t texels = side ? (uint32_t)side->number >> image->level : 1;
        image->size[axis] = texels ? texels : 1;
    }
}

// The application makes such an image, so its size is not known and no pass can be added.
static void check_undescribed(Module *module, const Variable *variable, TexelFormat format, bool has_atomics) {
    static const uint8_t SECOND_TIER[] = {
        FORMAT_R8_UNORM,   FORMAT_R8_UINT,      FORMAT_R8_INT,      FORMAT_RGBA8_UNORM,  FORMAT_RGBA8_UINT,
        FORMAT_RGBA8_INT,  FORMAT_R16_UINT,     FORMAT_R16_INT,     FORMAT_R16_FLOAT,    FORMAT_RGBA16_UINT,
        FORMAT_RGBA16_INT, FORMAT_RGBA16_FLOAT, FORMAT_RGBA32_UINT, FORMAT_RGBA32_FLOAT, FORMAT_RGBA32_INT};
    if (has_atomics)
        report_error(module->context, variable->pos, "WebGPU has no atomics on textures; make '%s' a buffer",
                     variable->name->text);
    else if (memchr(SECOND_TIER, format, sizeof SECOND_TIER))
        ir_need_feature(module, "texture-formats-tier2");
    else
        report_error(module->context, variable->pos, "WebGPU cannot both read and write '%s', whose format is %s",
                     variable->name->text, format_table[format].name);
}

// Leaves each function's Uses in its scratch, and gives their union.
static Uses find_uses(Module *module) {
    Uses all = {0};
    FOR_EACH (function, module->functions) (*function)->scratch = NEW(module->arena, Uses);
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op != OP_FUNCTION) continue;
        Function *function = ir_function(module, declaration);
        Uses uses = *(Uses *)function->scratch = uses_of(module, function->body);
        all.reads_after_writes |= uses.reads_after_writes;
        all.atomics |= uses.atomics;
    }
    return all;
}

// Chooses a way for one image, and gives whether it is the buffer.
static bool emulate(Module *module, Image *image, Uses all) {
    Variable *variable = image->variable;
    Type type = *type_info(module, variable->type);
    bool has_atomics = all.atomics & image->bit;
    bool native = type.format == FORMAT_R32_FLOAT || type.format == FORMAT_R32_INT || type.format == FORMAT_R32_UINT;
    if (native && !has_atomics) return false;
    if (!variable->resource->description) {
        check_undescribed(module, variable, type.format, has_atomics);
        return false;
    }
    module->pos = variable->pos;
    describe(module, image);
    add_texture(module, image);
    if (has_atomics || all.reads_after_writes & image->bit) add_buffer(module, image);
    type.access = ACCESS_WRITE;
    variable->type = type_intern(module, type);
    return image->buffer;
}

void emulate_image_access(Module *module, Data *manifest) {
    Images images = {0}, buffered = {0};
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op != OP_DECLARE) continue;
        Variable *variable = ir_variable(module, declaration);
        const Type *type = type_info(module, variable->type);
        if (type->kind != KIND_IMAGE || type->access != ACCESS_READ_WRITE) continue;
        Image *image = variable->scratch = NEW(module->arena, Image);
        *image =
            (Image){.variable = variable, .bit = 1ULL << (images.count < MASK_BITS ? images.count : MASK_BITS - 1)};
        PUSH(module->arena, images, image);
    }
    if (!images.count) return;
    Uses all = find_uses(module);
    FOR_EACH (image, images)
        if (emulate(module, *image, all)) PUSH(module->arena, buffered, *image);
    Walk walk = {.module = module, .features = FEATURE_TEXTURE, .enter = redirect_atomic, .leave = redirect};
    ir_rewrite_module(&walk);
    const Data *techniques = data_get(manifest, "techniques");
    FOR_DATA (technique, techniques) add_copy_passes(module, data_get(technique, "passes"), buffered);
    FOR_EACH (image, images) (*image)->variable->scratch = NULL;
    FOR_EACH (function, module->functions) (*function)->scratch = NULL;
    ir_refresh_module(module);
}
