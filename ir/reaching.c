// One walk keeps each piece's current definition and logs every change. A join (the end of an if, a loop, ...) reads
// the log to learn which pieces differ between the paths that arrive at it, so that no step touches all variables.
#include "ir/reaching.h"

typedef struct Piece {
    Definition *current;
    struct Pending *pending; // in each open join
    const Inst *loop;        // the last one that gave it a merge
} Piece;

typedef struct Change {
    Piece *piece;
    Definition *before;
} Change;

// A piece that has changed since a join was opened.
typedef struct Pending {
    Piece *piece;
    const struct Join *join;
    Definition *at_start, *merged;
    struct Pending *next, *next_stale, *next_of_piece;
    bool stale; // changed since the last arrival
} Pending;

typedef struct Join {
    uint32_t seen; // of the log
    bool reached;
    Pending *all, *stale;
} Join;

typedef struct Analysis {
    Module *module;
    const Function *function;
    Reaching *result;
    VECTOR(Change) log;
    VECTOR(Change) loop_heads; // each with its merge, in the loops that are open
    const Inst *loop;
    Join *on_break, *on_continue;
    bool reachable;
} Analysis;

static Definition *define(Analysis *analysis, DefinitionKind kind, Reference *reference) {
    Definition *definition = NEW(analysis->module->arena, Definition);
    *definition = (Definition){.reference = reference,
                               .id = analysis->result->definitions.count,
                               .kind = kind,
                               .maybe_unset = kind == DEFINITION_UNSET};
    PUSH(analysis->module->arena, analysis->result->definitions, definition);
    return definition;
}

static Definition *new_merge(Analysis *analysis, Definition *a, Definition *b) {
    Definition *merged = define(analysis, DEFINITION_MERGE, NULL);
    merged->inputs[0] = a;
    merged->inputs[1] = b;
    return merged;
}

static Definition *merge(Analysis *analysis, Definition *a, Definition *b) {
    return !a || a == b ? b : new_merge(analysis, a, b);
}

static void set(Analysis *analysis, Piece *piece, Definition *definition) {
    if (piece->current == definition) return;
    if (piece->current) PUSH(analysis->module->arena, analysis->log, (Change){piece, piece->current});
    piece->current = definition;
}

static Join open_join(const Analysis *analysis) { return (Join){.seen = analysis->log.count}; }

static void catch_up(Analysis *analysis, Join *join) {
    while (join->seen < analysis->log.count) {
        Change change = analysis->log.items[join->seen++];
        Pending *pending = change.piece->pending;
        while (pending && pending->join != join) pending = pending->next_of_piece;
        if (!pending) {
            pending = NEW(analysis->module->arena, Pending);
            *pending = (Pending){.piece = change.piece,
                                 .join = join,
                                 .at_start = change.before,
                                 .merged = join->reached ? change.before : NULL,
                                 .next = join->all,
                                 .next_of_piece = change.piece->pending};
            join->all = change.piece->pending = pending;
        }
        if (pending->stale) continue;
        pending->stale = true;
        pending->next_stale = join->stale;
        join->stale = pending;
    }
}

static void arrive(Analysis *analysis, Join *join) {
    if (!analysis->reachable) return;
    catch_up(analysis, join);
    for (; join->stale; join->stale = join->stale->next_stale) {
        join->stale->merged = merge(analysis, join->stale->merged, join->stale->piece->current);
        join->stale->stale = false;
    }
    join->reached = true;
}

static void return_to_start(Analysis *analysis, Join *join) {
    catch_up(analysis, join);
    for (Pending *pending = join->all; pending; pending = pending->next)
        set(analysis, pending->piece, pending->at_start);
}

// Goes on from the join. If nothing arrived, that is with the state from its start.
static void close_join(Analysis *analysis, Join *join) {
    catch_up(analysis, join);
    for (Pending *pending = join->all; pending; pending = pending->next) {
        set(analysis, pending->piece, pending->merged ? pending->merged : pending->at_start);
        Pending **link = &pending->piece->pending;
        while (*link != pending) link = &(*link)->next_of_piece;
        *link = pending->next_of_piece;
    }
    analysis->reachable = join->reached;
}

