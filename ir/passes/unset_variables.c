// Follows, through the nested statements, which parts of each variable have certainly been written.
#include "ir/passes/lower.h"
#include "ir/passes/parts.h"

enum { MOST_UNROLLED_ELEMENTS = 4 };

// Variable.scratch of a variable that starts unset.
typedef struct Tracked {
    uint64_t missing; // a bit for each component, column or member, or one for the whole
    uint64_t missing_in_then, missing_in_else;
    bool needs_zero;
} Tracked;

typedef struct Change {
    Tracked *tracked;
    uint64_t missing; // before it; once it is undone, after it
} Change;

typedef struct Analysis {
    Walk walk;
    VECTOR(Change) changes;
    VECTOR(Variable *) variables;
    uint32_t result_count; // the first variables, which are passed out
    Features features;     // of the trees that may name a tracked variable
    unsigned kinds, loops; // how many are around the code
    bool reachable, any_needs_zero;
} Analysis;

static bool has_tracked_parts(const Module *module, TypeId type) {
    return !type_is_scalar(type) && type_length(module, type) < 64;
}

static void track(Analysis *analysis, Variable *variable) {
    Module *module = analysis->walk.module;
    if (type_holds_handle(module, variable->type)) return;
    Tracked *tracked = variable->scratch = NEW(module->arena, Tracked);
    bool parts = has_tracked_parts(module, variable->type);
    tracked->missing = parts ? (UINT64_C(1) << type_length(module, variable->type)) - 1 : 1;
    PUSH(module->arena, analysis->variables, variable);
}

// The parts of a variable that an instruction picks from a load of it; 0 if they are not known.
static uint64_t picked_parts(const Module *module, const Inst *part) {
    if (!has_tracked_parts(module, part->first->type)) return 0;
    if (part->op == OP_MEMBER) return UINT64_C(1) << part->immediate;
    if (part->op == OP_INDEX) {
        const Inst *index = part->first->next;
        return index->op == OP_LITERAL ? UINT64_C(1) << ((int64_t)ir_literal(module, index)->value & 63) : 0;
    }
    uint64_t parts = 0;
    for (unsigned i = 0; i < type_rows(part->type); i++) parts |= 1U << swizzle_component(part->immediate, i);
    return parts;
}

static void require(Analysis *analysis, const Variable *variable, uint64_t parts) {
    Tracked *tracked = variable->scratch;
    if (tracked && analysis->reachable && (tracked->missing & parts))
        analysis->any_needs_zero = tracked->needs_zero = true;
}

static void set_missing(Analysis *analysis, Tracked *tracked, uint64_t missing) {
    if (missing == tracked->missing) return;
    PUSH(analysis->walk.module->arena, analysis->changes, (Change){tracked, tracked->missing});
    tracked->missing = missing;
}

static void undo(Analysis *analysis, uint32_t mark) {
    for (uint32_t i = analysis->changes.count; i > mark; i--) {
        Change *change = &analysis->changes.items[i - 1];
        uint64_t after = change->tracked->missing;
        change->tracked->missing = change->missing;
        change->missing = after;
    }
}

static void follow(Analysis *analysis, const Inst *inst);

static void follow_indices(Analysis *analysis, const Inst *place) {
    for (; ir_is_part(place); place = place->first)
        if (place->op == OP_INDEX) follow(analysis, place->first->next);
}

static void write_place(Analysis *analysis, const Inst *place) {
    Module *module = analysis->walk.module;
    const Inst *load = ir_is_part(place) ? place->first : place;
    Tracked *tracked = load->op == OP_LOAD ? ir_variable(module, load)->scratch : NULL;
    if (tracked) set_missing(analysis, tracked, load == place ? 0 : tracked->missing & ~picked_parts(module, place));
}

static void follow_call(Analysis *analysis, const Inst *call) {
    Variable *const *parameters = ir_function(analysis->walk.module, call)->parameters.items;
    uint32_t number = 0;
    FOR_OPERANDS (argument, call) {
        bool only_out = (parameters[number++]->flags & (VARIABLE_IN | VARIABLE_OUT)) == VARIABLE_OUT;
        (only_out ? follow_indices : follow)(analysis, argument);
    }
    if (ir_function(analysis->walk.module, call)->body->features & FEATURE_READS_GLOBAL)
        for (uint32_t i = 0; i < analysis->result_count; i++)
            if (variable_is_global(analysis->variables.items[i]))
                require(analysis, analysis->variables.items[i], UINT64_MAX);
    FOR_OPERANDS (argument, call)
        if ((*parameters++)->flags & VARIABLE_OUT) write_place(analysis, argument);
}

