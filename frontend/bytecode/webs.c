#include "frontend/bytecode/webs.h"

#include "frontend/bytecode/bytes.h"
#include "ir/constant.h"

#include <math.h>

// Kinds spread a step further around loops in each round. Compiled code needs three or four.
enum { FORWARD_ROUNDS = 16, BACKWARD_ROUNDS = 2, KINDS_FLOAT = 1 << SCALAR_FLOAT, KINDS_UINT = 1 << SCALAR_UINT };

Web *web_of(const Webs *webs, const Definition *definition) {
    Web *all = webs->all;
    uint32_t at = definition->id;
    while (all[at].parent != at) at = all[at].parent = all[all[at].parent].parent;
    return &all[at];
}

const Reference *register_reference(const Webs *webs, const Inst *name) {
    if (name->op != OP_LOAD && name->op != OP_DECLARE) return NULL;
    return type_is_scalar_or_vector(ir_variable(webs->module, name)->type) ? reaching_reference(webs->reaching, name)
                                                                           : NULL;
}

const Inst *stored_value(const Reference *reference, Lanes *lanes) {
    const Inst *first = reference->writer->first;
    bool declares = reference->writer->op == OP_DECLARE;
    *lanes = !declares && first->op == OP_SWIZZLE ? lanes_of_swizzle(first) : first_lanes(type_rows(first->type));
    return declares ? first : first->next;
}

const Inst *mask_condition(const Inst *value) {
    if (value->op != OP_NEGATE || value->first->op != OP_CONVERT) return NULL;
    return type_scalar(value->first->first->type) == SCALAR_BOOL ? value->first->first : NULL;
}

bool ignores_sign(const Inst *value) {
    switch (value->op) {
    case OP_NEGATE:
    case OP_COMPLEMENT:
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_SHIFT_LEFT:
    case OP_BIT_AND:
    case OP_BIT_OR:
    case OP_BIT_XOR:
    case OP_EQUAL:
    case OP_NOT_EQUAL: return type_scalar(value->first->type) == SCALAR_UINT;
    default: return false;
    }
}

const Inst *part_with_lane(const Inst *construct, unsigned *lane) {
    const Inst *part = construct->first;
    for (; *lane >= type_rows(part->type); part = part->next) *lane -= type_rows(part->type);
    return part;
}

// Follows a component down to what computes it.
static const Inst *source_of(const Inst *value, unsigned *lane) {
    for (;;) {
        if (type_is_scalar(value->type)) *lane = 0;
        if (value->op != OP_SWIZZLE && value->op != OP_SPLAT && value->op != OP_CONSTRUCT) return value;
        if (value->op == OP_SWIZZLE) *lane = swizzle_component(value->immediate, *lane);
        value = value->op == OP_CONSTRUCT ? part_with_lane(value, lane) : value->first;
    }
}

static Kinds kinds_of_literal(uint32_t bits) {
    if (bits == 0 || bits == UINT32_MAX) return bits ? BOOLS : 0;
    float value = float_from_bits(bits);
    return isnan(value) || fpclassify(value) == FP_SUBNORMAL ? KINDS_INTEGER : KINDS_OPAQUE;
}

static Kinds kinds_of_lane(const Webs *webs, const Inst *value, unsigned lane) {
    value = source_of(value, &lane);
    if (type_scalar(value->type) != SCALAR_UINT) return 1U << type_scalar(value->type);
    const Reference *reference = register_reference(webs, value);
    if (reference) return web_of(webs, reference->reads[lane])->made;
    if (value->op == OP_LITERAL) return kinds_of_literal((uint32_t)ir_literal(webs->module, value)->value);
    if (value->op == OP_INDEX) return KINDS_OPAQUE;
    if (value->op == OP_BITCAST) return kinds_of_lane(webs, value->first, lane);
    if (mask_condition(value)) return BOOLS;
    if (value->op != OP_SELECT && !ignores_sign(value)) return KINDS_UINT;

    const Inst *left = value->op == OP_SELECT ? value->first->next : value->first;
    Kinds a = kinds_of_lane(webs, left, lane), b = 0;
    if (left->next && value->op != OP_SHIFT_LEFT) b = kinds_of_lane(webs, left->next, lane);
    bool is_logic = value->op == OP_COMPLEMENT || (value->op >= OP_BIT_AND && value->op <= OP_BIT_XOR);
    if (value->op == OP_SELECT) return a | b;
    if (is_logic && kinds_are_mask(a | b)) return BOOLS;
    if (value->op == OP_BIT_AND && (kinds_are_mask(a) || kinds_are_mask(b))) return kinds_are_mask(a) ? b : a;
    return KINDS_INTEGER | ((a | b) & INTEGERS);
}

Kinds kinds_of(const Webs *webs, const Inst *value, Lanes lanes) {
    Kinds kinds = 0;
    for (unsigned i = 0; i < lanes.count; i++) kinds |= kinds_of_lane(webs, value, lane_at(lanes, i));
    return kinds;
}

static bool spread_made(const Webs *webs) {
    bool changed = false;
    FOR_EACH (item, webs->reaching->references) {
        const Reference *reference = *item;
        if (!reference->writer || !type_is_scalar_or_vector(reference->variable->type)) continue;
        Lanes lanes;
        const Inst *value = stored_value(reference, &lanes);
        for (unsigned i = 0; i < lanes.count; i++) {
            Web *web = web_of(webs, reference->writes[lane_at(lanes, i)]);
            Kinds made = web->made | kinds_of_lane(webs, value, i);
            changed |= made != web->made;
            web->made = made;
        }
    }
    return changed;
}

