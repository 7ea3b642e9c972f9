#include "ir/module.h"

enum { FIRST_SLOT_COUNT = 32 };

const Type *type_info(const Module *module, TypeId type) {
    static const Type simple[] = {{.kind = KIND_VOID}, {.kind = KIND_NUMERIC}};
    return type < TYPE_FIRST_COMPOUND ? &simple[type >= TYPE_BOOL] : module->types.items[type - TYPE_FIRST_COMPOUND];
}

static uint64_t small_fields(const Type *type) {
    return (uint64_t)type->kind | type->dimension << 4 | type->access << 8 | type->buffer << 10 | type->arrayed << 13 |
           type->multisampled << 14 | type->comparison << 15 | type->format << 16 | (uint64_t)type->element << 24;
}

static TypeId *slot_of(const Module *module, const Type *type) {
    uint64_t fields = small_fields(type);
    for (uint32_t at = names_hash(names_mix(names_mix(fields) + type->count));; at++) {
        TypeId *slot = &module->type_slots[at & (module->type_slot_count - 1)];
        if (!*slot) return slot;
        const Type *held = type_info(module, *slot);
        if (small_fields(held) == fields && held->count == type->count) return slot;
    }
}

static void grow_slots(Module *module) {
    uint32_t count = module->type_slot_count ? module->type_slot_count : FIRST_SLOT_COUNT;
    while (count <= module->types.count * 4) count *= 2;
    module->type_slot_count = count;
    module->type_slots = NEW_ARRAY(module->arena, TypeId, count);
    for (uint32_t i = 0; i < module->types.count; i++)
        if (!module->types.items[i]->record) *slot_of(module, module->types.items[i]) = TYPE_FIRST_COMPOUND + i;
}

static TypeId add_type(Module *module, Type type) {
    if (TYPE_FIRST_COMPOUND + module->types.count >= LIMIT_TYPES)
        report_fatal(module->context, module->pos, "there are more types than the limit of %d", LIMIT_TYPES);
    Type *copy = NEW(module->arena, Type);
    *copy = type;
    PUSH(module->arena, module->types, copy);
    return (TypeId)(TYPE_FIRST_COMPOUND + module->types.count - 1);
}

TypeId type_intern(Module *module, Type type) {
    if (type.record) return type.record->type;
    if (module->types.count * 2 >= module->type_slot_count) grow_slots(module);
    TypeId *slot = slot_of(module, &type);
    if (!*slot) *slot = add_type(module, type);
    return *slot;
}

TypeId type_array(Module *module, TypeId element, uint32_t count) {
    return type_intern(module, (Type){.kind = KIND_ARRAY, .element = element, .count = count});
}

TypeId type_new_struct(Module *module, Name *name, SourcePos pos) {
    Struct *record = NEW(module->arena, Struct);
    record->name = name;
    record->pos = pos;
    return record->type = add_type(module, (Type){.kind = KIND_STRUCT, .record = record});
}

TypeId type_element(const Module *module, TypeId type) {
    if (type_is_matrix(type)) return type_column(type);
    if (type_is_vector(type)) return type_component(type);
    const Type *info = type_info(module, type);
    return info->kind == KIND_ARRAY ? info->element : TYPE_VOID;
}

uint32_t type_length(const Module *module, TypeId type) {
    if (type_is_numeric(type)) return type_is_matrix(type) ? type_columns(type) : type_rows(type);
    const Type *info = type_info(module, type);
    return info->record ? info->record->members.count : info->count;
}

TypeId type_part(const Module *module, TypeId type, uint32_t index) {
    const Struct *record = type_struct(module, type);
    return record ? record->members.items[index].type : type_element(module, type);
}

TypeId type_innermost(const Module *module, TypeId type) {
    while (type_kind(module, type) == KIND_ARRAY) type = type_info(module, type)->element;
    return type;
}

bool type_holds_handle(const Module *module, TypeId type) {
    const Type *info = type_info(module, type_innermost(module, type));
    return info->record ? info->record->holds_handle : info->kind >= KIND_TEXTURE;
}

