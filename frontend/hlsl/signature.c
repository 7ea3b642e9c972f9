// Splits the parameters and the result of an entry function into registers, and says what each is.
#include "frontend/hlsl/entry.h"
#include "frontend/hlsl/parts.h"
#include "ir/locations.h"
#include "ir/passes/edit.h"

enum { MOST_LEAVES = 128, MOST_DISTANCES = 8 };

bool entry_parameter_is_uniform(const Module *module, const Declaration *parameter) {
    return (parameter->specifier.qualifiers & QUALIFIER_UNIFORM) ||
           type_holds_handle(module, parameter->specifier.type) || type_info(module, parameter->specifier.type)->buffer;
}

bool entry_transposes(const Declaration *declaration) {
    return !(declaration && declaration->specifier.qualifiers & QUALIFIER_ROW_MAJOR);
}

typedef struct Collector {
    Checker *checker;
    Leaves *leaves;
    Leaf next;      // its semantic and location count up
    Name *written;  // the semantic as the source has it, until it has been used once
    bool inherited; // an outer declaration gave the semantic
    uint32_t qualifiers;
    const Declaration *declaration;
} Collector;

static void add_leaf(Collector *collector, TypeId type) {
    Module *module = collector->checker->module;
    Leaf leaf = collector->next;
    if (collector->leaves->count == MOST_LEAVES)
        report_fatal(module->context, leaf.pos, "a stage has more inputs or outputs than the limit of %d", MOST_LEAVES);
    leaf.type = type;
    uint32_t qualifiers = collector->qualifiers;
    Interface *interface = &leaf.interface;
    interface->interpolation = qualifiers & QUALIFIER_FLAT || !type_is_float(type) ? INTERPOLATE_FLAT
                               : qualifiers & QUALIFIER_NO_PERSPECTIVE             ? INTERPOLATE_LINEAR
                                                                                   : INTERPOLATE_PERSPECTIVE;
    interface->sampling = qualifiers & QUALIFIER_SAMPLE     ? SAMPLING_SAMPLE
                          : qualifiers & QUALIFIER_CENTROID ? SAMPLING_CENTROID
                                                            : SAMPLING_CENTER;
    interface->invariant = qualifiers & QUALIFIER_PRECISE;
    if (*leaf.semantic.name)
        interface->semantic =
            collector->written
                ? collector->written
                : intern(module->context, arena_format(module->arena, "%s%u", leaf.semantic.name, leaf.semantic.index));
    PUSH(module->arena, *collector->leaves, leaf);
    collector->written = NULL;
    collector->next.semantic.index++;
    if (interface->location != UNASSIGNED) collector->next.interface.location++;
}

static void collect_declaration(Collector *collector, const Declaration *declaration, TypeId type);

static void collect_type(Collector *collector, TypeId type, bool top) {
    Module *module = collector->checker->module;
    const Struct *record = type_struct(module, type);
    if (record) {
        FOR_EACH (member, record->members) {
            if (top) collector->next.member = (uint32_t)(member - record->members.items);
            collector->next.name = member->name;
            collect_declaration(collector, member->declared, member->type);
        }
    } else if (type_is_numeric(type) && !type_is_matrix(type)) {
        add_leaf(collector, type);
    } else if (type_is_matrix(type) || type_kind(module, type) == KIND_ARRAY) {
        if (type_is_matrix(type) && entry_transposes(collector->declaration)) type = type_transposed(type);
        Name *name = collector->next.name;
        for (uint32_t i = 0; i < type_length(module, type); i++) {
            collector->next.name = number_name(module, name, i);
            collect_type(collector, type_element(module, type), false);
        }
    }
}

// Direct3D 9 writes centroid sampling into the semantic.
static void take_semantic(Collector *collector, Name *semantic) {
    static const char suffix[] = "_centroid";
    Module *module = collector->checker->module;
    size_t stem = semantic->length - (sizeof suffix - 1);
    if (semantic->length >= sizeof suffix && equal_ignoring_case(semantic->text + stem, suffix)) {
        semantic = names_intern(&module->context->names, semantic->text, stem);
        collector->qualifiers |= QUALIFIER_CENTROID;
    }
    collector->next.semantic = semantic_parse(semantic->text);
    collector->written = semantic;
}

