// Runs the grammar on the file, and inside that on stand-ins' declarations and on tokens that were kept.
#include "frontend/c_family/parser.h"

#include "frontend/c_family/actions.h"
#include "frontend/c_family/grammar.h"

// Stand-ins, methods and templates that are being read inside each other.
enum { LIMIT_REPLAY_DEPTH = 64 };

typedef struct SpareStack {
    struct SpareStack *next;
} SpareStack;

static void parse(Checker *checker, const Tokens *replayed, unsigned start) {
    static const TokenStream no_notes;
    Internals *internals = checker->internals;
    SpareStack *stack = internals->spare_stacks;
    if (stack)
        internals->spare_stacks = stack->next;
    else
        stack = arena_take(checker->module->arena, c_family_stack_bytes);
    Feed feed = {.notes_from = checker->at.nested ? &no_notes : internals->stream,
                 .replayed = replayed ? *replayed : (Tokens){0},
                 .replays = replayed,
                 .indirect = replayed};
    c_family_parse(checker, &feed, stack, start);
    stack->next = internals->spare_stacks;
    internals->spare_stacks = stack;
}

Position interrupt_position(Checker *checker, Namespace *space) {
    if (++checker->internals->replay_depth > LIMIT_REPLAY_DEPTH)
        report_fatal(checker->context, checker->module->pos, "templates nest deeper than the limit of %d",
                     LIMIT_REPLAY_DEPTH);
    Position outer = checker->at;
    enter_namespace(checker, space);
    checker->at = (Position){.scope = outer.scope,
                             .space = space,
                             .hidden_levels = outer.scope->level,
                             .in_stand_in = outer.in_stand_in,
                             .nested = true};
    open_scope(checker, SCOPE_FILE, 0);
    return outer;
}

void resume_position(Checker *checker, const Position *position) {
    while (checker->at.scope->kind != SCOPE_FILE) close_scope(checker, checker->at.scope);
    enter_namespace(checker, position->space);
    checker->at = *position;
    checker->internals->replay_depth--;
}

static __attribute__((noinline)) void read_stand_in(Checker *checker) {
    SourcePos pos = checker->module->pos;
    Position outer = interrupt_position(checker, NULL);
    checker->at.in_stand_in = true;
    parse(checker, NULL, T_START_UNIT);
    resume_position(checker, &outer);
    preprocessor_leave_stand_in(checker->preprocessor);
    checker->module->pos = pos;
}

Symbol *check_find(Checker *checker, Name *name) {
    if (!(name->token & WORD_MET)) meet_word(checker, name);
    if (UNLIKELY(preprocessor_enter_stand_in(checker->preprocessor, name))) read_stand_in(checker);
    return lookup(checker, name);
}

void checker_read(Checker *checker) {
    if (!checker->module->declarations.first)
        checker->internals->predefined_notes = checker->internals->stream->notes.count;
    parse(checker, NULL, T_START_UNIT);
    while (checker->at.scope->kind != SCOPE_FILE) close_scope(checker, checker->at.scope);
    checker->at.brace_depth = 0;
    checker->at.settled_notes = checker->internals->stream->notes.count;
    flush_notes(checker, &checker->module->declarations);
}

void replay_declarations(Checker *checker, Tokens tokens) { parse(checker, &tokens, T_START_UNIT); }
void replay_body(Checker *checker, Tokens block) { parse(checker, &block, T_START_BODY); }

Arguments check_read_arguments(Checker *checker, Tokens tokens) {
    if (!tokens.count) return (Arguments){0};
    SourcePos pos = checker->module->pos;
    Position outer = interrupt_position(checker, checker->at.space);
    parse(checker, &tokens, T_START_VALUES);
    Inst *values = checker->at.statements.first;
    resume_position(checker, &outer);
    checker->module->pos = pos;
    return arguments_of(values ? values : error_value(checker));
}

Inst *check_read_value(Checker *checker, Tokens tokens, TypeId type) {
    Arguments values = check_read_arguments(checker, tokens);
    if (tokens.count) checker->module->pos = tokens.items->pos;
    if (values.count != 1) return check_error(checker, "expected one value");
    return type == TYPE_VOID ? values.first : check_initialiser(checker, &type, values.first);
}
