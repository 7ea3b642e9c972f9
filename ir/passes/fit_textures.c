// Fits the formats of textures to WebGPU's, and runs the other passes for what its textures lack.
#include "ir/passes/edit.h"
#include "ir/passes/resources.h"
#include "ir/passes/textures.h"
#include "ir/usage.h"

enum { DEFAULT_SIDE_2D = 8192, DEFAULT_SIDE_3D = 2048 };

// What stands in for a format that WebGPU lacks altogether, and for one that it cannot use for storage.
static const uint8_t ALWAYS_WIDENED[FORMAT_COUNT] = {
    [FORMAT_R16_UNORM] = FORMAT_R32_FLOAT,
    [FORMAT_RG16_UNORM] = FORMAT_RG32_FLOAT,
    [FORMAT_RGBA16_UNORM] = FORMAT_RGBA32_FLOAT,
};
static const uint8_t WIDENED_FOR_STORAGE[FORMAT_COUNT] = {
    [FORMAT_R8_UNORM] = FORMAT_RGBA8_UNORM,       [FORMAT_RG8_UNORM] = FORMAT_RGBA8_UNORM,
    [FORMAT_R16_FLOAT] = FORMAT_RGBA16_FLOAT,     [FORMAT_RG16_FLOAT] = FORMAT_RGBA16_FLOAT,
    [FORMAT_RGB10A2_UNORM] = FORMAT_RGBA16_FLOAT,
};

static bool is_core_storage_format(TexelFormat format) {
    return (format >= FORMAT_RGBA8_UNORM && format <= FORMAT_RGBA8_INT) || format == FORMAT_RGBA16_UINT ||
           format == FORMAT_RGBA16_INT || (format >= FORMAT_RGBA16_FLOAT && format <= FORMAT_RGBA32_INT);
}

static TexelFormat format_named(const char *name, TexelFormat otherwise) {
    for (int format = FORMAT_NONE + 1; name && format < FORMAT_COUNT; format++)
        if (!strcmp(format_table[format].name, name)) return (TexelFormat)format;
    return otherwise;
}

TexelFormat described_format(const Data *description) {
    return format_named(data_get_string(description, "format", NULL), FORMAT_RGBA8_UNORM);
}

TexelFormat described_source_format(const Data *description) {
    const char *name = data_get_string(description, "source_format", NULL);
    return name ? format_named(name, FORMAT_NONE) : described_format(description);
}

bool described_as_unclamped(const Data *description) {
    return strstr(data_get_string(description, "source_format", ""), "unorm") &&
           strstr(data_get_string(description, "format", ""), "float");
}

Variable *texture_named_by(const Module *module, const Inst *handle) {
    Variable *variable = ir_root_variable(module, handle->op == OP_COMBINE ? handle->first : handle);
    return variable && variable->storage == STORAGE_HANDLE ? variable : NULL;
}

Inst *complete_texel(Module *module, Inst *value, unsigned count) {
    if (count == 4) return value;
    InstList parts = {0};
    list_append(&parts, ir_components(module, value, 0, count));
    for (unsigned i = count; i < 4; i++) list_append(&parts, ir_number(module, type_component(value->type), i == 3));
    return ir_construct(module, type_vector(type_scalar(value->type), 4), parts.first);
}

static void widen(Module *module, Data *description, const uint8_t *table) {
    TexelFormat format = described_format(description);
    if (!table[format]) return;
    data_set(description, "source_format", data_string(module->arena, format_table[format].name));
    data_set(description, "format", data_string(module->arena, format_table[table[format]].name));
}

static void need_size(Module *module, const Data *description) {
    const Data *size = data_get(description, "size");
    bool is_3d = data_is(description, "dimension", "3d");
    FOR_DATA (side, size)
        if (side->number > (is_3d ? DEFAULT_SIDE_3D : DEFAULT_SIDE_2D))
            ir_need_limit(module, is_3d ? "maxTextureDimension3D" : "maxTextureDimension2D", (uint32_t)side->number);
}

typedef VECTOR(Variable *) Handles;

static Handles declared_handles(Module *module) {
    Handles handles = {0};
    FOR_DECLARATIONS (declaration, module)
        if (declaration->op == OP_DECLARE && ir_variable(module, declaration)->storage == STORAGE_HANDLE)
            PUSH(module->arena, handles, ir_variable(module, declaration));
    return handles;
}

static void choose_formats(Module *module, Handles handles, const Data *textures) {
    FOR_DATA (description, textures) {
        widen(module, description, ALWAYS_WIDENED);
        need_size(module, description);
    }
    FOR_EACH (handle, handles) {
        Type type = *type_info(module, (*handle)->type);
        Data *description = (*handle)->resource->description;
        if (type.kind != KIND_IMAGE) continue;
        if (description) {
            widen(module, description, WIDENED_FOR_STORAGE);
            type.format = described_format(description);
            (*handle)->type = type_intern(module, type);
        }
        if (!is_core_storage_format(type.format)) ir_need_feature(module, "texture-formats-tier1");
    }
}

