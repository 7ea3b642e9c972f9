#include "ir/build.h"

#include "ir/constant.h"
#include "ir/features.h"

#include <math.h>

void list_append_all(InstList *list, InstList more) {
    if (!more.first) return;
    *(list->last ? &list->last->next : &list->first) = more.first;
    list->last = more.last;
}

void list_prepend_all(InstList *list, InstList more) {
    list_append_all(&more, *list);
    *list = more;
}

InstList list_of_operands(const Inst *inst) { return (InstList){inst->first, ir_last_operand(inst)}; }

Inst *ir_chain(Inst *const *operands, size_t count) {
    Inst *first = NULL;
    while (count--) {
        if (!operands[count]) continue;
        operands[count]->next = first;
        first = operands[count];
    }
    return first;
}

static Inst *alone(Inst *inst) {
    if (inst) inst->next = NULL;
    return inst;
}

static Inst *pair(Inst *first, Inst *second) {
    first->next = alone(second);
    return first;
}

ALWAYS_INLINE Inst *make_leaf(Module *module, Op op, TypeId type, uint32_t immediate) {
    return make_inst(module, op, type, immediate, NULL, (Below){0});
}

ALWAYS_INLINE Inst *make_unary(Module *module, Op op, TypeId type, uint32_t immediate, Inst *operand) {
    return make_inst(module, op, type, immediate, alone(operand), below_chain(alone(operand)));
}

ALWAYS_INLINE Inst *make_binary(Module *module, Op op, TypeId type, uint32_t immediate, Inst *left, Inst *right) {
    return make_inst(module, op, type, immediate, pair(left, right),
                     with_operand(with_operand((Below){0}, left), right));
}

Inst *ir_make(Module *module, Op op, TypeId type, uint32_t immediate, Inst *operands) {
    return make_inst(module, op, type, immediate, operands, below_chain(operands));
}

Inst *ir_binary(Module *module, Op op, TypeId type, Inst *left, Inst *right) {
    if (op < OP_ADD || op > OP_OR_ELSE) __builtin_unreachable();
    return make_binary(module, op, type, 0, left, right);
}

static TypeId product_type(TypeId left, TypeId right) {
    Scalar scalar = type_scalar(left);
    if (!type_is_matrix(left)) return type_vector(scalar, type_columns(right));
    return type_matrix(scalar, type_columns(right), type_rows(left));
}

static TypeId texture_result(Module *module, Op op, const Type *texture) {
    switch (op) {
    case OP_COMBINE: {
        Type combined = *texture;
        combined.kind = KIND_COMBINED;
        return type_intern(module, combined);
    }
    case OP_SAMPLE_COMPARE:
    case OP_SAMPLE_COMPARE_LEVEL: return TYPE_FLOAT;
    case OP_GATHER_COMPARE: return TYPE_FLOAT4;
    case OP_QUERY_LEVEL: return TYPE_FLOAT2;
    case OP_TEXTURE_SIZE:
    case OP_IMAGE_SIZE:
        return type_vector(SCALAR_INT,
                           type_coordinates(texture) - (texture->dimension == DIMENSION_CUBE) + texture->arrayed);
    case OP_TEXTURE_LEVELS:
    case OP_TEXTURE_SAMPLES: return TYPE_INT;
    case OP_IMAGE_STORE: return TYPE_VOID;
    default: return type_is_integer(texture->element) ? type_vector(type_scalar(texture->element), 4) : TYPE_FLOAT4;
    }
}

static TypeId special_result(Module *module, Op op, const Inst *first) {
    switch (op) {
    case OP_ARRAY_LENGTH: return TYPE_UINT;
    case OP_SELECT:
    case OP_CHOOSE: return first->next->type;
    case OP_SAME: return TYPE_BOOL;
    case OP_MATRIX_PRODUCT: return product_type(first->type, first->next->type);
    case OP_TRANSPOSE: return type_transposed(first->type);
    case OP_DETERMINANT: return type_component(first->type);
    case OP_OUTER_PRODUCT:
        return type_matrix(type_scalar(first->type), type_rows(first->next->type), type_rows(first->type));
    case OP_INVERSE:
    case OP_UNIFORM_LOAD: return first->type;
    default:
        if (op_table[op].features & FEATURE_TEXTURE) return texture_result(module, op, type_info(module, first->type));
        return TYPE_VOID;
    }
}

