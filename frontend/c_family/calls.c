// Calls of functions and methods.
#include "frontend/c_family/actions.h"
#include "frontend/c_family/parser.h"
#include "ir/passes/parts.h"

// What surrounds a call whose out arguments need temporaries.
typedef struct Copies {
    InstList before, after;
} Copies;

static Inst *pass_out(Checker *checker, Copies *copies, const Variable *parameter, Inst *place) {
    Module *module = checker->module;
    if (!check_writable(checker, place)) return error_value(checker);
    if (place->type == parameter->type && is_plain_place(place)) return place;
    place = ir_hold_place_over(module, &copies->before, place, true);
    Inst *initial =
        parameter->flags & VARIABLE_IN ? check_convert(checker, ir_clone(module, place), parameter->type) : NULL;
    if (initial && is_error(initial)) return initial;
    Variable *copy = ir_temporary(module, &copies->before, parameter->name->text, parameter->type, initial);
    list_append(&copies->after, check_assign(checker, place, ir_load(module, copy)));
    return ir_load(module, copy);
}

// A method that may write gets the object itself, or a copy of one that is a base's part or cannot be written.
static Inst *pass_object(Checker *checker, Copies *copies, const Variable *self, Inst *object) {
    Module *module = checker->module;
    if (!(self->flags & VARIABLE_OUT)) return check_convert(checker, object, self->type);
    bool writable = is_writable(checker, object) && is_plain_place(object);
    if (writable && object->type == self->type) return object;
    if (writable) object = ir_hold_place_over(module, &copies->before, object, true);
    Inst *initial = check_convert(checker, writable ? ir_clone(module, object) : object, self->type);
    Variable *copy = ir_temporary(module, &copies->before, "object", self->type, initial);
    for (uint32_t i = 0; writable && i < type_length(module, self->type); i++)
        list_append(&copies->after, ir_store(module, ir_member(module, ir_clone(module, object), i),
                                             ir_member(module, ir_load(module, copy), i)));
    return ir_load(module, copy);
}

static Inst *call_overload(Checker *checker, Overload *overload, Inst *object, Inst *argument) {
    Module *module = checker->module;
    const Function *function = overload->function;
    Variable *const *parameter = function->parameters.items;
    Copies copies = {0};
    InstList operands = {0};
    if (overload->owner) list_append(&operands, pass_object(checker, &copies, *parameter++, object));
    for (const Declaration *declared = overload->parameters; declared; declared = declared->next, parameter++) {
        Inst *value = argument ? argument : declared->initial ? ir_clone(module, declared->initial) : NULL;
        if (!value) return check_error(checker, "'%s' needs more arguments", function->name->text);
        if (argument) argument = argument->next;
        value = (*parameter)->flags & VARIABLE_OUT ? pass_out(checker, &copies, *parameter, value)
                                                   : check_convert(checker, value, (*parameter)->type);
        if (is_error(value)) return value;
        list_append(&operands, value);
    }
    if (argument) return check_error(checker, "'%s' takes fewer arguments", function->name->text);
    overload->called = true;
    module->out_of_order |= !function->body;
    Inst *call = ir_call(module, function, operands.first);
    return copies.after.first ? ir_with_copies_back(module, copies.before, call, copies.after, true)
                              : ir_sequence(module, copies.before, call);
}

static Inst *call_without_object(Checker *checker, Overload *overload, Inst *arguments) {
    if (!overload->owner) return call_overload(checker, overload, NULL, arguments);
    const Overload *caller = checker->at.function;
    if (!caller ||
        (caller->owner != overload->owner && !is_derived_from(checker->module, caller->owner, overload->owner)))
        return check_error(checker, "the method '%s' needs an object", overload->function->name->text);
    return call_overload(checker, overload, ir_load(checker->module, *caller->function->parameters.items), arguments);
}

static bool has_error(const Inst *argument) {
    while (argument && !is_error(argument)) argument = argument->next;
    return argument;
}

static Inst *call_intrinsic(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    if (UNLIKELY(checker->rules.has_one_component_vectors) && mixes_one_component(checker->module, arguments))
        return check_error(
            checker,
            "an argument of '%s' is a vector of one, to which FXC cuts the others; declare it as a scalar, or cut them",
            intrinsic->name);
    if (intrinsic->build) return intrinsic->build(checker, intrinsic, arguments);
    Inst *value = check_op(checker, intrinsic->name, (Op)intrinsic->op, arguments);
    if (intrinsic->variant && !is_error(value)) value->immediate = intrinsic->variant;
    return value;
}

static bool intrinsic_wins(Checker *checker, const Intrinsic *intrinsic, const Ranking *own, Arguments arguments) {
    OwnFunctions rule = (OwnFunctions)checker->rules.own_functions_win;
    if (!own->best) return true;
    // A function that would call itself was written for a compiler that prefers the intrinsic.
    if (rule == OWN_IF_VIABLE) return own->best == checker->at.function;
    const char *signature = op_table[intrinsic->op].signature;
    if (!*signature || strlen(signature + 1) != arguments.count) return false;
    TypeId generic = check_generic_type(checker, (Op)intrinsic->op, arguments);
    for (const Inst *argument = arguments.first; argument; argument = argument->next)
        if (argument->type != generic && argument->type != type_component(generic)) return false;
    return generic != TYPE_VOID;
}