static void want_whole(const Webs *webs, const Inst *inst, Kinds kinds);

// What an op wants of an operand, when `kinds` are wanted of its result.
static Kinds wanted_of(const Webs *webs, const Inst *value, const Inst *operand, unsigned lane, Kinds kinds) {
    if (value->op == OP_SELECT) return kinds;
    if (value->op == OP_BITCAST) return 1U << type_scalar(value->type);
    if (!ignores_sign(value)) return KINDS_UINT;
    if (value->op == OP_EQUAL || value->op == OP_NOT_EQUAL)
        return ir_is_number(webs->module, value->first->next, 0) ? BOOLS : KINDS_INTEGER;
    const Inst *other = operand->next ? operand->next : value->first;
    if (value->op == OP_BIT_AND && kinds_are_mask(kinds_of_lane(webs, other, lane))) return kinds;
    return KINDS_INTEGER | (kinds & INTEGERS);
}

static void want(const Webs *webs, const Inst *value, unsigned lane, Kinds kinds) {
    value = source_of(value, &lane);
    const Reference *reference = register_reference(webs, value);
    if (reference) {
        web_of(webs, reference->reads[lane])->wanted |= kinds;
    } else if (is_componentwise(value)) {
        FOR_OPERANDS (operand, value) want(webs, operand, lane, wanted_of(webs, value, operand, lane, kinds));
    } else {
        FOR_OPERANDS (operand, value) want_whole(webs, operand, value->op == OP_INDEX ? KINDS_INTEGER : KINDS_UINT);
    }
}

static void want_whole(const Webs *webs, const Inst *inst, Kinds kinds) {
    if (inst->op == OP_STORE || inst->op == OP_DECLARE) {
        const Reference *reference = register_reference(webs, inst->op == OP_STORE ? ir_root(inst->first) : inst);
        if (reference && reference->writer) {
            Lanes lanes;
            const Inst *value = stored_value(reference, &lanes);
            for (unsigned i = 0; i < lanes.count; i++)
                want(webs, value, i, web_of(webs, reference->writes[lane_at(lanes, i)])->wanted);
        } else {
            FOR_OPERANDS (operand, inst) want_whole(webs, operand, 0);
        }
    } else if (type_is_scalar_or_vector(inst->type)) {
        for (unsigned i = 0; i < type_rows(inst->type); i++) want(webs, inst, i, kinds);
    } else if (inst->op == OP_BLOCK) {
        // Uses come after their stores, so wants spread fastest from the end.
        VECTOR(const Inst *) statements = {0};
        FOR_OPERANDS (statement, inst) PUSH(webs->module->arena, statements, statement);
        while (statements.count) want_whole(webs, statements.items[--statements.count], 0);
    } else {
        FOR_OPERANDS (operand, inst) want_whole(webs, operand, KINDS_UINT);
    }
}

Scalar sign_for(Kinds made, Kinds wanted) {
    Kinds sign = made & INTEGERS;
    if (!sign || sign == INTEGERS) sign = wanted & INTEGERS;
    return sign == KINDS_UINT ? SCALAR_UINT : SCALAR_INT;
}

Scalar scalar_for(Kinds made, Kinds wanted) {
    if (made == BOOLS || (!made && wanted == BOOLS)) return SCALAR_BOOL;
    Kinds all = !made || made & KINDS_OPAQUE ? made | wanted : made;
    return all & ~(KINDS_FLOAT | KINDS_OPAQUE) ? sign_for(made, wanted) : SCALAR_FLOAT;
}

Webs find_webs(Module *module, const Function *function) {
    Webs webs = {module, ir_find_reaching_stores(module, function), NULL};
    uint32_t count = webs.reaching->definitions.count;
    webs.all = NEW_ARRAY(module->arena, Web, count);
    for (uint32_t i = 0; i < count; i++) webs.all[i].parent = i;
    FOR_EACH (item, webs.reaching->definitions)
        for (unsigned i = 0; (*item)->live && (*item)->kind == DEFINITION_MERGE && i < 2; i++)
            web_of(&webs, (*item)->inputs[i])->parent = web_of(&webs, *item)->parent;
    FOR_EACH (item, webs.reaching->definitions) {
        const Definition *definition = *item;
        Web *web = web_of(&webs, definition);
        web->maybe_unset |= definition->kind == DEFINITION_UNSET;
        if (!definition->reference) continue;
        Scalar scalar = type_scalar(definition->reference->variable->type);
        if (scalar != SCALAR_UINT) web->made = 1U << scalar;
        if (definition->kind != DEFINITION_STORE) continue;
        uint64_t mixed = names_mix((uintptr_t)definition->reference);
        web->stores += mixed ^ mixed >> 29;
        web->store_count++;
    }
    unsigned round = 0;
    while (round < FORWARD_ROUNDS && spread_made(&webs)) round++;
    // Short of a fixed point, only an integer is sure to hold a web's bits.
    for (uint32_t i = 0; round == FORWARD_ROUNDS && i < count; i++) webs.all[i].made |= KINDS_INTEGER;
    for (round = 0; round < BACKWARD_ROUNDS; round++) want_whole(&webs, function->body, 0);
    return webs;
}
