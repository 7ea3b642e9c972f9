// Declares buffers, textures and arrays, with the names and types that RDEF gives them.
#include "frontend/dxbc/lift.h"
#include "ir/formats.h"

enum { LIMIT_STRUCTS = 1024, LIMIT_STRUCT_DEPTH = 16, GLOBALLY_COHERENT = 1 << 16 };
enum { RETURNS_UNORM = 1, RETURNS_SNORM, RETURNS_INT, RETURNS_UINT, RETURNS_FLOAT };

// A register that is being declared.
typedef struct Declared {
    DxbcSlot *slot;
    char class;
    uint32_t number, count, space;
    DxbcBinding binding; // with no name if RDEF has been stripped
    const char *name;
} Declared;

static Scalar scalar_of(uint32_t base) {
    // D3D_SHADER_VARIABLE_TYPE
    enum { BOOL = 1, INT, FLOAT, UINT = 19, MIN8FLOAT = 52, MIN10FLOAT, MIN16FLOAT, MIN12INT, MIN16INT, MIN16UINT };
    static const uint8_t scalars[] = {
        [BOOL] = SCALAR_BOOL,       [INT] = SCALAR_INT,          [FLOAT] = SCALAR_FLOAT,      [UINT] = SCALAR_UINT,
        [MIN8FLOAT] = SCALAR_FLOAT, [MIN10FLOAT] = SCALAR_FLOAT, [MIN16FLOAT] = SCALAR_FLOAT, [MIN12INT] = SCALAR_INT,
        [MIN16INT] = SCALAR_INT,    [MIN16UINT] = SCALAR_UINT};
    return base < COUNT_OF(scalars) ? scalars[base] : SCALAR_NONE;
}

static TypeId type_of(DxbcLifter *lifter, uint32_t reference, Scalar flag, MatrixOrder *order, unsigned depth);

static TypeId struct_of(DxbcLifter *lifter, const DxbcType *source, Scalar flag, unsigned depth) {
    Module *module = lifter->module;
    FOR_EACH (known, lifter->structs)
        if (known->members == source->members && known->flag == flag) return known->type;
    if (depth == LIMIT_STRUCT_DEPTH || lifter->structs.count == LIMIT_STRUCTS || source->member_count > LIMIT_STRUCTS)
        return TYPE_VOID;
    uint32_t known = lifter->structs.count;
    PUSH(module->arena, lifter->structs, (DxbcStruct){source->members, TYPE_VOID, flag});
    const char *name = source->name && *source->name != '<' ? source->name : "Element";
    TypeId type = type_new_struct(module, machine_name(lifter->machine, name), module->pos);
    Struct *record = type_struct(module, type);
    for (uint32_t i = 0, end = 0; i < source->member_count; i++) {
        DxbcVariable variable = dxbc_member(lifter->dxbc, source, i);
        MatrixOrder order;
        TypeId part = variable.name ? type_of(lifter, variable.type, flag, &order, depth + 1) : TYPE_VOID;
        if (!part || variable.offset < end || variable.offset > LIMIT_TYPE_BYTES) continue;
        end = variable.offset + 1;
        Member *member = ir_add_member(module, record, machine_name(lifter->machine, variable.name), part);
        member->order = order;
        member->offset = (int32_t)variable.offset;
    }
    if (!record->members.count) return TYPE_VOID;
    list_append(&module->declarations, ir_declare_struct(module, type));
    return lifter->structs.items[known].type = type;
}

// TYPE_VOID for what is no 32-bit data. A bool becomes a `flag`: in a structured buffer the code uses its bits as a
// mask.
static TypeId type_of(DxbcLifter *lifter, uint32_t reference, Scalar flag, MatrixOrder *order, unsigned depth) {
    DxbcType source;
    if (!dxbc_type(lifter->dxbc, reference, &source)) dxbc_refuse(lifter, "a type lies outside the RDEF chunk");
    *order = reflected_order(source.type_class);
    Scalar scalar = scalar_of(source.base) == SCALAR_BOOL ? flag : scalar_of(source.base);
    TypeId type = source.type_class == CLASS_STRUCT
                      ? struct_of(lifter, &source, flag, depth)
                      : reflected_type(lifter->module, source.type_class, scalar, source.rows, source.columns);
    return type && source.elements ? type_array(lifter->module, type, source.elements) : type;
}

