// A first walk learns how each bank is read. A second one reads the fields of a uniform bank by name, and gives what
// has no fields, or is indexed across them, the type that needs no casts.
#include "frontend/bytecode/recover.h"
#include "ir/constant.h"
#include "ir/walk.h"

#include <stdlib.h>

typedef struct BankWalk {
    Walk walk;
    bool rewriting;
} BankWalk;

typedef struct BankAccess {
    Bank *bank;
    Inst *element; // the OP_INDEX
    Lanes lanes;
    Scalar as;
    uint32_t number;
    const Inst *offset;
} BankAccess;

static bool find_access(Module *module, Inst *inst, BankAccess *access) {
    *access = (BankAccess){.as = type_scalar(inst->type)};
    if (!type_is_scalar_or_vector(inst->type)) return false;
    if (keeps_bits(inst)) inst = inst->first;
    access->lanes = inst->op == OP_SWIZZLE ? lanes_of_swizzle(inst) : first_lanes(type_rows(inst->type));
    if (inst->op == OP_SWIZZLE) inst = inst->first;
    if (inst->op != OP_INDEX || inst->first->op != OP_LOAD) return false;
    access->bank = ir_variable(module, inst->first)->scratch;
    access->element = inst;
    return access->bank;
}

// Splits the index that bank_element made.
static void split_index(Module *module, BankAccess *access) {
    const Inst *index = access->element->first->next;
    if (keeps_bits(index)) index = index->first;
    access->offset = index->op == OP_LITERAL ? NULL : index->first;
    access->number = (uint32_t)(int64_t)ir_literal(module, access->offset ? index->first->next : index)->value;
}

static uint32_t field_end(const Field *field) { return field->offset + field->layout->size; }

static Field *field_at(const Bank *bank, uint64_t offset) {
    uint32_t low = 0, high = bank->fields.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        Field *field = &bank->fields.items[middle];
        if (offset >= field->offset && offset < field_end(field)) return field;
        *(offset < field->offset ? &high : &low) = middle + (offset >= field->offset);
    }
    return NULL;
}

static uint64_t lane_offset(const BankAccess *access, unsigned index) {
    return (uint64_t)access->number * REGISTER_BYTES + 4 * (uint64_t)lane_at(access->lanes, index);
}

static Inst *read_word(Module *module, const BankAccess *access, unsigned index, const Field *field, Inst *member) {
    WordAccess word = {(uint32_t)lane_offset(access, index) - field->offset, 1, access->offset, false};
    return words_at(module, member, field->layout, &word);
}

static void survey_uniform(Module *module, BankAccess *access) {
    Bank *bank = access->bank;
    split_index(module, access);
    for (unsigned i = 0; i < access->lanes.count; i++) {
        Field *field = field_at(bank, lane_offset(access, i));
        if (field) {
            field->votes |= 1U << access->as;
            field->raw |= !read_word(module, access, i, field, ir_zero(module, field->type));
            bank->whole.raw |= access->offset && field->layout->size <= REGISTER_BYTES;
        } else if (access->offset) {
            bank->whole.raw = true;
        } else {
            bank->strays[access->number] |= 1U << lane_at(access->lanes, i);
        }
    }
    if (access->offset) bank->used = bank->reach ? bank->reach : type_length(module, bank->variable->type);
    if (!access->offset && access->number >= bank->used) bank->used = access->number + 1;
}

static Inst *read_uniform(Module *module, BankAccess *access) {
    Bank *bank = access->bank;
    InstList parts = {0};
    split_index(module, access);
    for (unsigned i = 0; i < access->lanes.count;) {
        const Field *field = bank->whole.raw ? bank->fields.items : field_at(bank, lane_offset(access, i));
        InstList words = {0};
        Inst *member = ir_member(module, ir_load(module, bank->buffer), (uint32_t)(field - bank->fields.items));
        if (bank->whole.raw) {
            Inst *element = ir_index(module, member, access->element->first->next);
            return recast(module, pick_lanes(module, element, access->lanes), access->as);
        }
        for (; i < access->lanes.count && field_at(bank, lane_offset(access, i)) == field; i++) {
            Inst *word = read_word(module, access, i, field, ir_clone(module, member));
            if (words.first && word->type != words.first->type) break;
            list_append(&words, word);
        }
        list_append(&parts, word_as(module, join_lanes(module, words.first), access->as));
    }
    return join_lanes(module, parts.first);
}

