// Variables that are declared outside functions and blocks.
#include "frontend/glsl/reader.h"
#include "ir/formats.h"

StageVariable *glsl_add_stage_variable(GlslReader *reader, Variable *variable) {
    PUSH(reader->checker.module->arena, reader->stage_variables,
         (StageVariable){.variable = variable, .link_name = variable->name});
    return &reader->stage_variables.items[reader->stage_variables.count - 1];
}

Storage glsl_stage_storage(GlslReader *reader, uint32_t qualifiers) {
    if (qualifiers & QUALIFIER_OTHER_STAGE)
        glsl_refuse_stage(reader, reader->checker.module->pos, "tessellation, mesh or ray-tracing");
    if (qualifiers & QUALIFIER_ATTRIBUTE) glsl_imply_stage(reader, STAGE_VERTEX, "attribute");
    if (qualifiers & QUALIFIER_IN && qualifiers & QUALIFIER_OUT)
        check_error(&reader->checker, "reading the framebuffer through an 'inout' variable is not supported");
    return qualifiers & (QUALIFIER_IN | QUALIFIER_ATTRIBUTE) ? STORAGE_INPUT : STORAGE_OUTPUT;
}

void glsl_qualify_stage_variable(Variable *variable, uint32_t qualifiers) {
    Interface *interface = variable->interface;
    // Invariance is the nearest that some targets have to a precise output.
    bool precise = qualifiers & QUALIFIER_PRECISE && variable->storage == STORAGE_OUTPUT;
    if (precise) variable->flags |= VARIABLE_PRECISE;
    if (precise || qualifiers & QUALIFIER_INVARIANT) interface->invariant = true;
    if (interface->builtin) return;
    if (qualifiers & QUALIFIER_NO_PERSPECTIVE) interface->interpolation = INTERPOLATE_LINEAR;
    if (qualifiers & QUALIFIER_CENTROID) interface->sampling = SAMPLING_CENTROID;
    if (qualifiers & QUALIFIER_SAMPLE) interface->sampling = SAMPLING_SAMPLE;
    if (qualifiers & QUALIFIER_FLAT) {
        interface->interpolation = INTERPOLATE_FLAT;
        interface->sampling = SAMPLING_CENTER;
    }
}

void glsl_describe_stage_variable(GlslReader *reader, Variable *variable, uint32_t qualifiers,
                                  LayoutQualifiers layout) {
    Module *module = reader->checker.module;
    const Type *type = type_info(module, variable->type);
    if (type->kind == KIND_ARRAY && !type->count) {
        if (qualifiers & QUALIFIER_IN) glsl_refuse_stage(reader, variable->pos, "geometry or tessellation");
        check_error(&reader->checker, "the array '%s' needs a size", variable->name->text);
    }
    if (type_holds_handle(module, variable->type))
        check_error(&reader->checker, "a texture cannot be an input or an output");
    Interface *interface = variable->interface;
    interface->location = layout.location;
    interface->by_name = layout.location == UNASSIGNED;
    interface->blend_source = layout.index > 0;
    glsl_qualify_stage_variable(variable, qualifiers);
    StageVariable *entry = glsl_add_stage_variable(reader, variable);
    entry->undecided = qualifiers & QUALIFIER_VARYING && !(qualifiers & (QUALIFIER_IN | QUALIFIER_OUT));
    if (layout.component > 3 || (layout.component != UNASSIGNED && interface->by_name))
        check_error(&reader->checker, "'component' needs a location, and a value from 0 to 3");
    else if (layout.component > 0)
        entry->component = (uint8_t)layout.component;
}

static Access access_of(uint32_t qualifiers) {
    return qualifiers & QUALIFIER_READ_ONLY    ? ACCESS_READ
           : qualifiers & QUALIFIER_WRITE_ONLY ? ACCESS_WRITE
                                               : ACCESS_READ_WRITE;
}

void glsl_place_resource(GlslReader *reader, Variable *variable, uint32_t qualifiers, LayoutQualifiers layout) {
    Resource *resource = variable->resource;
    resource->binding = layout.binding;
    resource->group = layout.set == UNASSIGNED && layout.binding != UNASSIGNED ? 0 : layout.set;
    resource->access = qualifiers & QUALIFIER_READ_ONLY ? ACCESS_READ : ACCESS_READ_WRITE;
    resource->coherent = qualifiers & QUALIFIER_COHERENT;
    resource->push_constant = layout.push_constant;
    if (!resource->source_name) resource->source_name = variable->name;
    PUSH(reader->checker.module->arena, reader->resources, variable);
}

static TypeId qualified_image(Module *module, TypeId type, uint32_t qualifiers, uint8_t format) {
    Type info = *type_info(module, type);
    if (info.kind == KIND_ARRAY)
        return type_array(module, qualified_image(module, info.element, qualifiers, format), info.count);
    info.format = format;
    info.access = (uint8_t)access_of(qualifiers);
    return type_intern(module, info);
}

void glsl_on_declarator(Checker *checker, Declaration *declaration) {
    GlslReader *reader = glsl_reader(checker);
    Specifier *specifier = &declaration->specifier;
    if (specifier->type < TYPE_FIRST_COMPOUND) return;
    if (reader->earlier) specifier->type = glsl_linked_type(reader, specifier->type);
    TypeId element = type_innermost(checker->module, specifier->type);
    if (element == reader->counter_type && !(specifier->qualifiers & QUALIFIER_UNIFORM))
        report_fatal(checker->context, declaration->pos, "an atomic counter is supported only as a uniform of its own");
    const Type *type = type_info(checker->module, element);
    if (type->kind == KIND_TEXTURE || type->kind == KIND_SAMPLER) reader->vulkan = true;
    if (type->kind != KIND_IMAGE) return;
    uint8_t format = glsl_read_layout(reader, specifier->attributes).format;
    if (format && type_scalar(format_table[format].texel) != type_scalar(type->element))
        check_error(checker, "the format %s does not suit the image's type", format_table[format].glsl_name);
    specifier->type = qualified_image(checker->module, specifier->type, specifier->qualifiers, format);
}

