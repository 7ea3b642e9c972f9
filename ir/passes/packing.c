// A value is kept whole where the target can put it at its offset, and is otherwise split among the members of the
// struct that holds it. Padding members fill the gaps.
#include "ir/passes/packing.h"

#include "ir/passes/edit.h"

enum { REGISTER = 16, WIDEST_ALIGNMENT = 32, MOST_SPLIT_ELEMENTS = 16, MOST_SPLITS = 1 << 16 };
enum { MAY_COLUMNS = 1 << ORDER_COLUMNS, MAY_ROWS = 1 << ORDER_ROWS };

// What is known of where a value goes.
typedef struct Site {
    uint32_t guarantee; // its address is a multiple of this
    uint32_t room;      // before the next value
    unsigned orders;    // in which a matrix can be declared there
    bool atomic, is_member, is_top;
    bool no_array; // FXC takes none as the element of a structured buffer
} Site;

typedef struct Builder {
    Struct *record;
    Site site;
    uint32_t end, alignment;
    bool changed;
} Builder;

static const Stored same = {.kind = STORED_SAME};

static bool pack_whole(Packer *packer, const Layout *layout, Site site, uint32_t padded, Packed *packed);
static const Stored *place(Packer *packer, Builder *builder, const Layout *layout, const Member *member,
                           uint32_t offset, uint32_t limit, bool atomic);

Variant *new_variant(Module *module, Struct *built) {
    Variant *variant = built->scratch = NEW(module->arena, Variant);
    variant->built = built;
    return variant;
}

static uint32_t lowest_bit(uint32_t bits) { return bits & -bits; }
static uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

// Whether arrays and structs start a 16-byte register by themselves, and whether they have to start one.
static bool rounds_to_registers(Packing packing) { return packing == PACKING_STD140 || packing == PACKING_CBUFFER; }
static bool needs_registers(Packing packing) { return rounds_to_registers(packing) || packing == PACKING_WGSL_UNIFORM; }

static Packed plain_vector(Packing packing, TypeId type) {
    uint32_t unit = scalar_bytes(type), count = type_rows(type);
    Packed packed = {.stored = &same, .type = type, .size = unit * count, .alignment = unit};
    if (packing != PACKING_CBUFFER && packing != PACKING_TIGHT) packed.alignment *= count == 3 ? 4 : count;
    if (packing == PACKING_METAL) packed.size = packed.alignment;
    return packed;
}

static uint32_t array_alignment(Packing packing, const Packed *element) {
    return larger(element->alignment, rounds_to_registers(packing) ? REGISTER : 1);
}
static uint32_t natural_stride(Packing packing, const Packed *element) {
    return round_up(element->size, array_alignment(packing, element));
}

static void repeat(Packing packing, Packed *packed, TypeId type, uint32_t count) {
    uint32_t stride = natural_stride(packing, packed);
    packed->size = stride * (larger(count, 1) - 1) + (packing == PACKING_CBUFFER ? packed->size : stride);
    packed->alignment = array_alignment(packing, packed);
    packed->type = type;
}

static bool fits(const Packer *packer, const Packed *packed, Site site) {
    bool in_registers = packer->packing == PACKING_WGSL_UNIFORM && !type_is_numeric(packed->type);
    return larger(packed->alignment, in_registers ? REGISTER : 1) <= site.guarantee &&
           round_up(packed->size, in_registers ? REGISTER : 1) <= site.room;
}

static uint32_t natural_offset(const Packer *packer, uint32_t end, const Packed *packed) {
    uint32_t offset = round_up(end, packed->alignment);
    bool straddles = packer->packing == PACKING_CBUFFER && offset % REGISTER + packed->size > REGISTER;
    return straddles ? round_up(offset, REGISTER) : offset;
}

