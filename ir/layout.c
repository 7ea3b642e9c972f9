#include "ir/layout.h"

#include <stdlib.h>

enum { REGISTER_BYTES = 16 };

// A struct is laid out once for each order, however often it is nested: Struct.scratch holds the two results.
typedef struct Planner {
    Module *module;
    LayoutRules rules;
    bool parts_precisions; // FXC does, in a cbuffer that places no member itself
    VECTOR(Struct *) seen;
} Planner;

static Layout *lay_out(Planner *planner, TypeId type, MatrixOrder order, SourcePos pos);

static uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }
static bool uses_registers(LayoutRules rules) { return rules == RULES_STD140 || rules == RULES_CBUFFER; }
// Whether an array or a struct takes a multiple of its alignment.
static bool pads_ends(LayoutRules rules) { return rules != RULES_CBUFFER && rules != RULES_SCALAR; }

static uint32_t checked_size(Planner *planner, uint64_t size, SourcePos pos) {
    if (size > LIMIT_TYPE_BYTES)
        report_fatal(planner->module->context, pos, "this takes more than %d bytes in a buffer", LIMIT_TYPE_BYTES);
    return (uint32_t)size;
}

static void lay_out_vector(Planner *planner, Layout *layout, SourcePos pos) {
    layout->element = lay_out(planner, type_component(layout->type), ORDER_COLUMNS, pos);
    layout->count = type_rows(layout->type);
    layout->alignment = layout->stride = layout->element->size;
    layout->size = layout->count * layout->stride;
    if (planner->rules == RULES_STD140 || planner->rules == RULES_STD430)
        layout->alignment *= layout->count == 2 ? 2 : 4;
}

static void lay_out_sequence(Planner *planner, Layout *layout, Layout *element, uint32_t count, SourcePos pos) {
    layout->element = element;
    layout->count = count;
    layout->parted = element->parted;
    layout->alignment = larger(element->alignment, uses_registers(planner->rules) ? REGISTER_BYTES : 1);
    layout->stride = round_up(element->size, layout->alignment);
    uint32_t last = pads_ends(planner->rules) ? layout->stride : element->size;
    layout->size = checked_size(planner, (uint64_t)layout->stride * (larger(count, 1) - 1) + last, pos);
}

static void lay_out_matrix(Planner *planner, Layout *layout, SourcePos pos) {
    unsigned columns = type_columns(layout->type), rows = type_rows(layout->type);
    bool by_rows = layout->order == ORDER_ROWS;
    Layout *piece =
        lay_out(planner, type_vector(type_scalar(layout->type), by_rows ? columns : rows), ORDER_COLUMNS, pos);
    lay_out_sequence(planner, layout, piece, by_rows ? rows : columns, pos);
    if (planner->rules == RULES_CBUFFER && layout->count == 1) layout->alignment = piece->alignment;
}

static int compare_offsets(const void *left, const void *right) {
    const LayoutMember *a = *(const LayoutMember *const *)left, *b = *(const LayoutMember *const *)right;
    if (a->offset != b->offset) return a->offset < b->offset ? -1 : 1;
    return (a > b) - (a < b);
}

const LayoutMember **layout_sorted_members(Module *module, const Layout *record) {
    const LayoutMember **sorted = NEW_ARRAY(module->arena, const LayoutMember *, record->count);
    bool in_order = true;
    for (uint32_t i = 0; i < record->count; i++) {
        sorted[i] = &record->members[i];
        in_order &= !i || sorted[i - 1]->offset <= sorted[i]->offset;
    }
    if (!in_order) qsort(sorted, record->count, sizeof(const LayoutMember *), compare_offsets);
    return sorted;
}

static void check_overlaps(Module *module, const Layout *record) {
    const LayoutMember **sorted = layout_sorted_members(module, record);
    for (uint32_t i = 1; i < record->count; i++)
        if (sorted[i]->offset < sorted[i - 1]->offset + sorted[i - 1]->layout->size)
            report_error(module->context, sorted[i]->member->pos, "'%s' overlaps '%s' at byte %u",
                         sorted[i]->name->text, sorted[i - 1]->name->text, sorted[i]->offset);
}

static uint32_t next_offset(LayoutRules rules, uint32_t end, const Member *member, const Layout *layout) {
    if (member->offset != UNASSIGNED) return round_up((uint32_t)member->offset, larger(member->alignment, 1));
    uint32_t offset = round_up(end, larger(layout->alignment, member->alignment));
    bool straddles = rules == RULES_CBUFFER && offset % REGISTER_BYTES + layout->size > REGISTER_BYTES;
    return straddles ? round_up(offset, REGISTER_BYTES) : offset;
}

static bool ends_in_minimum_precision(const LayoutMember *placed) {
    const Layout *layout = placed->layout;
    while (layout->element) layout = layout->element;
    return layout->members && layout->count ? ends_in_minimum_precision(&layout->members[layout->count - 1])
                                            : placed->member->minimum_precision;
}

