#include "ir/locations.h"
#include "ir/passes/edit.h"
#include "ir/passes/relocate.h"
#include "ir/passes/resources.h"

#include <stdlib.h>

enum { MOST_LOCATIONS = 256 };

// A variable that is being flattened.
typedef struct Flattener {
    Module *module;
    Flattening flattening;
    bool is_varying;
    const Variable *whole;
    Interface next; // of the next piece
    VariableList pieces;
} Flattener;

typedef struct Flattened {
    Relocation relocation;
    VariableList pieces;
} Flattened;

static Scalar passed_scalar(const Flattener *flattener, Scalar scalar) {
    if (scalar == SCALAR_BOOL) return SCALAR_UINT;
    return scalar == SCALAR_HALF && flattener->flattening == FLATTEN_ALL ? SCALAR_FLOAT : scalar;
}

static bool can_pass(const Flattener *flattener, TypeId type) {
    if (flattener->next.builtin) return true;
    TypeId element = type_innermost(flattener->module, type);
    if (!type_is_numeric(element) || passed_scalar(flattener, type_scalar(element)) != type_scalar(element))
        return false;
    if (type == element && !type_is_matrix(type)) return true;
    if (flattener->flattening == FLATTEN_ALL || (type != element && type_element(flattener->module, type) != element))
        return false;
    if (flattener->is_varying) return true;
    return flattener->whole->storage == STORAGE_INPUT ? type == element : !type_is_matrix(element);
}

// TEXCOORD2 is followed by TEXCOORD3.
static Name *later_semantic(Module *module, const Name *semantic, uint32_t by) {
    int stem = (int)semantic->length;
    while (stem && is_digit(semantic->text[stem - 1])) stem--;
    return intern(module->context, arena_format(module->arena, "%.*s%lu", stem, semantic->text,
                                                strtoul(semantic->text + stem, NULL, 10) + by));
}

static const Stored *add_piece(Flattener *flattener, Name *name, TypeId type, StoredKind kind) {
    Module *module = flattener->module;
    if (flattener->pieces.count == MOST_LOCATIONS)
        report_fatal(module->context, flattener->whole->pos, "'%s' takes more than %d locations",
                     flattener->whole->name->text, MOST_LOCATIONS);
    Variable *piece = derive_variable(module, flattener->whole, name, type);
    *piece->interface = flattener->next;
    PUSH(module->arena, flattener->pieces, piece);
    uint32_t locations = type_location_count(module, type);
    if (flattener->next.location != UNASSIGNED) flattener->next.location += (int32_t)locations;
    if (flattener->next.semantic)
        flattener->next.semantic = later_semantic(module, flattener->next.semantic, locations);
    Stored *stored = stored_new(module, STORED_VARIABLE, 0, stored_new(module, kind, 0, NULL));
    stored->variable = piece;
    return stored;
}

static void take_member_interface(Flattener *flattener, const Interface *own) {
    Interface next = own ? *own : *flattener->whole->interface;
    if (!own || next.location == UNASSIGNED) next.location = flattener->next.location;
    if (!own) next.semantic = flattener->next.semantic;
    if (!next.interpolation) next.interpolation = flattener->whole->interface->interpolation;
    flattener->next = next;
}

static const Stored *flatten(Flattener *flattener, Name *name, TypeId type) {
    Module *module = flattener->module;
    if (can_pass(flattener, type)) return add_piece(flattener, name, type, STORED_SAME);
    if (type_is_numeric(type) && !type_is_matrix(type))
        return add_piece(flattener, name, type_with_scalar(type, passed_scalar(flattener, type_scalar(type))),
                         STORED_CONVERTED);
    const Struct *record = type_struct(module, type);
    Stored *stored = stored_parts(module, type_length(module, type));
    for (uint32_t i = 0; i < stored->number; i++) {
        if (record && (record->members.items[i].interface || type == flattener->whole->type))
            take_member_interface(flattener, record->members.items[i].interface);
        Name *part =
            record ? join_names(module, name, record->members.items[i].name->text) : number_name(module, name, i);
        stored->parts[i] = flatten(flattener, part, type_part(module, type, i));
    }
    return stored;
}

static void flatten_variable(Module *module, Variable *variable, Flattening flattening, bool is_varying) {
    Flattener flattener = {module, flattening, is_varying, variable, *variable->interface, {0}};
    if (variable->scratch || can_pass(&flattener, variable->type)) return;
    Flattened *flattened = NEW(module->arena, Flattened);
    flattened->relocation.stored = flatten(&flattener, variable->name, variable->type);
    flattened->pieces = flattener.pieces;
    variable->scratch = flattened;
    Inst *anchor = variable->declaration;
    FOR_EACH (piece, flattened->pieces) anchor = declare_after(module, anchor, ir_declare(module, *piece, NULL));
    drop_declaration(variable->declaration);
}

static void settle_interpolation(const Module *module, Variable *piece, bool is_varying) {
    Scalar scalar = type_scalar(type_innermost(module, piece->type));
    if (is_varying && (scalar == SCALAR_FLOAT || scalar == SCALAR_HALF)) return;
    piece->interface->interpolation = is_varying ? INTERPOLATE_FLAT : INTERPOLATE_PERSPECTIVE;
    piece->interface->sampling = SAMPLING_CENTER;
}

static VariableList flatten_list(Module *module, VariableList old, Flattening flattening, bool is_varying,
                                 bool *changed) {
    VariableList flat = {0};
    FOR_EACH (variable, old) {
        flatten_variable(module, *variable, flattening, is_varying);
        const Flattened *flattened = (*variable)->scratch;
        *changed |= flattened != NULL;
        VariableList pieces = flattened ? flattened->pieces : (VariableList){variable, 1, 1};
        FOR_EACH (piece, pieces) {
            if (!(*piece)->interface->builtin) settle_interpolation(module, *piece, is_varying);
            PUSH(module->arena, flat, *piece);
        }
    }
    return flat;
}

void flatten_interfaces(Module *module, Flattening flattening) {
    bool changed = false;
    FOR_EACH (entry, module->entry_points) {
        Stage stage = (*entry)->stage;
        (*entry)->inputs = flatten_list(module, (*entry)->inputs, flattening, stage == STAGE_FRAGMENT, &changed);
        (*entry)->outputs = flatten_list(module, (*entry)->outputs, flattening, stage == STAGE_VERTEX, &changed);
    }
    if (!changed) return;
    sweep_declarations(module);
    rewrite_relocated(module, FEATURE_STAGE);
}
