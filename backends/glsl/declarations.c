// The head of a file, and its variables, blocks and functions.
#include "backends/glsl/glsl.h"
#include "ir/constant.h"
#include "ir/formats.h"

static void print_own_line(Printer *printer, const char *text) {
    print_line(printer);
    print(printer, text);
}

void glsl_print_header(Writer *writer) {
    static const char versions[][16] = {"100", "300 es", "330 core", "310 es", "450 core", "450"};
    Printer *printer = &writer->printer;
    print(printer, "#version ");
    print(printer, versions[__builtin_ctz(writer->profile)]);
    FOR_EACH (extension, writer->extensions) {
        print_own_line(printer, "#extension ");
        print(printer, *extension);
        // glslang does not know this one, and would refuse to require it.
        print(printer, strcmp(*extension, "GL_EXT_draw_buffers") ? " : require" : " : enable");
    }
    if (writer->profile & EMBEDDED) {
        print_own_line(printer, "precision highp float;");
        print_own_line(printer, "precision highp int;");
    }
    if (writer->stage == STAGE_COMPUTE) {
        const uint32_t *size = writer->entry_point->workgroup_size;
        print_line(printer);
        text_format(&printer->text, "layout(local_size_x = %u, local_size_y = %u, local_size_z = %u) in;", size[0],
                    size[1], size[2]);
    }
    if (writer->stage == STAGE_FRAGMENT && writer->entry_point->early_fragment_tests) {
        glsl_require(writer, writer->entry_point->function->pos, FROM_310, "early fragment tests");
        print_own_line(printer, "layout(early_fragment_tests) in;");
    }
}

static void print_variable(Printer *printer, const Variable *variable) {
    if (profile_of(printer) & EMBEDDED) {
        TypeId type = type_innermost(printer->module, variable->type);
        if (type_is_handle(printer->module, type))
            print(printer, "highp ");
        else if (variable->flags & VARIABLE_LOW_PRECISION && type_scalar(type) > SCALAR_BOOL)
            print(printer, "mediump ");
    }
    print_declarator(printer, variable->type, variable->name);
}

static bool is_precise(const Printer *printer, const Variable *variable) {
    return variable->flags & VARIABLE_PRECISE && profile_of(printer) & FROM_450;
}

void glsl_print_local(Printer *printer, const Variable *variable, const Inst *initial) {
    if (variable->flags & VARIABLE_CONSTANT && initial && ir_is_constant(initial)) print(printer, "const ");
    if (is_precise(printer, variable)) print(printer, "precise ");
    print_variable(printer, variable);
    if (!initial) return;
    print(printer, " = ");
    print_expression(printer, initial, PRECEDENCE_ANY);
}

// The items of one layout(...), which is opened by the first.
typedef struct LayoutList {
    Printer *printer;
    bool open;
} LayoutList;

static void layout_word(LayoutList *list, const char *word) {
    print(list->printer, list->open ? ", " : "layout(");
    print(list->printer, word);
    list->open = true;
}

static void layout_number(LayoutList *list, const char *word, int64_t value) {
    layout_word(list, word);
    print(list->printer, " = ");
    print_integer(list->printer, value);
}

static void layout_end(const LayoutList *list) {
    if (list->open) print(list->printer, ") ");
}

static void layout_uniform_location(LayoutList *list, const Data *data) {
    const Data *location = data_get(data, "location");
    if (location && profile_of(list->printer) & (ESSL310 | GLSL450))
        layout_number(list, "location", (int64_t)location->number);
}

static void layout_binding(LayoutList *list, const Resource *resource) {
    Profile profile = profile_of(list->printer);
    if (profile == VULKAN && resource->push_constant) {
        layout_word(list, "push_constant");
    } else if (profile & FROM_310) {
        if (profile == VULKAN) layout_number(list, "set", resource->group);
        layout_number(list, "binding", resource->binding);
    }
    layout_end(list);
}

static void print_access(Printer *printer, const Resource *resource, Access access) {
    if (resource->coherent) print(printer, "coherent ");
    if (access == ACCESS_READ) print(printer, "readonly ");
    if (access == ACCESS_WRITE) print(printer, "writeonly ");
}

