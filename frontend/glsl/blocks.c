// Interface blocks: buffers, and groups of inputs or outputs.
#include "frontend/c_family/actions.h"
#include "frontend/glsl/reader.h"
#include "ir/locations.h"
#include "ir/passes/edit.h"

// Each member of a block of inputs or outputs is a variable of its own; in an array of blocks, an array.
typedef struct StageBlock {
    const Struct *record;
    TypeId type; // of the instance
    Variable **variables;
} StageBlock;

// The instance name of such a block is an OP_ZERO of the string type, which no GLSL expression takes. Its operands are
// the indices that it has been given.
static const StageBlock *block_named_by(Checker *checker, const Inst *object) {
    if (object->op != OP_ZERO || object->type != checker->string_type) return NULL;
    return glsl_reader(checker)->stage_blocks.items[object->immediate];
}

Inst *glsl_stage_block_element(Checker *checker, Inst *object, Inst *index) {
    if (!block_named_by(checker, object)) return NULL;
    InstList indices = list_of_operands(object);
    list_append(&indices, index);
    return replace_operands(checker->module, object, indices);
}

Inst *glsl_stage_block_member(Checker *checker, Inst *object, Name *name) {
    Module *module = checker->module;
    const StageBlock *block = block_named_by(checker, object);
    if (!block) return NULL;
    int32_t number = ir_find_member(module, type_struct(module, block->record->type), name);
    if (number < 0)
        return check_error(checker, "the block '%s' has no member '%s'", block->record->name->text, name->text);
    Inst *value = ir_load(module, block->variables[number]), *indices = object->first;
    TypeId type = block->type;
    for (; indices && type != block->record->type; type = type_element(module, type))
        value = check_index(checker, value, take_operand(&indices));
    if (!indices && type == block->record->type) return value;
    return check_error(checker, "the block '%s' needs one index for each of its dimensions", block->record->name->text);
}

static Variable *declare_stage_member(GlslReader *reader, const Declaration *block, const Member *member, TypeId shape,
                                      int32_t *location) {
    Checker *checker = &reader->checker;
    Module *module = checker->module;
    uint32_t qualifiers = block->specifier.qualifiers | member->declared->specifier.qualifiers;
    LayoutQualifiers layout = glsl_read_layout(reader, member->declared->specifier.attributes);
    if (layout.location == UNASSIGNED) layout.location = *location;
    TypeId type = type_with_innermost(module, shape, member->type);
    if (layout.location != UNASSIGNED) *location = layout.location + (int32_t)type_location_count(module, type);
    Variable *variable = ir_new_variable(module, member->name, type, glsl_stage_storage(reader, qualifiers));
    variable->pos = member->pos;
    glsl_describe_stage_variable(reader, variable, qualifiers, layout);
    const char *link_name = arena_format(module->arena, "%s.%s", block->name->text, member->name->text);
    reader->stage_variables.items[reader->stage_variables.count - 1].link_name = intern(module->context, link_name);

    for (const Inst *comment = member->comments.first; comment; comment = comment->next)
        if (!(comment->form & FORM_TRAILING)) list_append(&module->declarations, ir_clone(module, comment));
    list_append(&module->declarations, ir_declare(module, variable, NULL));
    for (const Inst *comment = member->comments.first; comment; comment = comment->next)
        if (comment->form & FORM_TRAILING) list_append(&module->declarations, ir_clone(module, comment));
    return variable;
}

static void declare_stage_block(GlslReader *reader, const Declaration *block, const Declaration *instance,
                                LayoutQualifiers layout) {
    Checker *checker = &reader->checker;
    Module *module = checker->module;
    StageBlock *variables = NEW(module->arena, StageBlock);
    const Struct *record = variables->record = type_struct(module, block->specifier.type);
    variables->type = instance ? instance->specifier.type : record->type;
    if (type_kind(module, variables->type) == KIND_ARRAY && !type_length(module, variables->type))
        glsl_refuse_stage(reader, instance->pos, "geometry or tessellation");
    variables->variables = NEW_ARRAY(module->arena, Variable *, record->members.count);
    for (uint32_t index = 0; index < record->members.count; index++) {
        const Member *member = &record->members.items[index];
        module->pos = member->pos;
        uint32_t qualifiers = block->specifier.qualifiers | member->declared->specifier.qualifiers;
        if (!instance && glsl_redeclare_built_in(reader, member->name, member->type, qualifiers)) continue;
        Variable *variable = variables->variables[index] =
            declare_stage_member(reader, block, member, variables->type, &layout.location);
        if (!instance) check_bind(checker, member->name, SYMBOL_VARIABLE, member->pos)->variable = variable;
    }
    if (!instance) return;
    Symbol *symbol = check_bind(checker, instance->name, SYMBOL_VALUE, instance->pos);
    symbol->value = ir_make(module, OP_ZERO, checker->string_type, reader->stage_blocks.count, NULL);
    PUSH(module->arena, reader->stage_blocks, variables);
}

