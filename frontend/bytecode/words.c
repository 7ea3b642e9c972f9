// Finds the member, element and components that lie at an offset in a buffer.
#include "frontend/bytecode/recover.h"
#include "ir/constant.h"

#include <math.h>

enum { DIVISION_DEPTH = 6 };

// Whether a part of a variable's value could be read again later, with the same result.
static bool is_settled(const Module *module, const Inst *value) {
    if (value->op == OP_LOAD) return !(ir_variable(module, value)->flags & VARIABLE_WRITTEN);
    if (value->features & (FEATURE_READS_GLOBAL | FEATURE_TEXTURE | FEATURE_DERIVATIVE)) return false;
    FOR_OPERANDS (operand, value)
        if (!is_settled(module, operand)) return false;
    return true;
}

static Inst *divide_product(Module *module, const Inst *factor, double by, uint32_t divisor) {
    if (fmod(by, divisor) != 0 || !is_settled(module, factor)) return NULL;
    return IR(module, OP_MULTIPLY, ir_clone(module, factor), ir_number(module, factor->type, by / divisor));
}

// One component of an integer, divided exactly. NULL unless the code shows that it is a multiple.
static Inst *divide(Module *module, const Inst *value, unsigned lane, uint32_t divisor, unsigned depth) {
    if (!depth-- || !type_is_integer(value->type)) return NULL;
    const Inst *left = value->first;
    Constant constant;
    Inst *result = NULL;
    if (value->op == OP_LOAD) {
        const Variable *variable = ir_variable(module, value);
        if (variable->storage == STORAGE_LOCAL && !(variable->flags & VARIABLE_WRITTEN) && variable->declaration->first)
            result = divide(module, variable->declaration->first, lane, divisor, depth);
    } else if (value->op == OP_SWIZZLE || value->op == OP_CONVERT) {
        if (value->op == OP_SWIZZLE) lane = swizzle_component(value->immediate, lane);
        result = divide(module, left, lane, divisor, depth);
    } else if (value->op == OP_ADD) {
        Inst *a = divide(module, left, lane, divisor, depth), *b = divide(module, left->next, lane, divisor, depth);
        if (a && b) result = IR(module, OP_ADD, a, b);
    } else if (value->op == OP_MULTIPLY || value->op == OP_SHIFT_LEFT) {
        bool swapped = value->op == OP_MULTIPLY && ir_is_constant(left);
        if (!ir_evaluate(module, swapped ? left : left->next, &constant)) return NULL;
        double by = constant.values[type_is_scalar(constant.type) ? 0 : lane];
        Inst *factor = pick_lanes(module, ir_clone(module, swapped ? left->next : left), one_lane(lane));
        result = divide_product(module, factor, value->op == OP_MULTIPLY ? by : ldexp(1, (int)by & 31), divisor);
    }
    return result ? ir_convert(module, result, type_scalar(value->type)) : NULL;
}

// The index of the element or vector at the offset, which becomes one within it.
static Inst *take_index(Module *module, const Layout *layout, WordAccess *access) {
    uint32_t number = access->offset / layout->stride, registers = layout->stride / REGISTER_BYTES;
    access->offset %= layout->stride;
    if (!access->index || layout->count == 1) return ir_int(module, (int32_t)number);
    Inst *index =
        registers == 1 ? ir_clone(module, access->index) : divide(module, access->index, 0, registers, DIVISION_DEPTH);
    access->index = NULL;
    return index ? IR(module, OP_ADD, index, ir_number(module, index->type, number)) : NULL;
}

static Inst *words_in_struct(Module *module, Inst *whole, const Layout *layout, WordAccess *access) {
    uint32_t low = 0, high = layout->count; // members are in the order of their offsets
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(layout->members[middle].offset <= access->offset ? &low : &high) = middle;
    }
    access->offset -= layout->members[low].offset;
    return words_at(module, ir_member(module, whole, low), layout->members[low].layout, access);
}

Inst *words_at(Module *module, Inst *whole, const Layout *layout, WordAccess *access) {
    if (access->offset >= layout->size) return NULL;
    if (layout->members) return words_in_struct(module, whole, layout, access);
    if (type_is_scalar_or_vector(layout->type)) {
        unsigned first = access->offset / 4, left = type_rows(layout->type) - first;
        if (access->count > left) access->count = left;
        return access->index ? NULL : ir_components(module, whole, first, access->count);
    }
    Inst *index = take_index(module, layout, access);
    if (!index || access->offset >= layout->element->size) return NULL;
    if (type_is_matrix(layout->type) && layout->order == ORDER_ROWS) {
        if (access->is_place) {
            access->count = 1;
            return ir_index(module, ir_part(module, whole, access->offset / 4), index);
        }
        whole = IR(module, OP_TRANSPOSE, whole);
    }
    return words_at(module, ir_index(module, whole, index), layout->element, access);
}

Inst *word_as(Module *module, Inst *word, Scalar scalar) {
    if (type_scalar(word->type) == SCALAR_BOOL) word = ir_convert(module, word, SCALAR_UINT);
    return recast(module, word, scalar);
}