static Declared begin_declaration(DxbcLifter *lifter, char class, DxbcRegisterFile file) {
    const DxbcInstruction *instruction = lifter->instruction;
    const DxbcOperand *operand = instruction->operands;
    Arena *arena = lifter->module->arena;
    Declared declared = {dxbc_slot(lifter, file, operand->index[0]), class, operand->index[0], 1, 0, {0}, NULL};
    if (operand->file != file || declared.slot->variable || declared.slot->bank)
        dxbc_refuse(lifter, "its register is wrong, or declared twice");
    if (dxbc_has_spaces(lifter->dxbc)) {
        declared.number = declared.slot->first = operand->index[1];
        declared.count = operand->index[2] - operand->index[1] + 1;
        declared.space = bytes_u32(instruction->words, instruction->words.size - 4);
        if (declared.count - 1 >= DXBC_SLOTS || (declared.number | declared.space) > UINT16_MAX)
            dxbc_refuse(lifter, "its range of registers is unbounded, or too large");
    }
    declared.name = machine_stage_word(
        lifter->machine, arena_format(arena, "%s%u", class == 'b' ? "cb" : (char[]){class, 0}, declared.number));
    for (uint32_t i = 0; i < lifter->dxbc->binding_count; i++) {
        DxbcBinding binding = dxbc_binding(lifter->dxbc, i);
        uint32_t element = declared.number - binding.slot;
        if (dxbc_binding_class(&binding) != class || element >= binding.count || binding.space != declared.space)
            continue;
        declared.binding = binding;
        declared.name =
            binding.count > declared.count ? arena_format(arena, "%s_%u", binding.name, element) : binding.name;
    }
    return declared;
}

static void declare_resource(DxbcLifter *lifter, const Declared *declared, Storage storage, TypeId type) {
    if (declared->count > 1 && storage != STORAGE_HANDLE) dxbc_refuse(lifter, "arrays of buffers are not supported");
    if (declared->count > 1) type = type_array(lifter->module, type, declared->count);
    declared->slot->variable =
        machine_resource(lifter->machine, storage, declared->name, type, declared->class, declared->number);
    Resource *resource = declared->slot->variable->resource;
    if (declared->space) resource->group = (int32_t)declared->space;
    resource->rules = RULES_TIGHT;
    resource->access = declared->class == 'u' ? ACCESS_READ_WRITE : ACCESS_READ;
    resource->coherent = declared->class == 'u' && lifter->instruction->token & GLOBALLY_COHERENT;
}

static bool find_buffer(const DxbcLifter *lifter, const Declared *declared, DxbcBuffer *buffer) {
    for (uint32_t i = 0; declared->binding.name && i < lifter->dxbc->buffer_count; i++) {
        *buffer = dxbc_buffer(lifter->dxbc, i);
        if (!strcmp(buffer->name, declared->binding.name)) return true;
    }
    return false;
}

static bool same_fields(const Bank *a, const Bank *b) {
    if (a->fields.count != b->fields.count) return false;
    for (uint32_t i = 0; i < a->fields.count; i++) {
        const Field *left = &a->fields.items[i], *right = &b->fields.items[i];
        if (left->offset != right->offset || left->order != right->order || strcmp(left->name, right->name) != 0 ||
            (left->type != right->type && (type_is_numeric(left->type) || type_is_numeric(right->type))))
            return false;
    }
    return true;
}

static void declare_constant_buffer(DxbcLifter *lifter) {
    Module *module = lifter->module;
    Declared declared = begin_declaration(lifter, 'b', DXBC_CONSTANT_BUFFER);
    if (declared.count > 1) dxbc_refuse(lifter, "arrays of buffers are not supported");
    const DxbcInstruction *instruction = lifter->instruction;
    uint32_t registers =
        dxbc_has_spaces(lifter->dxbc) ? bytes_u32(instruction->words, 0) : instruction->operands->index[1];
    DxbcBuffer buffer = {0};
    bool described = find_buffer(lifter, &declared, &buffer);
    if (described && buffer.size / REGISTER_BYTES > registers) registers = buffer.size / REGISTER_BYTES;
    Bank *bank = machine_bank(lifter->machine, STORAGE_UNIFORM, declared.name, TYPE_UINT4,
                              registers ? registers : LIMIT_REGISTERS);
    bank->register_name = arena_format(module->arena, "%s_registers", bank->variable->name->text);
    Resource *resource = bank->variable->resource;
    resource->register_class = 'b';
    resource->binding = (int32_t)declared.number;
    if (declared.space) resource->group = (int32_t)declared.space;
    for (uint32_t i = 0; described && i < buffer.variable_count; i++) {
        DxbcVariable variable = dxbc_variable(lifter->dxbc, &buffer, i);
        Field field = {.name = variable.name,
                       .offset = variable.offset,
                       .initial = variable.initial_value,
                       .data = machine_record(lifter->machine, variable.name)};
        field.type = type_of(lifter, variable.type, SCALAR_BOOL, &field.order, 0);
        if (field.type && layout_of_type(module, field.type, RULES_CBUFFER, field.order)->size == variable.size)
            PUSH(module->arena, bank->fields, field);
    }
    FOR_EACH (other, lifter->machine->banks) {
        const Variable *known = (*other)->variable;
        if (known->storage == STORAGE_UNIFORM && known->name == bank->variable->name &&
            known->type == bank->variable->type && known->resource->binding == resource->binding &&
            same_fields(*other, bank)) {
            declared.slot->bank = *other;
            break;
        }
    }
}

