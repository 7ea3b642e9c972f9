#include "ir/passes/lower.h"
#include "ir/passes/parts.h"

static TypeId widened(Module *module, TypeId type, const void *state) {
    (void)module, (void)state;
    return type_scalar(type) == SCALAR_HALF ? type_with_scalar(type, SCALAR_FLOAT) : type;
}

void widen_half(Module *module) {
    bool in_compound = false;
    FOR_EACH (type, module->types) in_compound |= type_scalar((*type)->element) == SCALAR_HALF;
    ir_map_types(module, FEATURE_HALF | (in_compound ? FEATURE_COMPOUND : 0), widened, NULL);
}