Inst *ir_apply(Module *module, Op op, Inst *operands) {
    const char *signature = op_table[op].signature;
    if (!*signature) return ir_make(module, op, special_result(module, op, operands), 0, operands);
    TypeId generic = operands ? operands->type : TYPE_VOID;
    if (signature[1] == 'R' && type_is_scalar(generic)) generic = operands->next->type;
    return ir_make(module, op, *signature == 'T' ? generic : signature_type(*signature, generic), 0, operands);
}

uint32_t ir_add_literal(Module *module, double value, Name *spelling) {
    ir_check_count(module, module->literals.count, "numbers");
    PUSH(module->arena, module->literals, (Literal){value, spelling});
    return module->literals.count - 1;
}

Inst *ir_literal_at(Module *module, TypeId type, uint32_t index) { return make_leaf(module, OP_LITERAL, type, index); }

Inst *ir_number(Module *module, TypeId type, double value) {
    double exact = convert_scalar(value, SCALAR_DOUBLE, type_scalar(type));
    if (type_is_integer(type) && value == trunc(value) &&
        fabs(value) <= UINT32_MAX) // -1 is all ones, as it is in source
        exact = type_scalar(type) == SCALAR_INT ? (double)(int32_t)(int64_t)value : (double)(uint32_t)(int64_t)value;
    Inst *scalar = isfinite(exact) ? ir_literal_at(module, type_component(type), ir_add_literal(module, exact, NULL))
                                   : ir_constant(module, &(Constant){.type = type_component(type), .values = {exact}});
    return ir_splat(module, scalar, type);
}

Inst *ir_load(Module *module, const Variable *variable) {
    return make_leaf(module, OP_LOAD, variable->type, variable->id);
}

Inst *ir_member(Module *module, Inst *record, uint32_t index) {
    return make_unary(module, OP_MEMBER, type_struct(module, record->type)->members.items[index].type, index, record);
}

Inst *ir_index(Module *module, Inst *whole, Inst *index) {
    return ir_make(module, OP_INDEX, type_element(module, whole->type), 0, pair(whole, index));
}

Inst *ir_swizzle(Module *module, Inst *vector, uint32_t swizzle, unsigned count) {
    TypeId type = type_vector(type_scalar(vector->type), count);
    if (vector->op == OP_SPLAT) vector = vector->first;
    if (type_is_scalar(vector->type)) return ir_splat(module, vector, type);
    uint8_t form = 0;
    if (vector->op == OP_SWIZZLE) {
        uint32_t joined = 0;
        for (unsigned i = 0; i < count; i++)
            joined |= swizzle_component(vector->immediate, swizzle_component(swizzle, i)) << 2 * i;
        swizzle = joined;
        form = vector->form & FORM_COLOR;
        vector = vector->first;
    }
    Inst *inst = make_unary(module, OP_SWIZZLE, type, swizzle & ((1U << 2 * count) - 1), vector);
    inst->form = form;
    return inst;
}

Inst *ir_components(Module *module, Inst *vector, unsigned first, unsigned count) {
    if (count == type_rows(vector->type)) return vector;
    return ir_swizzle(module, vector, SWIZZLE(0, 1, 2, 3) >> 2 * first, count);
}

Inst *ir_part(Module *module, Inst *whole, uint32_t index) {
    if (type_is_numeric(whole->type) && !type_is_matrix(whole->type)) return ir_components(module, whole, index, 1);
    if (type_struct(module, whole->type)) return ir_member(module, whole, index);
    return ir_index(module, whole, ir_int(module, (int32_t)index));
}

// NULL if the result can be no literal.
static Inst *convert_literal(Module *module, const Inst *literal, Scalar scalar) {
    const Literal *old = ir_literal(module, literal);
    TypeId type = type_vector(scalar, 1);
    double value = convert_scalar(old->value, type_scalar(literal->type), scalar);
    if (!isfinite(value)) return NULL;
    bool same_kind = (type_is_integer(type) && type_is_integer(literal->type)) ||
                     (type_is_float(type) && type_is_float(literal->type));
    if (same_kind && value == old->value && !(literal->form & FORM_SUFFIX))
        return ir_literal_at(module, type, literal->immediate);
    return ir_literal_at(module, type, ir_add_literal(module, value, NULL));
}