static void lay_out_struct(Planner *planner, Layout *layout, const Struct *record) {
    LayoutRules rules = planner->rules;
    layout->count = record->members.count;
    layout->members = NEW_ARRAY(planner->module->arena, LayoutMember, layout->count);
    layout->alignment = uses_registers(rules) ? REGISTER_BYTES : 4;
    uint32_t end = 0;
    bool has_offsets = false;
    for (uint32_t i = 0; i < layout->count; i++) {
        const Member *member = &record->members.items[i];
        Layout *part =
            lay_out(planner, member->type, layout->order == ORDER_ROWS ? ORDER_ROWS : member->order, member->pos);
        layout->members[i] = (LayoutMember){member->name, member, 0, part};
        layout->alignment = larger(layout->alignment, part->alignment);
        if (member->offset == UNASSIGNED) continue;
        has_offsets = true;
        // FXC puts the members that have no register after all those that have one.
        if (rules == RULES_CBUFFER) end = larger(end, (uint32_t)member->offset + part->size);
    }
    for (LayoutMember *placed = layout->members; placed < layout->members + layout->count; placed++) {
        bool parts = planner->parts_precisions && placed > layout->members &&
                     placed->member->minimum_precision != ends_in_minimum_precision(placed - 1);
        if (parts) end = round_up(end, REGISTER_BYTES);
        layout->parted |= parts || placed->layout->parted;
        placed->offset = next_offset(rules, end, placed->member, placed->layout);
        uint32_t after = checked_size(planner, (uint64_t)placed->offset + placed->layout->size, placed->member->pos);
        end = rules == RULES_CBUFFER ? larger(end, after) : after;
        layout->size = larger(layout->size, after);
    }
    if (pads_ends(rules)) layout->size = round_up(layout->size, layout->alignment);
    if (has_offsets) check_overlaps(planner->module, layout);
}

static Layout *lay_out(Planner *planner, TypeId type, MatrixOrder order, SourcePos pos) {
    if (type_kind(planner->module, type) == KIND_ATOMIC) type = type_info(planner->module, type)->element;
    Module *module = planner->module;
    const Type *info = type_info(module, type);
    Layout **known = NULL;
    if (info->record) {
        if (planner->rules == RULES_CBUFFER || planner->rules == RULES_TIGHT) order = ORDER_COLUMNS;
        if (!info->record->scratch) {
            info->record->scratch = NEW_ARRAY(module->arena, Layout *, 2);
            PUSH(module->arena, planner->seen, info->record);
        }
        known = (Layout **)info->record->scratch + order;
        if (*known) return *known;
    }
    Layout *layout = NEW(module->arena, Layout);
    *layout = (Layout){.type = type, .order = order, .alignment = 1};
    if (type_is_scalar(type)) {
        layout->size = layout->alignment = scalar_bytes(type);
    } else if (type_is_vector(type)) {
        lay_out_vector(planner, layout, pos);
    } else if (type_is_matrix(type)) {
        lay_out_matrix(planner, layout, pos);
    } else if (info->kind == KIND_ARRAY) {
        lay_out_sequence(planner, layout, lay_out(planner, info->element, order, pos), info->count, pos);
    } else if (known) {
        lay_out_struct(planner, layout, info->record);
        *known = layout;
    }
    return layout;
}

static Layout *plan(Module *module, TypeId type, LayoutRules rules, MatrixOrder order, SourcePos pos) {
    Planner planner = {.module = module, .rules = rules, .parts_precisions = rules == RULES_CBUFFER};
    const Struct *top = type_struct(module, type);
    if (top)
        FOR_EACH (member, top->members) planner.parts_precisions &= member->offset == UNASSIGNED;
    Layout *layout = lay_out(&planner, type, order, pos);
    FOR_EACH (record, planner.seen) (*record)->scratch = NULL;
    return layout;
}

Layout *layout_of_type(Module *module, TypeId type, LayoutRules rules, MatrixOrder order) {
    return plan(module, type, rules, order, module->pos);
}

Layout *layout_of_buffer(Module *module, const Variable *buffer) {
    Resource *resource = buffer->resource;
    if (resource->layout) return resource->layout;
    // The matrices of a structured buffer are column_major.
    MatrixOrder order = resource->rules == RULES_TIGHT ? ORDER_ROWS : ORDER_COLUMNS;
    resource->layout = plan(module, buffer_body_type(module, buffer), resource->rules, order, buffer->pos);
    return resource->layout;
}

TypeId buffer_body_type(const Module *module, const Variable *buffer) {
    TypeId type = buffer->type;
    for (const Type *info; (info = type_info(module, type))->kind == KIND_ARRAY && !info->buffer;
         type = info->element) {
        const Type *inner = type_without_arrays(module, info->element);
        bool holds_buffers = inner->buffer || (inner->kind == KIND_STRUCT && inner->record->block);
        if (buffer->storage == STORAGE_BUFFER && !info->count && !holds_buffers) break;
    }
    return type;
}

uint32_t layout_buffer_size(Module *module, const Variable *buffer) {
    uint32_t size = layout_of_buffer(module, buffer)->size;
    return buffer->storage == STORAGE_UNIFORM ? round_up(larger(size, 1), REGISTER_BYTES) : size;
}
