// Takes handles out of structs. A variable becomes one for its plain data and one for each handle; a handle that a
// function returns becomes an out parameter. While a tree is rewritten, a value of such a type is a bundle: an
// OP_CONSTRUCT of the old type, whose operands are the new parts.
#include "ir/passes/edit.h"
#include "ir/passes/handles.h"
#include "ir/passes/parts.h"
#include "ir/passes/resources.h"

enum { MOST_PARTS = 1024 };

typedef struct Part {
    Name *path; // NULL for the plain data, and for a type that is itself a handle
    TypeId type;
    const Member *member;
    const char *spelling; // of the path in the source, with `[]` for an index
} Part;

typedef struct Split {
    VECTOR(Part) parts; // the plain data, if there is any, is first
    bool has_data, has_handles;
    struct MemberSplit {
        uint32_t data_member, first_handle;
    } * members;
} Split;

typedef struct Splitter {
    Walk walk;
    VariableList results; // of the function that is being rewritten
} Splitter;

static Split split_of(Module *module, TypeId type);

static bool holds_resource(const Module *module, TypeId type) {
    if (type < TYPE_FIRST_COMPOUND) return false;
    const Struct *record = type_struct(module, type_innermost(module, type));
    return record && record->scratch && ((const Split *)record->scratch)->has_handles;
}

static void plan_struct(Module *module, Struct *record) {
    bool mixed = false;
    FOR_EACH (member, record->members)
        mixed |= type_is_resource(module, member->type) || holds_resource(module, member->type);
    if (!mixed) return;
    Split *split = record->scratch = NEW(module->arena, Split);
    split->members = NEW_ARRAY(module->arena, struct MemberSplit, record->members.count);
    Struct *data = derive_struct(module, record);
    FOR_EACH (member, record->members) {
        Split inner = split_of(module, member->type);
        split->members[member - record->members.items].data_member = data->members.count;
        if (inner.has_data) derive_member(module, data, member, member->name, inner.parts.items[0].type);
    }
    split->has_handles = true;
    split->has_data = data->members.count;
    if (split->has_data) PUSH(module->arena, split->parts, (Part){.type = data->type});
    FOR_EACH (member, record->members) {
        Split inner = split_of(module, member->type);
        split->members[member - record->members.items].first_handle = split->parts.count;
        for (const Part *part = inner.parts.items + inner.has_data; part < inner.parts.items + inner.parts.count;
             part++) {
            Name *path = part->path ? join_names(module, member->name, part->path->text) : member->name;
            PUSH(module->arena, split->parts,
                 (Part){path, part->type, part->member ? part->member : member,
                        arena_format(module->arena, ".%s%s", member->name->text, part->path ? part->spelling : "")});
        }
        if (split->parts.count > MOST_PARTS)
            report_fatal(module->context, record->pos, "a struct holds more than %d textures and samplers", MOST_PARTS);
    }
}

static Split split_of(Module *module, TypeId type) {
    bool resource = type_is_resource(module, type);
    Split split = {.has_data = !resource, .has_handles = resource};
    if (!holds_resource(module, type)) {
        PUSH(module->arena, split.parts, (Part){.type = type});
        return split;
    }
    const Split *inner = type_struct(module, type_innermost(module, type))->scratch;
    if (type_struct(module, type)) return *inner;
    split.has_data = inner->has_data;
    split.has_handles = true;
    FOR_EACH (part, inner->parts) {
        Part repeated = {part->path, type_with_innermost(module, type, part->type), part->member, part->spelling};
        for (TypeId level = type; part->path && !type_struct(module, level); level = type_element(module, level))
            repeated.spelling = arena_format(module->arena, "[]%s", repeated.spelling);
        PUSH(module->arena, split.parts, repeated);
    }
    return split;
}

static void make_global_resource(Module *module, Variable *variable, const Name *stem, const Part *part) {
    const char *spelling = stem ? arena_format(module->arena, "%s%s", stem->text, part->spelling) : part->spelling + 1;
    bool is_buffer = !type_is_handle(module, type_innermost(module, part->type));
    variable->storage = is_buffer ? STORAGE_BUFFER : STORAGE_HANDLE;
    *variable->resource = (Resource){.group = UNASSIGNED,
                                     .binding = UNASSIGNED,
                                     .rules = RULES_TIGHT,
                                     .access = variable->resource->access,
                                     .source_name = intern(module->context, spelling),
                                     .data = data_copy(module->arena, part->member->data)};
}

