// Types, variables, structs and the heads of functions.
#include "backends/wgsl/wgsl.h"
#include "ir/formats.h"

static void print_texture_type(Printer *printer, const Type *texture) {
    static const char *const dimensions[] = {"1d", "2d", "3d", "cube"};
    if (texture->dimension == DIMENSION_BUFFER ||
        (texture->multisampled && (texture->arrayed || texture->kind == KIND_IMAGE))) {
        print_unsupported(printer, NULL, texture->multisampled ? "multisampled arrays or images" : "texel buffers");
        return;
    }
    print(printer, texture->kind == KIND_IMAGE ? "texture_storage_"
                   : texture->comparison       ? "texture_depth_"
                                               : "texture_");
    if (texture->multisampled) print(printer, "multisampled_");
    print(printer, dimensions[texture->dimension]);
    if (texture->arrayed) print(printer, "_array");
    if (texture->kind == KIND_IMAGE) {
        const char *access = texture->access == ACCESS_READ    ? "read"
                             : texture->access == ACCESS_WRITE ? "write"
                                                               : "read_write";
        text_format(&printer->text, "<%s, %s>", format_table[texture->format].name, access);
    } else if (!texture->comparison) {
        print_char(printer, '<');
        print_type(printer, type_is_integer(texture->element) ? type_component(texture->element) : TYPE_FLOAT);
        print_char(printer, '>');
    }
}

bool wgsl_print_type(Printer *printer, TypeId type) {
    const Type *info = type_info(printer->module, type);
    switch (info->kind) {
    case KIND_ARRAY:
    case KIND_ATOMIC:
        print(printer, info->kind == KIND_ARRAY ? "array<" : "atomic<");
        print_type(printer, info->element);
        if (info->count) {
            print(printer, ", ");
            print_integer(printer, info->count);
        }
        print_char(printer, '>');
        return true;
    case KIND_SAMPLER: print(printer, info->comparison ? "sampler_comparison" : "sampler"); return true;
    case KIND_TEXTURE:
    case KIND_IMAGE: print_texture_type(printer, info); return true;
    default: return false;
    }
}

static void print_typed_name(Printer *printer, const Name *name, TypeId type) {
    print_name(printer, name);
    print(printer, ": ");
    print_type(printer, type);
}

// The type is left out where the first value shows it.
static void print_variable(Printer *printer, const Variable *variable, const Inst *initial, bool typed) {
    if (typed || !initial)
        print_typed_name(printer, variable->name, variable->type);
    else
        print_name(printer, variable->name);
    if (!initial) return;
    print(printer, " = ");
    ((Writer *)printer)->in_constant = (variable->flags & VARIABLE_CONSTANT) || variable_is_global(variable);
    print_expression(printer, initial, PRECEDENCE_ANY);
    ((Writer *)printer)->in_constant = false;
}

void wgsl_print_local(Printer *printer, const Variable *variable, const Inst *initial) {
    if (initial && initial->op == OP_ATOMIC_COMPARE_EXCHANGE) {
        wgsl_print_exchange(printer, variable, initial);
        return;
    }
    if (variable->flags & VARIABLE_CONSTANT)
        print(printer, "const ");
    else
        print(printer, !initial || (variable->flags & VARIABLE_WRITTEN) ? "var " : "let ");
    print_variable(printer, variable, initial, false);
}

static void print_attribute(Printer *printer, const char *opening, int32_t number) {
    print(printer, opening);
    print_integer(printer, number);
    print(printer, ") ");
}

static const char *declaring_word(const Variable *variable) {
    switch (variable->storage) {
    case STORAGE_OVERRIDE: return "override ";
    case STORAGE_WORKGROUP: return "var<workgroup> ";
    case STORAGE_UNIFORM: return "var<uniform> ";
    case STORAGE_BUFFER:
        return variable->resource->access & ACCESS_WRITE ? "var<storage, read_write> " : "var<storage, read> ";
    case STORAGE_HANDLE: return "var ";
    default: return variable->flags & VARIABLE_CONSTANT ? "const " : "var<private> ";
    }
}

void wgsl_print_global(Printer *printer, const Variable *variable, const Inst *initial) {
    if (variable->storage == STORAGE_OVERRIDE) print_attribute(printer, "@id(", variable->resource->binding);
    if (variable->storage >= STORAGE_UNIFORM) {
        print_attribute(printer, "@group(", variable->resource->group);
        print_attribute(printer, "@binding(", variable->resource->binding);
    }
    print(printer, declaring_word(variable));
    bool initialized = variable->storage == STORAGE_PRIVATE || variable->storage == STORAGE_OVERRIDE;
    print_variable(printer, variable, initialized ? initial : NULL, !(variable->flags & VARIABLE_CONSTANT));
    print_char(printer, ';');
}

static void print_parameter(Printer *printer, const Variable *variable) {
    if (printer->function->entry_point && variable->interface) wgsl_print_interface(printer, variable->interface);
    if (!(variable->flags & VARIABLE_POINTER)) {
        print_typed_name(printer, variable->name, variable->type);
        return;
    }
    print_name(printer, variable->name);
    print(printer, ": ptr<function, ");
    print_type(printer, variable->type);
    print_char(printer, '>');
}

static void print_stage(Printer *printer, const EntryPoint *entry_point) {
    print_char(printer, '@');
    print(printer, stage_name(entry_point->stage));
    if (entry_point->stage == STAGE_COMPUTE) {
        const uint32_t *size = entry_point->workgroup_size;
        unsigned count = size[2] > 1 ? 3 : size[1] > 1 ? 2 : 1;
        for (unsigned i = 0; i < count; i++) {
            print(printer, i ? ", " : " @workgroup_size(");
            print_integer(printer, size[i]);
        }
        print_char(printer, ')');
    }
    print_line(printer);
}

void wgsl_print_function(Printer *printer, const Function *function) {
    const EntryPoint *entry_point = function->entry_point;
    if (entry_point) print_stage(printer, entry_point);
    print(printer, "fn ");
    print_name(printer, function->name);
    print_parameters(printer, function, print_parameter);
    if (function->result == TYPE_VOID) return;
    print(printer, " -> ");
    if (entry_point && entry_point->result) wgsl_print_interface(printer, entry_point->result);
    print_type(printer, function->result);
}

void wgsl_print_member(Printer *printer, const Struct *record, const Member *member) {
    if (record->role) wgsl_print_interface(printer, member->interface);
    print_typed_name(printer, member->name, member->type);
    print_char(printer, ',');
}

void wgsl_print_struct(Printer *printer, const Struct *record) {
    print(printer, "struct ");
    print_name(printer, record->name);
    print_char(printer, ' ');
    if (record->members.count)
        print_members(printer, record);
    else
        print(printer, "{ unused: i32 }");
}