static Builtin vulkan_builtin(Checker *checker, const Attribute *attributes) {
    static const struct Row {
        const char *name;
        Builtin builtin;
    } rows[] = {{"PointSize", BUILTIN_POINT_SIZE},
                {"BaseVertex", BUILTIN_BASE_VERTEX},
                {"BaseInstance", BUILTIN_BASE_INSTANCE},
                {"DrawIndex", BUILTIN_DRAW_INDEX}};
    const Attribute *attribute = find_attribute(attributes, "vk::builtin");
    const char *name = attribute && attribute->arguments ? check_string(checker, attribute->arguments) : NULL;
    const struct Row *row = name ? FIND_WORD(rows, name) : NULL;
    if (attribute && !row) report_error(checker->context, attribute->pos, "this Vulkan built-in is not supported");
    return row ? row->builtin : BUILTIN_NONE;
}

static void collect_declaration(Collector *collector, const Declaration *declaration, TypeId type) {
    Checker *checker = collector->checker;
    bool inherited = collector->inherited, top = !collector->declaration;
    uint32_t qualifiers = collector->qualifiers;
    const Attribute *attributes = declaration->specifier.attributes;
    collector->declaration = declaration;
    collector->qualifiers |= declaration->specifier.qualifiers;
    collector->next.pos = declaration->pos;
    if (!inherited) collector->next.semantic = (Semantic){{0}, 0};
    if (!inherited && declaration->semantic) {
        take_semantic(collector, declaration->semantic);
        collector->inherited = checker->dialect->language != LANGUAGE_RESHADE;
    }
    int32_t location = hlsl_attribute_number(checker, attributes, "vk::location", 0);
    if (location != UNASSIGNED) collector->next.interface.location = location;
    collector->next.interface.blend_source = hlsl_attribute_number(checker, attributes, "vk::index", 0) == 1;
    collector->next.interface.builtin = attributes ? vulkan_builtin(checker, attributes) : BUILTIN_NONE;
    collect_type(collector, type, top);
    if (location != UNASSIGNED) collector->next.interface.location = UNASSIGNED;
    collector->inherited = inherited;
    collector->qualifiers = qualifiers;
}

static void collect(Checker *checker, Leaves *leaves, const Declaration *declaration, const Variable *parameter,
                    Name *name) {
    if (!parameter && type_is_resource(checker->module, declaration->specifier.type))
        report_error(checker->context, declaration->pos,
                     "an entry point cannot return a texture, a sampler or a buffer");
    Collector collector = {checker, leaves,
                           .next = {.name = name, .parameter = parameter, .interface.location = UNASSIGNED}};
    collect_declaration(&collector, declaration, declaration->specifier.type);
}

// Looks for reads of one parameter. Calls are followed while `budget` lasts.
typedef struct Search {
    Module *module;
    const Variable *parameter;
    uint32_t member;
    unsigned mask, budget;
    bool is_struct, found;
} Search;

static bool is_leaf(const Search *search, const Inst *inst) {
    if (!search->is_struct) return ir_loads(inst, search->parameter);
    return inst->op == OP_MEMBER && inst->immediate == search->member && ir_loads(inst->first, search->parameter);
}

static bool find_read(void *state, Inst *inst);

static void follow_call(Search *search, const Inst *call) {
    const Function *callee = ir_function(search->module, call);
    Variable *const *parameter = callee->parameters.items;
    for (Inst *argument = call->first; argument; argument = argument->next, parameter++) {
        if ((!ir_loads(argument, search->parameter) && !is_leaf(search, argument)) || !search->budget ||
            !callee->body) {
            ir_visit(argument, FEATURE_RUNTIME, find_read, search);
            continue;
        }
        Search inner = *search;
        inner.parameter = *parameter;
        inner.is_struct &= ir_loads(argument, search->parameter);
        inner.budget--;
        ir_visit(callee->body, FEATURE_RUNTIME, find_read, &inner);
        search->found = inner.found;
        search->budget = inner.budget;
    }
}

static bool find_read(void *state, Inst *inst) {
    Search *search = state;
    if (inst->op == OP_SWIZZLE && is_leaf(search, inst->first)) {
        for (unsigned i = 0; i < type_rows(inst->type); i++)
            search->found |= search->mask >> swizzle_component(inst->immediate, i) & 1;
    } else if (inst->op == OP_MEMBER && ir_loads(inst->first, search->parameter)) {
        search->found |= is_leaf(search, inst);
    } else if (inst->op == OP_CALL) {
        follow_call(search, inst);
    } else {
        search->found |= ir_loads(inst, search->parameter);
        return !search->found;
    }
    return false;
}