// Sets the variable's scratch to those that replace it.
static VariableList *split_variable(Module *module, Variable *variable) {
    VariableList *pieces = variable->scratch = NEW(module->arena, VariableList);
    bool bound = variable->storage >= STORAGE_UNIFORM;
    const Name *stem = bound && variable->resource->anonymous ? NULL : variable->name;
    Split split = split_of(module, variable->type);
    FOR_EACH (part, split.parts) {
        Name *name = part->path ? join_names(module, stem, part->path->text) : variable->name;
        Variable *piece = derive_variable(module, variable, name, part->type);
        if (bound && part->path) {
            piece->flags &= stem ? UINT16_MAX : ~VARIABLE_GENERATED;
            make_global_resource(module, piece, stem, part);
        } else if (bound) {
            piece->resource = variable->resource;
        } else if (part->path && piece->storage == STORAGE_PARAMETER && !(piece->flags & VARIABLE_OUT)) {
            piece->flags |= VARIABLE_SPARE_PIECE;
        }
        PUSH(module->arena, *pieces, piece);
    }
    return pieces;
}

static Inst *bundle(Module *module, TypeId type, InstList before, InstList parts) {
    return ir_sequence(module, before,
                       holds_resource(module, type) ? ir_construct(module, type, parts.first) : parts.first);
}

// The chain of a value's parts. What must run first goes to `before`.
static Inst *unbundle(Module *module, Inst *value, InstList *before) {
    value->next = NULL;
    if (!holds_resource(module, value->type) && !type_is_resource(module, value->type)) return value;
    if (value->op == OP_SEQUENCE) {
        Inst *rest = value->first;
        while (rest->next) list_append(before, take_operand(&rest));
        return unbundle(module, rest, before);
    }
    return holds_resource(module, value->type) ? value->first : value;
}

static InstList load_all(Module *module, const VariableList *variables) {
    InstList loads = {0};
    FOR_EACH (variable, *variables) list_append(&loads, ir_load(module, *variable));
    return loads;
}

static Inst *split_member(Module *module, const Inst *inst) {
    const Split *outer = type_struct(module, inst->first->type)->scratch;
    struct MemberSplit at = outer->members[inst->immediate];
    Split inner = split_of(module, inst->type);
    InstList before = {0}, parts = {0};
    Inst *rest = unbundle(module, inst->first, &before);
    for (uint32_t i = 0; rest; i++) {
        Inst *part = take_operand(&rest);
        if (i == 0 && outer->has_data && inner.has_data)
            list_append(&parts, ir_member(module, part, at.data_member));
        else if (i >= at.first_handle && i < at.first_handle + inner.parts.count - inner.has_data)
            list_append(&parts, part);
        else if (ir_has_effect(part))
            list_append(&before, part);
    }
    return bundle(module, inst->type, before, parts);
}

static Inst *split_index(Module *module, const Inst *inst) {
    InstList before = {0}, parts = {0};
    Inst *index = inst->first->next, *rest = unbundle(module, inst->first, &before);
    if (ir_has_effect(index)) index = ir_pin(module, &before, index, "index");
    while (rest) list_append(&parts, ir_index(module, take_operand(&rest), ir_clone(module, index)));
    return bundle(module, inst->type, before, parts);
}

static Inst *split_construct(Module *module, Inst *inst) {
    Split split = split_of(module, inst->type);
    bool is_array = !type_struct(module, inst->type);
    InstList before = {0}, parts = {0}, *gathered = NEW_ARRAY(module->arena, InstList, split.parts.count);
    uint32_t handle = split.has_data;
    for (Inst *operands = inst->first; operands;) {
        bool has_data = split_of(module, operands->type).has_data;
        Inst *rest = unbundle(module, take_operand(&operands), &before);
        if (has_data) list_append(gathered, take_operand(&rest));
        if (is_array) handle = has_data;
        while (rest) list_append(&gathered[handle++], take_operand(&rest));
    }
    for (uint32_t i = 0; i < split.parts.count; i++) {
        bool whole = is_array || (i == 0 && split.has_data);
        list_append(&parts,
                    whole ? ir_construct(module, split.parts.items[i].type, gathered[i].first) : gathered[i].first);
    }
    return bundle(module, inst->type, before, parts);
}

