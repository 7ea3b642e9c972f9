#include "ir/locations.h"

uint32_t type_location_count(const Module *module, TypeId type) {
    const Type *info = type_info(module, type);
    uint64_t count = 0;
    if (info->kind == KIND_ARRAY) count = (uint64_t)info->count * type_location_count(module, info->element);
    if (info->kind == KIND_STRUCT)
        FOR_EACH (member, info->record->members) count += type_location_count(module, member->type);
    if (info->kind == KIND_NUMERIC) {
        count = type_is_matrix(type) ? type_columns(type) : 1;
        if (type_scalar(type) == SCALAR_DOUBLE && type_rows(type) > 2) count *= 2;
    }
    return count > LIMIT_LOCATIONS ? LIMIT_LOCATIONS + 1 : (uint32_t)count;
}
