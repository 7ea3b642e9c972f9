// Makes every name legal, and keeps one thing from hiding another where the target's scopes differ from the source's.
#include "backends/printer/parts.h"
#include "base/prefix.h"
#include "ir/usage.h"
#include "ir/walk.h"

typedef enum Standing { WORD_FREE, WORD_LIBRARY, WORD_RESERVED } Standing;

// What is known of a spelling. Name.mark is its number, from 1.
typedef struct Word {
    struct Binding *visible;
    uint32_t seen_in, suffix; // the last function or struct that declared it; the last number put after it there
    Standing standing;
    uint32_t leaked_in, leaked_scope; // the unit, and its outermost scope, in which a loop left the name behind
} Word;

typedef struct Binding {
    Name **name; // in the thing that is named
    Word *word;
    struct Binding *hidden, *previous; // with the same name; in order of declaration
    const Function *function;
    uint32_t scope; // 0 for a global
    bool generated, hides;
} Binding;

typedef struct Namer {
    Module *module;
    const Syntax *syntax;
    WordIndex *reserved, *library;
    VECTOR(Word *) words;
    Binding *last, *spare;
    uint32_t unit, scope;
    uint32_t hiding; // how many visible locals hide something. While none does, expressions need no look
    uint8_t first_spelling[UINT8_MAX + 1], next_spelling[OP_COUNT];
    bool only_used;
} Namer;

_Static_assert(OP_COUNT < UINT8_MAX, "spellings are chained by bytes");

static uint8_t bucket_of(const char *word) { return (uint8_t)(word[0] * 37 + word[1]); }

static bool starts_with_word(const char *text, const Name *word) {
    return skip_prefix(&text, word->text) && !is_word_character(*text);
}

static Standing standing_of(const Namer *namer, const Name *name) {
    if (word_index_find(namer->reserved, name->text)) return WORD_RESERVED;
    if (namer->syntax->is_reserved && namer->syntax->is_reserved(name->text)) return WORD_RESERVED;
    for (unsigned op = namer->first_spelling[bucket_of(name->text)]; op; op = namer->next_spelling[op - 1])
        if (starts_with_word(spelling_of(namer->syntax, op - 1), name)) return WORD_LIBRARY;
    return namer->library && word_index_find(namer->library, name->text) ? WORD_LIBRARY : WORD_FREE;
}

static Word *word_of(Namer *namer, Name *name) {
    if (name->mark) return namer->words.items[name->mark - 1];
    Word *word = NEW(namer->module->arena, Word);
    word->standing = standing_of(namer, name);
    PUSH(namer->module->arena, namer->words, word);
    name->mark = namer->words.count;
    return word;
}

// The name without the underscores that languages reserve: leading, doubled and trailing ones, and that of `gl_`.
static Text stem_of(Namer *namer, const Name *name) {
    Text stem = text_new(namer->module->context);
    for (const char *at = name->text; *at; at++) {
        bool after_gl = text_length(&stem) == 2 && !memcmp(stem.start, "gl", 2);
        if (!text_length(&stem) && *at <= '9') text_char(&stem, 'u');
        if (*at != '_' || (text_length(&stem) && at[1] && at[1] != '_' && !after_gl)) text_char(&stem, *at);
    }
    if (!text_length(&stem)) text_char(&stem, 'u');
    return stem;
}

static void record_renaming(Module *module, const Name *from, const Name *to) {
    Arena *arena = module->arena;
    if (!module->device) module->device = data_object(arena);
    Data *pair = data_append(data_ensure(arena, module->device, "renamed", DATA_LIST), data_object(arena));
    data_set(pair, "from", data_string(arena, from->text));
    data_set(pair, "to", data_string(arena, to->text));
}

static void attach(Namer *namer, Binding *binding, Word *word) {
    binding->word = word;
    binding->hidden = word->visible;
    binding->hides = binding->scope && (word->visible || word->standing == WORD_LIBRARY);
    namer->hiding += binding->hides;
    word->visible = binding;
    if (word->seen_in != namer->unit) word->suffix = 0;
    word->seen_in = namer->unit;
}

static void detach(Namer *namer, Binding *binding) {
    Binding **link = &binding->word->visible;
    while (*link != binding) link = &(*link)->hidden;
    *link = binding->hidden;
    namer->hiding -= binding->hides;
}