static Inst *split_zero(Module *module, const Inst *inst) {
    InstList before = {0}, parts = {0};
    Split split = split_of(module, inst->type);
    FOR_EACH (part, split.parts)
        list_append(&parts, part->path ? ir_load(module, ir_temporary(module, &before, "unset", part->type, NULL))
                                       : ir_zero(module, part->type));
    return bundle(module, inst->type, before, parts);
}

static Inst *split_choice(Module *module, const Inst *inst) {
    const Inst *arm = inst->first->next;
    if (inst->op == OP_CHOOSE && (arm->features | arm->next->features) & FEATURE_WRITES_GLOBAL)
        report_error(module->context, inst->pos, "a choice between structs that hold buffers cannot have side effects");
    InstList before = {0}, parts = {0};
    Inst *rest = inst->first, *condition = ir_hold(module, &before, take_operand(&rest), "chosen");
    Inst *first = unbundle(module, take_operand(&rest), &before), *second = unbundle(module, rest, &before);
    while (first)
        list_append(&parts,
                    IR(module, OP_CHOOSE, ir_clone(module, condition), take_operand(&first), take_operand(&second)));
    return bundle(module, inst->type, before, parts);
}

static Inst *split_store(const Walk *walk, const Inst *inst) {
    Module *module = walk->module;
    InstList before = {0}, parts = {0};
    Inst *value = inst->first->next, *places = unbundle(module, inst->first, &before);
    for (Inst *values = unbundle(module, value, &before); places;) {
        Inst *place = take_operand(&places);
        list_append(&parts, ir_clone(module, place));
        list_append(&before, ir_store(module, place, take_operand(&values)));
    }
    if (walk->parent->op == OP_BLOCK) return ir_statements(module, before);
    return bundle(module, inst->type, before, parts);
}

static Inst *split_declaration(const Walk *walk, Inst *inst) {
    Module *module = walk->module;
    InstList before = {0};
    Inst *values = inst->first ? unbundle(module, inst->first, &before) : NULL;
    const VariableList *pieces = split_variable(module, ir_variable(module, inst));
    if (!walk->function && before.first)
        report_error(module->context, inst->pos,
                     "a global that holds textures cannot take its first value from a call");
    FOR_EACH (piece, *pieces) list_append(&before, ir_declare(module, *piece, values ? take_operand(&values) : NULL));
    if (walk->function) return ir_statements(module, before);
    for (Inst *rest = before.first, *anchor = inst; rest;) anchor = declare_after(module, anchor, take_operand(&rest));
    inst->first = NULL;
    drop_declaration(inst);
    return inst;
}

static Inst *split_call(Module *module, Inst *inst) {
    InstList before = {0}, arguments = {0}, parts = {0};
    for (Inst *operands = inst->first; operands;)
        for (Inst *rest = unbundle(module, take_operand(&operands), &before); rest;)
            list_append(&arguments, take_operand(&rest));
    if (!holds_resource(module, inst->type) && !type_is_resource(module, inst->type))
        return ir_sequence(module, before, replace_operands(module, inst, arguments));
    Split split = split_of(module, inst->type);
    for (uint32_t i = split.has_data; i < split.parts.count; i++) {
        Variable *result = ir_temporary(module, &before, "result", split.parts.items[i].type, NULL);
        list_append(&arguments, ir_load(module, result));
        list_append(&parts, ir_load(module, result));
    }
    Inst *call = ir_call(module, ir_function(module, inst), arguments.first);
    if (split.has_data)
        list_prepend(&parts, ir_pin(module, &before, call, "result"));
    else
        list_append(&before, call);
    return bundle(module, inst->type, before, parts);
}

static Inst *split_return(Splitter *splitter, const Inst *inst) {
    Module *module = splitter->walk.module;
    InstList before = {0};
    Inst *rest = unbundle(module, inst->first, &before);
    Inst *data = splitter->walk.function->result ? take_operand(&rest) : NULL;
    FOR_EACH (result, splitter->results)
        list_append(&before, ir_store(module, ir_load(module, *result), take_operand(&rest)));
    return ir_sequence(module, before, ir_return(module, data));
}

