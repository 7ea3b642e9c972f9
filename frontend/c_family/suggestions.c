// Reports a name that is not declared, with the one that may have been meant.
#include "frontend/c_family/actions.h"
#include "frontend/c_family/parser.h"

#include "base/spelling.h"

enum { LONGEST_COMPARED = 48 };

static const char *nearest_declared(Checker *checker, const Name *name) {
    const NameTable *names = &checker->context->names;
    Suggestion suggestion = {.written = name->text};
    for (uint32_t i = 0; i < names->capacity; i++) {
        Name *other = names->slots[i];
        if (other && other->symbol && lookup(checker, other)) suggestion_offer(&suggestion, other->text);
    }
    return suggestion.best;
}

// Built-ins are bound only once they are met, so the likeliest slips are tried on the dialect: a swap, a letter too
// many.
static void meet_neighbours(Checker *checker, const Name *name) {
    char text[LONGEST_COMPARED + 1];
    for (uint32_t i = 0; i < name->length && name->length > 2; i++) {
        memcpy(text, name->text, name->length + 1);
        if (i) {
            text[i] = name->text[i - 1];
            text[i - 1] = name->text[i];
        }
        Name *swapped = intern(checker->context, text);
        if (!(swapped->token & WORD_MET) && text[0] > '9') meet_word(checker, swapped);
        memcpy(text, name->text, i);
        memcpy(text + i, name->text + i + 1, name->length - i);
        Name *shorter = intern(checker->context, text);
        if (!(shorter->token & WORD_MET) && text[0] > '9') meet_word(checker, shorter);
    }
}

Inst *report_undeclared(Checker *checker, Name *name) {
    const char *reason = why_word_is_refused(checker, name), *nearest = NULL;
    if (reason) return check_error(checker, "'%s' is not supported: %s", name->text, reason);
    if (name->length <= LONGEST_COMPARED) {
        meet_neighbours(checker, name);
        nearest = nearest_declared(checker, name);
    }
    if (nearest) return check_error(checker, "'%s' is not declared; did you mean '%s'?", name->text, nearest);
    Inst *error = check_error(checker, "'%s' is not declared", name->text);
    if (checker->dialect->undeclared_note)
        report_note(checker->context, checker->module->pos, "%s", checker->dialect->undeclared_note);
    return error;
}

Inst *report_missing_member(Checker *checker, TypeId type, const Name *name) {
    const Struct *record = type_struct(checker->module, type);
    Suggestion suggestion = {.written = name->text};
    for (uint32_t i = 0; record && i < record->members.count; i++)
        suggestion_offer(&suggestion, record->members.items[i].name->text);
    return check_error(checker, suggestion.best ? "%s has no member '%s'; did you mean '%s'?" : "%s has no member '%s'",
                       check_type_name(checker, type), name->text, suggestion.best);
}