// `filter_` for a word that is not allowed, and `x_2` for one that is taken.
static void give_new_name(Namer *namer, Binding *binding) {
    Name *old = *binding->name;
    Word *old_word = word_of(namer, old);
    if (old_word->seen_in != namer->unit) old_word->suffix = 0;
    old_word->seen_in = namer->unit;
    Text text = stem_of(namer, old);
    size_t stem_length = text_length(&text);
    for (uint32_t tries = 1;; tries++) {
        text.next = text.start + stem_length;
        if (tries > 1 || stem_length == old->length) text_char(&text, '_');
        if (tries > 1 || (stem_length == old->length && old_word->standing == WORD_FREE))
            text_integer(&text, ++old_word->suffix + 1);
        Name *name = names_intern(&namer->module->context->names, text.start, text_length(&text));
        Word *word = word_of(namer, name);
        if (word->standing == WORD_RESERVED && tries > 1) { // a reserved prefix
            *text.start = *text.start == 'u' ? 'v' : 'u';
        } else if (word->standing == WORD_FREE && !word->visible && word->seen_in != namer->unit) {
            *binding->name = name;
            attach(namer, binding, word);
            if (!binding->generated && binding->scope <= 1) record_renaming(namer->module, old, name);
            return;
        }
    }
}

static void rename_binding(Namer *namer, Binding *binding) {
    detach(namer, binding);
    give_new_name(namer, binding);
}

static Binding *new_binding(Namer *namer, Name **name, bool generated) {
    Binding *binding = namer->spare ? namer->spare : arena_take(namer->module->arena, sizeof *binding);
    if (namer->spare) namer->spare = binding->previous;
    *binding = (Binding){.name = name, .previous = namer->last, .scope = namer->scope, .generated = generated};
    return namer->last = binding;
}

static void close_scope(Namer *namer) {
    while (namer->last && namer->last->scope == namer->scope) {
        Binding *binding = namer->last;
        detach(namer, binding);
        namer->last = binding->previous;
        binding->previous = namer->spare;
        namer->spare = binding;
    }
    namer->scope--;
}

static void declare_local(Namer *namer, Variable *variable, bool may_hide) {
    Binding *binding = new_binding(namer, &variable->name, variable->flags & VARIABLE_GENERATED);
    Word *word = word_of(namer, variable->name);
    if (word->visible && word->visible->scope && word->visible->generated && !binding->generated)
        rename_binding(namer, word->visible);
    bool taken = word->visible && (word->visible->scope == namer->scope || binding->generated || !may_hide);
    taken |= may_hide && word->leaked_in == namer->unit && word->leaked_scope <= namer->scope;
    if (taken || word->standing == WORD_RESERVED || (word->standing == WORD_LIBRARY && binding->generated))
        give_new_name(namer, binding);
    else
        attach(namer, binding, word);
}

// Renames the locals that stand between a use and the thing that it means; with NULL, a function of the library.
static void use(Namer *namer, const Name *name, Name *const *meant) {
    if (!name->mark) return;
    Word *word = namer->words.items[name->mark - 1];
    while (word->visible && word->visible->scope && word->visible->name != meant) rename_binding(namer, word->visible);
}

static void use_type(Namer *namer, TypeId type) {
    if (type < TYPE_FIRST_COMPOUND) return;
    Struct *record = type_struct(namer->module, type_innermost(namer->module, type));
    if (record) use(namer, record->name, &record->name);
}

static void use_names_of(Namer *namer, const Inst *inst) {
    Module *module = namer->module;
    const char *row = spelling_of(namer->syntax, inst->op);
    size_t length = 0;
    while (is_word_character(row[length])) length++;
    if (length) use(namer, names_intern(&module->context->names, row, length), NULL);
    if (inst->op == OP_LOAD) {
        use(namer, ir_variable(module, inst)->name, &ir_variable(module, inst)->name);
    } else if (inst->op == OP_CALL) {
        use(namer, ir_function(module, inst)->name, NULL);
    } else if (inst->op == OP_CONSTRUCT || inst->op == OP_ZERO) {
        use_type(namer, inst->type);
    } else if (inst->op == OP_MEMBER && namer->syntax->anonymous_buffers && inst->first->op == OP_LOAD &&
               (inst->first->features & FEATURE_BUFFER)) {
        use(namer, ir_member_of(module, inst)->name, NULL);
    }
}

static void visit(Namer *namer, const Inst *inst);

static void visit_operands(Namer *namer, const Inst *inst) {
    FOR_OPERANDS (operand, inst)
        if (namer->hiding || (operand->features & FEATURE_DECLARE)) visit(namer, operand);
}

static void visit_declaration(Namer *namer, const Inst *declaration, bool may_hide) {
    Variable *variable = ir_variable(namer->module, declaration);
    if (namer->hiding) use_type(namer, variable->type);
    if (namer->syntax->scope_after_initializer) visit_operands(namer, declaration);
    declare_local(namer, variable, may_hide);
    if (!namer->syntax->scope_after_initializer) visit_operands(namer, declaration);
}

