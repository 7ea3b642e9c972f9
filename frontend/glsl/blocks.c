// Interface blocks: buffers, and groups of inputs or outputs.
#include "frontend/glsl/reader.h"

// Each member of a block of inputs or outputs is a variable of its own.
typedef struct StageBlock {
    const Struct *record;
    Variable **variables;
} StageBlock;

// The instance name of such a block is a value of the string type, which no GLSL expression takes.
Inst *glsl_stage_block_member(Checker *checker, Inst *object, Name *name) {
    if (object->op != OP_ZERO || object->type != checker->string_type) return NULL;
    const StageBlock *block = glsl_reader(checker)->stage_blocks.items[object->immediate];
    for (uint32_t index = 0; index < block->record->members.count; index++)
        if (block->record->members.items[index].name == name) return ir_load(checker->module, block->variables[index]);
    return check_error(checker, "the block '%s' has no member '%s'", block->record->name->text, name->text);
}

static Variable *declare_stage_member(GlslReader *reader, const Declaration *block, const Member *member,
                                      int32_t *location) {
    Checker *checker = &reader->checker;
    Module *module = checker->module;
    uint32_t qualifiers = block->specifier.qualifiers | member->declared->specifier.qualifiers;
    LayoutQualifiers layout = glsl_read_layout(reader, member->declared->specifier.attributes);
    if (layout.location == UNASSIGNED) layout.location = *location;
    if (layout.location != UNASSIGNED) *location = layout.location + (int32_t)glsl_location_count(module, member->type);
    Variable *variable = ir_new_variable(module, member->name, member->type, glsl_stage_storage(reader, qualifiers));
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
    if (instance && instance->specifier.type != record->type) {
        if (!type_length(module, instance->specifier.type))
            glsl_refuse_stage(reader, instance->pos, "geometry or tessellation");
        check_error(checker, "arrays of input or output blocks are not supported");
    }
    variables->variables = NEW_ARRAY(module->arena, Variable *, record->members.count);
    for (uint32_t index = 0; index < record->members.count; index++) {
        const Member *member = &record->members.items[index];
        module->pos = member->pos;
        if (!instance &&
            glsl_redeclare_built_in(reader, member->name, member->type, member->declared->specifier.qualifiers))
            continue;
        Variable *variable = variables->variables[index] =
            declare_stage_member(reader, block, member, &layout.location);
        if (!instance) check_bind(checker, member->name, SYMBOL_VARIABLE, member->pos)->variable = variable;
    }
    if (!instance) return;
    Symbol *symbol = check_bind(checker, instance->name, SYMBOL_VALUE, instance->pos);
    symbol->value = ir_make(module, OP_ZERO, checker->string_type, reader->stage_blocks.count, NULL);
    PUSH(module->arena, reader->stage_blocks, variables);
}

// A half takes four bytes in the IR's buffers, and two in GLSL's.
static bool holds_half(const Module *module, TypeId type) {
    type = type_innermost(module, type);
    const Struct *record = type_struct(module, type);
    if (record)
        FOR_EACH (member, record->members)
            if (holds_half(module, member->type)) return true;
    return type_scalar(type) == SCALAR_HALF;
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
        if (holds_half(module, member->type))
            check_error(&reader->checker, "16-bit floats in buffers are not supported");
    }
    return shared | (of_any & QUALIFIER_COHERENT);
}

// `Lights` gives `lights`.
static Name *instance_name(Context *context, const Name *block) {
    char *name = arena_string(&context->arena, block->text, block->length);
    for (char *at = name; *at >= 'A' && *at <= 'Z'; at++) *at = (char)(*at - 'A' + 'a');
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
