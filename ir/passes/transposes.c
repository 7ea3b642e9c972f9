#include "ir/passes/transposes.h"

#include "ir/constant.h"
#include "ir/equal.h"

static Inst *untransposed(Inst *inst) {
    return inst->op == OP_TRANSPOSE ? inst->first : type_is_matrix(inst->type) ? NULL : inst;
}

static Inst *fold_product(Module *module, Inst *product) {
    Inst *left = untransposed(product->first), *right = untransposed(product->first->next);
    if (!left || !right || ir_has_effect(product) || type_is_scalar(left->type) || type_is_scalar(right->type))
        return product;
    Inst *swapped = IR(module, OP_MATRIX_PRODUCT, right, left);
    return type_is_matrix(product->type) ? IR(module, OP_TRANSPOSE, swapped) : swapped;
}

// The matrix whose row `index` is cut short to make a column, or NULL.
static const Inst *cut_from_transpose(const Module *module, const Inst *column, uint32_t index) {
    if (column->op == OP_SWIZZLE &&
        column->immediate == (SWIZZLE(0, 1, 2, 3) & ((1U << 2 * type_rows(column->type)) - 1)))
        column = column->first;
    return column->op == OP_INDEX && column->first->op == OP_TRANSPOSE &&
                   ir_is_number(module, column->first->next, index)
               ? column->first->first
               : NULL;
}

// The corner of a transpose is the transpose of the corner, which a product can then take in.
static Inst *fold_corner(Module *module, Inst *corner) {
    const Inst *matrix = cut_from_transpose(module, corner->first, 0);
    uint32_t columns = 0;
    FOR_OPERANDS (column, corner) {
        const Inst *other = matrix ? cut_from_transpose(module, column, columns++) : NULL;
        if (!other || !ir_equal(module, matrix, other) || !type_is_vector(column->type)) return corner;
    }
    if (columns < 2 || ir_has_effect(corner)) return corner;
    InstList rows = {0};
    for (uint32_t i = 0; i < type_rows(corner->type); i++)
        list_append(&rows, ir_components(module, ir_part(module, ir_clone(module, matrix), i), 0, columns));
    return IR(
        module, OP_TRANSPOSE,
        ir_construct(module, type_matrix(type_scalar(corner->type), type_rows(corner->type), columns), rows.first));
}

Inst *fold_transposes(Module *module, Inst *inst) {
    if (inst->op == OP_MATRIX_PRODUCT) return fold_product(module, inst);
    if (inst->op == OP_CONSTRUCT && type_is_matrix(inst->type)) return fold_corner(module, inst);
    return inst->op == OP_TRANSPOSE && inst->first->op == OP_TRANSPOSE ? inst->first->first : inst;
}