// Code that may not run: what it writes does not count afterwards.
static void follow_optional(Analysis *analysis, const Inst *inst) {
    uint32_t mark = analysis->changes.count;
    bool reachable = analysis->reachable;
    follow(analysis, inst);
    undo(analysis, mark);
    analysis->changes.count = mark;
    analysis->reachable = reachable;
}

static void follow_branches(Analysis *analysis, const Inst *then, const Inst *otherwise) {
    uint32_t start = analysis->changes.count;
    bool reachable = analysis->reachable;
    follow(analysis, then);
    bool then_ends = analysis->reachable;
    undo(analysis, start);
    uint32_t middle = analysis->changes.count;
    analysis->reachable = reachable;
    follow(analysis, otherwise);
    bool otherwise_ends = analysis->reachable;
    undo(analysis, middle);
    uint32_t end = analysis->changes.count;

    // Both are undone. A part is missing afterwards if it is missing at the end of a branch that ends.
    Change *changes = analysis->changes.items;
    for (uint32_t i = start; i < end; i++) {
        Tracked *tracked = changes[i].tracked;
        tracked->missing_in_then = then_ends ? tracked->missing : 0;
        tracked->missing_in_else = otherwise_ends ? tracked->missing : 0;
    }
    for (uint32_t i = start; i < end; i++)
        *(i < middle ? &changes[i].tracked->missing_in_then : &changes[i].tracked->missing_in_else) &=
            changes[i].missing;
    analysis->changes.count = start;
    for (uint32_t i = start; i < end; i++) {
        Tracked *tracked = changes[i].tracked;
        set_missing(analysis, tracked, tracked->missing_in_then | tracked->missing_in_else);
    }
    analysis->reachable = then_ends || otherwise_ends;
}

static void pass_out(Analysis *analysis) {
    for (uint32_t i = 0; i < analysis->result_count; i++) require(analysis, analysis->variables.items[i], UINT64_MAX);
    analysis->reachable = false;
}

static void follow(Analysis *analysis, const Inst *inst) {
    if (!(inst->features & analysis->features)) return;
    Module *module = analysis->walk.module;
    const Inst *first = inst->first;
    switch (inst->op) {
    case OP_LOAD: require(analysis, ir_variable(module, inst), UINT64_MAX); return;
    case OP_MEMBER:
    case OP_INDEX:
    case OP_SWIZZLE:
        if (first->op != OP_LOAD || !ir_variable(module, first)->scratch || !picked_parts(module, inst)) break;
        require(analysis, ir_variable(module, first), picked_parts(module, inst));
        return;
    case OP_STORE:
        follow_indices(analysis, first);
        follow(analysis, first->next);
        write_place(analysis, first);
        return;
    case OP_CALL: follow_call(analysis, inst); return;
    case OP_DECLARE:
        if (first || !(analysis->kinds & (UNSET_LOCALS | (analysis->loops ? UNSET_LOCALS_IN_LOOPS : 0)))) break;
        track(analysis, ir_variable(module, inst));
        analysis->features = FEATURE_RUNTIME;
        return;
    case OP_IF:
    case OP_CHOOSE:
    case OP_AND_THEN:
    case OP_OR_ELSE:
        follow(analysis, first);
        if (first->next->next)
            follow_branches(analysis, first->next, first->next->next);
        else
            follow_optional(analysis, first->next);
        return;
    case OP_LOOP:
        follow(analysis, first);
        analysis->loops++;
        if (inst->form & FORM_DO) follow_optional(analysis, ir_last_operand(inst));
        follow(analysis, first->next);
        if (!(inst->form & FORM_DO)) follow_optional(analysis, ir_last_operand(inst));
        follow_optional(analysis, first->next->next);
        analysis->loops--;
        return;
    case OP_SWITCH:
        follow(analysis, first);
        for (const Inst *branch = first->next; branch; branch = branch->next) follow_optional(analysis, branch);
        return;
    default: break;
    }
    FOR_OPERANDS (operand, inst) follow(analysis, operand);
    if (inst->op == OP_RETURN) pass_out(analysis);
    if (inst->op == OP_BREAK || inst->op == OP_CONTINUE) analysis->reachable = false;
}

