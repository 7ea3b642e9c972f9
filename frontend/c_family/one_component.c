// HLSL's float1 is a float in the IR. The two differ in one place: in a call of an intrinsic FXC spreads a scalar over
// the other arguments' components, but cuts them all down to a float1.
#include "frontend/c_family/actions.h"

static bool is_texel(const Inst *value) {
    return (value->op >= OP_SAMPLE && value->op <= OP_SAMPLE_GRADIENT) || value->op == OP_FETCH ||
           value->op == OP_IMAGE_LOAD;
}

// Of a scalar, or of the elements of an array, a buffer or a texture.
static bool is_one_component(const Module *module, const Inst *value) {
    if (value->form & FORM_ONE_COMPONENT) return true;
    if (value->form & FORM_PLAIN_SCALAR) return false;
    switch (value->op) {
    case OP_LOAD: return ir_variable(module, value)->flags & VARIABLE_ONE_COMPONENT;
    case OP_INDEX:
        if (type_is_numeric(value->first->type)) return type_is_matrix(value->first->type);
        return is_one_component(module, value->first);
    case OP_SWIZZLE: return is_texel(value->first) && is_one_component(module, value->first->first);
    case OP_COMBINE: return is_one_component(module, value->first);
    case OP_MATRIX_PRODUCT: return true;
    case OP_DOT:
    case OP_LENGTH:
    case OP_DISTANCE:
    case OP_ALL:
    case OP_ANY: return false;
    case OP_MEMBER: {
        const Declaration *declared = ir_member_of(module, value)->declared;
        return declared && declared->specifier.qualifiers & QUALIFIER_ONE_COMPONENT;
    }
    case OP_CALL: return ir_function(module, value)->one_component;
    default:
        FOR_OPERANDS (operand, value)
            if (type_is_scalar(operand->type) && is_one_component(module, operand)) return true;
        return false;
    }
}

bool mixes_one_component(const Module *module, Arguments arguments) {
    bool has_vector = false;
    for (const Inst *argument = arguments.first; argument; argument = argument->next) {
        if (!type_is_numeric(argument->type)) return false;
        has_vector |= type_components(argument->type) > 1;
    }
    for (const Inst *argument = arguments.first; argument && has_vector; argument = argument->next)
        if (type_components(argument->type) == 1 &&
            (type_is_matrix(argument->type) || is_one_component(module, argument)))
            return true;
    return false;
}
