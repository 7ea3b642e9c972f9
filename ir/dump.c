// Prints a module for people: a statement to a line, and each expression as nested calls of ops.
// Two variants of a shader whose dumps are equal share their code, so all that bears on the output must show.
#include "ir/formats.h"
#include "ir/inspect.h"

#include <float.h>
#include <math.h>

typedef struct Dump {
    Module *module;
    Text *text;
} Dump;

static const char storage_names[][10] = {"local", "parameter", "private", "override", "workgroup",
                                         "input", "output",    "uniform", "buffer",   "handle"};

static void dump_inst(Dump *dump, const Inst *inst, unsigned indent);

static const char *spell(const Name *name) { return name ? name->text : "_"; }

static void new_line(Dump *dump, unsigned indent) { text_format(dump->text, "\n%*s", (int)indent * 4, ""); }

static void dump_interface(Dump *dump, const Interface *interface) {
    if (interface->builtin)
        text_format(dump->text, " @%s", builtin_name(interface->builtin));
    else
        text_format(dump->text, " @location(%d)", interface->location);
    if (interface->interpolation)
        text_string(dump->text, interface->interpolation == INTERPOLATE_FLAT ? " @flat" : " @linear");
    if (interface->sampling)
        text_string(dump->text, interface->sampling == SAMPLING_SAMPLE ? " @sample" : " @centroid");
    if (interface->blend_source) text_format(dump->text, " @blend_source(%u)", interface->blend_source);
    if (interface->invariant) text_string(dump->text, " @invariant");
    if (interface->semantic) text_format(dump->text, " @semantic(%s)", interface->semantic->text);
}

static void dump_number(Dump *dump, double value) {
    if (fabs(value) <= FLT_MAX && (float)value == value)
        text_float(dump->text, (float)value);
    else
        text_format(dump->text, "%.17g", value);
}

static void dump_data(Dump *dump, const Data *data) {
    if (data->kind == DATA_STRING) text_string(dump->text, data->string);
    if (data->kind == DATA_NUMBER || data->kind == DATA_BOOL) dump_number(dump, data->number);
    if (data->kind != DATA_LIST && data->kind != DATA_OBJECT) return;
    text_char(dump->text, '(');
    FOR_DATA (item, data) {
        if (data->kind == DATA_OBJECT) text_format(dump->text, "%s: ", item->key);
        dump_data(dump, item);
        if (item->next) text_string(dump->text, ", ");
    }
    text_char(dump->text, ')');
}

static void dump_resource(Dump *dump, const Variable *variable) {
    const Resource *resource = variable->resource;
    if (resource->binding != UNASSIGNED)
        text_format(dump->text, " @binding(%d, %d)", resource->group, resource->binding);
    if (variable->storage == STORAGE_BUFFER && resource->access == ACCESS_READ) text_string(dump->text, " @read");
    if (resource->coherent) text_string(dump->text, " @coherent");
    if (resource->push_constant) text_string(dump->text, " @push_constant");
    const Type *type = type_info(dump->module, type_innermost(dump->module, variable->type));
    if (type->format) text_format(dump->text, " @format(%s)", format_table[type->format].name);
    if (!resource->sampler_state) return;
    text_string(dump->text, " @sampler");
    dump_data(dump, resource->sampler_state);
}

static void dump_variable(Dump *dump, const Variable *variable) {
    const char *kind = variable->flags & VARIABLE_CONSTANT ? "constant" : storage_names[variable->storage];
    if (variable->storage == STORAGE_PARAMETER)
        kind = !(variable->flags & VARIABLE_OUT) ? "in" : variable->flags & VARIABLE_IN ? "inout" : "out";
    text_format(dump->text, "%s %s%%%u: %s", kind, spell(variable->name), variable->id,
                type_describe(dump->module, variable->type));
    if (variable->storage == STORAGE_INPUT || variable->storage == STORAGE_OUTPUT)
        dump_interface(dump, variable->interface);
    if (variable->storage >= STORAGE_UNIFORM || variable->storage == STORAGE_OVERRIDE) dump_resource(dump, variable);
    if (variable->flags & VARIABLE_PRECISE) text_string(dump->text, " @precise");
    if (variable->flags & VARIABLE_LOW_PRECISION) text_string(dump->text, " @low_precision");
}

static void dump_entry_point(Dump *dump, const EntryPoint *entry_point) {
    const uint32_t *size = entry_point->workgroup_size;
    if (entry_point->stage == STAGE_COMPUTE)
        text_format(dump->text, "@workgroup_size(%u, %u, %u) ", size[0], size[1], size[2]);
    if (entry_point->early_fragment_tests) text_string(dump->text, "@early_tests ");
    text_format(dump->text, "%s ", stage_name(entry_point->stage));
}

static void dump_function(Dump *dump, const Function *function) {
    if (function->entry_point) dump_entry_point(dump, function->entry_point);
    text_format(dump->text, "function %s(", spell(function->name));
    FOR_EACH (parameter, function->parameters) {
        if (parameter != function->parameters.items) text_string(dump->text, ", ");
        dump_variable(dump, *parameter);
    }
    text_format(dump->text, "): %s ", type_describe(dump->module, function->result));
    if (function->body) dump_inst(dump, function->body, 0);
}