// How many channels of a widened texture are the source's; 4 if all are.
static unsigned true_channels(const Data *description) {
    if (!data_get(description, "source_format")) return 4;
    unsigned channels = type_rows(format_table[described_source_format(description)].texel);
    return channels < type_rows(format_table[described_format(description)].texel) ? channels : 4;
}

static bool reads_only_channels(const Inst *parent, unsigned channels) {
    if (!parent || parent->op != OP_SWIZZLE) return false;
    for (unsigned i = 0; i < type_rows(parent->type); i++)
        if (swizzle_component(parent->immediate, i) >= channels) return false;
    return true;
}

// Makes a widened texture behave as the source's: added channels are not seen, and stores are clamped.
static Inst *hide_widening(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op < OP_SAMPLE || inst->op > OP_IMAGE_SIZE) return inst;
    const Variable *texture = texture_named_by(module, inst->first);
    if (!texture) return inst;
    const Data *description = texture->resource->description;
    if (inst->first->op == OP_LOAD) inst->first->type = texture->type;
    if (inst->op == OP_IMAGE_STORE && described_as_unclamped(description)) {
        Inst *coordinates = inst->first->next;
        coordinates->next = IR(module, OP_SATURATE, coordinates->next);
        ir_refresh(module, inst);
    }
    unsigned channels = true_channels(description);
    if (channels == 4 || inst->type != TYPE_FLOAT4) return inst;
    if (inst->op != OP_GATHER)
        return reads_only_channels(walk->parent, channels) ? inst : complete_texel(module, inst, channels);
    if (inst->immediate < channels) return inst;
    InstList before = {0};
    list_append(&before, inst->first->next);
    return ir_sequence(module, before, ir_number(module, TYPE_FLOAT4, inst->immediate == 3));
}

static bool is_changed_at_each_use(const Module *module, const Variable *handle) {
    const Type *type = type_info(module, handle->type);
    if (type->kind == KIND_IMAGE) return handle->resource->description || type->access == ACCESS_READ_WRITE;
    return sampler_needs_emulation(handle) || true_channels(handle->resource->description) < 4;
}

typedef bool HandleTest(const Module *module, const Variable *handle);

typedef struct Search {
    const Module *module;
    HandleTest *test;
    bool found;
} Search;

static bool find_argument(void *state, Inst *inst) {
    Search *search = state;
    if (inst->op != OP_CALL) return !search->found;
    FOR_OPERANDS (argument, inst) {
        const Variable *handle = texture_named_by(search->module, argument);
        search->found |= handle && search->test(search->module, handle);
    }
    return !search->found;
}

// Afterwards no handle that passes the test is a function's argument.
static void name_directly(Module *module, HandleTest *test) {
    Search search = {module, test, false};
    ir_visit_functions(module, FEATURE_CALL, find_argument, &search);
    if (search.found) specialize_functions(module, parameter_is_handle);
}

static bool has_32_bit_channels(const Variable *texture) {
    return strstr(data_get_string(texture->resource->description, "format", ""), "32");
}

static bool is_32_bit_float_texture(const Module *module, const Variable *handle) {
    const Type *type = type_info(module, handle->type);
    return type->kind == KIND_TEXTURE && type_is_float(type->element) && has_32_bit_channels(handle);
}

static bool filters(const Data *state) {
    static const char KEYS[][16] = {"min_filter", "mag_filter", "mipmap_filter"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (data_is(state, KEYS[i], "linear")) return true;
    return !state;
}

// Filtering 32-bit floats takes a feature. Where nothing filters them, the bindings must say so in its place.
static void fit_filtering(Module *module) {
    ir_mark_used(module);
    Handles handles = declared_handles(module);
    bool filtered = false;
    FOR_EACH (handle, handles) {
        Resource *resource = (*handle)->resource;
        if (type_kind(module, (*handle)->type) != KIND_SAMPLER || !has_32_bit_channels(*handle)) continue;
        if (filters(resource->sampler_state))
            filtered |= (*handle)->flags & VARIABLE_USED;
        else
            describe_resource(module, resource, "sampler_type", "non-filtering");
    }
    if (filtered) {
        ir_need_feature(module, "float32-filterable");
        return;
    }
    FOR_EACH (handle, handles)
        if (is_32_bit_float_texture(module, *handle))
            describe_resource(module, (*handle)->resource, "sample_type", "unfilterable-float");
    // Tint takes every texture that a function is given to meet every sampler that it is given.
    name_directly(module, is_32_bit_float_texture);
}

void fit_textures_to_webgpu(Module *module, Data *manifest) {
    Handles handles = declared_handles(module);
    choose_formats(module, handles, data_get(manifest, "textures"));
    bool changed = false, unfilterable = false;
    FOR_EACH (handle, handles) {
        changed |= is_changed_at_each_use(module, *handle);
        unfilterable |= has_32_bit_channels(*handle);
    }
    if (changed) {
        name_directly(module, is_changed_at_each_use);
        emulate_samplers(module);
        ir_rewrite_all(module, FEATURE_TEXTURE, hide_widening);
        emulate_image_access(module, manifest);
    }
    if (unfilterable) fit_filtering(module);
    fit_color_outputs(module, manifest);
}