static void pad_to(Packer *packer, Builder *builder, uint32_t offset) {
    Module *module = packer->module;
    while (builder->end < offset) {
        uint32_t gap = offset - builder->end, count = 1;
        TypeId type = TYPE_FLOAT;
        if (!needs_registers(packer->packing)) {
            count = gap / 4;
        } else if (gap >= REGISTER && builder->end % REGISTER == 0) {
            type = TYPE_FLOAT4;
            count = gap / REGISTER;
        } else if (gap >= 8 && builder->end % 8 == 0) {
            type = TYPE_FLOAT2;
        }
        Packed padding = plain_vector(packer->packing, type);
        builder->alignment = larger(builder->alignment, padding.alignment);
        builder->end += count * padding.size;
        builder->changed = true;
        Name *name = intern(module->context, arena_format(module->arena, "padding%u", packer->paddings++));
        ir_add_member(module, builder->record, name, count > 1 ? type_array(module, type, count) : type);
    }
}

static Packed finish_struct(Packer *packer, Builder *builder, const Stored *stored, uint32_t padded) {
    Packed packed = {.stored = stored, .type = builder->record->type};
    for (;;) {
        packed.alignment = larger(builder->alignment, rounds_to_registers(packer->packing) ? REGISTER : 4);
        packed.size = packer->packing == PACKING_CBUFFER ? builder->end : round_up(builder->end, packed.alignment);
        if (natural_stride(packer->packing, &packed) >= padded) return packed;
        pad_to(packer, builder, padded);
    }
}

static unsigned member_orders(const Packer *packer, bool is_top) {
    return MAY_COLUMNS | ((is_top ? packer->support->block_orders : packer->support->inner_orders) ? MAY_ROWS : 0);
}

static Builder start_struct(Packer *packer, Struct *record, Site site) {
    site.orders = member_orders(packer, site.is_top);
    return (Builder){.record = record, .site = site, .alignment = 1};
}

// The members of a struct, in the struct that is built. With a `stem`, that is another one, whose member this was.
static const Stored *place_members(Packer *packer, Builder *builder, const Layout *layout, const Name *stem,
                                   uint32_t start, uint32_t limit) {
    Module *module = packer->module;
    Stored *stored = stored_parts(module, layout->count);
    const LayoutMember **sorted = layout_sorted_members(module, layout);
    for (uint32_t i = 0; i < layout->count; i++) {
        Member member = *sorted[i]->member;
        if (stem) member = (Member){.name = join_names(module, stem, member.name->text), .pos = member.pos};
        uint32_t end = i + 1 < layout->count ? start + sorted[i + 1]->offset : limit;
        stored->parts[sorted[i] - layout->members] =
            place(packer, builder, sorted[i]->layout, &member, start + sorted[i]->offset, end,
                  packer->atomics && sorted[i]->member->atomic);
        builder->changed |= sorted[i] != layout->members + i;
    }
    return stored;
}

static Packed pack_struct(Packer *packer, const Layout *layout, Site site, uint32_t padded) {
    Module *module = packer->module;
    Struct *original = type_struct(module, layout->type);
    // Nothing more is built for such a buffer, so a variant that needs words does so by itself.
    if (packer->needs_words) return (Packed){&same, layout->type, layout->size, .alignment = 4};
    // WGSL lets nothing, not even padding, follow a struct in its last register.
    if (packer->packing == PACKING_WGSL_UNIFORM && !site.is_top && !padded) padded = round_up(layout->size, REGISTER);
    Variant key = {.rules = packer->rules,
                   .packing = packer->packing,
                   .order = layout->order,
                   .guarantee = site.guarantee,
                   .padded = padded,
                   .atomics = packer->atomics,
                   .is_top = site.is_top,
                   .parted = layout->parted,
                   .next = original->scratch};
    for (const Variant *known = key.next; known; known = known->next)
        if (known->rules == key.rules && known->packing == key.packing && known->order == key.order &&
            known->padded == padded && known->atomics == key.atomics && known->is_top == key.is_top &&
            known->parted == key.parted && known->guarantee >= key.guarantee &&
            known->packed.alignment <= key.guarantee) {
            packer->needs_words = known->needs_words;
            return known->packed;
        }
    Builder builder = start_struct(packer, derive_struct(module, original), site);
    uint32_t limit = padded        ? padded
                     : site.is_top ? site.room
                                   : round_up(layout->size, site.guarantee < REGISTER ? site.guarantee : REGISTER);
    key.packed = finish_struct(packer, &builder, place_members(packer, &builder, layout, NULL, 0, limit), padded);
    if (!builder.changed) {
        key.packed.stored = &same;
        key.packed.type = layout->type;
    }
    key.built = builder.record;
    key.needs_words = packer->needs_words;
    original->scratch = memcpy(new_variant(module, builder.record), &key, sizeof key);
    return key.packed;
}

