// Puts what the preprocessor noted into the module: comments beside their statements, and #defines as named constants.
#include "frontend/c_family/actions.h"

#include "ir/constant.h"
#include "ir/walk.h"

// The macro's Name.mark is one more than the index of its latest.
typedef struct MacroConstant {
    SourcePos body;
    Inst *placeholder; // an empty OP_BLOCK where the #define stood, until the macro is used
    Variable *variable;
} MacroConstant;

static void scan_notes(Checker *checker) {
    Internals *internals = checker->internals;
    Module *module = checker->module;
    for (; internals->scanned_notes < internals->stream->notes.count; internals->scanned_notes++) {
        const Note *note = &internals->stream->notes.items[internals->scanned_notes];
        if (note->kind != NOTE_CONSTANT) continue;
        Inst *placeholder = ir_block(module, NULL);
        placeholder->form = note->after_blank_line ? FORM_BLANK_LINE : 0;
        PUSH(module->arena, internals->macro_constants, (MacroConstant){note->pos, placeholder, NULL});
        names_intern(&checker->context->names, note->text, note->length)->mark = internals->macro_constants.count;
    }
}

static Inst *comment_of(Checker *checker, const Note *note) {
    Inst *comment = ir_comment(checker->module, note->text, note->length);
    comment->pos = note->pos;
    comment->form = note->after_blank_line ? FORM_BLANK_LINE : 0;
    return comment;
}

static void flush_trailing(Checker *checker, InstList *list, uint32_t end) {
    Internals *internals = checker->internals;
    Struct *record = internals->commented_record;
    if (record) list = &record->members.items[record->members.count - 1].comments;
    for (; internals->flushed_notes < end && internals->after_declaration; internals->flushed_notes++) {
        const Note *note = &internals->stream->notes.items[internals->flushed_notes];
        if (note->kind != NOTE_COMMENT || !note->trailing) break;
        list_append(list, comment_of(checker, note));
        list->last->form = FORM_TRAILING;
    }
}

void flush_trailing_notes(Checker *checker, InstList *list) {
    if (!checker->at.nested) flush_trailing(checker, list, checker->internals->stream->notes.count);
}

// Those that follow the last statement go to `previous`. A constant is always global, and takes its comments along.
static void flush_into(Checker *checker, InstList *previous, InstList *list) {
    Internals *internals = checker->internals;
    InstList *globals = &checker->module->declarations, pending = {0};
    uint32_t end = checker->at.settled_notes;
    scan_notes(checker);
    flush_trailing(checker, previous, internals->statement_notes < end ? internals->statement_notes : end);
    for (bool after_constant = false; internals->flushed_notes < end; internals->flushed_notes++) {
        const Note *note = &internals->stream->notes.items[internals->flushed_notes];
        if (note->kind == NOTE_CONSTANT) {
            list_append_all(checker->at.function ? list : globals, pending);
            pending = (InstList){0};
            list_append(globals, internals->macro_constants.items[internals->placed_constants++].placeholder);
            if (internals->flushed_notes < internals->predefined_notes) internals->last_predefined = globals->last;
        } else if (after_constant && note->trailing) {
            list_append(globals, comment_of(checker, note));
            globals->last->form = FORM_TRAILING;
        } else {
            list_append(&pending, comment_of(checker, note));
        }
        after_constant = note->kind == NOTE_CONSTANT;
    }
    list_append_all(list, pending);
}

void flush_pending_notes(Checker *checker, InstList *list) { flush_into(checker, list, list); }

InstList take_comments(Checker *checker) {
    InstList comments = {0};
    if (checker->at.settled_notes <= checker->internals->flushed_notes) return comments;
    flush_into(checker, checker->at.function ? &checker->at.statements : &checker->module->declarations, &comments);
    return comments;
}

void give_comments_to_member(Checker *checker, Struct *record, InstList comments, bool blank_line) {
    Member *member = &record->members.items[record->members.count - 1];
    member->comments = comments;
    member->blank_line = blank_line;
    if (!checker->at.nested) {
        checker->internals->commented_record = record;
        checker->internals->after_declaration = true;
    }
    end_statement(checker);
}

