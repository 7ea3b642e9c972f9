// Types, variables, and the signatures of functions with their attributes.
#include "backends/msl/msl.h"

static const char builtin_attributes[BUILTIN_COUNT][32] = {
    [BUILTIN_POSITION] = "position",
    [BUILTIN_POINT_SIZE] = "point_size",
    [BUILTIN_CLIP_DISTANCE] = "clip_distance",
    [BUILTIN_VERTEX_INDEX] = "vertex_id",
    [BUILTIN_INSTANCE_INDEX] = "instance_id",
    [BUILTIN_BASE_VERTEX] = "base_vertex",
    [BUILTIN_BASE_INSTANCE] = "base_instance",
    [BUILTIN_VIEW_INDEX] = "amplification_id",
    [BUILTIN_LAYER] = "render_target_array_index",
    [BUILTIN_VIEWPORT_INDEX] = "viewport_array_index",
    [BUILTIN_FRAG_COORD] = "position",
    [BUILTIN_FRONT_FACING] = "front_facing",
    [BUILTIN_POINT_COORD] = "point_coord",
    [BUILTIN_PRIMITIVE_INDEX] = "primitive_id",
    [BUILTIN_SAMPLE_INDEX] = "sample_id",
    [BUILTIN_SAMPLE_MASK] = "sample_mask",
    [BUILTIN_FRAG_DEPTH] = "depth(any)",
    [BUILTIN_LOCAL_ID] = "thread_position_in_threadgroup",
    [BUILTIN_LOCAL_INDEX] = "thread_index_in_threadgroup",
    [BUILTIN_GLOBAL_ID] = "thread_position_in_grid",
    [BUILTIN_WORKGROUP_ID] = "threadgroup_position_in_grid",
    [BUILTIN_WORKGROUP_COUNT] = "threadgroups_per_grid",
    [BUILTIN_LANE_INDEX] = "thread_index_in_simdgroup",
    [BUILTIN_LANE_COUNT] = "threads_per_simdgroup",
};

bool msl_print_type(Printer *printer, TypeId type) {
    const Type *info = type_info(printer->module, type);
    if (info->kind >= KIND_TEXTURE) {
        msl_print_handle_type(printer, info);
    } else if (info->kind == KIND_ATOMIC) {
        print(printer, info->element == TYPE_INT ? "atomic_int" : "atomic_uint");
    } else if (info->kind == KIND_ARRAY) {
        print(printer, "array<");
        print_type(printer, info->element);
        print(printer, ", ");
        print_integer(printer, info->count);
        print_char(printer, '>');
    }
    return info->kind != KIND_STRUCT;
}

static void print_typed_name(Printer *printer, TypeId type, const char *between, const Name *name) {
    print_type(printer, type);
    print(printer, between);
    print_name(printer, name);
}

static void print_initial(Printer *printer, const Inst *initial) {
    print(printer, " = ");
    bool in_braces = initial->type >= TYPE_FIRST_COMPOUND && initial->op == OP_CONSTRUCT;
    if (in_braces || (initial->type >= TYPE_FIRST_COMPOUND && initial->op == OP_ZERO))
        print_template(printer, "{$*}", initial, PRECEDENCE_ANY);
    else
        print_expression(printer, initial, PRECEDENCE_ANY);
}

void msl_print_local(Printer *printer, const Variable *variable, const Inst *initial) {
    if (variable->storage == STORAGE_WORKGROUP) {
        // Before Metal 3, a matrix has no constructor in this address space.
        if (type_holds_matrix(printer->module, variable->type)) ir_need_feature(printer->module, "metal3.0");
        print(printer, "threadgroup ");
    }
    if (variable->flags & VARIABLE_CONSTANT) print(printer, "const ");
    print_typed_name(printer, variable->type, " ", variable->name);
    if (initial) print_initial(printer, initial);
}

// A function constant cannot have a default, so a second constant supplies it.
static void print_override(Printer *printer, const Variable *variable, const Inst *initial) {
    print_typed_name(printer, variable->type, " ", variable->name);
    text_format(&printer->text, "%s [[function_constant(%d)]];", initial ? "_override" : "",
                variable->resource->binding);
    if (!initial) return;
    print_line(printer);
    print(printer, "constant ");
    print_typed_name(printer, variable->type, " ", variable->name);
    text_format(&printer->text, " = is_function_constant_defined(%s_override) ? %s_override : ", variable->name->text,
                variable->name->text);
    print_expression(printer, initial, PRECEDENCE_CHOICE);
    print_char(printer, ';');
}

// A constant at program scope needs a constant expression, and no constructor of a matrix gives one.
static void print_as_function(Printer *printer, const Variable *variable, const Inst *initial) {
    print(printer, "static ");
    print_typed_name(printer, variable->type, " ", variable->name);
    print(printer, "() { return ");
    print_expression(printer, initial ? initial : ir_zero(printer->module, variable->type), PRECEDENCE_ANY);
    print(printer, "; }");
    // From here on, each use is a call.
    Module *module = printer->module;
    module->variables.items[variable->id]->name =
        intern(module->context, arena_format(module->arena, "%s()", variable->name->text));
}

