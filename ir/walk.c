#include "ir/walk.h"

// No instruction has this feature, and FEATURES_EVERYTHING asks for it.
#define FEATURE_OF_ALL (1U << 31)

static inline bool is_wanted(const Inst *inst, Features features) {
    return (inst->features | FEATURE_OF_ALL) & features;
}

// The immediate, depth, type, op and form, to see in one comparison whether any of them has changed.
static inline uint64_t summary(const Inst *inst) { return eight_bytes((const char *)(&inst->pos + 1)); }

// Puts what replaces `old` at `link`, and gives the link that follows it.
static Inst **link_replacement(const Inst *parent, Inst **link, Inst *old, Inst *result, bool blank_line) {
    if (!result) return link;
    bool statement = parent->op == OP_BLOCK || parent->op == OP_SEQUENCE;
    bool splice = statement && result->op == OP_SEQUENCE;
    Inst *first = splice ? result->first : result, *last = splice ? ir_last_operand(result) : result;
    if (!first) return link;
    if (statement && blank_line) {
        old->form &= ~FORM_BLANK_LINE;
        first->form |= FORM_BLANK_LINE;
    }
    *link = first;
    return &last->next;
}

static Inst *rewrite(Walk *walk, Inst *inst, Inst *parent) {
    Module *module = walk->module;
    if (walk->enter) {
        walk->parent = parent;
        module->pos = inst->pos;
        Inst *replacement = walk->enter(walk, inst);
        if (replacement) return replacement;
    }
    Features wanted = walk->features;
    bool changed = false;
    Inst **link = &inst->first;
    for (Inst *operand = *link; operand; operand = *link) {
        if (!is_wanted(operand, wanted)) {
            link = &operand->next;
            continue;
        }
        Inst *next = operand->next;
        Features features = operand->features;
        uint64_t before = summary(operand);
        Inst *result = rewrite(walk, operand, inst);
        if (UNLIKELY(result != operand || features != operand->features || before != summary(operand))) {
            changed = true;
            link = link_replacement(inst, link, operand, result, before >> 56 & FORM_BLANK_LINE);
        } else {
            link = &operand->next;
        }
        *link = next;
    }
    if (UNLIKELY(changed)) ir_refresh(module, inst);
    if (!walk->leave) return inst;
    walk->parent = parent;
    module->pos = inst->pos;
    return walk->leave(walk, inst);
}

Inst *ir_rewrite(Walk *walk, Inst *inst) {
    if (!is_wanted(inst, walk->features)) return inst;
    Inst *parent = walk->parent;
    SourcePos pos = walk->module->pos;
    inst = rewrite(walk, inst, parent);
    walk->parent = parent;
    walk->module->pos = pos;
    return inst;
}

void ir_rewrite_function(Walk *walk, Function *function) {
    if (!function->body) return;
    Function *outer = walk->function;
    Inst *parent = walk->parent;
    walk->function = function;
    walk->parent = NULL;
    function->body = ir_rewrite(walk, function->body);
    walk->function = outer;
    walk->parent = parent;
}

// `previous` is some declaration before it, or NULL.
static void remove_declaration(InstList *list, Inst *previous, const Inst *declaration) {
    Inst **link = previous ? &previous->next : &list->first;
    for (; *link != declaration; link = &previous->next) previous = *link;
    *link = declaration->next;
    if (!*link) list->last = previous;
}

void ir_rewrite_module(Walk *walk) {
    Module *module = walk->module;
    if (!((module->features | FEATURE_OF_ALL) & walk->features)) return;
    walk->function = NULL;
    walk->parent = NULL;
    Inst *previous = NULL;
    for (Inst *declaration = module->declarations.first; declaration; declaration = declaration->next) {
        if (declaration->op == OP_FUNCTION) {
            ir_rewrite_function(walk, ir_function(module, declaration));
        } else if (declaration->op == OP_DECLARE) {
            Inst *result = ir_rewrite(walk, declaration);
            if (!result) {
                remove_declaration(&module->declarations, previous, declaration);
                continue;
            }
            if (result != declaration) {
                result->next = declaration->next;
                *declaration = *result;
                if (result->op == OP_DECLARE) ir_variable(module, result)->declaration = declaration;
            }
        }
        previous = declaration;
    }
}