static bool pack_vector(Packer *packer, const Layout *layout, Site site, Packed *packed) {
    Module *module = packer->module;
    Scalar scalar = type_scalar(layout->type), kept = scalar == SCALAR_HALF ? SCALAR_FLOAT : scalar;
    // FXC takes a structured buffer's bool to have all its bits set or none, which only an HLSL source expects.
    bool is_foreign = packer->packing == PACKING_TIGHT && packer->rules != RULES_TIGHT;
    if (scalar == SCALAR_BOOL && (!packer->support->bools || is_foreign)) kept = SCALAR_UINT;
    *packed = plain_vector(packer->packing, type_with_scalar(layout->type, kept));
    if (site.atomic) {
        packed->stored = stored_new(module, STORED_ATOMIC, 0, NULL);
        packed->type = type_intern(module, (Type){.kind = KIND_ATOMIC, .element = layout->type});
    } else if (kept != scalar) {
        packed->stored = stored_new(module, STORED_CONVERTED, 0, NULL);
    } else if (packer->packing == PACKING_METAL && site.is_member && !fits(packer, packed, site)) {
        *packed = plain_vector(PACKING_TIGHT, layout->type);
        packed->unaligned = true;
    }
    return fits(packer, packed, site);
}

// An element in a struct of its own, which can be split and padded.
static Packed wrap_element(Packer *packer, const Layout *layout, Site site) {
    Module *module = packer->module;
    Struct *record = type_struct(module, type_new_struct(module, intern(module->context, "Element"), module->pos));
    record->generated = true;
    new_variant(module, record);
    Builder builder = start_struct(packer, record, site);
    Member member = {.name = intern(module->context, "value"), .pos = module->pos};
    return finish_struct(packer, &builder, place(packer, &builder, layout, &member, 0, site.room, site.atomic),
                         site.room);
}

static bool pack_element(Packer *packer, const Layout *layout, Site site, Packed *packed) {
    uint32_t stride = site.room;
    Packing packing = packer->packing;
    if (needs_registers(packing) && stride % REGISTER) return false;
    bool whole = pack_whole(packer, layout, site, stride, packed) &&
                 !(site.no_array && type_kind(packer->module, packed->type) == KIND_ARRAY);
    if (whole && natural_stride(packing, packed) == stride) return true;
    if (whole && !site.atomic && type_is_numeric(packed->type) && !type_is_matrix(packed->type) &&
        stride == 4 * scalar_bytes(packed->type)) {
        Packed wide = plain_vector(packing, type_vector(type_scalar(packed->type), 4));
        wide.stored = stored_new(packer->module, STORED_WIDE, type_rows(packed->type), packed->stored);
        *packed = wide;
        if (fits(packer, packed, site)) return true;
    }
    *packed = wrap_element(packer, layout, site);
    return natural_stride(packing, packed) == stride && fits(packer, packed, site);
}

// An array; or a matrix or a vector as an array of its pieces.
static bool pack_sequence(Packer *packer, const Layout *layout, Site site, Packed *packed) {
    Module *module = packer->module;
    // DXC gives an array of one matrix too little room in a cbuffer.
    if (packer->packing == PACKING_CBUFFER && layout->count == 1 && type_is_matrix(layout->element->type)) return false;
    Site inner = {lowest_bit(site.guarantee | layout->stride), layout->stride, site.orders, .atomic = site.atomic};
    inner.no_array = !layout->count && packer->support->storage_is_array;
    if (!pack_element(packer, layout->element, inner, packed)) return false;
    Type array = {.kind = KIND_ARRAY,
                  .element = packed->type,
                  .count = layout->count,
                  .buffer = type_info(module, layout->type)->buffer};
    repeat(packer->packing, packed, type_intern(module, array), layout->count);
    packed->stored = packed->type == layout->type && packed->stored == &same
                         ? &same
                         : stored_new(module, STORED_ARRAY, 0, packed->stored);
    return fits(packer, packed, site);
}