// Where a bundle is a statement, only its effects are kept.
static Inst *drop_bundle(const Walk *walk, Inst *inst) {
    InstList before = {0};
    for (Inst *rest = unbundle(walk->module, inst, &before); rest;) {
        Inst *part = take_operand(&rest);
        if (ir_has_effect(part)) list_append(&before, part);
    }
    return before.first ? ir_statements(walk->module, before) : NULL;
}

static Inst *split_value(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    bool mixed = holds_resource(module, inst->type);
    switch (inst->op) {
    case OP_LOAD:
        return mixed ? bundle(module, inst->type, (InstList){0}, load_all(module, ir_variable(module, inst)->scratch))
                     : inst;
    case OP_MEMBER: return holds_resource(module, inst->first->type) ? split_member(module, inst) : inst;
    case OP_INDEX: return mixed ? split_index(module, inst) : inst;
    case OP_CONSTRUCT: return mixed ? split_construct(module, inst) : inst;
    case OP_ZERO: return mixed ? split_zero(module, inst) : inst;
    case OP_SELECT:
    case OP_CHOOSE: return mixed ? split_choice(module, inst) : inst;
    case OP_STORE: return mixed ? split_store(walk, inst) : inst;
    case OP_DECLARE:
        return holds_resource(module, ir_variable(module, inst)->type) ? split_declaration(walk, inst) : inst;
    case OP_CALL: return split_call(module, inst);
    case OP_RETURN:
        return ((Splitter *)walk)->results.count && inst->first ? split_return((Splitter *)walk, inst) : inst;
    default: return inst;
    }
}

static Inst *split_inst(Walk *walk, Inst *inst) {
    bool dropped = walk_drops_operand(walk, inst);
    inst = split_value(walk, inst);
    bool has_handles = holds_resource(walk->module, inst->type) || type_is_resource(walk->module, inst->type);
    return dropped && has_handles && inst->op != OP_STORE ? drop_bundle(walk, inst) : inst;
}

static void split_function(Splitter *splitter, Function *function) {
    Module *module = splitter->walk.module;
    VariableList old = function->parameters;
    function->parameters = (VariableList){0};
    FOR_EACH (parameter, old) {
        VariableList alone = {parameter, 1, 1};
        const VariableList *pieces =
            holds_resource(module, (*parameter)->type) ? split_variable(module, *parameter) : &alone;
        FOR_EACH (piece, *pieces) PUSH(module->arena, function->parameters, *piece);
    }
    Split result = split_of(module, function->result);
    splitter->results.count = 0;
    for (uint32_t i = result.has_data; i < result.parts.count; i++) {
        Variable *parameter = ir_add_parameter(module, function, intern(module->context, "result"),
                                               result.parts.items[i].type, VARIABLE_OUT);
        PUSH(module->arena, splitter->results, parameter);
    }
    function->result = result.has_data ? result.parts.items[0].type : TYPE_VOID;
    ir_rewrite_function(&splitter->walk, function);
}

// Replaces the declarations of the structs, and says whether anything has to be split.
static bool plan_structs(Module *module) {
    bool any = false;
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op == OP_FUNCTION) any |= type_is_resource(module, ir_function(module, declaration)->result);
        if (declaration->op != OP_STRUCT) continue;
        Struct *record = type_struct(module, declaration->type);
        plan_struct(module, record);
        const Split *split = record->scratch;
        if (!split) continue;
        any = true;
        if (split->has_data)
            declaration->type = split->parts.items[0].type;
        else
            drop_declaration(declaration);
    }
    return any;
}

void split_handle_structs(Module *module) {
    bool has_resources = false;
    FOR_EACH (type, module->types) has_resources |= (*type)->kind >= KIND_TEXTURE || (*type)->buffer;
    if (!has_resources) return;
    if (plan_structs(module)) {
        Splitter splitter = {.walk = {.module = module, .features = FEATURE_COMPOUND, .leave = split_inst}};
        FOR_DECLARATIONS (declaration, module) {
            if (declaration->op == OP_FUNCTION) split_function(&splitter, ir_function(module, declaration));
            if (declaration->op == OP_DECLARE) ir_rewrite(&splitter.walk, declaration);
        }
        sweep_declarations(module);
        FOR_EACH (variable, module->variables) (*variable)->scratch = NULL;
        FOR_EACH (type, module->types)
            if ((*type)->record) (*type)->record->scratch = NULL;
    }
    resolve_handle_variables(module);
    expand_handle_choices(module, NULL);
}