void msl_print_global(Printer *printer, const Variable *variable, const Inst *initial) {
    if (variable->storage > STORAGE_OVERRIDE) return;
    if (type_holds_matrix(printer->module, variable->type)) {
        print_as_function(printer, variable, initial);
        return;
    }
    print(printer, "constant ");
    if (variable->storage == STORAGE_OVERRIDE) {
        print_override(printer, variable, initial);
        return;
    }
    print_typed_name(printer, variable->type, " ", variable->name);
    if (initial)
        print_initial(printer, initial);
    else
        print(printer, " = {}");
    print_char(printer, ';');
}

static void print_varying(Printer *printer, const Interface *interface) {
    static const char samplings[][9] = {"center", "centroid", "sample"};
    text_format(&printer->text, "user(locn%d)", interface->location);
    if (interface->interpolation == INTERPOLATE_FLAT)
        print(printer, ", flat");
    else if (interface->interpolation || interface->sampling)
        text_format(&printer->text, ", %s_%sperspective", samplings[interface->sampling],
                    interface->interpolation ? "no_" : "");
}

// A parameter has no role, and no location either.
static void print_attribute(Printer *printer, const Interface *interface, StructRole role) {
    print(printer, " [[");
    if (interface->builtin) {
        if (!*builtin_attributes[interface->builtin] || (!role && interface->builtin == BUILTIN_CLIP_DISTANCE))
            print_unsupported(
                printer, NULL,
                arena_format(printer->text.arena, "the built-in %s in this stage", builtin_name(interface->builtin)));
        print(printer, builtin_attributes[interface->builtin]);
        if (interface->invariant && interface->builtin == BUILTIN_POSITION) print(printer, ", invariant");
    } else if (role == ROLE_VARYINGS) {
        print_varying(printer, interface);
    } else {
        text_format(&printer->text, "%s(%d)%s", role == ROLE_COLORS ? "color" : "attribute", interface->location,
                    interface->blend_source ? ", index(1)" : "");
    }
    print(printer, "]]");
}

void msl_print_member(Printer *printer, const Struct *record, const Member *member) {
    const Type *array = type_info(printer->module, member->type);
    // Clip distances must be a plain array; so must one that runs on to the end of its buffer.
    bool plain = array->kind == KIND_ARRAY && (record->role || !array->count);
    if (member->packed) print(printer, "packed_");
    print_typed_name(printer, plain ? array->element : member->type, " ", member->name);
    if (record->role) print_attribute(printer, member->interface, record->role);
    if (plain) text_format(&printer->text, "%s[%u]", record->role ? " " : "", array->count ? array->count : 1);
    print_char(printer, ';');
}

const char *msl_address_space(const Variable *variable) {
    switch (variable->storage) {
    case STORAGE_PRIVATE: return "thread ";
    case STORAGE_WORKGROUP: return "threadgroup ";
    case STORAGE_UNIFORM: return "constant ";
    case STORAGE_BUFFER:
        if (variable->resource->access == ACCESS_READ)
            return variable->resource->coherent ? "coherent(device) const device " : "const device ";
        return variable->resource->coherent ? "coherent(device) device " : "device ";
    default: return variable->flags & VARIABLE_POINTER ? "thread " : "";
    }
}

static void print_parameter(Printer *printer, const Variable *parameter) {
    const Type *type = type_info(printer->module, parameter->type);
    const char *space = msl_address_space(parameter);
    bool open = type->kind == KIND_ARRAY && !type->count;
    if (parameter->storage == STORAGE_BUFFER && parameter->resource->coherent)
        ir_need_feature(printer->module, "metal3.2");
    print(printer, space);
    print_typed_name(printer, open ? type->element : parameter->type,
                     open     ? "* "
                     : *space ? "& "
                              : " ",
                     parameter->name);
    const EntryPoint *entry_point = printer->function->entry_point;
    if (!entry_point) return;
    if (parameter->storage >= STORAGE_UNIFORM) {
        const char *table = parameter->storage != STORAGE_HANDLE ? "buffer"
                            : type->kind == KIND_SAMPLER         ? "sampler"
                                                                 : "texture";
        text_format(&printer->text, " [[%s(%d)]]", table, parameter->resource->binding);
    } else if (parameter->interface) {
        print_attribute(printer, parameter->interface, ROLE_NONE);
    } else {
        print(printer, " [[stage_in]]");
    }
}

void msl_print_function(Printer *printer, const Function *function) {
    static const char qualifiers[][10] = {"vertex ", "fragment ", "kernel ", ""};
    const EntryPoint *entry_point = function->entry_point;
    if (entry_point && entry_point->early_fragment_tests) print(printer, "[[early_fragment_tests]] ");
    // Without `static`, two converted files could not be linked into one library.
    print(printer, entry_point ? qualifiers[entry_point->stage] : "static ");
    print_typed_name(printer, function->result, " ", function->name);
    print_parameters(printer, function, print_parameter);
}