bool entry_may_read(Module *module, const Entry *entry, const Leaf *leaf, unsigned mask) {
    Search search = {module, leaf->parameter, leaf->member, mask, 16, type_struct(module, leaf->parameter->type),
                     false};
    ir_visit(entry->request.overload->function->body, FEATURE_RUNTIME, find_read, &search);
    return search.found;
}

static bool has_builtin(const Leaves *leaves, Builtin builtin) {
    FOR_EACH (leaf, *leaves)
        if (leaf->interface.builtin == builtin) return true;
    return false;
}

// POSITION is an ordinary name where SV_Position stands beside it.
static void find_builtins(const Entry *entry, Leaves *leaves, Storage storage) {
    Stage stage = entry->request.stage;
    FOR_EACH (leaf, *leaves)
        if (!leaf->interface.builtin) leaf->interface.builtin = semantic_builtin(&leaf->semantic, stage, storage);
    bool leaves_vertex = stage == STAGE_VERTEX && storage == STORAGE_OUTPUT;
    bool enters_fragment = stage == STAGE_FRAGMENT && storage == STORAGE_INPUT && entry->request.direct3d9;
    if (!enters_fragment && (!leaves_vertex || has_builtin(leaves, BUILTIN_POSITION))) return;
    FOR_EACH (leaf, *leaves) {
        if (leaf->semantic.index) continue;
        if (semantic_is(&leaf->semantic, "POSITION"))
            leaf->interface.builtin = leaves_vertex ? BUILTIN_POSITION : BUILTIN_FRAG_COORD;
        else if (leaves_vertex && semantic_is(&leaf->semantic, "PSIZE"))
            leaf->interface.builtin = BUILTIN_POINT_SIZE;
    }
}

// Takes the semantic off an input that cannot be had and is not read.
static void check_leaf(Checker *checker, const Entry *entry, Leaf *leaf, Storage storage) {
    Stage stage = entry->request.stage;
    bool is_input = storage == STORAGE_INPUT;
    const char *side = is_input ? "input" : "output";
    if (is_input && builtin_is_distance(leaf->interface.builtin))
        leaf->unread = !entry_may_read(checker->module, entry, leaf, 15);
    if (type_scalar(leaf->type) == SCALAR_DOUBLE)
        report_error(checker->context, leaf->pos, "the %s '%s' cannot be a double", side, leaf->name->text);
    if (leaf->semantic.index && semantic_is(&leaf->semantic, "SV_POSITION") && leaf->interface.builtin)
        report_error(checker->context, leaf->pos, "a stage has one position, and this is %s",
                     leaf->interface.semantic->text);
    if (leaf->interface.builtin) return;
    if (!leaf->interface.semantic) {
        if (leaf->interface.location == UNASSIGNED)
            report_error(checker->context, leaf->pos, "the %s %s '%s' has no semantic", stage_name(stage), side,
                         leaf->name->text);
        return;
    }
    // After the vertex stage's input the instance's number is an ordinary varying.
    bool is_system_value = !strncmp(leaf->semantic.name, "SV_", 3) && !semantic_is(&leaf->semantic, "SV_INSTANCEID");
    // What a vertex stage can give, such as SV_Position, is an ordinary attribute as its input.
    if (stage == STAGE_VERTEX && is_input && semantic_builtin(&leaf->semantic, stage, STORAGE_OUTPUT)) return;
    if (stage == STAGE_FRAGMENT && !is_input ? semantic_is_target(&leaf->semantic)
                                             : stage != STAGE_COMPUTE && !is_system_value)
        return;
    if (is_input && !entry_may_read(checker->module, entry, leaf, 15))
        leaf->interface.semantic = NULL;
    else
        report_error(checker->context, leaf->pos, "%s is not supported as a %s %s", leaf->interface.semantic->text,
                     stage_name(stage), side);
}

// `sample` on the position alone makes Direct3D run the shader for each sample, and has no word elsewhere.
static void check_sample_rate(Checker *checker, const Leaves *inputs) {
    const Leaf *position = NULL;
    FOR_EACH (leaf, *inputs) {
        if (leaf->interface.sampling != SAMPLING_SAMPLE) continue;
        if (leaf->interface.builtin != BUILTIN_FRAG_COORD) return;
        position = leaf;
    }
    if (position && !has_builtin(inputs, BUILTIN_SAMPLE_INDEX))
        report_error(checker->context, position->pos,
                     "'sample' on the position alone is not supported; put it on a varying too");
}