bool type_holds_buffer(const Module *module, TypeId type) {
    const Type *info = type_info(module, type);
    if (info->kind == KIND_ARRAY) return info->buffer || info->arrayed || type_holds_buffer(module, info->element);
    return info->record && info->record->holds_buffer;
}

// Whether a number, a vector or a matrix at any level of the type passes a test.
static bool holds_numeric(const Module *module, TypeId type, bool (*test)(TypeId type)) {
    type = type_innermost(module, type);
    const Struct *record = type_struct(module, type);
    if (record)
        FOR_EACH (member, record->members)
            if (holds_numeric(module, member->type, test)) return true;
    return test(type);
}

static bool is_half(TypeId type) { return type_scalar(type) == SCALAR_HALF; }

bool type_holds_half(const Module *module, TypeId type) { return holds_numeric(module, type, is_half); }
bool type_holds_matrix(const Module *module, TypeId type) { return holds_numeric(module, type, type_is_matrix); }

bool type_holds_array(const Module *module, TypeId type) {
    const Type *info = type_info(module, type);
    if (info->record)
        FOR_EACH (member, info->record->members)
            if (type_holds_array(module, member->type)) return true;
    return info->kind == KIND_ARRAY;
}

uint64_t type_scalar_count(const Module *module, TypeId type) {
    if (type_is_numeric(type)) return type_components(type);
    const Type *info = type_info(module, type);
    if (info->kind == KIND_ARRAY) return info->count * type_scalar_count(module, info->element);
    return info->record ? info->record->scalar_count : info->kind != KIND_VOID;
}

const Type *type_without_arrays(const Module *module, TypeId type) {
    const Type *info = type_info(module, type);
    while (info->kind == KIND_ARRAY && !info->buffer) info = type_info(module, info->element);
    return info;
}

bool type_is_empty(const Module *module, TypeId type) {
    const Struct *record = type_without_arrays(module, type)->record;
    return record && !record->scalar_count && !record->holds_buffer;
}

unsigned type_coordinates(const Type *texture) {
    static const uint8_t counts[] = {
        [DIMENSION_1D] = 1, [DIMENSION_2D] = 2, [DIMENSION_3D] = 3, [DIMENSION_CUBE] = 3, [DIMENSION_BUFFER] = 1};
    return counts[texture->dimension];
}

static const char *describe_numeric(Arena *arena, TypeId type) {
    static const char scalars[][7] = {"", "bool", "int", "uint", "half", "float", "double"};
    const char *scalar = scalars[type_scalar(type)];
    if (type_is_matrix(type)) return arena_format(arena, "%s%ux%u", scalar, type_columns(type), type_rows(type));
    return type_is_vector(type) ? arena_format(arena, "%s%u", scalar, type_rows(type)) : scalar;
}

const char *type_describe(Module *module, TypeId type) {
    static const char dimensions[][7] = {"1d", "2d", "3d", "cube", "buffer"};
    const Type *info = type_info(module, type);
    switch ((TypeKind)info->kind) {
    case KIND_VOID: return type == TYPE_VOID ? "void" : "error";
    case KIND_NUMERIC: return describe_numeric(module->arena, type);
    case KIND_ARRAY:
        return arena_format(module->arena, info->count ? "%s[%u]" : "%s[]", type_describe(module, info->element),
                            info->count);
    case KIND_STRUCT: return info->record->name->text;
    case KIND_ATOMIC: return arena_format(module->arena, "atomic<%s>", type_describe(module, info->element));
    case KIND_STRING: return "string";
    case KIND_SAMPLER: return info->comparison ? "comparison_sampler" : "sampler";
    default: break;
    }
    const char *kind = info->kind == KIND_IMAGE ? "image" : info->kind == KIND_TEXTURE ? "texture" : "sampled_texture";
    return arena_format(module->arena, "%s%s_%s%s%s<%s>", info->comparison ? "depth_" : "", kind,
                        dimensions[info->dimension], info->multisampled ? "_multisampled" : "",
                        info->arrayed ? "_array" : "", type_describe(module, info->element));
}
