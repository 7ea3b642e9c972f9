#include "ir/passes/lower.h"
#include "ir/passes/parts.h"

typedef struct Lowering {
    Walk walk;
    MatrixSupport support;
    bool needs_arrays;
} Lowering;

static bool is_lacking(const MatrixSupport *support, TypeId type) {
    if (!type_is_matrix(type)) return false;
    if (type_is_thin_matrix(type)) return true;
    if (support->all_but_thin) return false;
    return !type_is_float(type) || (support->square_only && type_rows(type) != type_columns(type));
}

static TypeId as_array(Module *module, TypeId type, const void *support) {
    return is_lacking(support, type) ? type_array(module, type_column(type), type_columns(type)) : type;
}

static Inst *group_columns(Module *module, Inst *construct) {
    unsigned rows = type_rows(construct->type);
    if (rows == 1 || !type_is_scalar(construct->first->type)) return construct;
    InstList columns = {0};
    for (Inst *next = construct->first; next;) {
        InstList components = {0};
        for (unsigned row = 0; row < rows; row++) {
            Inst *component = next;
            next = next->next;
            list_append(&components, component);
        }
        list_append(&columns, ir_vector_of(module, type_column(construct->type), components));
    }
    return ir_construct(module, construct->type, columns.first);
}

// `left` is a matrix, or a row.
static Inst *times_column(Module *module, const Inst *left, const Inst *column) {
    if (!type_is_matrix(left->type))
        return IR(module, type_is_scalar(left->type) ? OP_MULTIPLY : OP_DOT, ir_clone(module, left),
                  ir_clone(module, column));
    Inst *sum = NULL;
    for (unsigned i = 0; i < type_columns(left->type); i++) {
        Inst *term = IR(module, OP_MULTIPLY, ir_part_of_held(module, left, i), ir_part_of_held(module, column, i));
        sum = sum ? IR(module, OP_ADD, sum, term) : term;
    }
    return sum;
}

static Inst *product(Module *module, const Inst *left, const Inst *right, TypeId type) {
    if (!type_is_matrix(right->type)) return times_column(module, left, right);
    InstList parts = {0};
    for (unsigned i = 0; i < type_columns(right->type); i++)
        list_append(&parts, times_column(module, left, ir_part_of_held(module, right, i)));
    return ir_vector_of(module, type, parts);
}

static Inst *reduced(Module *module, Op op, const Inst *matrix) {
    Inst *result = ir_part_of_held(module, matrix, 0);
    for (unsigned i = 1; i < type_columns(matrix->type); i++)
        result = IR(module, op == OP_ALL ? OP_AND : OP_OR, result, ir_part_of_held(module, matrix, i));
    return type_is_scalar(result->type) ? result : IR(module, op, result);
}

// An op that mixes the columns of its operands.
static Inst *written_out(Module *module, Inst *inst) {
    Inst *result = ir_fold(module, inst), *held[MOST_HELD_OPERANDS];
    if (result) return result;
    InstList before = {0};
    ir_hold_operands(module, &before, inst, held);
    switch (inst->op) {
    case OP_TRANSPOSE: result = ir_transposed(module, held[0]); break;
    case OP_MATRIX_PRODUCT: result = product(module, held[0], held[1], inst->type); break;
    case OP_DETERMINANT: result = ir_part(module, held[0], 0); break;
    default: result = reduced(module, inst->op, held[0]);
    }
    return ir_sequence(module, before, result);
}

static bool target_has(const MatrixSupport *support, Op op, TypeId left, TypeId right) {
    if (is_lacking(support, left) || is_lacking(support, right)) return false;
    if (op == OP_MATRIX_PRODUCT) return true;
    if (op != OP_NEGATE && (op < OP_ADD || op > OP_DIVIDE)) return false;
    if (support->arithmetic) return true;
    return op == OP_MULTIPLY ? left != right : (op == OP_ADD || op == OP_SUBTRACT) && left == right;
}

static Inst *lower_op(Walk *walk, Inst *inst) {
    Lowering *lowering = (Lowering *)walk;
    const MatrixSupport *support = &lowering->support;
    Module *module = walk->module;
    bool lacking = is_lacking(support, inst->type);
    lowering->needs_arrays |= lacking;
    if (!inst->first) return inst;
    TypeId left = inst->first->type, right = inst->first->next ? inst->first->next->type : left;
    if (support->all_but_thin && !lacking && !is_lacking(support, left) && !is_lacking(support, right)) return inst;
    switch (inst->op) {
    case OP_UPDATE:
        if (!type_is_matrix(left) && !type_is_matrix(right)) return inst;
        // In some languages `*=` on two matrices is their product.
        if (target_has(support, inst->immediate, left, right) && (inst->immediate != OP_MULTIPLY || left != right))
            return inst;
        return ir_expand_update(walk, inst);
    case OP_TRANSPOSE:
    case OP_DETERMINANT:
    case OP_MATRIX_PRODUCT:
        return lacking || is_lacking(support, left) || is_lacking(support, right) ? written_out(module, inst) : inst;
    case OP_ALL:
    case OP_ANY: return type_is_matrix(left) ? written_out(module, inst) : inst;
    case OP_SELECT: return type_is_matrix(left) ? ir_by_part(module, inst) : inst;
    case OP_SPLAT:
    case OP_CONVERT:
    case OP_BITCAST: return type_is_matrix(inst->type) ? ir_by_part(module, inst) : inst;
    default: break;
    }
    bool by_component = type_is_matrix(inst->type) && (op_table[inst->op].scalars & MATRICES);
    if (!by_component || target_has(support, inst->op, left, right)) return inst;
    if (inst->op == OP_NEGATE && !lacking)
        return IR(module, OP_MULTIPLY, inst->first, ir_number(module, type_component(left), -1));
    return ir_by_part(module, inst);
}

static Inst *lower(Walk *walk, Inst *inst) {
    inst = lower_op(walk, inst);
    bool regrouped = inst->op == OP_CONSTRUCT && is_lacking(&((Lowering *)walk)->support, inst->type);
    return regrouped ? group_columns(walk->module, inst) : inst;
}

void lower_matrices(Module *module, MatrixSupport support) {
    Lowering lowering = {{.module = module, .features = FEATURE_MATRIX, .leave = lower}, support, false};
    ir_rewrite_module(&lowering.walk);
    bool needed = lowering.needs_arrays;
    FOR_EACH (variable, module->variables) needed |= is_lacking(&support, (*variable)->type);
    FOR_EACH (type, module->types) {
        needed |= is_lacking(&support, (*type)->element);
        if ((*type)->record)
            FOR_EACH (member, (*type)->record->members) needed |= is_lacking(&support, member->type);
    }
    if (!needed) return;
    ir_rewrite_defaults(&lowering.walk);
    ir_map_types(module, FEATURE_MATRIX | FEATURE_COMPOUND, as_array, &support);
}