static unsigned piece_count(const Variable *variable) {
    return type_is_vector(variable->type) ? type_rows(variable->type) : 1;
}

static Reference *refer(Analysis *analysis, Variable *variable, Inst *name) {
    Reference *reference = NEW(analysis->module->arena, Reference);
    *reference = (Reference){.variable = variable, .name = name};
    PUSH(analysis->module->arena, analysis->result->references, reference);
    return reference;
}

// The pieces that a chain of parts names, as bits; NULL for a variable that is not followed.
static Piece *pieces_named(const Module *module, const Inst *place, unsigned *mask) {
    const Variable *variable = ir_root_variable(module, place);
    if (!variable || variable_is_global(variable)) return NULL;
    *mask = (1U << piece_count(variable)) - 1;
    if (place->op == OP_SWIZZLE && place->first->op == OP_LOAD && type_is_vector(variable->type)) {
        *mask = 0;
        for (unsigned i = 0; i < type_rows(place->type); i++) *mask |= 1U << swizzle_component(place->immediate, i);
    }
    return variable->scratch;
}

static void read_pieces(Reference *reference, unsigned mask) {
    const Piece *pieces = reference->variable->scratch;
    for (unsigned i = 0; i < 4; i++) {
        if (!(mask >> i & 1)) continue;
        reference->reads[i] = pieces[i].current;
        reference->reads[i]->live = true;
    }
}

// Reads a place, writes it, or both.
static void touch(Analysis *analysis, Inst *place, bool reads, Inst *writer) {
    unsigned mask = 0;
    Piece *pieces = pieces_named(analysis->module, place, &mask);
    if (!pieces) return;
    Inst *load = ir_root(place);
    Reference *reference = refer(analysis, ir_variable(analysis->module, load), load);
    if (reads) read_pieces(reference, mask);
    reference->writer = writer;
    bool whole = place == load || (place->op == OP_SWIZZLE && place->first == load);
    for (unsigned i = 0; writer && i < 4; i++) {
        if (!(mask >> i & 1)) continue;
        Definition *stored = reference->writes[i] = define(analysis, DEFINITION_STORE, reference);
        set(analysis, &pieces[i], whole ? stored : new_merge(analysis, pieces[i].current, stored));
    }
}

static void declare(Analysis *analysis, Variable *variable, Inst *declaration, DefinitionKind kind) {
    Piece *pieces = variable->scratch = NEW_ARRAY(analysis->module->arena, Piece, piece_count(variable));
    Reference *reference = refer(analysis, variable, declaration);
    if (kind == DEFINITION_STORE) reference->writer = declaration;
    for (unsigned i = 0; i < piece_count(variable); i++)
        pieces[i].current = reference->writes[i] = define(analysis, kind, reference);
}

static void walk(Analysis *analysis, Inst *inst);

// What a chain of parts evaluates beside its variable.
static void walk_indices(Analysis *analysis, Inst *place) {
    if (ir_is_part(place)) {
        walk_indices(analysis, place->first);
        walk(analysis, place->first->next);
    } else if (place->op != OP_LOAD) {
        walk(analysis, place);
    }
}

static void walk_call(Analysis *analysis, Inst *call) {
    Variable *const *parameters = ir_function(analysis->module, call)->parameters.items, *const *next = parameters;
    FOR_OPERANDS (argument, call) ((*next++)->flags & VARIABLE_OUT ? walk_indices : walk)(analysis, argument);
    FOR_OPERANDS (argument, call) {
        unsigned flags = (*parameters++)->flags;
        if (flags & VARIABLE_OUT) touch(analysis, argument, flags & VARIABLE_IN, call);
    }
}

// Either may be NULL.
static void walk_branches(Analysis *analysis, Inst *first, Inst *second) {
    Join join = open_join(analysis);
    bool reachable = analysis->reachable;
    walk(analysis, first);
    arrive(analysis, &join);
    return_to_start(analysis, &join);
    analysis->reachable = reachable;
    walk(analysis, second);
    arrive(analysis, &join);
    close_join(analysis, &join);
}

