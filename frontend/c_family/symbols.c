// Binds names and finds them. Each name has a chain of its symbols: locals first, innermost first, then globals.
#include "frontend/c_family/grammar.h"
#include "frontend/c_family/parser.h"

static const uint8_t terminals[SYMBOL_KEYWORD + 1] = {
    [SYMBOL_TYPE] = T_TYPE,        [SYMBOL_GENERIC_TYPE] = T_GENERIC,    [SYMBOL_GENERIC_METHOD] = T_GENERIC,
    [SYMBOL_TEMPLATE] = T_GENERIC, [SYMBOL_OBJECT_TYPE] = T_OBJECT_TYPE,
};

// A walk along the name's chain is about to be made.
static void count_namesakes(const Checker *checker, const Name *name) {
    uint32_t count = 0;
    for (const Symbol *symbol = name->symbol; symbol; symbol = symbol->shadowed) count++;
    spend_steps(checker->context, checker->module->pos, 2 * count, "one name is declared in too many scopes");
}

bool symbol_is_visible(const Checker *checker, const Symbol *symbol) {
    if (symbol->level) return symbol->level > checker->at.hidden_levels;
    if (!symbol->space || symbol->space->open || symbol->space->used) return true;
    const Namespace *here = checker->at.space;
    return checker->rules.sees_shallower_namespaces && here && symbol->space->depth < here->depth &&
           !symbol->built_in && !checker->at.in_stand_in;
}

Symbol *lookup_scoped(Checker *checker, Name *name, uint32_t kinds) {
    count_namesakes(checker, name);
    Symbol *best = NULL;
    for (Symbol *symbol = name->symbol; symbol; symbol = symbol->shadowed) {
        if (symbol->kind == SYMBOL_ALIAS) {
            if (symbol->target && kinds & KIND_BIT(symbol->target->kind)) return symbol->target;
            continue;
        }
        if (!(kinds & KIND_BIT(symbol->kind)) || !symbol_is_visible(checker, symbol)) continue;
        if (symbol->level) return symbol;
        if (!best || (symbol->space && (!best->space || symbol->space->depth > best->space->depth))) best = symbol;
    }
    return best;
}

Symbol *check_lookup(Checker *checker, Name *name) { return lookup(checker, name); }

Symbol *lookup_member(const Checker *checker, const Namespace *space, Name *name, uint32_t kinds) {
    do {
        count_namesakes(checker, name);
        for (Symbol *symbol = name->symbol; symbol; symbol = symbol->shadowed)
            if (!symbol->level && symbol->space == space && kinds & KIND_BIT(symbol->kind)) return symbol;
    } while (space && (space = space->base));
    return NULL;
}

// With for_scope_leaks a loop's variables belong to the scope around it.
static Scope *binding_scope(const Checker *checker) {
    Scope *scope = checker->at.scope;
    return scope->kind == SCOPE_FOR_START && checker->rules.for_scope_leaks ? scope->outer : scope;
}

Symbol *lookup_here(Checker *checker, Name *name, uint32_t kinds) {
    const Scope *scope = binding_scope(checker);
    bool local = scope->kind >= SCOPE_FUNCTION;
    for (Symbol *symbol = name->symbol; symbol; symbol = symbol->shadowed) {
        if (local && symbol->level != scope->level) break;
        if ((local || (!symbol->level && symbol->space == checker->at.space)) && kinds & KIND_BIT(symbol->kind))
            return symbol;
    }
    return NULL;
}

static Symbol *new_symbol(Checker *checker, Name *name, SymbolKind kind) {
    Symbol *symbol = checker->internals->spare_symbols;
    if (symbol)
        checker->internals->spare_symbols = symbol->neighbor;
    else
        symbol = arena_take(checker->module->arena, sizeof *symbol);
    *symbol = (Symbol){.kind = (uint8_t)kind, .terminal = terminals[kind] ? terminals[kind] : T_NAME, .name = name};
    if (symbol->terminal == T_GENERIC) name->token |= WORD_PEEKS;
    if (UNLIKELY(kind == SYMBOL_NAMESPACE)) {
        symbol->members = NEW(checker->module->arena, Namespace);
        *symbol->members = (Namespace){.name = name, .depth = 1};
        name->token |= WORD_SCOPED | WORD_QUALIFIES;
    }
    return symbol;
}

