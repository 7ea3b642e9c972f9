// Builds the function of each entry point: it reads the stage's inputs, runs the user's code and writes the outputs.
#include "frontend/hlsl/entry.h"
#include "frontend/hlsl/parts.h"
#include "ir/groups.h"
#include "ir/locations.h"
#include "ir/passes/edit.h"
#include "ir/passes/parts.h"
#include "ir/surround.h"

typedef struct Builder {
    Walk walk;
    Checker *checker;
    const Entry *entry;
    const Leaf *input, *output; // the next of each
} Builder;

// Components that are missing are those of (0, 0, 0, 1), as in a vertex attribute.
static Inst *resized(Module *module, Inst *value, TypeId type) {
    unsigned given = type_rows(value->type), wanted = type_rows(type);
    if (given >= wanted) return ir_convert(module, ir_components(module, value, 0, wanted), type_scalar(type));
    InstList parts = {0};
    list_append(&parts, ir_convert(module, value, type_scalar(type)));
    for (unsigned i = given; i < wanted; i++) list_append(&parts, ir_number(module, type_component(type), i == 3));
    return ir_construct(module, type, parts.first);
}

static Inst *read_position(Builder *builder, const Leaf *leaf) {
    Module *module = builder->walk.module;
    Inst *position = ir_load(module, leaf->variable);
    if (builder->entry->request.direct3d9 && semantic_is(&leaf->semantic, "VPOS"))
        return IR(module, OP_FLOOR, ir_components(module, position, 0, 2));
    if (type_rows(leaf->type) < 4 || !entry_may_read(module, builder->entry, leaf, 1 << 3)) return position;
    leaf->variable->interface->w_unused = false;
    Inst *w = IR(module, OP_DIVIDE, ir_float(module, 1), ir_part(module, ir_clone(module, position), 3));
    return ir_construct(module, TYPE_FLOAT4, OPERANDS(ir_components(module, position, 0, 3), w));
}

static Inst *read_distances(Module *module, const Leaf *leaf) {
    InstList parts = {0};
    for (unsigned i = 0; i < type_rows(leaf->type); i++)
        list_append(&parts, ir_part(module, ir_load(module, leaf->variable), leaf->first_distance + i));
    return ir_vector_of(module, type_with_scalar(leaf->type, SCALAR_FLOAT), parts);
}

static Inst *read_leaf(Builder *builder, const Leaf *leaf) {
    Module *module = builder->walk.module;
    if (!leaf->variable) return ir_zero(module, leaf->type);
    if (builtin_is_distance(leaf->interface.builtin)) return resized(module, read_distances(module, leaf), leaf->type);
    Inst *value =
        leaf->interface.builtin == BUILTIN_FRAG_COORD ? read_position(builder, leaf) : ir_load(module, leaf->variable);
    bool facing = leaf->interface.builtin == BUILTIN_FRONT_FACING;
    if (facing && semantic_is(&leaf->semantic, "VFACE") && type_scalar(leaf->type) != SCALAR_BOOL)
        value = IR(module, OP_SELECT, value, ir_float(module, 1), ir_float(module, -1));
    else if (facing && type_is_integer(leaf->type))
        value = IR(module, OP_SELECT, value, ir_uint(module, UINT32_MAX), ir_uint(module, 0));
    return resized(module, value, leaf->type);
}

static const Declaration *part_declaration(const Module *module, TypeId type, uint32_t index,
                                           const Declaration *whole) {
    const Struct *record = type_struct(module, type);
    return record ? record->members.items[index].declared : whole;
}

static Inst *read_value(Builder *builder, TypeId type, const Declaration *declaration) {
    Module *module = builder->walk.module;
    if (type_is_numeric(type) && !type_is_matrix(type)) return read_leaf(builder, builder->input++);
    bool transposes = type_is_matrix(type) && entry_transposes(declaration);
    if (transposes) type = type_transposed(type);
    InstList parts = {0};
    for (uint32_t i = 0; i < type_length(module, type); i++)
        list_append(&parts,
                    read_value(builder, type_part(module, type, i), part_declaration(module, type, i, declaration)));
    Inst *whole = parts.first ? ir_construct(module, type, parts.first) : ir_zero(module, type);
    return transposes ? IR(module, OP_TRANSPOSE, whole) : whole;
}