static Inst *element_lanes(Module *module, const BankAccess *access) {
    const Variable *array =
        access->as == SCALAR_FLOAT && access->bank->floats ? access->bank->floats : access->bank->variable;
    Inst *element = ir_index(module, ir_load(module, array), access->element->first->next);
    return pick_lanes(module, element, access->lanes);
}

static void walk_index(Walk *walk, const BankAccess *access) {
    Inst *array = access->element->first;
    array->next = ir_rewrite(walk, array->next);
    array->next->next = NULL;
}

static Inst *enter(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    bool stores = inst->op == OP_STORE, rewriting = ((BankWalk *)walk)->rewriting;
    BankAccess access;
    if (!find_access(module, stores ? inst->first : inst, &access)) return NULL;
    Bank *bank = access.bank;
    walk_index(walk, &access);
    Inst *value = stores ? ir_rewrite(walk, inst->first->next) : NULL;
    if (!rewriting) {
        if (!stores) bank->whole.votes |= 1U << access.as;
        for (unsigned i = 0; i < access.lanes.count; i++)
            if (lane_at(access.lanes, i) >= bank->width) bank->width = lane_at(access.lanes, i) + 1;
        if (bank->variable->storage == STORAGE_UNIFORM) survey_uniform(module, &access);
        return inst;
    }
    if (bank->variable->storage == STORAGE_UNIFORM) return read_uniform(module, &access);
    Inst *part = element_lanes(module, &access);
    return stores ? ir_store(module, part, recast(module, value, type_scalar(part->type)))
                  : recast(module, part, access.as);
}

static Scalar voted_scalar(unsigned votes) {
    if (votes == SIGNED) return SCALAR_INT;
    return votes & INTEGERS ? SCALAR_UINT : SCALAR_FLOAT;
}

static Inst *value_of_bytes(Module *module, const Layout *layout, Bytes bytes) {
    if (type_is_scalar(layout->type)) return literal_of_bits(module, bytes_u32(bytes, 0), type_scalar(layout->type));
    InstList parts = {0};
    if (type_is_matrix(layout->type)) {
        for (unsigned column = 0; column < type_columns(layout->type); column++) {
            for (unsigned row = 0; row < type_rows(layout->type); row++) {
                uint32_t at = column * layout_vector_stride(layout) + row * layout_component_stride(layout);
                list_append(&parts, literal_of_bits(module, bytes_u32(bytes, at), type_scalar(layout->type)));
            }
        }
        return ir_construct(module, layout->type, parts.first);
    }
    for (uint32_t i = 0; i < layout->count; i++) {
        const LayoutMember *member = layout->members ? &layout->members[i] : NULL;
        Bytes part = bytes_from(bytes, member ? member->offset : i * layout->stride);
        list_append(&parts, value_of_bytes(module, member ? member->layout : layout->element, part));
    }
    return ir_construct(module, layout->type, parts.first);
}

static void lay_out(Module *module, Field *field) {
    field->layout = layout_of_type(module, field->type, RULES_CBUFFER, field->order);
}

static void make_raw(Module *module, Field *field, uint32_t registers) {
    field->type = type_array(module, type_vector(voted_scalar(field->votes), 4), registers);
    lay_out(module, field);
}

static int compare_fields(const void *left, const void *right) {
    const Field *a = left, *b = right;
    return a->offset != b->offset ? (a->offset < b->offset ? -1 : 1) : strcmp(a->name, b->name);
}

// Fields that overlap, or pass the end, leave only the registers.
static void sort_fields(Bank *bank) {
    if (bank->fields.count) qsort(bank->fields.items, bank->fields.count, sizeof(Field), compare_fields);
    uint32_t end = 0;
    FOR_EACH (field, bank->fields) {
        bool straddles = field->offset % REGISTER_BYTES + field->layout->size > REGISTER_BYTES;
        bank->whole.raw |=
            field->offset < end || field->offset % (straddles ? REGISTER_BYTES : field->layout->alignment);
        bank->whole.raw |=
            field->offset > LIMIT_REGISTERS * REGISTER_BYTES || field_end(field) > LIMIT_REGISTERS * REGISTER_BYTES;
        end = field_end(field);
    }
    if (bank->whole.raw) bank->fields.count = 0;
}

