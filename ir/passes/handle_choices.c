// No target can choose between handles, so the op that uses the choice is written once for each.
#include "ir/constant.h"
#include "ir/passes/edit.h"
#include "ir/passes/handles.h"
#include "ir/passes/parts.h"

enum { MOST_CHOICES = 64, MOST_COPIES = 1 << 14 };

typedef struct Expander {
    Walk walk;
    SplitTest *is_split;
    uint32_t copies;
} Expander;

static Inst *choose_from(Module *module, const Inst *index, uint32_t position, Inst *handles) {
    Inst *handle = take_operand(&handles);
    if (!handles) return handle;
    return IR(module, OP_CHOOSE, ir_index_is(module, index, position), handle,
              choose_from(module, index, position + 1, handles));
}

Inst *choose_handle(Module *module, Inst *index, Inst *handles) {
    double known;
    if (ir_evaluate_scalar(module, index, &known)) {
        for (; known > 0 && handles->next; known--) handles = handles->next;
        return take_operand(&handles);
    }
    InstList before = {0};
    index = ir_hold(module, &before, index, "which");
    return ir_sequence(module, before, choose_from(module, index, 0, handles));
}

static bool indexes_split_array(const Expander *expander, const Inst *inst) {
    const Module *module = expander->walk.module;
    if (!expander->is_split || inst->op != OP_INDEX || ir_is_constant(inst->first->next)) return false;
    const Variable *array = ir_root_variable(module, inst);
    if (!array || !expander->is_split(array) || type_info(module, inst->first->type)->buffer) return false;
    for (const Inst *outer = inst->first; outer->op != OP_LOAD; outer = outer->first)
        if (outer->op != OP_INDEX || type_info(module, outer->first->type)->buffer) return false;
    return true;
}

// The link to a choice among the operands of `user`, or under the parts and OP_COMBINEs that they are.
static Inst **find_choice(const Expander *expander, Inst *user, bool under_place) {
    const Module *module = expander->walk.module;
    for (Inst **link = &user->first; *link; link = &(*link)->next) {
        Inst *operand = *link, **found;
        bool resource = type_is_resource(module, operand->type);
        bool place = link == &user->first && (under_place || user->op == OP_ARRAY_LENGTH);
        if (!resource && !place && !ir_writes_operand(module, user, operand)) continue;
        if (resource && (operand->op == OP_CHOOSE || operand->op == OP_SELECT || operand->op == OP_SEQUENCE))
            return link;
        if (indexes_split_array(expander, operand)) return link;
        if ((ir_is_part(operand) || operand->op == OP_COMBINE || operand->op == OP_IMAGE_LOAD) &&
            (found = find_choice(expander, operand, ir_is_part(operand))))
            return found;
    }
    return NULL;
}

// A copy of `user` with `handle` at the link.
static Inst *with_handle(Expander *expander, const Inst *user, Inst **link, Inst *handle) {
    Module *module = expander->walk.module;
    if (++expander->copies > MOST_COPIES)
        report_fatal(module->context, user->pos, "there are too many choices between textures or buffers");
    handle->next = (*link)->next;
    *link = handle;
    Inst *copy = ir_clone(module, user);
    ir_refresh_tree(module, copy);
    return ir_rewrite(&expander->walk, copy);
}

static Inst *either(Module *module, Inst *condition, Inst *first, Inst *second) {
    return first->type ? IR(module, OP_CHOOSE, condition, first, second) : ir_if(module, condition, first, second);
}

static Inst *expand_index(Expander *expander, const Inst *user, Inst **link) {
    Module *module = expander->walk.module;
    Inst *array = (*link)->first;
    uint32_t count = type_length(module, array->type);
    if (!count || count > MOST_CHOICES)
        report_fatal(module->context, user->pos,
                     "this target has no arrays of textures or buffers, and one that is indexed "
                     "at run time can be written out only if it has a size of at most %d",
                     MOST_CHOICES);
    InstList before = {0};
    Inst *index = ir_hold(module, &before, ir_rewrite(&expander->walk, array->next), "which"), *result = NULL;
    while (count--) {
        Inst *use = with_handle(expander, user, link, ir_part(module, ir_clone(module, array), count));
        result = result ? either(module, ir_index_is(module, index, count), use, result) : use;
    }
    return ir_sequence(module, before, result);
}

static Inst *expand(Walk *walk, Inst *user) {
    Expander *expander = (Expander *)walk;
    Module *module = walk->module;
    if (!user->first || !(user->features & FEATURE_COMPOUND)) return user;
    if (user->op >= OP_SEQUENCE) return NULL;
    if (indexes_split_array(expander, user)) { // a whole buffer is read
        Inst *holder = ir_make(module, OP_SEQUENCE, user->type, 0, OPERANDS(user));
        return expand_index(expander, holder, &holder->first);
    }
    Inst **link = find_choice(expander, user, ir_is_part(user));
    if (!link) return NULL;
    if ((*link)->op == OP_INDEX) return expand_index(expander, user, link);
    Inst *choice = *link, *rest = choice->first;
    if (choice->op == OP_SEQUENCE) {
        InstList before = {0};
        while (rest->next) list_append(&before, ir_rewrite(walk, take_operand(&rest)));
        return ir_sequence(module, before, with_handle(expander, user, link, rest));
    }
    Inst *condition = ir_rewrite(walk, take_operand(&rest));
    Inst *first = with_handle(expander, user, link, take_operand(&rest));
    return either(module, condition, first, with_handle(expander, user, link, rest));
}

void expand_handle_choices(Module *module, SplitTest *is_split) {
    Features features = is_split ? FEATURE_DYNAMIC_INDEX : FEATURE_CONDITIONAL | FEATURE_SEQUENCE;
    Expander expander = {.walk = {.module = module, .features = features, .enter = expand}, .is_split = is_split};
    ir_rewrite_module(&expander.walk);
}