Inst *ir_convert(Module *module, Inst *value, Scalar scalar) {
    if (type_scalar(value->type) == scalar) return value;
    TypeId type = type_with_scalar(value->type, scalar);
    if (value->op == OP_LITERAL) {
        Inst *literal = convert_literal(module, value, scalar);
        if (literal) return literal;
    } else if (value->op == OP_ZERO) {
        return ir_zero(module, type);
    } else if (value->op == OP_SPLAT) {
        return ir_splat(module, ir_convert(module, value->first, scalar), type);
    } else if (value->op == OP_NEGATE && value->first->op == OP_LITERAL && type_is_float(type) &&
               type_scalar(value->type) != SCALAR_UINT && ir_literal(module, value->first)->value > 0) {
        return IR(module, OP_NEGATE, ir_convert(module, value->first, scalar));
    }
    return ir_make(module, OP_CONVERT, type, 0, alone(value));
}

Inst *ir_bitcast(Module *module, Inst *value, Scalar scalar) {
    if (type_scalar(value->type) == scalar) return value;
    return ir_make(module, OP_BITCAST, type_with_scalar(value->type, scalar), 0, alone(value));
}

Inst *ir_splat(Module *module, Inst *value, TypeId type) {
    return value->type == type ? value : make_unary(module, OP_SPLAT, type, 0, value);
}

Inst *ir_call(Module *module, const Function *function, Inst *arguments) {
    return ir_make(module, OP_CALL, function->result, function->id, arguments);
}

Inst *ir_store(Module *module, Inst *place, Inst *value) {
    return make_binary(module, OP_STORE, place->type, 0, place, value);
}

Inst *ir_update(Module *module, Op op, Inst *place, Inst *value) {
    return ir_make(module, OP_UPDATE, place->type, op, pair(place, value));
}

Inst *ir_declare(Module *module, Variable *variable, Inst *initial) {
    return variable->declaration = make_unary(module, OP_DECLARE, TYPE_VOID, variable->id, initial);
}

Inst *ir_block(Module *module, Inst *statements) {
    return make_inst(module, OP_BLOCK, TYPE_VOID, 0, statements, below_chain(statements));
}

static Inst *as_block(Module *module, Inst *statement) {
    return statement && statement->op == OP_BLOCK ? statement : ir_block(module, alone(statement));
}

Inst *ir_if(Module *module, Inst *condition, Inst *then, Inst *otherwise) {
    then = pair(as_block(module, then), otherwise ? as_block(module, otherwise) : NULL);
    condition->next = then;
    return ir_make(module, OP_IF, TYPE_VOID, HINT_NONE, condition);
}

Inst *ir_loop(Module *module, unsigned form, Inst *initialiser, Inst *condition, Inst *step, Inst *body) {
    Inst *loop = ir_make(module, OP_LOOP, TYPE_VOID, HINT_NONE,
                         OPERANDS(as_block(module, initialiser), condition ? condition : ir_bool(module, true),
                                  as_block(module, step), as_block(module, body)));
    loop->form = (uint8_t)form;
    return loop;
}

Inst *ir_return(Module *module, Inst *value) { return ir_make(module, OP_RETURN, TYPE_VOID, 0, alone(value)); }

Inst *ir_comment(Module *module, const char *text, uint32_t length) {
    ir_check_count(module, module->comments.count, "comments");
    PUSH(module->arena, module->comments, (Comment){text, length});
    return make_leaf(module, OP_COMMENT, TYPE_VOID, module->comments.count - 1);
}

Inst *ir_declare_function(Module *module, const Function *function) {
    return ir_make(module, OP_FUNCTION, TYPE_VOID, function->id, NULL);
}

Inst *ir_declare_struct(Module *module, TypeId type) { return ir_make(module, OP_STRUCT, type, 0, NULL); }

Inst *ir_root(const Inst *place) {
    while (ir_is_part(place)) place = place->first;
    return (Inst *)place;
}

Variable *ir_root_variable(const Module *module, const Inst *place) {
    const Inst *root = ir_root(place);
    return root->op == OP_LOAD ? ir_variable(module, root) : NULL;
}

BufferKind ir_buffer_around(const Module *module, const Inst *place) {
    while (ir_is_part(place) && !type_info(module, place->first->type)->buffer) place = place->first;
    return ir_is_part(place) ? type_info(module, place->first->type)->buffer : BUFFER_NONE;
}