static void print_builtin(Writer *writer, const Variable *variable) {
    Printer *printer = &writer->printer;
    Builtin builtin = variable->interface->builtin;
    if (builtin == BUILTIN_FRAG_COORD && printer->module->origin == ORIGIN_TOP && writer->profile != VULKAN) {
        print(printer, "layout(origin_upper_left) in vec4 gl_FragCoord;");
    } else if (builtin == BUILTIN_CLIP_DISTANCE || builtin == BUILTIN_CULL_DISTANCE) {
        print(printer, variable->storage == STORAGE_INPUT ? "in " : "out ");
        print_variable(printer, variable);
        print_char(printer, ';');
    } else if (builtin == BUILTIN_POSITION && variable->interface->invariant) {
        print(printer, "invariant gl_Position;");
        if (is_precise(printer, variable)) print_own_line(printer, "precise gl_Position;");
    }
}

static void print_stage_variable(Writer *writer, const Variable *variable) {
    Printer *printer = &writer->printer;
    const Interface *interface = variable->interface;
    bool input = glsl_is_input(writer, variable), varying = input == (writer->stage == STAGE_FRAGMENT);
    if (interface->builtin) {
        print_builtin(writer, variable);
        return;
    }
    if (writer->profile == ESSL100 && !varying && !input) return;
    LayoutList layout = {printer, false};
    if (glsl_writes_location(variable, varying, writer->profile))
        layout_number(&layout, "location", interface->location);
    if (interface->blend_source) layout_number(&layout, "index", interface->blend_source);
    layout_end(&layout);
    if (!input && is_precise(printer, variable)) print(printer, "precise ");
    if (varying) {
        static const char interpolations[][16] = {"", "noperspective ", "flat "};
        static const char samplings[][16] = {"", "centroid ", "sample "};
        if (interface->invariant && (!input || writer->profile == ESSL100)) print(printer, "invariant ");
        print(printer, interpolations[interface->interpolation]);
        print(printer, samplings[interface->sampling]);
    }
    if (writer->profile == ESSL100)
        print(printer, varying ? "varying " : "attribute ");
    else
        print(printer, input ? "in " : "out ");
    print_variable(printer, variable);
    print_char(printer, ';');
}

// No pass lowers a default, so one that needs more than its types is worked out. NULL if only the manifest has it.
static Inst *default_to_print(Module *module, const Inst *initial, TypeId type) {
    const Features lowered =
        FEATURE_GLOBAL | FEATURE_HALF | FEATURE_UNCOMMON | FEATURE_CONDITIONAL | FEATURE_PARTIAL | FEATURE_COMPOUND;
    if (initial->type != type || initial->op == OP_ZERO) return NULL;
    if (type_is_numeric(type)) {
        Constant value;
        if (!ir_evaluate(module, initial, &value) || value.exceptional) return NULL;
        return initial->features & lowered || initial->depth > 2 ? ir_constant(module, &value)
                                                                 : ir_clone(module, initial);
    }
    if (initial->op != OP_CONSTRUCT) return NULL;
    InstList parts = {0};
    uint32_t index = 0;
    FOR_OPERANDS (operand, initial) {
        Inst *part = default_to_print(module, operand, type_part(module, type, index++));
        if (!part) return NULL;
        list_append(&parts, part);
    }
    return ir_construct(module, type, parts.first);
}

static void print_loose_uniforms(Printer *printer, const Struct *record) {
    FOR_EACH (member, record->members) {
        bool line_is_new = member == record->members.items;
        for (const Inst *comment = member->comments.first; comment; comment = comment->next) {
            if (comment->form & FORM_TRAILING) continue;
            print_comment(printer, comment);
            line_is_new = false;
        }
        if (!line_is_new) (member->blank_line ? print_blank_line : print_line)(printer);
        LayoutList layout = {printer, false};
        layout_uniform_location(&layout, member->data);
        layout_end(&layout);
        print(printer, "uniform ");
        print_declarator(printer, member->type, member->name);
        bool has_default = member->initial && profile_of(printer) & DESKTOP;
        const Inst *initial = has_default ? default_to_print(printer->module, member->initial, member->type) : NULL;
        if (initial) {
            print(printer, " = ");
            print_expression(printer, initial, PRECEDENCE_ANY);
        }
        print_char(printer, ';');
        for (const Inst *comment = member->comments.first; comment; comment = comment->next)
            if (comment->form & FORM_TRAILING) print_comment(printer, comment);
    }
}