static bool add_loop_heads(void *state, Inst *inst) {
    Analysis *analysis = state;
    if (inst->op != OP_STORE && inst->op != OP_UPDATE && inst->op != OP_CALL) return true;
    FOR_OPERANDS (operand, inst) {
        unsigned mask = 0;
        Piece *piece =
            ir_writes_operand(analysis->module, inst, operand) ? pieces_named(analysis->module, operand, &mask) : NULL;
        for (; piece && mask; piece++, mask >>= 1) {
            if (!(mask & 1) || piece->loop == analysis->loop) continue;
            piece->loop = analysis->loop;
            set(analysis, piece, new_merge(analysis, piece->current, piece->current));
            PUSH(analysis->module->arena, analysis->loop_heads, (Change){piece, piece->current});
        }
    }
    return true;
}

static void walk_loop_test(Analysis *analysis, Inst *test, Join *exit) {
    walk(analysis, test);
    if (test->op != OP_LITERAL || ir_literal(analysis->module, test)->value == 0) arrive(analysis, exit);
}

static void walk_loop(Analysis *analysis, Inst *loop) {
    Inst *test = loop->first->next, *step = test->next, *body = step->next;
    walk(analysis, loop->first);
    uint32_t outer_heads = analysis->loop_heads.count;
    analysis->loop = loop;
    for (Inst *part = test; part; part = part->next) ir_visit(part, FEATURE_STORE, add_loop_heads, analysis);

    Join exit = open_join(analysis);
    if (!(loop->form & FORM_DO)) walk_loop_test(analysis, test, &exit);
    Join next = open_join(analysis), *outer_break = analysis->on_break, *outer_continue = analysis->on_continue;
    analysis->on_break = &exit;
    analysis->on_continue = &next;
    walk(analysis, body);
    analysis->on_break = outer_break;
    analysis->on_continue = outer_continue;
    arrive(analysis, &next);
    close_join(analysis, &next);
    walk(analysis, step);
    if (loop->form & FORM_DO) walk_loop_test(analysis, test, &exit);

    while (analysis->loop_heads.count > outer_heads) {
        Change head = analysis->loop_heads.items[--analysis->loop_heads.count];
        if (analysis->reachable) head.before->inputs[1] = head.piece->current;
    }
    close_join(analysis, &exit);
}

// Control comes from the case before, and from the selector, where the cases that fall into each other started.
static void fall_into_case(Analysis *analysis, Join *cases) {
    catch_up(analysis, cases);
    for (; cases->stale; cases->stale = cases->stale->next_stale) {
        Piece *piece = cases->stale->piece;
        set(analysis, piece, merge(analysis, cases->stale->at_start, piece->current));
        cases->stale->stale = false;
    }
    cases->seen = analysis->log.count;
}

static void walk_switch(Analysis *analysis, Inst *inst) {
    walk(analysis, inst->first);
    Join exit = open_join(analysis), cases = exit, *outer_break = analysis->on_break;
    bool reachable = analysis->reachable, has_default = false;
    for (const Inst *option = inst->first->next; option; option = option->next)
        has_default |= option->form & FORM_DEFAULT;
    if (!has_default) arrive(analysis, &exit);
    analysis->on_break = &exit;
    for (Inst *option = inst->first->next; option; option = option->next) {
        if (analysis->reachable) {
            fall_into_case(analysis, &cases);
        } else {
            close_join(analysis, &cases);
            cases = open_join(analysis);
        }
        analysis->reachable = reachable;
        FOR_OPERANDS (operand, option) walk(analysis, operand);
    }
    analysis->on_break = outer_break;
    arrive(analysis, &exit);
    close_join(analysis, &cases);
    close_join(analysis, &exit);
}

static void leave_function(Analysis *analysis) {
    FOR_EACH (parameter, analysis->function->parameters)
        if (analysis->reachable && (*parameter)->flags & VARIABLE_OUT)
            read_pieces(refer(analysis, *parameter, NULL), (1U << piece_count(*parameter)) - 1);
    analysis->reachable = false;
}