void ir_rewrite_all(Module *module, Features features, Rewriter *leave) {
    ir_rewrite_module(&(Walk){.module = module, .features = features, .leave = leave});
}

static void visit(Inst *inst, Features features, Visitor *visitor, void *state) {
    if (!visitor(state, inst)) return;
    FOR_OPERANDS (operand, inst)
        if (is_wanted(operand, features)) visit(operand, features, visitor, state);
}

void ir_visit(Inst *inst, Features features, Visitor *visitor, void *state) {
    if (inst && is_wanted(inst, features)) visit(inst, features, visitor, state);
}

void ir_refresh_tree(Module *module, Inst *inst) {
    FOR_OPERANDS (operand, inst) ir_refresh_tree(module, operand);
    if (inst->op == OP_LOAD)
        inst->type = ir_variable(module, inst)->type;
    else if (inst->op == OP_MEMBER || (inst->op == OP_INDEX && !type_is_numeric(inst->first->type)))
        inst->type = type_part(module, inst->first->type, inst->immediate);
    ir_refresh(module, inst);
}

void ir_refresh_module(Module *module) {
    for (Inst *declaration = module->declarations.first; declaration; declaration = declaration->next) {
        if (declaration->op == OP_DECLARE) ir_refresh_tree(module, declaration);
        if (declaration->op == OP_FUNCTION && ir_function(module, declaration)->body)
            ir_refresh_tree(module, ir_function(module, declaration)->body);
    }
}

bool ir_writes_operand(const Module *module, const Inst *parent, const Inst *operand) {
    if (!parent) return false;
    if (parent->op != OP_CALL)
        return operand == parent->first && (parent->op == OP_STORE || parent->op == OP_UPDATE ||
                                            parent->op == OP_ATOMIC_STORE || op_is_atomic_update(parent->op));
    Variable *const *parameter = ir_function(module, parent)->parameters.items;
    for (const Inst *argument = parent->first; argument; argument = argument->next, parameter++)
        if (argument == operand) return (*parameter)->flags & VARIABLE_OUT;
    return false;
}

bool ir_escapes(const Inst *statement, Op jump) {
    if (statement->op == jump) return true;
    if (!(statement->features & FEATURE_JUMP) || statement->op == OP_LOOP) return false;
    if (statement->op == OP_SWITCH && jump == OP_BREAK) return false;
    FOR_OPERANDS (operand, statement)
        if (ir_escapes(operand, jump)) return true;
    return false;
}

static bool switch_falls_through(const Module *module, const Inst *statement) {
    bool has_default = false;
    for (const Inst *branch = statement->first->next; branch; branch = branch->next) {
        has_default |= branch->form & FORM_DEFAULT;
        if (ir_escapes(branch, OP_BREAK)) return true;
        if (!branch->next && ir_falls_through(module, ir_last_operand(branch))) return true;
    }
    return !has_default;
}

bool ir_falls_through(const Module *module, const Inst *statement) {
    if (!(statement->features & (FEATURE_JUMP | FEATURE_RETURN | FEATURE_LOOP))) return true;
    switch (statement->op) {
    case OP_BREAK:
    case OP_CONTINUE:
    case OP_RETURN: return false;
    case OP_BLOCK:
    case OP_SEQUENCE:
        FOR_OPERANDS (inner, statement)
            if (!ir_falls_through(module, inner)) return false;
        return true;
    case OP_IF: {
        const Inst *then = statement->first->next;
        return !then->next || ir_falls_through(module, then) || ir_falls_through(module, then->next);
    }
    case OP_LOOP: {
        const Inst *condition = statement->first->next;
        bool endless = condition->op == OP_LITERAL && ir_literal(module, condition)->value != 0;
        return !endless || ir_escapes(ir_last_operand(statement), OP_BREAK);
    }
    case OP_SWITCH: return switch_falls_through(module, statement);
    default: return true;
    }
}