// Gives the qualifiers that all the members have.
static uint32_t lay_out_members(GlslReader *reader, Struct *record, LayoutQualifiers block, MatrixOrder order) {
    Module *module = reader->checker.module;
    uint32_t shared = QUALIFIER_READ_ONLY, of_any = 0;
    FOR_EACH (member, record->members) {
        module->pos = member->pos;
        LayoutQualifiers layout = glsl_read_layout(reader, member->declared->specifier.attributes);
        int32_t alignment = layout.alignment != UNASSIGNED ? layout.alignment : block.alignment;
        member->order = layout.order != UNASSIGNED ? (MatrixOrder)layout.order : order;
        member->offset = layout.offset;
        member->alignment = alignment > 0 ? (uint32_t)alignment : 0;
        shared &= member->declared->specifier.qualifiers;
        of_any |= member->declared->specifier.qualifiers;
        if (type_holds_handle(module, member->type))
            check_error(&reader->checker, "a block cannot hold a texture or a sampler");
        // A half takes four bytes in the IR's buffers, and two in GLSL's.
        if (type_holds_half(module, member->type))
            check_error(&reader->checker, "16-bit floats in buffers are not supported");
    }
    return shared | (of_any & QUALIFIER_COHERENT);
}

// `Lights` gives `lights`.
static Name *instance_name(Context *context, const Name *block) {
    char *name = arena_string(&context->arena, block->text, block->length);
    for (char *at = name; is_upper(*at); at++) *at = to_lower(*at);
    return intern(context, strcmp(name, block->text) ? name : arena_format(&context->arena, "%s_data", name));
}

static void declare_buffer(GlslReader *reader, const Declaration *block, const Declaration *instance,
                           LayoutQualifiers layout) {
    Checker *checker = &reader->checker;
    Module *module = checker->module;
    Storage storage = block->specifier.qualifiers & QUALIFIER_BUFFER ? STORAGE_BUFFER : STORAGE_UNIFORM;
    BlockDefaults defaults = storage == STORAGE_BUFFER ? reader->buffer_defaults : reader->uniform_defaults;
    if (layout.push_constant) defaults.rules = RULES_STD430;
    if (layout.rules != UNASSIGNED) defaults.rules = (LayoutRules)layout.rules;
    if (layout.order != UNASSIGNED) defaults.order = (MatrixOrder)layout.order;
    uint32_t qualifiers = lay_out_members(reader, type_struct(module, block->specifier.type), layout, defaults.order);
    const Struct *record = type_struct(module, block->specifier.type);
    FOR_EACH (member, record->members)
        if (type_kind(module, member->type) == KIND_ARRAY && !type_length(module, member->type) &&
            (storage != STORAGE_BUFFER || member + 1 != record->members.items + record->members.count))
            report_error(module->context, member->pos,
                         "'%s' needs a size: only the last member of a buffer block may have none", member->name->text);
    module->pos = block->pos;

    TypeId type = instance ? instance->specifier.type : block->specifier.type;
    Variable *buffer = glsl_linked_resource(reader, block->name, type, layout);
    if (buffer) {
        if (!((qualifiers | block->specifier.qualifiers) & QUALIFIER_READ_ONLY))
            buffer->resource->access = ACCESS_READ_WRITE;
    } else {
        buffer = ir_new_variable(module, instance ? instance->name : instance_name(module->context, block->name), type,
                                 storage);
        buffer->pos = block->pos;
        if (!instance) buffer->flags |= VARIABLE_GENERATED;
        buffer->resource->source_name = block->name;
        buffer->resource->anonymous = !instance;
        buffer->resource->rules = defaults.rules;
        glsl_place_resource(reader, buffer, qualifiers | block->specifier.qualifiers, layout);
        check_emit_global(checker, ir_declare(module, buffer, NULL));
    }
    if (instance)
        check_bind(checker, instance->name, SYMBOL_VARIABLE, instance->pos)->variable = buffer;
    else
        check_bind_members(checker, buffer);
}

void glsl_declare_block(Checker *checker, Declaration *block, Declaration *instance) {
    GlslReader *reader = glsl_reader(checker);
    uint32_t qualifiers = block->specifier.qualifiers;
    LayoutQualifiers layout = glsl_read_layout(reader, block->specifier.attributes);
    if (qualifiers & (QUALIFIER_UNIFORM | QUALIFIER_BUFFER))
        declare_buffer(reader, block, instance, layout);
    else if (qualifiers & (QUALIFIER_IN | QUALIFIER_OUT | QUALIFIER_OTHER_STAGE))
        declare_stage_block(reader, block, instance, layout);
    else
        report_fatal(checker->context, block->pos, "a block must be 'uniform', 'buffer', 'in' or 'out'");
}