static void write_leaf(Module *module, InstList *list, const Leaf *leaf, Inst *value) {
    Inst *place = ir_load(module, leaf->variable);
    if (type_is_numeric(place->type)) {
        list_append(list, ir_store(module, place, resized(module, value, place->type)));
        return;
    }
    value = ir_hold(module, list, ir_convert(module, value, SCALAR_FLOAT), "distances");
    for (unsigned i = 0; i < type_rows(leaf->type); i++)
        list_append(list, ir_store(module, ir_part(module, ir_clone(module, place), leaf->first_distance + i),
                                   ir_part(module, ir_clone(module, value), i)));
}

static void write_value(Builder *builder, InstList *list, Inst *value, const Declaration *declaration) {
    Module *module = builder->walk.module;
    if (type_is_numeric(value->type) && !type_is_matrix(value->type)) {
        write_leaf(module, list, builder->output++, value);
        return;
    }
    if (type_is_matrix(value->type) && entry_transposes(declaration)) value = IR(module, OP_TRANSPOSE, value);
    value = ir_hold(module, list, value, "result");
    for (uint32_t i = 0; i < type_length(module, value->type); i++)
        write_value(builder, list, ir_part(module, ir_clone(module, value), i),
                    part_declaration(module, value->type, i, declaration));
}

// A `uniform` parameter with no argument is a uniform of the module, which entry points share if they agree on its
// type.
static Inst *uniform_for(Checker *checker, const Declaration *parameter, TypeId type, const Function *function) {
    Module *module = checker->module;
    Declaration *global = NEW(module->arena, Declaration);
    *global = *parameter;
    global->specifier.type = type;
    global->specifier.qualifiers &= ~(uint32_t)QUALIFIER_IN;
    global->name = parameter->name ? parameter->name : function->name;
    module->pos = parameter->pos;
    for (;;) {
        const Symbol *symbol = check_lookup(checker, global->name);
        if (!symbol || symbol->built_in) {
            uint32_t errors = checker->context->error_count;
            checker->dialect->declare_global(checker, global);
            if (errors != checker->context->error_count) return ir_zero(module, type);
            symbol = check_lookup(checker, global->name);
        }
        Inst *value =
            symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_MEMBER ? ir_load(module, symbol->variable) : NULL;
        if (value && symbol->kind == SYMBOL_MEMBER) value = ir_member(module, value, symbol->index);
        if (value && (value->type == global->specifier.type || value->type == type))
            return check_convert(checker, value, type);
        global->name = join_names(module, function->name, global->name->text);
    }
}

static Name *wrapper_name(Module *module, const Entry *entry, Function *function, bool shared) {
    const char *suffix = !shared ? "body" : entry->request.variant ? entry->request.variant : "entry";
    Name *name = entry->entry_point->source_name;
    Name *longer = join_names(module, name, suffix);
    if (shared) return longer;
    function->name = longer;
    return name;
}

static Function *build_wrapper(Builder *builder, bool shared) {
    Module *module = builder->walk.module;
    const Entry *entry = builder->entry;
    const Overload *overload = entry->request.overload;
    Arguments uniforms = entry->request.uniforms;
    InstList body = {0}, arguments = {0};
    Variable *const *parameter = overload->function->parameters.items;
    for (const Declaration *declared = overload->parameters; declared; declared = declared->next, parameter++) {
        Inst *value = NULL;
        if (entry_parameter_is_uniform(module, declared))
            value = uniforms.first ? take_argument(&uniforms)
                                   : uniform_for(builder->checker, declared, (*parameter)->type, overload->function);
        else if ((*parameter)->flags & VARIABLE_IN)
            value = read_value(builder, (*parameter)->type, declared);
        if ((*parameter)->flags & VARIABLE_OUT)
            value = ir_load(module, ir_temporary(module, &body, (*parameter)->name->text, (*parameter)->type, value));
        list_append(&arguments, value);
    }
    Inst *call = ir_call(module, overload->function, arguments.first);
    if (call->type == TYPE_VOID)
        list_append(&body, call);
    else
        write_value(builder, &body, call, overload->declaration);
    const Declaration *declared = overload->parameters;
    for (const Inst *argument = call->first; argument; argument = argument->next, declared = declared->next)
        if (ir_writes_operand(module, call, argument) && !entry_parameter_is_uniform(module, declared))
            write_value(builder, &body, ir_clone(module, argument), declared);

    Function *wrapper = ir_new_function(module, wrapper_name(module, entry, overload->function, shared), TYPE_VOID);
    wrapper->body = ir_block(module, body.first);
    wrapper->generated = true;
    list_append_all(&module->declarations, entry->declarations);
    list_append(&module->declarations, ir_declare_function(module, wrapper));
    return wrapper;
}