static Scalar word_scalar(const DxbcSlot *slot) {
    return slot->signed_order && !slot->unsigned_order ? SCALAR_INT : SCALAR_UINT;
}

static uint32_t checked_stride(DxbcLifter *lifter) {
    uint32_t stride = bytes_u32(lifter->instruction->words, 0);
    if (!stride || stride % 4 || stride > LIMIT_REGISTERS * REGISTER_BYTES)
        dxbc_refuse(lifter, "its stride is corrupt");
    return stride;
}

static void declare_storage_buffer(DxbcLifter *lifter, bool writable, bool structured) {
    Module *module = lifter->module;
    Declared declared = begin_declaration(lifter, writable ? 'u' : 't', writable ? DXBC_UAV : DXBC_RESOURCE);
    DxbcSlot *slot = declared.slot;
    Type type = {.kind = KIND_ARRAY, .element = type_vector(word_scalar(slot), 1)};
    DxbcBuffer buffer = {0};
    if (structured) slot->stride = checked_stride(lifter);
    slot->computed_offset |= slot->register_address && slot->stride > 4;
    if (structured && !slot->computed_offset && find_buffer(lifter, &declared, &buffer) && buffer.variable_count == 1) {
        MatrixOrder order;
        TypeId element = type_of(lifter, dxbc_variable(lifter->dxbc, &buffer, 0).type, SCALAR_UINT, &order, 0);
        // A buffer of bare matrices has no place to say that they are row_major.
        bool fits = element && (order == ORDER_ROWS || !type_is_matrix(type_innermost(module, element)));
        const Layout *layout = fits ? layout_of_type(module, element, RULES_TIGHT, ORDER_ROWS) : NULL;
        if (layout && layout->size == slot->stride) {
            slot->element = layout;
            type.element = element;
        }
    }
    bool of_bytes = !structured && type.element == TYPE_UINT;
    type.buffer = (of_bytes ? BUFFER_BYTES : BUFFER_STRUCTURED) + writable;
    declare_resource(lifter, &declared, STORAGE_BUFFER, type_intern(module, type));
}

static void declare_texture(DxbcLifter *lifter, bool writable) {
    // By D3D10_SB_RESOURCE_DIMENSION, from 1.
    static const struct {
        uint8_t dimension;
        bool arrayed, multisampled;
    } shapes[] = {{DIMENSION_BUFFER, false, false}, {DIMENSION_1D, false, false}, {DIMENSION_2D, false, false},
                  {DIMENSION_2D, false, true},      {DIMENSION_3D, false, false}, {DIMENSION_CUBE, false, false},
                  {DIMENSION_1D, true, false},      {DIMENSION_2D, true, false},  {DIMENSION_2D, true, true},
                  {DIMENSION_CUBE, true, false}};
    static const uint8_t normalized[2][4] = {
        {FORMAT_R8_UNORM, FORMAT_RG8_UNORM, FORMAT_RGBA8_UNORM, FORMAT_RGBA8_UNORM},
        {FORMAT_R8_SNORM, FORMAT_RG8_SNORM, FORMAT_RGBA8_SNORM, FORMAT_RGBA8_SNORM}};
    Declared declared = begin_declaration(lifter, writable ? 'u' : 't', writable ? DXBC_UAV : DXBC_RESOURCE);
    uint32_t shape = bit_field(lifter->instruction->token, 11, 5) - 1,
             returns = bytes_u32(lifter->instruction->words, 0) & 15;
    if (shape >= COUNT_OF(shapes) || !returns ||
        (writable && (shapes[shape].multisampled || shapes[shape].dimension == DIMENSION_CUBE)))
        dxbc_refuse(lifter, "its dimension or type is unknown");
    unsigned components = declared.binding.name   ? bit_field(declared.binding.flags, 2, 2) + 1
                          : declared.slot->atomic ? 1
                                                  : 4;
    Scalar scalar = returns == RETURNS_INT                                 ? SCALAR_INT
                    : returns <= RETURNS_SNORM || returns == RETURNS_FLOAT ? SCALAR_FLOAT
                                                                           : SCALAR_UINT;
    Type type = {.kind = writable ? KIND_IMAGE : KIND_TEXTURE,
                 .dimension = shapes[shape].dimension,
                 .format = writable && returns <= RETURNS_SNORM ? normalized[returns - 1][components - 1] : FORMAT_NONE,
                 .access = writable ? ACCESS_READ_WRITE : 0,
                 .arrayed = shapes[shape].arrayed,
                 .multisampled = shapes[shape].multisampled,
                 .element = type_vector(scalar, components)};
    declare_resource(lifter, &declared, STORAGE_HANDLE, type_intern(lifter->module, type));
}