static void check_distances(Checker *checker, const Leaves *leaves) {
    unsigned count = 0;
    FOR_EACH (leaf, *leaves) {
        if (!builtin_is_distance(leaf->interface.builtin) || (count += type_rows(leaf->type)) <= MOST_DISTANCES)
            continue;
        report_error(checker->context, leaf->pos, "a stage has at most %d clip and cull distances", MOST_DISTANCES);
        return;
    }
}

static const Leaf *find_twin(const Leaves *leaves, const Leaf *leaf) {
    for (const Leaf *other = leaves->items; other < leaf; other++)
        if (other->interface.semantic && other->semantic.index == leaf->semantic.index &&
            semantic_is(&other->semantic, leaf->semantic.name))
            return other;
    return NULL;
}

static int32_t free_location(const Leaves *leaves, int32_t location) {
    for (uint32_t i = 0; i < leaves->count;)
        if (leaves->items[i++].interface.location == location) {
            location++;
            i = 0;
        }
    return location;
}

static void assign_locations(Checker *checker, const Entry *entry, Leaves *leaves, Storage storage) {
    bool targets = entry->request.stage == STAGE_FRAGMENT && storage == STORAGE_OUTPUT;
    bool varyings = (entry->request.stage == STAGE_FRAGMENT) == (storage == STORAGE_INPUT);
    FOR_EACH (leaf, *leaves) {
        Interface *interface = &leaf->interface;
        interface->invariant &= interface->builtin == BUILTIN_POSITION;
        if (interface->builtin) interface->location = UNASSIGNED;
        if (interface->builtin || !varyings) interface->interpolation = INTERPOLATE_PERSPECTIVE;
        if (interface->builtin || !varyings) interface->sampling = SAMPLING_CENTER;
        if (interface->builtin || interface->location != UNASSIGNED) continue;
        if (targets) interface->location = (int32_t)leaf->semantic.index;
        if (varyings && entry->request.direct3d9) interface->location = semantic_direct3d9_location(&leaf->semantic);
    }
    int32_t next = 0;
    FOR_EACH (leaf, *leaves) {
        if (!leaf->interface.semantic) continue;
        const Leaf *twin = find_twin(leaves, leaf);
        if (twin && storage == STORAGE_OUTPUT)
            report_error(checker->context, leaf->pos, "two outputs have the semantic %s",
                         leaf->interface.semantic->text);
        if (leaf->interface.builtin || leaf->interface.location != UNASSIGNED) continue;
        leaf->interface.location = twin ? twin->interface.location : (next = free_location(leaves, next));
    }
}

bool entry_collect_signature(Checker *checker, Entry *entry) {
    const Overload *overload = entry->request.overload;
    uint32_t errors = checker->context->error_count;
    if (overload->function->result != TYPE_VOID) {
        const char *name = entry->request.stage == STAGE_VERTEX ? "position" : "color";
        collect(checker, &entry->outputs, overload->declaration, NULL, intern(checker->context, name));
    }
    Variable *const *parameter = overload->function->parameters.items;
    for (const Declaration *declared = overload->parameters; declared; declared = declared->next, parameter++) {
        if (entry_parameter_is_uniform(checker->module, declared)) continue;
        if ((*parameter)->flags & VARIABLE_IN)
            collect(checker, &entry->inputs, declared, *parameter, (*parameter)->name);
        if ((*parameter)->flags & VARIABLE_OUT)
            collect(checker, &entry->outputs, declared, *parameter, (*parameter)->name);
    }
    for (Storage storage = STORAGE_INPUT; storage <= STORAGE_OUTPUT; storage++) {
        Leaves *leaves = storage == STORAGE_INPUT ? &entry->inputs : &entry->outputs;
        find_builtins(entry, leaves, storage);
        FOR_EACH (leaf, *leaves) check_leaf(checker, entry, leaf, storage);
        if (storage == STORAGE_INPUT) check_sample_rate(checker, leaves);
        check_distances(checker, leaves);
        assign_locations(checker, entry, leaves, storage);
    }
    return checker->context->error_count == errors;
}
