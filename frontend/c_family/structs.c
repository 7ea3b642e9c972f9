// Structs, and the blocks that are the bodies of buffers.
#include "frontend/c_family/actions.h"

#include "ir/walk.h"

enum { LIMIT_STRUCT_NESTING = 32, LIMIT_MEMBERS = 1 << 16 };

static Scope *open_members(Checker *checker, ScopeKind kind, Name *name) {
    Module *module = checker->module;
    InstList comments = take_comments(checker);
    TypeId type = type_new_struct(module, name ? name : intern(checker->context, "Unnamed"), module->pos);
    Scope *scope = open_scope(checker, kind, checker->at.brace_depth + 1);
    scope->comments = comments;
    scope->form = blank_line_form(checker);
    scope->record = type_struct(module, type);
    scope->record->generated = !name;
    scope->record->stand_in = checker->at.in_stand_in;
    end_head(checker);
    return scope;
}

static void inherit(Checker *checker, Struct *record, StructInfo *info, TypeId base) {
    StructInfo *inherited = struct_info(checker->module, base);
    if (!inherited || !inherited->complete) {
        if (base != TYPE_ERROR) check_error(checker, "only a struct can be inherited from");
        return;
    }
    if (inherited->generation == LIMIT_STRUCT_NESTING) {
        check_error(checker, "a struct has more bases than the limit of %d", LIMIT_STRUCT_NESTING);
        return;
    }
    info->generation = inherited->generation + 1;
    info->base = base;
    info->space.base = &inherited->space;
    FOR_EACH (member, type_struct(checker->module, base)->members) {
        Member *copy = ir_add_member(checker->module, record, member->name, member->type);
        *copy = *member;
        copy->comments = (InstList){0};
    }
}

Scope *open_struct(Checker *checker, Name *name, TypeId base) {
    Symbol *symbol = name ? check_bind(checker, name, SYMBOL_TYPE, checker->module->pos) : NULL;
    Scope *scope = open_members(checker, SCOPE_STRUCT, name);
    Struct *record = scope->record;
    Namespace *outer = checker->at.space;
    StructInfo *info = record->info = NEW(checker->module->arena, StructInfo);
    info->space = (Namespace){.name = record->name, .outer = outer, .depth = outer ? outer->depth + 1 : 1};
    if (symbol) symbol->type = record->type;
    if (base != TYPE_VOID) inherit(checker, record, info, base);
    if (checker->dialect->language == LANGUAGE_HLSL) enter_namespace(checker, &info->space);
    return scope;
}

static void refuse_repeated_members(Checker *checker, const Struct *record) {
    uint32_t inherited = record->info && record->info->base ? type_length(checker->module, record->info->base) : 0;
    for (uint32_t i = inherited; i < record->members.count; i++) {
        const Member *member = &record->members.items[i];
        if (member->name->token & WORD_IS_MEMBER)
            report_error(checker->context, member->pos, "the member '%s' is already declared", member->name->text);
        member->name->token |= WORD_IS_MEMBER;
    }
    FOR_EACH (member, record->members) member->name->token &= ~WORD_IS_MEMBER;
}

// Declares the struct, and gives the scope's last state.
static Scope close_members(Checker *checker, Scope *scope) {
    Module *module = checker->module;
    Struct *record = scope->record;
    refuse_repeated_members(checker, record);
    InstList last_comments = take_comments(checker);
    Scope closed = *scope;
    close_scope(checker, scope);
    list_append_all(&module->declarations, closed.comments);
    module->pos = record->pos;
    list_append(&module->declarations, ir_declare_struct(module, record->type));
    module->declarations.last->form = closed.form;
    list_append_all(&module->declarations, last_comments);
    end_emitted(checker);
    return closed;
}

TypeId close_struct(Checker *checker, Scope *scope) {
    Scope closed = close_members(checker, scope);
    closed.record->info->complete = true;
    Method *first = NULL;
    for (Method *method = closed.methods, *next; method; first = method, method = next) {
        next = method->next;
        method->next = first;
    }
    for (; first; first = first->next) define_method(checker, first);
    return closed.record->type;
}

Scope *open_block(Checker *checker, Specifier qualifiers, Declaration *head) {
    checker->module->pos = head->pos;
    if (head->name) refuse_qualified_name(checker, head->name, head->pos);
    Scope *scope = open_members(checker, SCOPE_BLOCK, head->name);
    scope->record->block = true;
    scope->head = head;
    head->specifier = qualifiers;
    head->specifier.type = scope->record->type;
    return scope;
}

Inst *unfinished_member(Checker *checker, const Name *name) {
    Module *module = checker->module;
    Scope *scope = checker->at.scope;
    int32_t number = scope->kind == SCOPE_BLOCK ? ir_find_member(module, scope->record, name) : -1;
    if (number < 0) return NULL;
    if (!scope->unfinished)
        scope->unfinished = ir_new_variable(module, scope->record->name, scope->record->type, STORAGE_UNIFORM);
    return ir_member(module, ir_load(module, scope->unfinished), (uint32_t)number);
}

typedef struct Finishing {
    Walk walk;
    Checker *checker;
    const Variable *unfinished;
} Finishing;

