// No target can store a handle, so each variable that does is followed through the code and replaced by its value.
#include "ir/equal.h"
#include "ir/passes/edit.h"
#include "ir/passes/handles.h"
#include "ir/passes/parts.h"

// What a variable names: its scratch.
typedef struct Alias {
    Inst *value;       // NULL until it is set
    const Inst *scope; // the block that declares it
    const Function *setter;
    uint32_t returns; // Resolver.returns when it was set
    bool passed_out;
} Alias;

typedef struct Resolver {
    Walk walk;
    const Inst *scope; // a block, or an op that may skip an operand
    uint32_t returns;  // how many have been passed
} Resolver;

static bool stores_handle(const Module *module, const Variable *variable) {
    bool stored = variable->storage == STORAGE_PARAMETER ? variable->flags & (VARIABLE_OUT | VARIABLE_WRITTEN)
                                                         : variable->storage <= STORAGE_PRIVATE;
    if (!stored || !type_is_resource(module, variable->type)) return false;
    // A store through a parameter that is a buffer writes the buffer.
    return variable->storage != STORAGE_PARAMETER || variable->flags & VARIABLE_OUT ||
           !type_info(module, variable->type)->buffer;
}

static Alias *new_alias(Resolver *resolver, Variable *variable) {
    Alias *alias = variable->scratch = NEW(resolver->walk.module->arena, Alias);
    alias->scope = resolver->scope;
    alias->returns = resolver->returns;
    return alias;
}

// Pins the indices and conditions in a handle, so that it names the same thing wherever it is copied to.
static Inst *freeze(Module *module, InstList *before, Inst *value) {
    if (value->op == OP_SEQUENCE) {
        Inst *rest = value->first;
        while (rest->next) list_append(before, take_operand(&rest));
        return freeze(module, before, rest);
    }
    if (!type_is_resource(module, value->type)) {
        bool fixed = value->op == OP_LOAD && !(ir_variable(module, value)->flags & VARIABLE_WRITTEN);
        return fixed || ir_is_constant(value) ? value : ir_pin(module, before, value, "which");
    }
    InstList operands = {0};
    for (Inst *rest = value->first; rest;) list_append(&operands, freeze(module, before, take_operand(&rest)));
    return replace_operands(module, value, operands);
}

static void assign(Resolver *resolver, InstList *before, const Inst *place, Inst *value) {
    Module *module = resolver->walk.module;
    const Variable *variable = ir_root_variable(module, place);
    Alias *alias = variable ? variable->scratch : NULL;
    if (!alias && type_without_arrays(module, place->type)->buffer) {
        report_error(module->context, place->pos,
                     "this names a buffer, and cannot be given another; declare a new variable");
        return;
    }
    if (!alias || place->op != OP_LOAD) {
        report_error(module->context, place->pos,
                     "only a whole local variable can be made to name a texture, sampler or buffer");
        return;
    }
    const Inst *last = before->last;
    value = freeze(module, before, value);
    bool changes = alias->value && !ir_equal(module, alias->value, value);
    bool has_left = alias->passed_out && alias->returns != resolver->returns;
    if ((alias->scope != resolver->scope && (changes || before->last != last)) || (has_left && changes))
        report_error(module->context, place->pos,
                     "what '%s' names depends on control flow; use each one in a branch of its own",
                     variable->name->text);
    if (changes || !alias->value) alias->returns = resolver->returns;
    alias->value = value;
    alias->setter = resolver->walk.function;
}

// A callee's value for an out parameter, in the terms of the caller. NULL if it depends on the callee's locals.
static Inst *translate(Module *module, const Inst *value, const Function *callee, Inst *const *arguments) {
    if (value->op == OP_LOAD && !variable_is_global(ir_variable(module, value))) {
        for (uint32_t i = 0; i < callee->parameters.count; i++)
            if (callee->parameters.items[i]->id == value->immediate && arguments[i] && !ir_has_effect(arguments[i]))
                return ir_clone(module, arguments[i]);
        return NULL;
    }
    InstList operands = {0};
    FOR_OPERANDS (operand, value) {
        Inst *copy = translate(module, operand, callee, arguments);
        if (!copy) return NULL;
        list_append(&operands, copy);
    }
    return ir_make(module, (Op)value->op, value->type, value->immediate, operands.first);
}