static Layout transposed(const Layout *matrix) {
    Layout other = *matrix;
    other.type = type_transposed(matrix->type);
    other.order = matrix->order == ORDER_ROWS ? ORDER_COLUMNS : ORDER_ROWS;
    return other;
}

static bool pack_matrix(Packer *packer, const Layout *layout, Site site, Packed *packed) {
    TypeId type = layout->type;
    Layout other = transposed(layout);
    bool as_is = site.orders >> layout->order & 1;
    if (type_scalar(type) >= SCALAR_FLOAT && type_rows(type) > 1 && type_columns(type) > 1) {
        *packed = plain_vector(packer->packing, layout->element->type);
        bool strides_agree = natural_stride(packer->packing, packed) == layout->stride;
        repeat(packer->packing, packed, as_is ? type : other.type, layout->count);
        packed->order = as_is ? layout->order : other.order;
        if (!as_is) packed->stored = stored_new(packer->module, STORED_TRANSPOSED, 0, &same);
        if (strides_agree && fits(packer, packed, site)) return true;
    }
    if (!pack_sequence(packer, layout->order == ORDER_ROWS ? &other : layout, site, packed)) return false;
    if (layout->order == ORDER_ROWS) packed->stored = stored_new(packer->module, STORED_TRANSPOSED, 0, packed->stored);
    return true;
}

// `padded`, unless it is 0, is the stride that a struct is to have.
static bool pack_whole(Packer *packer, const Layout *layout, Site site, uint32_t padded, Packed *packed) {
    if (layout->members) {
        *packed = pack_struct(packer, layout, site, padded);
        return fits(packer, packed, site);
    }
    if (type_is_matrix(layout->type)) return pack_matrix(packer, layout, site, packed);
    if (type_is_scalar(layout->type) || (type_is_vector(layout->type) && !site.atomic))
        return pack_vector(packer, layout, site, packed);
    return pack_sequence(packer, layout, site, packed);
}

static const Stored *add_member(Packer *packer, Builder *builder, const Packed *packed, const Member *member,
                                uint32_t offset) {
    Module *module = packer->module;
    if (natural_offset(packer, builder->end, packed) != offset) pad_to(packer, builder, offset);
    builder->end = offset + packed->size;
    builder->alignment = larger(builder->alignment, packed->alignment);
    TypeId element = type_innermost(module, packed->type);
    // Where only a block's members have an order, that of a struct counts for the matrices in it.
    bool has_order = type_is_matrix(element) ||
                     (type_struct(module, element) && packer->support->block_orders && !packer->support->inner_orders);
    builder->changed |= packed->stored != &same || packed->unaligned || (has_order && packed->order != member->order);
    Member *added = derive_member(module, builder->record, member, member->name, packed->type);
    added->order = packed->order;
    added->packed = packed->unaligned;
    added->offset = UNASSIGNED;
    added->alignment = 0;
    return stored_new(module, STORED_MEMBER, builder->record->members.count - 1, packed->stored);
}

static const Stored *place_whole(Packer *packer, Builder *builder, const Layout *layout, const Member *member,
                                 uint32_t offset, uint32_t limit, bool atomic) {
    Site site = {lowest_bit(builder->site.guarantee | offset), limit - offset, builder->site.orders, atomic,
                 .is_member = true};
    Packed packed;
    if (!pack_whole(packer, layout, site, 0, &packed) || natural_offset(packer, offset, &packed) != offset) return NULL;
    return add_member(packer, builder, &packed, member, offset);
}

static const Stored *place_pieces(Packer *packer, Builder *builder, const Layout *layout, const Member *member,
                                  uint32_t offset, uint32_t limit, bool atomic) {
    Module *module = packer->module;
    uint32_t last = layout->count - 1;
    Stored *stored = stored_parts(module, layout->count);
    Member piece = *member;
    for (uint32_t i = 0; i <= last; i++) {
        piece.name = type_is_vector(layout->type) ? join_names(module, member->name, (char[]){"xyzw"[i], 0})
                                                  : number_name(module, member->name, i);
        uint32_t start = offset + i * layout->stride;
        stored->parts[i] =
            place(packer, builder, layout->element, &piece, start, i < last ? start + layout->stride : limit, atomic);
        piece = (Member){.pos = member->pos};
    }
    return stored;
}

