#include "ir/passes/parts.h"

#include "ir/constant.h"

unsigned ir_hold_operands(Module *module, InstList *before, Inst *inst, Inst *held[MOST_HELD_OPERANDS]) {
    unsigned count = 0;
    FOR_OPERANDS (operand, inst) held[count++] = operand;
    for (unsigned i = 0; i < count; i++)
        held[i] = ir_hold_over(module, before, held[i], type_is_matrix(held[i]->type) ? "m" : "v", ir_has_effect(inst));
    return count;
}

Inst *ir_part_of_held(Module *module, const Inst *held, uint32_t index) {
    if (held->op == OP_SPLAT && type_is_vector(held->type)) return ir_clone(module, held->first);
    if (held->op == OP_CONSTRUCT && ir_operand_count(held) == type_length(module, held->type))
        return ir_clone(module, ir_operand(held, index));
    Inst *copy = ir_clone(module, held);
    return type_is_scalar(held->type) ? copy : ir_part(module, copy, index);
}

Inst *ir_vector_of(Module *module, TypeId type, InstList components) {
    return type_is_scalar(type) ? components.first : ir_construct(module, type, components.first);
}

Inst *ir_transposed(Module *module, const Inst *held) {
    TypeId type = type_transposed(held->type);
    InstList columns = {0};
    for (unsigned column = 0; column < type_columns(type); column++) {
        InstList components = {0};
        for (unsigned row = 0; row < type_rows(type); row++)
            list_append(&components, ir_part(module, ir_part_of_held(module, held, row), column));
        list_append(&columns, ir_vector_of(module, type_column(type), components));
    }
    return ir_construct(module, type, columns.first);
}

Inst *ir_fold(Module *module, const Inst *inst) {
    Constant constant;
    return ir_evaluate(module, inst, &constant) ? ir_constant(module, &constant) : NULL;
}

Inst *ir_by_part(Module *module, Inst *inst) {
    Inst *folded = ir_fold(module, inst);
    if (folded) return folded;
    InstList before = {0}, parts = {0};
    Inst *held[MOST_HELD_OPERANDS];
    unsigned count = ir_hold_operands(module, &before, inst, held);
    TypeId part_type = type_element(module, inst->type);
    for (uint32_t index = 0; index < type_length(module, inst->type); index++) {
        InstList operands = {0};
        for (unsigned i = 0; i < count; i++) list_append(&operands, ir_part_of_held(module, held[i], index));
        list_append(&parts, inst->op == OP_SPLAT
                                ? ir_splat(module, operands.first, part_type)
                                : ir_make(module, inst->op, part_type, inst->immediate, operands.first));
    }
    return ir_sequence(module, before, ir_construct(module, inst->type, parts.first));
}

Variable *ir_new_counter(Module *module) {
    return ir_temporary(module, &(InstList){0}, "i", TYPE_INT, ir_int(module, 0));
}

Inst *ir_count_up(Module *module, const Variable *counter, uint32_t count, InstList body) {
    Inst *more = IR(module, OP_LESS, ir_load(module, counter), ir_int(module, (int32_t)count));
    Inst *step = ir_update(module, OP_ADD, ir_load(module, counter), ir_int(module, 1));
    step->form = FORM_INCREMENT | FORM_POSTFIX;
    return ir_loop(module, FORM_FOR, counter->declaration, more, step, ir_block(module, body.first));
}

Inst *ir_with_copies_back(Module *module, InstList before, Inst *call, InstList after, bool value_is_wanted) {
    Inst *result = value_is_wanted && call->type != TYPE_VOID ? ir_pin(module, &before, call, "result") : NULL;
    if (!result) list_append(&before, call);
    list_append_all(&before, after);
    return result ? ir_sequence(module, before, result) : ir_statements(module, before);
}

const char *ir_swizzle_name(Module *module, const Inst *swizzle) {
    Text name = text_new(module->context);
    const Inst *vector = swizzle->first;
    if (vector->op == OP_LOAD || vector->op == OP_MEMBER) {
        text_string(
            &name,
            (vector->op == OP_LOAD ? ir_variable(module, vector)->name : ir_member_of(module, vector)->name)->text);
        if (name.next[-1] != '_') text_char(&name, '_');
    }
    for (unsigned i = 0; i < type_rows(swizzle->type); i++)
        text_char(&name, (swizzle->form & FORM_COLOR ? "rgba" : "xyzw")[swizzle_component(swizzle->immediate, i)]);
    return text_finish(&name);
}

const Inst *value_named_by(const Module *module, const Inst *load) {
    const Variable *variable = load->op == OP_LOAD ? ir_variable(module, load) : NULL;
    bool fixed = variable && variable->storage == STORAGE_LOCAL && !(variable->flags & VARIABLE_WRITTEN);
    return fixed && variable->declaration ? variable->declaration->first : NULL;
}