static Inst *finish_member(Walk *walk, Inst *inst) {
    const Finishing *finishing = (Finishing *)walk;
    if (inst->op != OP_MEMBER || inst->first->op != OP_LOAD ||
        ir_variable(walk->module, inst->first) != finishing->unfinished)
        return inst;
    Checker *checker = finishing->checker;
    return check_convert(checker, check_name(checker, ir_member_of(walk->module, inst)->name), inst->type);
}

void close_block(Checker *checker, Scope *scope, Declaration *instance) {
    Scope closed = close_members(checker, scope);
    if (instance) settle_declaration(checker, closed.head->specifier, instance);
    checker->module->pos = closed.head->pos;
    if (!checker->dialect->declare_block)
        check_error(checker, "this language has no blocks");
    else if (!instance || instance->specifier.type != TYPE_ERROR)
        checker->dialect->declare_block(checker, closed.head, instance);
    Finishing finishing = {
        {.module = checker->module, .features = FEATURE_BUFFER, .leave = finish_member}, checker, closed.unfinished};
    for (Declaration *each = reverse_declarations(closed.statics); each; each = each->next) {
        each->initial = ir_rewrite(&finishing.walk, each->initial);
        checker->module->pos = each->pos;
        checker->dialect->declare_global(checker, each);
    }
}

static const char *why_no_member(const Checker *checker, const Struct *record, const Declaration *declaration) {
    const Module *module = checker->module;
    TypeId type = declaration->specifier.type, innermost = type_innermost(module, type);
    const StructInfo *info = struct_info(module, innermost);
    if (innermost == TYPE_VOID || innermost == checker->string_type) return "has a type that holds no value";
    if (info && !info->complete) return "is of a struct that is not complete";
    if (info && type_struct(module, innermost)->nesting >= LIMIT_STRUCT_NESTING)
        return "nests structs past the limit of 32";
    if (record->member_count + (info ? type_struct(module, innermost)->member_count : 0) >= LIMIT_MEMBERS)
        return "takes the struct past the limit of 65536 members, with those of the structs in it";
    if ((record->scalar_count + type_scalar_count(module, type)) * sizeof(float) > LIMIT_TYPE_BYTES)
        return "makes the struct larger than the limit of 256 MB";
    if (has_open_size(module, record->block ? type_element(module, type) : type)) return "needs a size";
    if (!record->block && declaration->initial) return "cannot have an initialiser";
    return NULL;
}

void declare_member(Checker *checker, Declaration *declaration) {
    Module *module = checker->module;
    Struct *record = checker->at.scope->record;
    TypeId type = declaration->specifier.type;
    refuse_qualified_name(checker, declaration->name, declaration->pos);
    bool object = type_is_handle(module, type_innermost(module, type)) || type_info(module, type)->buffer ||
                  type == checker->string_type || type_is_empty(module, type);
    if (declaration->specifier.qualifiers & (QUALIFIER_STATIC | QUALIFIER_WORKGROUP) ||
        (record->block && object && checker->dialect->language == LANGUAGE_HLSL)) {
        Scope *scope = checker->at.scope;
        if (scope->unfinished && declaration->initial && declaration->initial->features & FEATURE_BUFFER) {
            declaration->next = scope->statics;
            scope->statics = declaration;
        } else {
            checker->dialect->declare_global(checker, declaration);
        }
        return;
    }
    const char *reason = why_no_member(checker, record, declaration);
    if (reason) {
        check_error(checker, "the member '%s' %s", declaration->name->text, reason);
        return;
    }
    InstList comments = take_comments(checker);
    Member *member = ir_add_member(module, record, declaration->name, type);
    member->declared = declaration;
    member->initial = declaration->initial && ir_is_constant(declaration->initial) ? declaration->initial : NULL;
    give_comments_to_member(checker, record, comments, blank_line_form(checker));
    if (checker->dialect->on_member) checker->dialect->on_member(checker, member);
}

// The loose buffer stands where its first member did, and later ones may be of structs that were declared since.
static void move_structs_before_loose_buffer(Checker *checker) {
    Module *module = checker->module;
    InstList before = {0}, after = {0}, comments = {0}, *previous = &before;
    for (Inst *inst = module->declarations.first, *next; inst; inst = next) {
        next = inst->next;
        if (inst->op == OP_COMMENT) {
            list_append(inst->form & FORM_TRAILING && !comments.first ? previous : &comments, inst);
            continue;
        }
        bool is_buffer = inst->op == OP_STRUCT && inst->type == checker->loose_uniforms->type;
        bool moves = inst->op == OP_STRUCT && !type_struct(module, inst->type)->block;
        previous = is_buffer || (after.first && !moves) ? &after : &before;
        list_append_all(previous, comments);
        list_append(previous, inst);
        comments = (InstList){0};
    }
    list_append_all(&before, after);
    list_append_all(&before, comments);
    module->declarations = before;
}

void order_structs(Checker *checker) {
    if (checker->internals->loose_uniforms_hold_structs) move_structs_before_loose_buffer(checker);
}

void fill_empty_structs(Checker *checker) {
    Module *module = checker->module;
    FOR_EACH (type, module->types) {
        Struct *record = (*type)->record;
        // Only HLSL has empty structs.
        if (record && record->info && !record->members.count)
            ir_add_member(module, record, intern(checker->context, "unused"), TYPE_INT);
    }
}
