#include "ir/constant.h"
#include "ir/passes/lower.h"
#include "ir/passes/parts.h"

static Inst *components_like(Module *module, const Inst *swizzle, unsigned first, unsigned count) {
    Inst *part = ir_components(module, ir_clone(module, swizzle->first), first, count);
    if (part->op == OP_SWIZZLE) part->form |= swizzle->form & FORM_COLOR;
    return part;
}

static bool is_ascending_run(const Inst *swizzle) {
    for (unsigned i = 1; i < type_rows(swizzle->type); i++)
        if (swizzle_component(swizzle->immediate, i) != swizzle_component(swizzle->immediate, 0) + i) return false;
    return true;
}

// `v.zxy = value` as `v = value.yzx`.
static Inst *store_permuted(Module *module, Inst *swizzle, Inst *value) {
    uint32_t inverse = 0;
    unsigned count = type_rows(swizzle->type);
    for (unsigned i = 0; i < count; i++) inverse |= i << 2 * swizzle_component(swizzle->immediate, i);
    return ir_store(module, swizzle->first,
                    is_ascending_run(swizzle) ? value : ir_swizzle(module, value, inverse, count));
}

// `v = float4(v.x, value, v.w)`.
static Inst *store_whole(Module *module, Inst *swizzle, Inst *value) {
    Inst *vector = swizzle->first;
    unsigned first = swizzle_component(swizzle->immediate, 0), end = first + type_rows(swizzle->type);
    unsigned after = type_rows(vector->type) - end;
    InstList parts = {0};
    if (first) list_append(&parts, components_like(module, swizzle, 0, first));
    if (value->op == OP_CONSTRUCT)
        list_append_all(&parts, list_of_operands(value));
    else
        list_append(&parts, value);
    if (after) list_append(&parts, components_like(module, swizzle, end, after));
    return ir_store(module, vector, ir_construct(module, vector->type, parts.first));
}

static void store_components(Module *module, InstList *out, const Inst *swizzle, Inst *value) {
    unsigned count = type_rows(swizzle->type);
    bool overlaps = ir_root_variable(module, value) == ir_root_variable(module, swizzle);
    value = (overlaps ? ir_pin : ir_hold)(module, out, value, ir_swizzle_name(module, swizzle));
    for (unsigned i = 0; i < count; i++) {
        Inst *place = components_like(module, swizzle, swizzle_component(swizzle->immediate, i), 1);
        list_append(out, ir_store(module, place, ir_part_of_held(module, value, i)));
    }
}

static Inst *lower(Walk *walk, Inst *inst) {
    if (inst->op != OP_STORE && inst->op != OP_UPDATE) return inst;
    Module *module = walk->module;
    Inst *value = inst->first->next, *place = inst->first;
    if (place->op != OP_SWIZZLE || type_is_scalar(place->type)) return inst;
    if (inst->op == OP_UPDATE) return ir_rewrite(walk, ir_expand_update(walk, inst));

    InstList out = {0};
    place = ir_hold_assigned(module, &out, place, value);
    if (ir_has_effect(value)) value = ir_pin(module, &out, value, "value");
    Inst *result = walk_drops_value(walk) ? NULL : ir_clone(module, place);
    // Another invocation may be writing the other components of shared memory.
    bool shared = place->features & (FEATURE_BUFFER | FEATURE_WORKGROUP);
    if (place->type == place->first->type)
        list_append(&out, store_permuted(module, place, value));
    else if (is_ascending_run(place) && !shared)
        list_append(&out, store_whole(module, place, value));
    else
        store_components(module, &out, place, value);
    if (result) return ir_sequence(module, out, result);
    return out.first == out.last ? out.first : ir_make(module, OP_SEQUENCE, out.last->type, 0, out.first);
}

void lower_swizzled_stores(Module *module) { ir_rewrite_all(module, FEATURE_SWIZZLE_STORE, lower); }