// While the pass runs, a function that had out handles or spare pieces keeps its old parameters in a copy of itself.
static Inst *resolve_call(Resolver *resolver, Inst *call, const Function *callee) {
    Module *module = resolver->walk.module;
    uint32_t count = callee->parameters.count;
    Inst **places = NEW_ARRAY(module->arena, Inst *, count), **values = NEW_ARRAY(module->arena, Inst *, count);
    InstList before = {0}, arguments = {0};
    Inst *rest = call->first;
    for (uint32_t i = 0; i < count; i++) {
        const Variable *parameter = callee->parameters.items[i];
        places[i] = take_operand(&rest);
        if (parameter->scratch && !(parameter->flags & VARIABLE_IN)) continue;
        values[i] = ir_rewrite(&resolver->walk, ir_clone(module, places[i]));
        list_append(&arguments, values[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Variable *parameter = callee->parameters.items[i];
        const Alias *alias = parameter->scratch;
        if (!alias || !alias->value || !alias->passed_out) continue;
        Inst *value = translate(module, alias->value, callee, values);
        if (value)
            assign(resolver, &before, places[i], value);
        else
            report_error(module->context, call->pos, "the texture or sampler that '%s' gives is only known at run time",
                         callee->name->text);
    }
    return ir_sequence(module, before, replace_operands(module, call, arguments));
}

static Inst *resolve_block(Resolver *resolver, Inst *block) {
    const Inst *outer = resolver->scope;
    resolver->scope = block;
    block = ir_rewrite(&resolver->walk, block);
    resolver->scope = outer;
    return block;
}

// Copying a handle that names nothing is no error; using it is.
static bool is_unset(const Module *module, const Inst *value) {
    const Alias *alias = value && value->op == OP_LOAD ? ir_variable(module, value)->scratch : NULL;
    return alias && !alias->value;
}

static Inst *resolve_before(Walk *walk, Inst *inst) {
    Resolver *resolver = (Resolver *)walk;
    Module *module = walk->module;
    if ((inst->op == OP_BLOCK || ir_is_lazy(inst)) && inst != resolver->scope) return resolve_block(resolver, inst);
    if (inst->op == OP_CALL && ir_function(module, inst)->scratch)
        return resolve_call(resolver, inst, ir_function(module, inst)->scratch);
    if (inst->op == OP_DECLARE && is_unset(module, inst->first)) inst->first = NULL;
    if (inst->op != OP_STORE || !type_is_resource(module, inst->type)) return NULL;
    InstList before = {0};
    if (!is_unset(module, inst->first->next))
        assign(resolver, &before, inst->first, ir_rewrite(walk, inst->first->next));
    return walk_drops_operand(walk, inst) ? ir_statements(module, before)
                                          : ir_sequence(module, before, ir_rewrite(walk, inst->first));
}

static bool names_local(const Module *module, const Inst *value) {
    if (value->op == OP_LOAD) return !variable_is_global(ir_variable(module, value));
    FOR_OPERANDS (operand, value)
        if (names_local(module, operand)) return true;
    return false;
}

static Inst *resolve_after(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    ((Resolver *)walk)->returns += inst->op == OP_RETURN;
    if (inst->op == OP_INDEX && inst->first->op == OP_CONSTRUCT && type_is_resource(module, inst->type))
        return choose_handle(module, inst->first->next, inst->first->first);
    if (inst->op != OP_LOAD && inst->op != OP_DECLARE) return inst;
    Variable *variable = ir_variable(module, inst);
    if (inst->op == OP_LOAD) {
        const Alias *alias = variable->scratch;
        if (alias && alias->setter && alias->setter != walk->function && names_local(module, alias->value))
            report_error(module->context, inst->pos, "what '%s' names is only known in '%s'; pass it as an argument",
                         variable->name->text, alias->setter->name->text);
        if (alias && alias->value) return ir_clone(module, alias->value);
        if (alias)
            report_error(module->context, inst->pos, "'%s' is used before it names a texture, sampler or buffer",
                         variable->name->text);
        return inst;
    }
    if (!stores_handle(module, variable)) return inst;
    InstList before = {0};
    Alias *alias = new_alias((Resolver *)walk, variable);
    if (inst->first) alias->value = walk->function ? freeze(module, &before, inst->first) : inst->first;
    return before.first ? ir_statements(module, before) : NULL;
}

static bool note_read(void *module, Inst *inst) {
    if (inst->op == OP_LOAD) ir_variable(module, inst)->flags &= ~VARIABLE_SPARE_PIECE;
    return true;
}

// A caller need not set the handles in a struct that the function never reads, so they are not passed.
static bool give_up_spare_pieces(Resolver *resolver, const Function *function) {
    Module *module = resolver->walk.module;
    ir_visit(function->body, FEATURE_COMPOUND, note_read, module);
    FOR_EACH (parameter, function->parameters) {
        const Alias *alias = (*parameter)->scratch;
        if (alias && alias->passed_out && alias->value) ir_visit(alias->value, FEATURE_COMPOUND, note_read, module);
    }
    bool any = false;
    FOR_EACH (parameter, function->parameters) {
        if (!((*parameter)->flags & VARIABLE_SPARE_PIECE)) continue;
        new_alias(resolver, *parameter);
        (*parameter)->flags &= ~VARIABLE_IN;
        any = true;
    }
    return any;
}

static void resolve_function(Resolver *resolver, Function *function) {
    Module *module = resolver->walk.module;
    resolver->scope = function->body;
    bool passes_out = false;
    FOR_EACH (parameter, function->parameters) {
        if (!stores_handle(module, *parameter)) continue;
        Alias *alias = new_alias(resolver, *parameter);
        if ((*parameter)->flags & VARIABLE_OUT) {
            passes_out = alias->passed_out = true;
            if (!((*parameter)->flags & VARIABLE_IN)) continue;
        }
        (*parameter)->flags &= ~(VARIABLE_OUT | VARIABLE_WRITTEN);
        (*parameter)->flags |= VARIABLE_IN;
        alias->value = ir_load(module, *parameter);
    }
    ir_rewrite_function(&resolver->walk, function);
    if (!give_up_spare_pieces(resolver, function) && !passes_out) return;
    const Function *old = function->scratch = memcpy(NEW(module->arena, Function), function, sizeof *old);
    memset(&function->parameters, 0, sizeof function->parameters);
    FOR_EACH (parameter, old->parameters)
        if (!(*parameter)->scratch || (*parameter)->flags & VARIABLE_IN)
            PUSH(module->arena, function->parameters, *parameter);
}

static bool stores_buffer(const Module *module, const Inst *inst) {
    return inst->op == OP_STORE && type_without_arrays(module, inst->type)->buffer;
}

void resolve_handle_variables(Module *module) {
    bool has_buffers = false;
    FOR_EACH (type, module->types) has_buffers |= (*type)->buffer;
    bool any = has_buffers && ir_any_instruction(module, FEATURE_COMPOUND, stores_buffer);
    FOR_EACH (variable, module->variables)
        any |= (*variable)->type >= TYPE_FIRST_COMPOUND && stores_handle(module, *variable);
    if (!any) return;
    Resolver resolver = {.walk = {.module = module,
                                  .features = FEATURE_COMPOUND | FEATURE_RETURN,
                                  .enter = resolve_before,
                                  .leave = resolve_after}};
    FOR_DECLARATIONS (declaration, module) {
        resolver.scope = NULL;
        if (declaration->op == OP_FUNCTION) resolve_function(&resolver, ir_function(module, declaration));
        if (declaration->op == OP_DECLARE && !ir_rewrite(&resolver.walk, declaration)) drop_declaration(declaration);
    }
    sweep_declarations(module);
    FOR_EACH (variable, module->variables) (*variable)->scratch = NULL;
    FOR_EACH (function, module->functions) (*function)->scratch = NULL;
    ir_refresh_module(module);
}