// In a cbuffer, the next member may lie in what another target counts as the last element's padding.
static const Stored *place_with_tail(Packer *packer, Builder *builder, const Layout *layout, const Member *member,
                                     uint32_t offset, uint32_t limit) {
    Module *module = packer->module;
    Layout head = *layout;
    head.type = type_array(module, layout->element->type, --head.count);
    uint32_t tail = offset + head.count * head.stride;
    const Stored *inner = place_whole(packer, builder, &head, member, offset, tail, false);
    if (!inner) return NULL;
    Stored *stored = stored_parts(module, 1);
    Member last = {.name = join_names(module, member->name, "last"), .pos = member->pos};
    stored->parts[0] = place(packer, builder, layout->element, &last, tail, limit, false);
    *stored = (Stored){.kind = STORED_TAIL, .number = head.count, .inner = inner, .parts = stored->parts};
    return stored;
}

static const Stored *place(Packer *packer, Builder *builder, const Layout *layout, const Member *member,
                           uint32_t offset, uint32_t limit, bool atomic) {
    Module *module = packer->module;
    const Stored *stored = layout->size ? place_whole(packer, builder, layout, member, offset, limit, atomic) : NULL;
    if (stored) return stored;
    builder->changed = true;
    if (++packer->splits > MOST_SPLITS)
        report_fatal(module->context, module->pos,
                     "more than %d values would have to be split to keep this buffer's layout", MOST_SPLITS);
    if (!layout->size) return stored_parts(module, 0);
    if (layout->members) return place_members(packer, builder, layout, member->name, offset, limit);
    if (type_is_matrix(layout->type) && layout->order == ORDER_ROWS) {
        Layout other = transposed(layout);
        return stored_new(module, STORED_TRANSPOSED, 0,
                          place_pieces(packer, builder, &other, member, offset, limit, atomic));
    }
    if (!type_is_numeric(layout->type) && layout->count > 2 && packer->rules == RULES_CBUFFER)
        stored = place_with_tail(packer, builder, layout, member, offset, limit);
    if (stored) return stored;
    if (layout->count && layout->count <= MOST_SPLIT_ELEMENTS && !packer->needs_words)
        return place_pieces(packer, builder, layout, member, offset, limit, atomic);
    packer->needs_words = true;
    return &same;
}

bool pack_buffer(Packer *packer, const Layout *layout, bool atomic, bool as_element, Packed *packed) {
    // A structured buffer's own matrices are column_major.
    Site site = {WIDEST_ALIGNMENT, LIMIT_TYPE_BYTES, packer->support->storage_is_array ? MAY_ROWS : MAY_COLUMNS, atomic,
                 .is_top = !as_element};
    if (needs_registers(packer->packing) && layout->members) site.room = round_up(layout->size, REGISTER);
    packer->needs_words = false;
    return pack_whole(packer, layout, site, as_element ? layout->size : 0, packed) && !packer->needs_words;
}

const Stored *pack_in_words(Module *module, Layout *layout, uint32_t per_element) {
    if (layout->scratch) return layout->scratch;
    Stored *stored;
    if (layout->members || !layout->size) {
        stored = stored_parts(module, layout->members ? layout->count : 0);
        for (uint32_t i = 0; i < stored->number; i++)
            stored->parts[i] = stored_new(module, STORED_OFFSET, layout->members[i].offset / 4,
                                          pack_in_words(module, layout->members[i].layout, per_element));
    } else if (layout->element) {
        stored =
            stored_new(module, STORED_STRIDED, layout->stride / 4, pack_in_words(module, layout->element, per_element));
        if (type_is_matrix(layout->type) && layout->order == ORDER_ROWS)
            stored = stored_new(module, STORED_TRANSPOSED, 0, stored);
    } else {
        if (layout->type == TYPE_DOUBLE)
            report_error(module->context, module->pos,
                         "this target cannot read a double from a buffer with this layout");
        stored = stored_new(module, STORED_WORD, per_element, NULL);
    }
    return layout->scratch = stored;
}