static bool may_redeclare(const Checker *checker, const Symbol *old, SymbolKind kind) {
    if (old->built_in || old->past_loop || checker->at.scope->kind == SCOPE_FOR_START) return true;
    if (old->kind == SYMBOL_VARIABLE && old->variable->storage == STORAGE_PARAMETER && !checker->at.binding_parameters)
        return true;
    if (old->kind == SYMBOL_VARIABLE && old->variable->flags & VARIABLE_CONSTANT && checker->rules.redeclares_constants)
        return true;
    if (old->kind == SYMBOL_TYPE && KINDS_VALUE & KIND_BIT(kind)) return checker->rules.converts_freely;
    // Calls and values are told apart by their syntax.
    return !(KINDS_CALLED & KIND_BIT(old->kind)) != !(KINDS_CALLED & KIND_BIT(kind)) && old->kind != SYMBOL_TYPE &&
           kind != SYMBOL_TYPE;
}

void refuse_qualified_name(Checker *checker, const Name *name, SourcePos pos) {
    if (UNLIKELY(name->token & WORD_SCOPED) && strchr(name->text, ':'))
        report_error(checker->context, pos, "a new name cannot be qualified, as '%s' is", name->text);
}

Symbol *check_bind(Checker *checker, Name *name, SymbolKind kind, SourcePos pos) {
    if (name->symbol && kind != SYMBOL_NAMESPACE) {
        const Symbol *old = lookup_here(checker, name, KINDS_NAMED);
        if (old && !may_redeclare(checker, old, kind) && !checker->at.in_stand_in)
            report_error(checker->context, pos, "'%s' is already declared here", name->text);
        else if (kind != SYMBOL_FUNCTION)
            refuse_qualified_name(checker, name, pos);
    }
    Scope *scope = binding_scope(checker);
    Symbol *symbol = new_symbol(checker, name, kind), **link = &name->symbol;
    if (scope->kind >= SCOPE_FUNCTION) {
        symbol->level = scope->level;
        symbol->neighbor = scope->symbols;
        scope->symbols = symbol;
    } else {
        while (*link && (*link)->level) link = &(*link)->shadowed;
        symbol->built_in = checker->at.in_stand_in;
        symbol->space = checker->at.space;
        if (symbol->space) {
            count_namesakes(checker, name);
            name->token |= WORD_SCOPED;
            symbol->space->name->token |= WORD_QUALIFIES;
        }
    }
    symbol->shadowed = *link;
    return *link = symbol;
}

Symbol *check_bind_built_in(Checker *checker, Name *name, SymbolKind kind) {
    Symbol **link = &name->symbol;
    while (*link) link = &(*link)->shadowed;
    *link = new_symbol(checker, name, kind);
    (*link)->built_in = true;
    return *link;
}

void meet_word(Checker *checker, Name *word) {
    word->token |= WORD_MET;
    if (!bind_keyword(checker, word) && checker->dialect->meet_word) checker->dialect->meet_word(checker, word);
}

static const Namespace *namespace_named(Checker *checker, Name *name) {
    const Symbol *symbol = lookup_scoped(checker, name, KIND_BIT(SYMBOL_NAMESPACE));
    if (!symbol) symbol = lookup_scoped(checker, name, KIND_BIT(SYMBOL_TYPE));
    if (!symbol || symbol->kind == SYMBOL_NAMESPACE) return symbol ? symbol->members : NULL;
    const StructInfo *info = struct_info(checker->module, symbol->type);
    return info ? &info->space : NULL;
}

Name *qualify_word(Checker *checker, Name *qualifier, Name *name) {
    Text text = text_new(checker->context);
    text_string(&text, qualifier ? qualifier->text : "");
    text_string(&text, "::");
    text_add(&text, name->text, name->length);
    Name *word = names_intern(&checker->context->names, text.start, text_length(&text));
    const Namespace *space = qualifier ? namespace_named(checker, qualifier) : NULL;
    word->token = WORD_MET | WORD_SCOPED | (name->token & WORD_QUALIFIES);
    // One alias for each thing that can share the name.
    const uint32_t groups[] = {KINDS_NAMED & ~KINDS_CALLED, KINDS_CALLED, KIND_BIT(SYMBOL_NAMESPACE)};
    Symbol **link = &word->symbol;
    for (size_t i = 0; i < COUNT_OF(groups); i++, link = &(*link)->shadowed) {
        // A wrong declaration may have bound the whole word.
        while (*link && (*link)->kind != SYMBOL_ALIAS) link = &(*link)->shadowed;
        if (!*link) *link = new_symbol(checker, word, SYMBOL_ALIAS);
        (*link)->target = qualifier && !space ? NULL : lookup_member(checker, space, name, groups[i]);
    }
    return word;
}

const char *check_qualified_name(Checker *checker, const Namespace *space, const Name *name, const char *separator) {
    const char *text = name->text;
    for (; space; space = space->outer)
        text = arena_format(checker->module->arena, "%s%s%s", space->name->text, separator, text);
    return text;
}