// FXC lets another loop declare such a name again, but no other declaration.
static void note_leaked_names(Namer *namer, const Inst *initialisers) {
    FOR_OPERANDS (start, initialisers) {
        if (start->op != OP_DECLARE) continue;
        Word *word = word_of(namer, ir_variable(namer->module, start)->name);
        if (word->leaked_in != namer->unit || word->leaked_scope > namer->scope) word->leaked_scope = namer->scope;
        word->leaked_in = namer->unit;
    }
}

// The strictest rules: the body shares the scope of the initialisers, and the steps see what it declares.
static void visit_loop(Namer *namer, const Inst *loop) {
    const Inst *condition = loop->first->next, *steps = condition->next;
    namer->scope++;
    FOR_OPERANDS (start, loop->first) {
        if (start->op == OP_DECLARE)
            visit_declaration(namer, start, !namer->syntax->loop_scope_leaks);
        else
            visit(namer, start);
    }
    if (namer->hiding && !(loop->form & FORM_DO)) visit(namer, condition);
    visit_operands(namer, steps->next);
    visit_operands(namer, steps);
    if (loop->form & FORM_DO) visit(namer, condition);
    close_scope(namer);
    if (namer->syntax->loop_scope_leaks) note_leaked_names(namer, loop->first);
}

static void visit(Namer *namer, const Inst *inst) {
    if (inst->op == OP_DECLARE) {
        visit_declaration(namer, inst, true);
    } else if (inst->op == OP_LOOP) {
        visit_loop(namer, inst);
    } else if (inst->op == OP_BLOCK) {
        namer->scope++;
        visit_operands(namer, inst);
        close_scope(namer);
    } else {
        if (namer->hiding) use_names_of(namer, inst);
        visit_operands(namer, inst);
    }
}

// Scope 1 is for members, whose new names the manifest lists, as it does those of globals.
static void name_locals(Namer *namer, Function *function) {
    namer->unit++;
    namer->scope = 2;
    FOR_EACH (parameter, function->parameters) {
        use_type(namer, (*parameter)->type);
        declare_local(namer, *parameter, true);
    }
    visit_operands(namer, function->body);
    close_scope(namer);
}

static void name_members(Namer *namer, Struct *record) {
    namer->unit++;
    namer->scope = 1;
    VECTOR(Member *) refused = {0};
    FOR_EACH (member, record->members) {
        Word *word = word_of(namer, member->name);
        if (word->standing == WORD_RESERVED || word->seen_in == namer->unit)
            PUSH(namer->module->arena, refused, member);
        word->seen_in = namer->unit;
    }
    FOR_EACH (member, refused) give_new_name(namer, new_binding(namer, &(*member)->name, false));
    close_scope(namer);
}

// GLSL names a texture's type by the scalar of its texel alone.
static bool same_handles(const Module *module, TypeId a, TypeId b) {
    Type left = *type_info(module, a), right = *type_info(module, b);
    return left.kind >= KIND_TEXTURE && left.kind == right.kind && left.dimension == right.dimension &&
           left.arrayed == right.arrayed && type_scalar(left.element) == type_scalar(right.element);
}

static bool same_parameters(const Module *module, const Function *a, const Function *b) {
    if (a->parameters.count != b->parameters.count) return false;
    for (uint32_t i = 0; i < a->parameters.count; i++) {
        TypeId left = a->parameters.items[i]->type, right = b->parameters.items[i]->type;
        // Compilers differ in whether half is a type of its own.
        bool floats = type_is_float(left) && type_is_float(right) && type_same_shape(left, right);
        if (left != right && !floats && !same_handles(module, left, right)) return false;
    }
    return true;
}

static bool may_overload(const Namer *namer, const Function *function, const Binding *others) {
    enum { MOST_OVERLOADS = 64 };
    if (!function || !namer->syntax->overloads || function->entry_point) return false;
    unsigned count = 0;
    for (; others; others = others->hidden)
        if (!others->function || others->function->entry_point ||
            same_parameters(namer->module, function, others->function) || ++count > MOST_OVERLOADS)
            return false;
    return true;
}

typedef VECTOR(Binding *) Bindings;

// Those that cannot keep their name wait until all that can have taken theirs.
static void declare_global(Namer *namer, Bindings *waiting, Name **name, bool generated, const Function *function) {
    Binding *binding = new_binding(namer, name, generated);
    binding->function = function;
    Word *word = word_of(namer, *name);
    if (word->standing == WORD_FREE && (!word->visible || may_overload(namer, function, word->visible)))
        attach(namer, binding, word);
    else
        PUSH(namer->module->arena, *waiting, binding);
}