static void declare_sampler(DxbcLifter *lifter) {
    Declared declared = begin_declaration(lifter, 's', DXBC_SAMPLER);
    Type type = {.kind = KIND_SAMPLER, .comparison = bit_field(lifter->instruction->token, 11, 4) == 1};
    declare_resource(lifter, &declared, STORAGE_HANDLE, type_intern(lifter->module, type));
}

static void declare_shared_memory(DxbcLifter *lifter, bool structured) {
    const DxbcInstruction *instruction = lifter->instruction;
    if (lifter->machine->entry->stage != STAGE_COMPUTE) dxbc_refuse(lifter, "only a compute shader has shared memory");
    DxbcSlot *slot = dxbc_slot(lifter, DXBC_SHARED_MEMORY, instruction->operands->index[0]);
    slot->stride = structured ? checked_stride(lifter) : 0;
    uint64_t words =
        (uint64_t)bytes_u32(instruction->words, 0) / 4 * (structured ? bytes_u32(instruction->words, 4) : 1);
    const char *name = arena_format(lifter->module->arena, "shared%u", instruction->operands->index[0]);
    slot->bank = machine_bank(lifter->machine, STORAGE_WORKGROUP, name, type_vector(word_scalar(slot), 1),
                              words >> 32 ? 0 : (uint32_t)words);
}

bool dxbc_lift_resource(DxbcLifter *lifter) {
    Bytes words = lifter->instruction->words;
    switch (lifter->instruction->opcode) {
    case DXBC_OP_DCL_CONSTANTBUFFER: declare_constant_buffer(lifter); break;
    case DXBC_OP_DCL_SAMPLER: declare_sampler(lifter); break;
    case DXBC_OP_DCL_RESOURCE: declare_texture(lifter, false); break;
    case DXBC_OP_DCL_UAV_TYPED: declare_texture(lifter, true); break;
    case DXBC_OP_DCL_RESOURCE_RAW: declare_storage_buffer(lifter, false, false); break;
    case DXBC_OP_DCL_RESOURCE_STRUCTURED: declare_storage_buffer(lifter, false, true); break;
    case DXBC_OP_DCL_UAV_RAW: declare_storage_buffer(lifter, true, false); break;
    case DXBC_OP_DCL_UAV_STRUCTURED: declare_storage_buffer(lifter, true, true); break;
    case DXBC_OP_DCL_TGSM_RAW: declare_shared_memory(lifter, false); break;
    case DXBC_OP_DCL_TGSM_STRUCTURED: declare_shared_memory(lifter, true); break;
    case DXBC_OP_DCL_INDEXABLE_TEMP:
        dxbc_slot(lifter, DXBC_INDEXABLE_TEMP, bytes_u32(words, 0))->bank = machine_bank(
            lifter->machine, STORAGE_LOCAL, arena_format(lifter->module->arena, "x%u", bytes_u32(words, 0)), TYPE_UINT4,
            bytes_u32(words, 4));
        break;
    case DXBC_OP_CUSTOMDATA:
        if (lifter->instruction->token >> 11 == DXBC_IMMEDIATE_BUFFER_CLASS) {
            Bank *bank = machine_bank(lifter->machine, STORAGE_PRIVATE, machine_stage_word(lifter->machine, "table"),
                                      TYPE_UINT4, (uint32_t)(words.size / REGISTER_BYTES));
            bank->contents = words;
            dxbc_slot(lifter, DXBC_IMMEDIATE_BUFFER, 0)->bank = bank;
        }
        break;
    default: return false;
    }
    return true;
}