// A parameter's `scratch` is the input or output that takes its place.
static Inst *use_interface(Walk *walk, Inst *inst) {
    Builder *builder = (Builder *)walk;
    Module *module = walk->module;
    if (inst->op == OP_LOAD) {
        const Variable *variable = ir_variable(module, inst);
        // A global's `scratch` may be in use by the reader.
        return variable->storage == STORAGE_PARAMETER && variable->scratch ? ir_load(module, variable->scratch) : inst;
    }
    if (inst->op != OP_RETURN || !inst->first) return inst;
    InstList stores = {0};
    builder->output = builder->entry->outputs.items;
    write_value(builder, &stores, inst->first, builder->entry->request.overload->declaration);
    return ir_sequence(module, stores, ir_return(module, NULL));
}

static void drop_last_return(Module *module, Inst *body) {
    for (Inst **link = &body->first; *link; link = &(*link)->next) {
        const Inst *rest = (*link)->next;
        if ((*link)->op != OP_RETURN) continue;
        while (rest && rest->op == OP_COMMENT) rest = rest->next;
        if (!rest) *link = (*link)->next;
        break;
    }
    ir_refresh(module, body);
}

// Gives the parameter's place to an input or an output where that is all it is; otherwise it becomes a local.
static void take_parameter(Builder *builder, Variable *parameter, const Declaration *declared, InstList *before,
                           InstList *after) {
    Module *module = builder->walk.module;
    Inst *value = parameter->flags & VARIABLE_IN ? read_value(builder, parameter->type, declared) : NULL;
    bool is_output = parameter->flags & VARIABLE_OUT;
    if (!is_output && value->op == OP_LOAD && !(parameter->flags & VARIABLE_WRITTEN)) {
        parameter->scratch = ir_variable(module, value);
    } else if (!value && builder->output && builder->output->parameter == parameter &&
               type_is_numeric(parameter->type) && builder->output->variable->type == parameter->type) {
        parameter->scratch = builder->output++->variable;
    } else {
        parameter->storage = STORAGE_LOCAL;
        parameter->flags &= (uint16_t) ~(VARIABLE_IN | VARIABLE_OUT);
        list_append(before, ir_declare(module, parameter, value));
        if (is_output) write_value(builder, after, ir_load(module, parameter), declared);
    }
    if (parameter->scratch) builder->walk.features |= FEATURE_RUNTIME;
}

static void convert_in_place(Builder *builder) {
    Module *module = builder->walk.module;
    const Entry *entry = builder->entry;
    Function *function = entry->request.overload->function;
    FOR_EACH (leaf, entry->outputs) builder->output += !leaf->parameter;
    InstList before = {0}, after = {0};
    const Declaration *declared = entry->request.overload->parameters;
    FOR_EACH (parameter, function->parameters) {
        take_parameter(builder, *parameter, declared, &before, &after);
        declared = declared->next;
    }
    ir_rewrite_function(&builder->walk, function);
    FOR_EACH (parameter, function->parameters) (*parameter)->scratch = NULL;
    function->parameters.count = 0;
    function->result = TYPE_VOID;
    list_append_all(&before, list_of_operands(function->body));
    function->body->first = before.first;
    drop_last_return(module, function->body);
    ir_run_at_exits(module, function, after);
}

// Puts the inputs and outputs of each function that was converted in place before it and its comments.
static void declare_interfaces(Module *module) {
    for (Inst **link = &module->declarations.first; *link;) {
        Group group = ir_group_at(module, *link);
        Function *function =
            group.declaration && group.declaration->op == OP_FUNCTION ? ir_function(module, group.declaration) : NULL;
        const Entry *entry = function && function->entry_point ? function->scratch : NULL;
        if (entry && entry->declarations.first) {
            entry->declarations.last->next = *link;
            *link = entry->declarations.first;
        }
        link = &group.last->next;
    }
}