static void walk(Analysis *analysis, Inst *inst) {
    if (!inst) return;
    switch (inst->op) {
    case OP_LOAD:
    case OP_MEMBER:
    case OP_INDEX:
    case OP_SWIZZLE:
        walk_indices(analysis, inst);
        touch(analysis, inst, true, NULL);
        break;
    case OP_STORE:
    case OP_UPDATE:
        walk_indices(analysis, inst->first);
        walk(analysis, inst->first->next);
        touch(analysis, inst->first, inst->op == OP_UPDATE, inst);
        break;
    case OP_DECLARE:
        walk(analysis, inst->first);
        declare(analysis, ir_variable(analysis->module, inst), inst, inst->first ? DEFINITION_STORE : DEFINITION_UNSET);
        break;
    case OP_CALL: walk_call(analysis, inst); break;
    case OP_IF:
    case OP_CHOOSE:
    case OP_AND_THEN:
    case OP_OR_ELSE:
        walk(analysis, inst->first);
        walk_branches(analysis, inst->first->next, inst->first->next->next);
        break;
    case OP_LOOP: walk_loop(analysis, inst); break;
    case OP_SWITCH: walk_switch(analysis, inst); break;
    case OP_BREAK:
    case OP_CONTINUE:
        arrive(analysis, inst->op == OP_BREAK ? analysis->on_break : analysis->on_continue);
        analysis->reachable = false;
        break;
    case OP_RETURN:
        walk(analysis, inst->first);
        leave_function(analysis);
        break;
    default: FOR_OPERANDS (operand, inst) walk(analysis, operand);
    }
}

static void spread_liveness(Arena *arena, const Reaching *reaching) {
    VECTOR(Definition *) work = {0};
    FOR_EACH (definition, reaching->definitions)
        if ((*definition)->live && (*definition)->kind == DEFINITION_MERGE) PUSH(arena, work, *definition);
    while (work.count) {
        Definition *merged = work.items[--work.count];
        for (unsigned i = 0; i < 2; i++) {
            Definition *input = merged->inputs[i];
            if (!input->live && input->kind == DEFINITION_MERGE) PUSH(arena, work, input);
            input->live = true;
        }
    }
}

// Only a loop's head has an input that comes after it, so this takes about one round for each level of loops.
static void spread_unset(const Reaching *reaching) {
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH (item, reaching->definitions) {
            Definition *definition = *item;
            if (definition->kind != DEFINITION_MERGE || definition->maybe_unset) continue;
            definition->maybe_unset = definition->inputs[0]->maybe_unset || definition->inputs[1]->maybe_unset;
            changed |= definition->maybe_unset;
        }
    }
}

static Reference **slot_of(const Reaching *reaching, const Inst *name) {
    for (uint32_t at = (uint32_t)(names_mix((uintptr_t)name) >> 32);; at++) {
        Reference **slot = &reaching->slots[at & reaching->mask];
        if (!*slot || (*slot)->name == name) return slot;
    }
}

Reference *reaching_reference(const Reaching *reaching, const Inst *name) { return *slot_of(reaching, name); }

Reaching *ir_find_reaching_stores(Module *module, const Function *function) {
    Reaching *reaching = NEW(module->arena, Reaching);
    Analysis analysis = {.module = module, .function = function, .result = reaching, .reachable = true};
    FOR_EACH (parameter, function->parameters) {
        bool out_only = ((*parameter)->flags & (VARIABLE_IN | VARIABLE_OUT)) == VARIABLE_OUT;
        declare(&analysis, *parameter, NULL, out_only ? DEFINITION_UNSET : DEFINITION_ARGUMENT);
    }
    walk(&analysis, function->body);
    leave_function(&analysis);
    spread_liveness(module->arena, reaching);
    spread_unset(reaching);

    while (reaching->mask < 2 * reaching->references.count) reaching->mask = reaching->mask * 2 + 1;
    reaching->slots = NEW_ARRAY(module->arena, Reference *, reaching->mask + 1);
    FOR_EACH (reference, reaching->references) {
        (*reference)->variable->scratch = NULL;
        if ((*reference)->name) *slot_of(reaching, (*reference)->name) = *reference;
    }
    return reaching;
}