static void dump_struct(Dump *dump, const Struct *record) {
    text_format(dump->text, "struct %s {", spell(record->name));
    FOR_EACH (member, record->members) {
        new_line(dump, 1);
        text_format(dump->text, "%s: %s", spell(member->name), type_describe(dump->module, member->type));
        if (member->order == ORDER_ROWS) text_string(dump->text, " @rows");
        if (member->minimum_precision) text_string(dump->text, " @minimum_precision");
        if (member->offset != UNASSIGNED) text_format(dump->text, " @offset(%d)", member->offset);
        if (member->interface) dump_interface(dump, member->interface);
        if (!member->initial) continue;
        text_string(dump->text, " = ");
        dump_inst(dump, member->initial, 1);
    }
    text_string(dump->text, "\n}");
}

static void dump_literal(Dump *dump, const Inst *inst) {
    double value = ir_literal(dump->module, inst)->value;
    if (inst->type == TYPE_BOOL)
        text_string(dump->text, value ? "true" : "false");
    else if (type_is_integer(inst->type))
        text_integer(dump->text, (int64_t)value);
    else
        dump_number(dump, value);
    text_string(dump->text, inst->type == TYPE_UINT     ? "u"
                            : inst->type == TYPE_HALF   ? "h"
                            : inst->type == TYPE_DOUBLE ? "d"
                                                        : "");
}

static void dump_part(Dump *dump, const Inst *inst, unsigned indent) {
    dump_inst(dump, inst->first, indent);
    text_char(dump->text, inst->op == OP_INDEX ? '[' : '.');
    if (inst->op == OP_MEMBER) {
        text_string(dump->text, spell(ir_member_of(dump->module, inst)->name));
    } else if (inst->op == OP_INDEX) {
        dump_inst(dump, inst->first->next, indent);
        text_char(dump->text, ']');
    } else {
        for (unsigned i = 0; i < type_rows(inst->type); i++)
            text_char(dump->text, "xyzw"[swizzle_component(inst->immediate, i)]);
    }
}

static void dump_operation(Dump *dump, const Inst *inst, unsigned indent) {
    Text *text = dump->text;
    text_string(text, op_table[inst->op].name);
    if (inst->op == OP_CALL)
        text_format(text, " %s", spell(ir_function(dump->module, inst)->name));
    else if (inst->op == OP_UPDATE)
        text_format(text, " %s%s", op_table[inst->immediate].name, inst->form & FORM_POSTFIX ? " postfix" : "");
    else if (inst->op == OP_ZERO || (inst->op >= OP_CONSTRUCT && inst->op <= OP_BITCAST))
        text_format(text, " %s", type_describe(dump->module, inst->type));
    else if (inst->op == OP_LOOP && inst->form & FORM_DO)
        text_string(text, " do");
    else if (inst->op == OP_CASE && inst->form & FORM_DEFAULT)
        text_string(text, " default");
    else if (inst->immediate)
        text_format(text, " %u", (unsigned)inst->immediate);
    bool statement = inst->op > OP_SEQUENCE;
    FOR_OPERANDS (operand, inst) {
        if (operand->op == OP_CASE)
            new_line(dump, indent);
        else
            text_string(text, statement ? " " : operand == inst->first ? "(" : ", ");
        dump_inst(dump, operand, indent);
    }
    if (!statement && inst->first) text_char(text, ')');
}

static void dump_inst(Dump *dump, const Inst *inst, unsigned indent) {
    Module *module = dump->module;
    switch (inst->op) {
    case OP_LITERAL: dump_literal(dump, inst); break;
    case OP_LOAD:
        text_format(dump->text, "%s%%%u", spell(ir_variable(module, inst)->name), (unsigned)inst->immediate);
        break;
    case OP_MEMBER:
    case OP_INDEX:
    case OP_SWIZZLE: dump_part(dump, inst, indent); break;
    case OP_FUNCTION: dump_function(dump, ir_function(module, inst)); break;
    case OP_STRUCT: dump_struct(dump, type_struct(module, inst->type)); break;
    case OP_COMMENT:
        text_add(dump->text, module->comments.items[inst->immediate].text,
                 module->comments.items[inst->immediate].length);
        break;
    case OP_DECLARE:
        dump_variable(dump, ir_variable(module, inst));
        if (!inst->first) break;
        text_string(dump->text, " = ");
        dump_inst(dump, inst->first, indent);
        break;
    case OP_BLOCK:
    case OP_SEQUENCE:
        text_string(dump->text, inst->op == OP_BLOCK ? "{" : "sequence {");
        FOR_OPERANDS (statement, inst) {
            new_line(dump, indent + 1);
            dump_inst(dump, statement, indent + 1);
        }
        if (inst->first) new_line(dump, indent);
        text_char(dump->text, '}');
        break;
    default: dump_operation(dump, inst, indent);
    }
}

void ir_dump(Module *module, Text *text) {
    Dump dump = {module, text};
    FOR_DECLARATIONS (declaration, module) {
        dump_inst(&dump, declaration, 0);
        text_char(text, '\n');
    }
}