static void settle_fields(Module *module, Bank *bank) {
    bank->whole.raw |= !bank->fields.count;
    FOR_EACH (field, bank->fields)
        if (field->raw) make_raw(module, field, round_up(field->layout->size, REGISTER_BYTES) / REGISTER_BYTES);
    uint32_t named = bank->fields.count;
    for (uint32_t word = 0; !bank->whole.raw && word < 4 * bank->used; word++) {
        Bank sorted = {.fields = {bank->fields.items, named, named}};
        if (!(bank->strays[word / 4] >> word % 4 & 1) || field_at(&sorted, 4 * (uint64_t)word)) continue;
        Field stray = {.name = arena_format(module->arena, "c%u_%c", word / 4, "xyzw"[word % 4]),
                       .type = type_vector(voted_scalar(bank->whole.votes), 1),
                       .offset = 4 * word};
        lay_out(module, &stray);
        PUSH(module->arena, bank->fields, stray);
    }
    sort_fields(bank);
    if (!bank->whole.raw) return;
    bank->whole.name = bank->register_name;
    make_raw(module, &bank->whole, bank->used);
    PUSH(module->arena, bank->fields, bank->whole);
}

static void declare_buffer(Machine *machine, Bank *bank) {
    Module *module = machine->module;
    const char *name = bank->variable->name->text;
    settle_fields(module, bank);
    char *instance = arena_string(module->arena, name, strlen(name));
    *instance = to_lower(*instance);
    bank->buffer = ir_new_uniform_buffer(module, &module->declarations, name, instance);
    *bank->buffer->resource = *bank->variable->resource;
    bank->buffer->resource->rules = RULES_CBUFFER;
    bank->buffer->resource->anonymous = true;
    Struct *record = type_struct(module, bank->buffer->type);
    record->generated = false;
    FOR_EACH (field, bank->fields) {
        Member *member = ir_add_member(module, record, machine_name(machine, field->name), field->type);
        member->order = field->order;
        member->offset = (int32_t)field->offset;
        member->data = field->data;
        if (field->initial.size) member->initial = value_of_bytes(module, field->layout, field->initial);
    }
}

static Inst *declare_table(Module *module, Variable *table, Bytes contents) {
    const Layout *layout = layout_of_type(module, table->type, RULES_CBUFFER, ORDER_COLUMNS);
    return ir_declare_constant(module, table, value_of_bytes(module, layout, contents));
}

static void declare_array(Module *module, Bank *bank) {
    Variable *variable = bank->variable;
    uint32_t count = type_length(module, variable->type), width = bank->width ? bank->width : 1;
    Scalar scalar = type_scalar(type_element(module, variable->type));
    if (scalar == SCALAR_UINT) scalar = voted_scalar(bank->whole.votes & ~(bank->contents.size ? FLOATS : 0));
    variable->type = type_array(module, type_vector(scalar, width), count);
    if (variable->storage == STORAGE_LOCAL || !bank->width) return;
    list_append(&module->declarations, bank->contents.size ? declare_table(module, variable, bank->contents)
                                                           : ir_declare(module, variable, NULL));
    // FXC packs all constant arrays into one, whatever their types.
    if (!bank->contents.size || scalar == SCALAR_FLOAT || !(bank->whole.votes & FLOATS)) return;
    Name *name = intern(module->context, arena_format(module->arena, "float_%s", variable->name->text));
    bank->floats =
        ir_new_variable(module, name, type_array(module, type_vector(SCALAR_FLOAT, width), count), STORAGE_PRIVATE);
    list_append(&module->declarations, declare_table(module, bank->floats, bank->contents));
}

static void walk_stages(Module *module, bool rewriting) {
    BankWalk walk = {{.module = module, .features = FEATURES_EVERYTHING, .enter = enter}, rewriting};
    FOR_EACH (entry, module->entry_points) ir_rewrite_function(&walk.walk, (*entry)->function);
}

void recover_banks(Machine *machine) {
    Module *module = machine->module;
    FOR_EACH (item, machine->banks) {
        Bank *bank = *item;
        bank->variable->scratch = bank;
        if (bank->variable->storage != STORAGE_UNIFORM) continue;
        bank->strays = NEW_ARRAY(module->arena, uint8_t, type_length(module, bank->variable->type));
        FOR_EACH (field, bank->fields) lay_out(module, field);
        sort_fields(bank);
    }
    walk_stages(module, false);
    FOR_EACH (bank, machine->banks) {
        if ((*bank)->variable->storage != STORAGE_UNIFORM)
            declare_array(module, *bank);
        else if ((*bank)->used)
            declare_buffer(machine, *bank);
    }
    walk_stages(module, true);
    FOR_EACH (bank, machine->banks) (*bank)->variable->scratch = NULL;
}