static bool has_uniform_parameter(const Module *module, const Overload *overload) {
    for (const Declaration *parameter = overload->parameters; parameter; parameter = parameter->next)
        if (entry_parameter_is_uniform(module, parameter)) return true;
    return false;
}

static void clamp_colors(Module *module, const Entry *entry) {
    InstList stores = {0};
    FOR_EACH (leaf, entry->outputs) {
        if (!type_is_float(leaf->type) ||
            (!semantic_is(&leaf->semantic, "COLOR") && !semantic_is(&leaf->semantic, "FOG")))
            continue;
        Inst *clamped = IR(module, OP_SATURATE, ir_load(module, leaf->variable));
        list_append(&stores, ir_store(module, ir_load(module, leaf->variable), clamped));
    }
    ir_run_at_exits(module, entry->entry_point->function, stores);
}

// `[clipplanes(a, b)]`: each plane, which is in clip space, gives a clip distance.
static void apply_clip_planes(Checker *checker, const Entry *entry) {
    Module *module = checker->module;
    const Attribute *planes = find_attribute(entry->request.overload->declaration->specifier.attributes, "clipplanes");
    if (!planes || !planes->arguments || entry->request.stage != STAGE_VERTEX) return;
    module->pos = planes->pos;
    if (find_builtin(entry->entry_point->outputs, BUILTIN_CLIP_DISTANCE)) {
        check_error(checker, "a shader has either 'clipplanes' or SV_ClipDistance");
        return;
    }
    const Variable *position = ir_builtin_variable(module, entry->entry_point, BUILTIN_POSITION, STORAGE_OUTPUT);
    Variable *distances = ir_builtin_variable(module, entry->entry_point, BUILTIN_CLIP_DISTANCE, STORAGE_OUTPUT);
    distances->type = type_array(module, TYPE_FLOAT, arguments_of(planes->arguments).count);
    ir_refresh(module, distances->declaration);
    InstList stores = {0};
    uint32_t index = 0;
    for (const Inst *given = planes->arguments; given; given = given->next) {
        Inst *plane = check_convert(checker, ir_clone(module, given), TYPE_FLOAT4);
        if (is_error(plane)) return;
        list_append(&stores, ir_store(module, ir_part(module, ir_load(module, distances), index++),
                                      IR(module, OP_DOT, ir_load(module, position), plane)));
    }
    ir_run_at_exits(module, entry->entry_point->function, stores);
}

void hlsl_build_entries(Entries *entries) {
    Module *module = entries->checker->module;
    FOR_EACH (item, entries->entries) {
        if (module->context->error_count) break;
        const Entry *entry = *item;
        const Overload *overload = entry->request.overload;
        Builder builder = {{.module = module, .features = FEATURE_RETURN, .leave = use_interface},
                           entries->checker,
                           entry,
                           entry->inputs.items,
                           entry->outputs.items};
        bool shared = ((const Entry *)overload->function->scratch)->sibling;
        Function *function = overload->function;
        module->pos = overload->declaration->pos;
        if (entry->request.stage != STAGE_FRAGMENT && function->body->features & FEATURE_DISCARD)
            check_error(entries->checker, "only a fragment shader can discard, and '%s' is a %s shader",
                        function->name->text, stage_name(entry->request.stage));
        if (shared || overload->called || has_uniform_parameter(module, overload))
            function = build_wrapper(&builder, shared);
        else
            convert_in_place(&builder);
        function->entry_point = entry->entry_point;
        entry->entry_point->function = function;
    }
    declare_interfaces(module);
    FOR_EACH (item, entries->entries) {
        const Entry *entry = *item;
        entry->request.overload->function->scratch = NULL;
        if (module->context->error_count) continue;
        if (entry->request.clamps_colors) clamp_colors(module, entry);
        apply_clip_planes(entries->checker, entry);
        const Leaf *fog =
            entry->request.fixed_function.fog == FOG_VERTEX ? &entry->inputs.items[entry->inputs.count - 1] : NULL;
        add_fixed_function(module, entry->entry_point, &entry->request.fixed_function, fog ? fog->variable : NULL);
    }
    entries->entries.count = 0;
}