static bool is_long_array(const Module *module, TypeId type) {
    return type_kind(module, type) == KIND_ARRAY && type_length(module, type) > MOST_UNROLLED_ELEMENTS;
}

static Inst *zeroing(Module *module, Inst *place) {
    if (!is_long_array(module, place->type)) return ir_store(module, place, ir_zero(module, place->type));
    Variable *index = ir_new_counter(module);
    uint32_t length = type_length(module, place->type);
    InstList body = {0};
    list_append(&body, zeroing(module, ir_index(module, place, ir_load(module, index))));
    return ir_count_up(module, index, length, body);
}

static bool needs_zero(const Variable *variable) {
    return variable->scratch && ((Tracked *)variable->scratch)->needs_zero;
}

static Inst *zero_local(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op != OP_DECLARE || !needs_zero(ir_variable(module, inst))) return inst;
    Variable *variable = ir_variable(module, inst);
    if (is_long_array(module, variable->type))
        return ir_make(module, OP_SEQUENCE, TYPE_VOID, 0, OPERANDS(inst, zeroing(module, ir_load(module, variable))));
    inst->first = ir_zero(module, variable->type);
    ir_refresh(module, inst);
    return inst;
}

static void zero_in_function(Analysis *analysis, Function *function) {
    unsigned kinds = analysis->kinds;
    Module *module = analysis->walk.module;
    analysis->variables.count = analysis->changes.count = 0;
    analysis->reachable = true;
    analysis->any_needs_zero = false;
    bool locals =
        (kinds & UNSET_LOCALS) || ((kinds & UNSET_LOCALS_IN_LOOPS) && (function->body->features & FEATURE_LOOP));
    analysis->features = locals ? FEATURE_DECLARE : 0;
    FOR_EACH (parameter, function->parameters) {
        if (!(kinds & UNSET_OUT_PARAMETERS) || ((*parameter)->flags & (VARIABLE_IN | VARIABLE_OUT)) != VARIABLE_OUT)
            continue;
        track(analysis, *parameter);
        analysis->features |= FEATURE_REFERENCE | FEATURE_RETURN | FEATURE_JUMP;
    }
    const EntryPoint *entry_point = function->entry_point;
    if ((kinds & UNSET_COLOR_OUTPUTS) && entry_point && entry_point->stage == STAGE_FRAGMENT) {
        FOR_EACH (output, entry_point->outputs)
            if (!(*output)->interface->builtin && ((*output)->flags & VARIABLE_WRITTEN) &&
                type_is_numeric((*output)->type))
                track(analysis, *output);
        analysis->features = FEATURE_RUNTIME;
    }
    analysis->result_count = analysis->variables.count;
    follow(analysis, function->body);
    pass_out(analysis);
    if (analysis->any_needs_zero) {
        if (locals) ir_rewrite_function(&analysis->walk, function);
        module->pos = function->pos;
        InstList statements = {0};
        for (Variable **result = analysis->variables.items; result < analysis->variables.items + analysis->result_count;
             result++)
            if (needs_zero(*result)) list_append(&statements, zeroing(module, ir_load(module, *result)));
        list_append_all(&statements, list_of_operands(function->body));
        function->body->first = statements.first;
        ir_refresh(module, function->body);
    }
    FOR_EACH (variable, analysis->variables) (*variable)->scratch = NULL;
}

void zero_unset_variables(Module *module, unsigned kinds) {
    Analysis analysis = {.walk = {.module = module, .features = FEATURE_DECLARE, .leave = zero_local}};
    analysis.kinds = kinds;
    FOR_DECLARATIONS (inst, module) {
        if (inst->op == OP_FUNCTION) zero_in_function(&analysis, ir_function(module, inst));
        if (inst->op != OP_DECLARE || inst->first || !(kinds & UNSET_PRIVATE_GLOBALS) ||
            ir_variable(module, inst)->storage != STORAGE_PRIVATE)
            continue;
        inst->first = ir_zero(module, ir_variable(module, inst)->type);
        ir_refresh(module, inst);
    }
}