void glsl_bind_member(Checker *checker, const Declaration *declaration, Variable *buffer, uint32_t index) {
    Symbol *symbol = check_bind(checker, declaration->name, SYMBOL_MEMBER, declaration->pos);
    symbol->variable = buffer;
    symbol->index = index;
    symbol->type = type_part(checker->module, buffer->type, index);
}

static void keep_location(Module *module, Data **data, LayoutQualifiers layout) {
    if (layout.location == UNASSIGNED) return;
    if (!*data) *data = data_object(module->arena);
    data_set(*data, "location", data_number(module->arena, layout.location));
}

static void declare_handle(GlslReader *reader, const Declaration *declaration, LayoutQualifiers layout) {
    Checker *checker = &reader->checker;
    if (declaration->initial)
        check_error(checker, "'%s' is bound by the host, and cannot have an initialiser", declaration->name->text);
    Variable *handle = glsl_linked_resource(reader, declaration->name, declaration->specifier.type, layout);
    if (handle) {
        check_bind(checker, declaration->name, SYMBOL_VARIABLE, declaration->pos)->variable = handle;
    } else {
        handle = check_declare_variable(checker, declaration, STORAGE_HANDLE);
        glsl_place_resource(reader, handle, declaration->specifier.qualifiers, layout);
    }
    keep_location(checker->module, &handle->resource->data, layout);
}

static Member *link_loose_uniform(GlslReader *reader, const Declaration *declaration) {
    Checker *checker = &reader->checker;
    if (!reader->earlier || !checker->loose_uniforms) return NULL;
    Struct *record = type_struct(checker->module, checker->loose_uniforms->type);
    FOR_EACH (member, record->members) {
        if (member->name != declaration->name) continue;
        if (member->type != declaration->specifier.type) {
            check_error(checker, "the uniform '%s' has another type in the other stage", member->name->text);
            report_note(checker->context, member->pos, "there it is %s", check_type_name(checker, member->type));
        }
        if (!member->initial) member->initial = declaration->initial;
        glsl_bind_member(checker, declaration, checker->loose_uniforms, (uint32_t)(member - record->members.items));
        return member;
    }
    return NULL;
}

static void declare_uniform(GlslReader *reader, const Declaration *declaration, LayoutQualifiers layout) {
    Module *module = reader->checker.module;
    TypeId element = type_innermost(module, declaration->specifier.type);
    if (element == reader->counter_type) {
        glsl_declare_counter(reader, declaration, layout);
    } else if (type_is_handle(module, element)) {
        declare_handle(reader, declaration, layout);
    } else {
        Member *member = link_loose_uniform(reader, declaration);
        if (!member) member = check_declare_loose_uniform(&reader->checker, declaration, RULES_STD140);
        keep_location(module, &member->data, layout);
    }
}

static void declare_override(GlslReader *reader, const Declaration *declaration, LayoutQualifiers layout) {
    Variable *variable = check_declare_override(&reader->checker, declaration, layout.constant_id);
    if (variable) PUSH(reader->checker.module->arena, reader->resources, variable);
}

static void declare_by_qualifiers(Checker *checker, Declaration *declaration) {
    enum {
        STAGE_QUALIFIERS =
            QUALIFIER_IN | QUALIFIER_OUT | QUALIFIER_ATTRIBUTE | QUALIFIER_VARYING | QUALIFIER_OTHER_STAGE
    };
    GlslReader *reader = glsl_reader(checker);
    uint32_t qualifiers = declaration->specifier.qualifiers;
    LayoutQualifiers layout = glsl_read_layout(reader, declaration->specifier.attributes);
    if (qualifiers & QUALIFIER_UNIFORM) {
        declare_uniform(reader, declaration, layout);
    } else if (qualifiers & STAGE_QUALIFIERS) {
        if (glsl_redeclare_built_in(reader, declaration->name, declaration->specifier.type, qualifiers)) return;
        if (declaration->initial) check_error(checker, "an input or output cannot have a first value");
        declaration->initial = NULL;
        Variable *variable = check_declare_variable(checker, declaration, glsl_stage_storage(reader, qualifiers));
        glsl_describe_stage_variable(reader, variable, qualifiers, layout);
    } else if (layout.constant_id != UNASSIGNED) {
        declare_override(reader, declaration, layout);
    } else {
        if (qualifiers & QUALIFIER_WORKGROUP) glsl_imply_stage(reader, STAGE_COMPUTE, "shared");
        if (qualifiers & QUALIFIER_BUFFER) check_error(checker, "a buffer variable must be in a block");
        if (type_holds_handle(checker->module, declaration->specifier.type))
            check_error(checker, "a texture or sampler must be declared 'uniform'");
        check_declare_variable(checker, declaration,
                               qualifiers & QUALIFIER_WORKGROUP ? STORAGE_WORKGROUP : STORAGE_PRIVATE);
    }
}

void glsl_declare_global(Checker *checker, Declaration *declaration) {
    if (declaration->specifier.type < TYPE_FIRST_COMPOUND)
        declare_by_qualifiers(checker, declaration);
    else
        glsl_declare_maybe_open(glsl_reader(checker), declaration, declare_by_qualifiers);
}