// `cbuffer Scene` needs one name for its struct and another for the buffer.
static void lower_initial(Module *module, Variable *buffer) {
    char *text = arena_string(module->arena, buffer->name->text, buffer->name->length);
    if (!is_upper(*text)) return;
    bool acronym = is_upper(text[1]);
    for (char *at = text; is_upper(*at) && (at == text || (acronym && !is_lower(at[1]))); at++) *at = to_lower(*at);
    buffer->name = intern(module->context, text);
    buffer->flags |= VARIABLE_GENERATED;
}

static void declare_variable(Namer *namer, Bindings *waiting, Variable *variable, bool generated) {
    bool staged = variable->storage == STORAGE_INPUT || variable->storage == STORAGE_OUTPUT;
    if (staged && !variable->interface->source_name) variable->interface->source_name = variable->name;
    if (variable->storage == STORAGE_OVERRIDE || variable->storage >= STORAGE_UNIFORM) {
        if (!variable->resource->source_name) variable->resource->source_name = variable->name;
        Struct *record = type_struct(namer->module, variable->type);
        if (record && record->name == variable->name && !namer->syntax->anonymous_buffers)
            lower_initial(namer->module, variable);
        if (record && variable->resource->anonymous && namer->syntax->anonymous_buffers)
            FOR_EACH (member, record->members) declare_global(namer, waiting, &member->name, false, NULL);
    }
    declare_global(namer, waiting, &variable->name, generated, NULL);
}

// Who has the first claim to a name.
typedef enum Claim { CLAIM_ENTRY_POINT, CLAIM_USER, CLAIM_OURS, CLAIM_COUNT } Claim;

static void declare_with_claim(Namer *namer, Bindings *waiting, const Inst *inst, Claim claim) {
    bool ours = claim == CLAIM_OURS;
    if (inst->op == OP_FUNCTION) {
        Function *function = ir_function(namer->module, inst);
        Claim own = function->generated || function->stand_in ? CLAIM_OURS : CLAIM_USER;
        if (claim == (function->entry_point ? CLAIM_ENTRY_POINT : own))
            declare_global(namer, waiting, &function->name, ours, function);
    } else if (claim == CLAIM_ENTRY_POINT) {
        return;
    } else if (inst->op == OP_STRUCT) {
        Struct *record = type_struct(namer->module, inst->type);
        if (ours == (record->generated || record->stand_in)) declare_global(namer, waiting, &record->name, ours, NULL);
    } else {
        Variable *variable = ir_variable(namer->module, inst);
        if (ours == ((variable->flags & (VARIABLE_GENERATED | VARIABLE_STAND_IN)) != 0))
            declare_variable(namer, waiting, variable, ours);
    }
}

static bool is_named(const Namer *namer, const Inst *inst) {
    return inst->op != OP_COMMENT && (!namer->only_used || ir_declaration_is_used(namer->module, inst));
}

static void name_module(Module *module, const Syntax *syntax, bool only_used) {
    Namer namer = {.module = module, .syntax = syntax, .only_used = only_used};
    names_forget_meanings(&module->context->names);
    namer.reserved = word_index(module->arena, syntax->reserved);
    if (syntax->library.count) namer.library = word_index(module->arena, syntax->library);
    for (unsigned op = 0; op < OP_COUNT; op++) {
        uint8_t *first = &namer.first_spelling[bucket_of(spelling_of(syntax, op))];
        namer.next_spelling[op] = *first;
        *first = (uint8_t)(op + 1);
    }

    Inst *first = module->declarations.first;
    for (const Inst *inst = first; inst; inst = inst->next)
        if (inst->op == OP_STRUCT && is_named(&namer, inst)) name_members(&namer, type_struct(module, inst->type));
    namer.unit++;
    namer.scope = 0;
    Bindings waiting = {0};
    for (Claim claim = 0; claim < CLAIM_COUNT; claim++)
        for (const Inst *inst = first; inst; inst = inst->next)
            if (is_named(&namer, inst)) declare_with_claim(&namer, &waiting, inst, claim);
    FOR_EACH (binding, waiting) give_new_name(&namer, *binding);
    for (const Inst *inst = first; inst; inst = inst->next)
        if (inst->op == OP_FUNCTION && is_named(&namer, inst)) name_locals(&namer, ir_function(module, inst));
}

void assign_names(Module *module, const Syntax *syntax) { name_module(module, syntax, false); }
void assign_used_names(Module *module, const Syntax *syntax) { name_module(module, syntax, true); }