static Inst *refuse_call(Checker *checker, const Name *name, const Ranking *ranking, Arguments arguments) {
    if (!ranking->best) return check_no_overload(checker, name->text, arguments);
    return check_error(checker, "this call of '%s' fits several overloads equally well", name->text);
}

static Inst *call_template(Checker *checker, const Symbol *symbol, const TemplateArgument *types, Arguments arguments) {
    const Symbol *instance = instantiate(checker, symbol->template, types, arguments);
    if (!instance) return error_value(checker);
    if (instance->kind != SYMBOL_FUNCTION) return check_error(checker, "'%s' is not a function", symbol->name->text);
    return call_without_object(checker, instance->overloads, arguments.first);
}

Inst *check_named_call(Checker *checker, Name *name, const TemplateArgument *types, Inst *first) {
    if (has_error(first)) return error_value(checker);
    Arguments arguments = arguments_of(first);
    Symbol *nearest = lookup(checker, name);
    if (nearest && nearest->kind == SYMBOL_INTRINSIC) return call_intrinsic(checker, nearest->intrinsic, arguments);
    if (nearest && !(KINDS_CALLED & KIND_BIT(nearest->kind))) nearest = lookup_scoped(checker, name, KINDS_CALLED);
    if (!nearest)
        return lookup(checker, name) ? check_error(checker, "'%s' is not a function", name->text)
                                     : report_undeclared(checker, name);
    if (nearest->kind == SYMBOL_UNSUPPORTED) return check_name(checker, name);
    Ranking ranking = {0};
    if (nearest->kind == SYMBOL_FUNCTION && !types) rank_overloads(checker, nearest, arguments, &ranking);
    const Symbol *other = NULL; // a template or an intrinsic
    bool qualified = nearest->name != name;
    for (const Symbol *symbol = nearest->name->symbol;
         symbol && (!ranking.best || ranking.cost || checker->rules.own_functions_win == OWN_NEVER);
         symbol = symbol->shadowed) {
        bool reachable =
            qualified ? !symbol->level && symbol->space == nearest->space : symbol_is_visible(checker, symbol);
        if (!reachable) continue;
        if (symbol->kind == SYMBOL_FUNCTION && symbol != nearest && !types)
            rank_overloads(checker, symbol, arguments, &ranking);
        else if (!other && (symbol->kind == SYMBOL_INTRINSIC || symbol->kind == SYMBOL_TEMPLATE))
            other = symbol;
    }
    if (other && other->kind == SYMBOL_TEMPLATE && (!ranking.best || ranking.cost))
        return call_template(checker, other, types, arguments);
    if (other && other->kind == SYMBOL_INTRINSIC && intrinsic_wins(checker, other->intrinsic, &ranking, arguments))
        return call_intrinsic(checker, other->intrinsic, arguments);
    if (!ranking.best || ranking.ambiguous) return refuse_call(checker, name, &ranking, arguments);
    return call_without_object(checker, ranking.best, first);
}

static Inst *call_struct_method(Checker *checker, Inst *object, Name *name, Inst *first) {
    const StructInfo *info = struct_info(checker->module, object->type);
    const Symbol *symbol = info ? lookup_member(checker, &info->space, name, KIND_BIT(SYMBOL_FUNCTION)) : NULL;
    if (!symbol) return NULL;
    Ranking ranking = {0};
    rank_overloads(checker, symbol, arguments_of(first), &ranking);
    if (!ranking.best || ranking.ambiguous) return refuse_call(checker, name, &ranking, arguments_of(first));
    Inst *call = call_overload(checker, ranking.best, object, first);
    return ranking.best->owner ? call : check_comma(checker, object, call);
}

Inst *call_operator(Checker *checker, const char *spelling, Inst *object, Inst *arguments) {
    if (!type_struct(checker->module, object->type)) return NULL;
    Name *name = intern(checker->context, arena_format(checker->module->arena, "operator%s", spelling));
    return call_struct_method(checker, object, name, arguments);
}

static Inst *glsl_length(Checker *checker, Inst *object) {
    Module *module = checker->module;
    if (type_element(module, object->type) == TYPE_VOID) return NULL;
    uint32_t length = type_length(module, object->type);
    if (length) return check_comma(checker, object, ir_int(module, (int32_t)length));
    return ir_convert(module, IR(module, OP_ARRAY_LENGTH, object), SCALAR_INT);
}

Inst *check_method(Checker *checker, Inst *object, Name *name, const TemplateArgument *types, Inst *arguments) {
    if (is_error(object) || has_error(arguments)) return error_value(checker);
    Inst *result = call_struct_method(checker, object, name, arguments);
    if (!result && checker->dialect->language == LANGUAGE_GLSL && !arguments && !strcmp(name->text, "length"))
        result = glsl_length(checker, object);
    if (!result && checker->dialect->method)
        result = checker->dialect->method(checker, object, name, types, arguments_of(arguments));
    return result ? result
                  : check_error(checker, "%s has no method '%s'", check_type_name(checker, object->type), name->text);
}
