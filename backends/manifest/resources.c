#include "backends/manifest/record.h"
#include "ir/constant.h"
#include "ir/formats.h"

void merge_fields(Arena *arena, Data *record, const Data *extra) {
    FOR_DATA (item, extra) data_set(record, item->key, data_copy(arena, item));
}

Data *add_named_record(Arena *arena, Data *list, const Name *name, const Name *code_name) {
    Data *record = data_append(list, data_object(arena));
    put_string(arena, record, "name", (name ? name : code_name)->text);
    if (name && code_name && code_name != name) put_string(arena, record, "code_name", code_name->text);
    return record;
}

void put_type(Module *module, Data *record, TypeId type) {
    static const char *const names[] = {
        [SCALAR_NONE] = "struct", [SCALAR_BOOL] = "bool", [SCALAR_INT] = "i32",   [SCALAR_UINT] = "u32",
        [SCALAR_HALF] = "f32",    [SCALAR_FLOAT] = "f32", [SCALAR_DOUBLE] = "f64"};
    Arena *arena = module->arena;
    TypeId element = type;
    double count = 1;
    for (; type_kind(module, element) == KIND_ARRAY; element = type_element(module, element))
        count *= type_length(module, element);
    put_string(arena, record, "type", names[type_scalar(element)]);
    if (type_is_numeric(element) && type_rows(element) > 1) put_number(arena, record, "components", type_rows(element));
    if (type_is_matrix(element)) put_number(arena, record, "vectors", type_columns(element));
    if (element != type) put_number(arena, record, "count", count);
}

static void put_layout(Module *module, Data *record, const Layout *layout, bool in_buffer) {
    Arena *arena = module->arena;
    put_type(module, record, layout->type);
    uint32_t stride = 0;
    for (; type_kind(module, layout->type) == KIND_ARRAY; layout = layout->element) stride = layout->stride;
    if (stride && in_buffer) put_number(arena, record, "stride", stride);
    if (type_is_matrix(layout->type) && in_buffer) {
        put_number(arena, record, "vector_stride", layout_vector_stride(layout));
        put_number(arena, record, "component_stride", layout_component_stride(layout));
    }
    if (type_kind(module, layout->type) == KIND_STRUCT)
        add_members(module, put(record, "members", data_list(arena)), layout, in_buffer);
}

void add_members(Module *module, Data *list, const Layout *layout, bool in_buffer) {
    Arena *arena = module->arena;
    for (const LayoutMember *placed = layout->members; placed < layout->members + layout->count; placed++) {
        const Member *member = placed->member;
        Data *record = add_named_record(arena, list, placed->name, member->name);
        if (in_buffer) put_number(arena, record, "offset", placed->offset);
        put_layout(module, record, placed->layout, in_buffer);
        Data *initial = member->initial ? data_list(arena) : NULL;
        if (initial && ir_evaluate_into(module, member->initial, initial)) put(record, "default", initial);
        merge_fields(arena, record, member->data);
    }
}

static void put_buffer(Module *module, Data *record, const Variable *buffer) {
    Arena *arena = module->arena;
    const Resource *resource = buffer->resource;
    const Layout *layout = layout_of_buffer(module, buffer);
    put_number(arena, record, "size", layout_buffer_size(module, buffer));
    if (resource->push_constant) put(record, "push_constant", data_bool(arena, true));
    if (buffer->storage == STORAGE_BUFFER)
        put_string(arena, record, "access", resource->access & ACCESS_WRITE ? "read-write" : "read-only");
    Data *members = put(record, "members", data_list(arena));
    if (type_kind(module, layout->type) == KIND_STRUCT) {
        add_members(module, members, layout, true);
        return;
    }
    // A buffer that is a bare array is its own one member.
    Data *whole = add_named_record(arena, members, resource->source_name ? resource->source_name : buffer->name, NULL);
    put_number(arena, whole, "offset", 0);
    put_layout(module, whole, layout, true);
}

static void put_handle(Module *module, Data *record, const Resource *resource, const Type *type) {
    static const char *const views[][2] = {[DIMENSION_1D] = {"1d", "1d-array"},
                                           [DIMENSION_2D] = {"2d", "2d-array"},
                                           [DIMENSION_3D] = {"3d", "3d"},
                                           [DIMENSION_CUBE] = {"cube", "cube-array"},
                                           [DIMENSION_BUFFER] = {"buffer", "buffer"}};
    static const char *const accesses[] = {"read-write", "read-only", "write-only", "read-write"};
    Arena *arena = module->arena;
    if (type->kind == KIND_SAMPLER)
        put_string(arena, record, "sampler_type", type->comparison ? "comparison" : "filtering");
    else
        put_string(arena, record, "view_dimension", views[type->dimension][type->arrayed]);
    if (type->multisampled) put(record, "multisampled", data_bool(arena, true));
    if (type->kind == KIND_IMAGE) {
        put_string(arena, record, "access", accesses[type->access]);
        if (type->format) put_string(arena, record, "format", format_table[type->format].name);
    } else if (type->kind != KIND_SAMPLER) {
        Scalar scalar = type_scalar(type->element);
        put_string(arena, record, "sample_type",
                   type->comparison        ? "depth"
                   : scalar == SCALAR_INT  ? "sint"
                   : scalar == SCALAR_UINT ? "uint"
                   : type->multisampled    ? "unfilterable-float"
                                           : "float");
    }
    if (resource->sampler_state && (type->kind == KIND_SAMPLER || type->kind == KIND_COMBINED))
        put(record, "sampler", data_copy(arena, resource->sampler_state));
}

static const char *kind_of(const Variable *variable, const Type *type) {
    if (variable->storage != STORAGE_HANDLE)
        return variable->storage == STORAGE_UNIFORM ? "uniform_buffer" : "storage_buffer";
    return type->kind == KIND_SAMPLER ? "sampler" : type->kind == KIND_IMAGE ? "storage_texture" : "texture";
}

Data *add_resource(Module *module, Data *list, const Variable *variable) {
    Arena *arena = module->arena;
    const Resource *resource = variable->resource;
    const Type *outer = type_info(module, variable->type),
               *type = type_info(module, type_innermost(module, variable->type));
    Data *record = add_named_record(arena, list, resource->source_name, variable->name);
    put_string(arena, record, "kind", kind_of(variable, type));
    put_number(arena, record, "group", resource->group == UNASSIGNED ? 0 : resource->group);
    put_number(arena, record, "binding", resource->binding == UNASSIGNED ? 0 : resource->binding);
    bool is_buffer = variable->storage != STORAGE_HANDLE;
    if (is_buffer ? buffer_body_type(module, variable) != variable->type : outer->kind == KIND_ARRAY)
        put_number(arena, record, "count", outer->count);
    if (is_buffer)
        put_buffer(module, record, variable);
    else
        put_handle(module, record, resource, type);
    merge_fields(arena, record, resource->data);
    return record;
}