void check_emit_global(Checker *checker, Inst *declaration) {
    // A built-in that is declared in the middle of code takes none of that code's comments.
    bool outside_code = !checker->at.function && !checker->at.nested;
    if (outside_code) {
        flush_notes(checker, &checker->module->declarations);
        declaration->form |= blank_line_form(checker);
        end_emitted(checker);
    }
    list_append(&checker->module->declarations, declaration);
}

typedef struct Dependencies {
    const Checker *checker;
    uint32_t index;
    bool declared_before;
} Dependencies;

static bool check_dependency(void *state, Inst *inst) {
    Dependencies *dependencies = state;
    if (inst->op != OP_LOAD) return true;
    const Variable *variable = ir_variable(dependencies->checker->module, inst);
    uint32_t mark = variable->name->mark;
    dependencies->declared_before &=
        mark && mark <= dependencies->index &&
        dependencies->checker->internals->macro_constants.items[mark - 1].variable == variable;
    return false;
}

static bool same_constant(const Module *module, const Variable *variable, const Inst *value) {
    Constant constant;
    return variable->type == value->type && variable->constant && ir_evaluate(module, value, &constant) &&
           !memcmp(constant.values, variable->constant->values, type_components(value->type) * sizeof(double));
}

Inst *name_macro_constant(Checker *checker, SourcePos pos, Inst *value) {
    Module *module = checker->module;
    if (!ir_is_constant(value) || !type_is_numeric(value->type) || checker->at.in_stand_in || has_either_sign(value))
        return value;
    const Expansion *expansion = source_expansion_at(&checker->context->sources, pos);
    scan_notes(checker);
    uint32_t mark = expansion ? expansion->macro->mark : 0;
    MacroConstant *constant = mark ? &checker->internals->macro_constants.items[mark - 1] : NULL;
    if (!constant || constant->body != expansion->body) return value;
    if (checker->at.nested && mark > checker->internals->placed_constants) return value;
    module->pos = pos;
    if (constant->variable)
        // What a bracketed body names may have changed.
        return (value->op == OP_LITERAL && !(value->form & FORM_BRACKETS)) ||
                       same_constant(module, constant->variable, value)
                   ? ir_load(module, constant->variable)
                   : value;
    Dependencies dependencies = {checker, mark - 1, true};
    ir_visit(value, FEATURES_EVERYTHING, check_dependency, &dependencies);
    if (!dependencies.declared_before) return value;
    Variable *variable = constant->variable = ir_new_variable(module, expansion->macro, value->type, STORAGE_PRIVATE);
    variable->flags |= VARIABLE_READ_ONLY;
    value->form &= ~FORM_BRACKETS;
    Inst *declaration = ir_declare_constant(module, variable, value);
    declaration->next = constant->placeholder->next;
    declaration->form = constant->placeholder->form;
    declaration->pos = variable->pos = constant->body;
    *(variable->declaration = constant->placeholder) = *declaration;
    return ir_load(module, variable);
}

// The comments that open the file stay above the host's constants, if an empty line ends them.
static void lift_opening_comments(InstList *declarations, Inst *last_predefined) {
    Inst *first = last_predefined->next, *last = NULL;
    for (Inst *inst = first; inst && inst->op == OP_COMMENT && inst->next; inst = inst->next)
        if (inst->next->form & FORM_BLANK_LINE) {
            last = inst;
            break;
        }
    if (!last) return;
    last_predefined->next = last->next;
    declarations->first->form |= FORM_BLANK_LINE;
    list_prepend_all(declarations, (InstList){first, last});
}

// Takes out the placeholders of macros that never became constants.
void finish_notes(Checker *checker) {
    if (!checker->internals->macro_constants.count) return;
    if (checker->internals->last_predefined)
        lift_opening_comments(&checker->module->declarations, checker->internals->last_predefined);
    InstList kept = {0};
    uint8_t blank_line = 0;
    bool after_placeholder = false;
    for (Inst *inst = checker->module->declarations.first, *next; inst; inst = next) {
        next = inst->next;
        if (inst->op == OP_BLOCK) {
            blank_line |= inst->form;
        } else {
            if (after_placeholder && inst->op == OP_COMMENT) inst->form &= ~FORM_TRAILING;
            inst->form |= blank_line;
            blank_line = 0;
            list_append(&kept, inst);
        }
        after_placeholder = inst->op == OP_BLOCK;
    }
    checker->module->declarations = kept;
}