static void print_buffer(Printer *printer, const Variable *variable) {
    const Resource *resource = variable->resource;
    const Struct *record = type_struct(printer->module, type_innermost(printer->module, variable->type));
    bool storage = variable->storage == STORAGE_BUFFER;
    if (resource->loose && profile_of(printer) != VULKAN) {
        print_loose_uniforms(printer, record);
        return;
    }
    if (!record->members.count) return;
    LayoutList layout = {printer, false};
    layout_word(&layout, storage && resource->rules != RULES_STD140 ? "std430" : "std140");
    layout_binding(&layout, resource);
    if (storage) print_access(printer, resource, resource->access);
    print(printer, storage ? "buffer " : "uniform ");
    print_name(printer, record->name);
    print_char(printer, ' ');
    print_members(printer, record);
    if (!resource->anonymous) {
        print_char(printer, ' ');
        print_name(printer, variable->name);
        print_array_sizes(printer, variable->type);
    }
    print_char(printer, ';');
}

void glsl_print_member(Printer *printer, const Struct *record, const Member *member) {
    TypeId type = type_innermost(printer->module, member->type);
    bool has_order = type_is_matrix(type) || type_struct(printer->module, type);
    if (record->block && has_order && member->order == ORDER_ROWS) print(printer, "layout(row_major) ");
    print_declarator(printer, member->type, member->name);
    print_char(printer, ';');
}

static void print_handle(Printer *printer, const Variable *variable) {
    const Type *type = type_info(printer->module, type_innermost(printer->module, variable->type));
    LayoutList layout = {printer, false};
    if (type->format) layout_word(&layout, format_table[type->format].glsl_name);
    layout_uniform_location(&layout, variable->resource->data);
    layout_binding(&layout, variable->resource);
    print(printer, "uniform ");
    if (type->kind == KIND_IMAGE) print_access(printer, variable->resource, (Access)type->access);
    print_variable(printer, variable);
    print_char(printer, ';');
}

// OpenGL has no specialisation constants, so the host defines a macro instead.
static void print_override(Printer *printer, const Variable *variable, const Inst *initial) {
    int id = variable->resource->binding;
    Inst *zero = initial ? NULL : ir_zero(printer->module, variable->type);
    if (profile_of(printer) == VULKAN) {
        text_format(&printer->text, "layout(constant_id = %d) const ", id);
        print_variable(printer, variable);
        print(printer, " = ");
        print_expression(printer, initial ? initial : zero, PRECEDENCE_ANY);
        print_char(printer, ';');
        return;
    }
    text_format(&printer->text, "#ifndef CONSTANT_ID_%d", id);
    print_line(printer);
    text_format(&printer->text, "#define CONSTANT_ID_%d ", id);
    print_expression(printer, initial ? initial : zero, PRECEDENCE_ANY);
    print_own_line(printer, "#endif");
    print_own_line(printer, "const ");
    print_variable(printer, variable);
    text_format(&printer->text, " = CONSTANT_ID_%d;", id);
}

void glsl_print_global(Printer *printer, const Variable *variable, const Inst *initial) {
    switch ((Storage)variable->storage) {
    case STORAGE_INPUT:
    case STORAGE_OUTPUT: print_stage_variable((Writer *)printer, variable); break;
    case STORAGE_UNIFORM:
    case STORAGE_BUFFER: print_buffer(printer, variable); break;
    case STORAGE_HANDLE: print_handle(printer, variable); break;
    case STORAGE_OVERRIDE: print_override(printer, variable, initial); break;
    default:
        if (variable->storage == STORAGE_WORKGROUP) print(printer, "shared ");
        glsl_print_local(printer, variable, variable->storage == STORAGE_WORKGROUP ? NULL : initial);
        print_char(printer, ';');
    }
}

static void print_parameter(Printer *printer, const Variable *parameter) {
    if (is_precise(printer, parameter)) print(printer, "precise ");
    if (parameter->flags & VARIABLE_OUT) print(printer, parameter->flags & VARIABLE_IN ? "inout " : "out ");
    print_variable(printer, parameter);
}

void glsl_print_function(Printer *printer, const Function *function) {
    print_type(printer, function->result);
    print_char(printer, ' ');
    print_name(printer, function->name);
    print_parameters(printer, function, print_parameter);
}