Inst *ir_keep_in_range(Module *module, Inst *inst, double index) {
    uint32_t length = type_length(module, inst->first->type);
    if (index >= 0 && (index < length || !length)) return inst;
    return ir_index(module, inst->first, ir_int(module, index < 0 ? 0 : (int32_t)length - 1));
}

Inst *ir_not(Module *module, Inst *condition) {
    static const uint8_t opposites[] = {OP_GREATER_EQUAL, OP_GREATER, OP_LESS_EQUAL, OP_LESS, OP_NOT_EQUAL, OP_EQUAL};
    if (condition->op == OP_NOT) return condition->first;
    // An order has no opposite among floats, which may be NaN.
    bool ordered = condition->op >= OP_LESS && condition->op <= OP_GREATER_EQUAL;
    if (ordered ? type_is_float(condition->first->type) : condition->op != OP_EQUAL && condition->op != OP_NOT_EQUAL)
        return IR(module, OP_NOT, condition);
    condition->op = opposites[condition->op - OP_LESS];
    return condition;
}

Inst *ir_expand_update(Walk *walk, Inst *update) {
    Module *module = walk->module;
    bool dropped = walk_drops_value(walk);
    Op op = update->immediate;
    InstList before = {0};
    Inst *value = update->first->next, *place = ir_hold_assigned(module, &before, update->first, value);
    if (ir_has_effect(value)) value = ir_pin(module, &before, value, "value");
    Inst *old = ir_clone(module, place), *result = NULL;
    if ((update->form & FORM_POSTFIX) && !dropped) {
        old = ir_pin(module, &before, old, "previous");
        result = ir_clone(module, old);
    }
    if (op_table[op].signature[2] == 'T') value = ir_splat(module, value, place->type);
    Inst *store = ir_store(module, place, ir_rewrite(walk, ir_make(module, op, place->type, 0, OPERANDS(old, value))));
    if (result) list_append(&before, store);
    return ir_sequence(module, before, result ? result : store);
}

Inst *ir_narrow_load(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op != OP_LOAD || ir_variable(module, inst)->type == inst->type) return inst;
    Inst *wide = ir_load(module, ir_variable(module, inst));
    bool is_taken_apart = ir_is_part(walk->parent) && walk->parent->first == inst;
    return is_taken_apart ? wide : ir_components(module, wide, 0, type_rows(inst->type));
}

typedef struct Retyping {
    Walk walk;
    TypeMap *map;
    const void *state;
} Retyping;

static TypeId mapped_type(const Retyping *retyping, TypeId type) {
    Module *module = retyping->walk.module;
    if (type < TYPE_FIRST_COMPOUND) return type_is_numeric(type) ? retyping->map(module, type, retyping->state) : type;
    Type info = *type_info(module, type);
    TypeId element = mapped_type(retyping, info.element);
    if (element == info.element) return type;
    info.element = element;
    return type_intern(module, info);
}

static Inst *retype_instruction(Walk *walk, Inst *inst) {
    inst->type = mapped_type((Retyping *)walk, inst->type);
    if (inst->op == OP_CONVERT && inst->type == inst->first->type) return inst->first;
    ir_refresh(walk->module, inst);
    return inst;
}

static void retype_variable(const Retyping *retyping, Variable *variable) {
    TypeId type = mapped_type(retyping, variable->type);
    if (type == variable->type) return;
    variable->type = type;
    if (!(variable->flags & VARIABLE_CONSTANT) || !variable->constant) return;
    Constant *constant = type_is_numeric(type) ? NEW(retyping->walk.module->arena, Constant) : NULL;
    if (constant) {
        *constant = *variable->constant;
        constant->type = type;
    }
    variable->constant = constant;
}

void ir_map_types(Module *module, Features features, TypeMap *map, const void *state) {
    Retyping retyping = {{.module = module, .features = features, .leave = retype_instruction}, map, state};
    FOR_EACH (variable, module->variables) retype_variable(&retyping, *variable);
    FOR_EACH (function, module->functions) (*function)->result = mapped_type(&retyping, (*function)->result);
    for (uint32_t i = 0; i < module->types.count; i++) {
        Struct *record = module->types.items[i]->record;
        if (record)
            FOR_EACH (member, record->members) member->type = mapped_type(&retyping, member->type);
    }
    ir_rewrite_module(&retyping.walk);
    ir_rewrite_defaults(&retyping.walk);
}

void ir_rewrite_defaults(Walk *walk) {
    walk->function = NULL;
    walk->parent = NULL;
    for (uint32_t i = 0; i < walk->module->types.count; i++) {
        Struct *record = walk->module->types.items[i]->record;
        if (record)
            FOR_EACH (member, record->members)
                if (member->initial) member->initial = ir_rewrite(walk, ir_clone(walk->module, member->initial));
    }
}
