// Variables outside functions: constant buffers, loose uniforms, resources and their registers.
#include "frontend/hlsl/parts.h"
#include "ir/constant.h"
#include "ir/layout.h"
#include "ir/passes/edit.h"

#include <stdlib.h>

// Shader models 1 to 3 let code assign to a uniform, which then stands for a copy.
typedef struct WrittenUniform {
    Variable *buffer, *copy;
    uint32_t member;
} WrittenUniform;

enum { REGISTER_BYTES = 16, CONSTANT_REGISTERS = 4096, MOST_REGISTERS = 1 << 16 };

int32_t hlsl_attribute_number(Checker *checker, const Attribute *attributes, const char *name, unsigned index) {
    const Attribute *attribute = attributes ? find_attribute(attributes, name) : NULL;
    const Inst *argument = attribute ? attribute->arguments : NULL;
    for (; argument && index; index--) argument = argument->next;
    int64_t number;
    if (!argument || !check_constant_integer(checker, argument, "an attribute's argument", &number)) return UNASSIGNED;
    if (number >= 0 && number < MOST_REGISTERS) return (int32_t)number;
    report_error(checker->context, attribute->pos, "the argument of '%s' is out of range", name);
    return UNASSIGNED;
}

// The number after `prefix` in a word such as `t3` or `space1`, or UNASSIGNED.
static int32_t numbered_word(Token token, size_t prefix) {
    if (token.kind != TOKEN_WORD || token.name->length <= prefix) return UNASSIGNED;
    const char *digits = token.name->text + prefix;
    if (digits[strspn(digits, "0123456789")] || strlen(digits) > 5) return UNASSIGNED;
    return (int32_t)strtol(digits, NULL, 10);
}

typedef struct Register {
    char kind; // 0 if there is none
    int32_t number, space;
    bool for_profile;
} Register;

// `register(t3)`, `register(t3, space1)`, `register(ps_5_0, t3)`, `register(t0[3])` and `packoffset(c3.y)`.
static Register read_placement(Checker *checker, const Placement *placement, uint32_t *component) {
    Register result = {.space = UNASSIGNED};
    for (Tokens rest = placement->arguments; rest.count;) {
        Tokens part = tokens_next_argument(&rest);
        if (!part.count || part.items->kind != TOKEN_WORD) break;
        const char *word = part.items->name->text;
        if (!strncmp(word, "space", 5)) {
            result.space = numbered_word(*part.items, 5);
            continue;
        }
        int32_t number = word[1] ? numbered_word(*part.items, 1) : 0;
        result.for_profile |= number == UNASSIGNED;
        if (number == UNASSIGNED) continue;
        result.kind = to_lower(*word);
        result.number = number;
        if (part.count < 3 || !part.items[2].name) continue;
        if (part.items[1].kind == TOKEN_LBRACKET) {
            if (part.count != 4 || part.items[2].kind != TOKEN_NUMBER)
                report_error(checker->context, placement->pos, "only a plain number can be added to a register");
            result.number += (int32_t)(strtoul(part.items[2].name->text, NULL, 0) % MOST_REGISTERS);
        } else {
            static const char letters[] = "xyzwrgba";
            const char *letter = strchr(letters, *part.items[2].name->text);
            *component = letter ? (uint32_t)(letter - letters) % 4 : 0;
        }
    }
    if (!result.kind && result.space == UNASSIGNED)
        report_error(checker->context, placement->pos, "expected a register, such as t0");
    return result;
}

// The register of the class `kind`. One for a profile counts only if there is no other.
static Register find_register(Checker *checker, const Declaration *declaration, char kind, uint32_t *component) {
    Register found = {.space = UNASSIGNED};
    for (const Placement *placement = declaration->placements; placement; placement = placement->next) {
        Register given = read_placement(checker, placement, component);
        if ((given.kind == kind || !given.kind) && (!found.kind || found.for_profile)) found = given;
    }
    return found;
}

static int32_t offset_in_buffer(Checker *checker, const Declaration *declaration) {
    uint32_t component = 0;
    Register given = find_register(checker, declaration, 'c', &component);
    return given.kind && !given.for_profile ? given.number * REGISTER_BYTES + (int32_t)component * 4 : UNASSIGNED;
}

static Data *effect_data(Module *module, const Declaration *declaration) {
    if (!declaration->annotations && !declaration->semantic) return NULL;
    Data *data = data_object(module->arena);
    if (declaration->annotations) data_set(data, "annotations", declaration->annotations);
    if (declaration->semantic) {
        char *source = arena_format(module->arena, "semantic.%s", declaration->semantic->text);
        for (char *at = strchr(source, '.'); *at; at++) *at = to_upper(*at);
        data_set(data, "source", data_string(module->arena, source));
    }
    return data;
}

static void bind_resource(Checker *checker, Resource *resource, const Declaration *declaration, char kind) {
    const Attribute *attributes = declaration->specifier.attributes;
    uint32_t component;
    Register given = find_register(checker, declaration, kind, &component);
    resource->binding = hlsl_attribute_number(checker, attributes, "vk::binding", 0);
    if (resource->binding != UNASSIGNED) {
        int32_t set = hlsl_attribute_number(checker, attributes, "vk::binding", 1);
        resource->group = set == UNASSIGNED ? 0 : set;
    } else {
        resource->group = given.kind && given.space == UNASSIGNED ? 0 : given.space;
        resource->register_class = given.kind;
        if (given.kind) resource->binding = given.number;
    }
    resource->coherent = declaration->specifier.qualifiers & QUALIFIER_COHERENT;
    resource->push_constant = attributes && find_attribute(attributes, "vk::push_constant");
    resource->data = effect_data(checker->module, declaration);
}

static void bind_constant_buffer(Checker *checker, Variable *buffer, const Declaration *declaration) {
    bind_resource(checker, buffer->resource, declaration, buffer->storage == STORAGE_BUFFER ? 't' : 'b');
    buffer->resource->rules = buffer->resource->push_constant ? RULES_STD430 : RULES_CBUFFER;
    buffer->resource->access = ACCESS_READ;
}

static void set_packing(Checker *checker, Member *member, const Declaration *declaration) {
    uint32_t qualifiers = declaration->specifier.qualifiers;
    member->order = hlsl_matrix_order(checker, qualifiers) & QUALIFIER_ROW_MAJOR ? ORDER_COLUMNS : ORDER_ROWS;
    member->minimum_precision = qualifiers & QUALIFIER_MINIMUM;
}

void hlsl_on_member(Checker *checker, Member *member) {
    set_packing(checker, member, member->declared);
    member->offset = hlsl_attribute_number(checker, member->declared->specifier.attributes, "vk::offset", 0);
}

// A uniform half takes four bytes and has full precision.
static TypeId widened(Module *module, TypeId type) {
    if (type_scalar(type) == SCALAR_HALF) return type_with_scalar(type, SCALAR_FLOAT);
    const Type *info = type_info(module, type);
    return info->kind == KIND_ARRAY && !info->buffer ? type_array(module, widened(module, info->element), info->count)
                                                     : type;
}

static void widen_uniform(Checker *checker, TypeId *type, Inst **initial) {
    TypeId wide = widened(checker->module, *type);
    if (wide == *type) return;
    *type = wide;
    if (*initial) *initial = check_cast(checker, *initial, wide);
}

static bool holds_empty_member(const Module *module, TypeId type) {
    const Struct *record = type_struct(module, type_innermost(module, type));
    if (record)
        FOR_EACH (member, record->members)
            if (type_is_empty(module, member->type) || holds_empty_member(module, member->type)) return true;
    return false;
}

// An empty struct takes no bytes in Direct3D, and has a member in every output.
static void check_contents(Checker *checker, TypeId type, SourcePos pos) {
    hlsl_check_stored_type(checker, type, pos);
    if (!type_is_empty(checker->module, type) && holds_empty_member(checker->module, type))
        report_error(checker->context, pos, "a struct in a buffer cannot have a member that is an empty struct");
}

static bool same_shape(const Module *module, TypeId a, TypeId b) {
    const Type *left = type_info(module, a), *right = type_info(module, b);
    if (a == b || left->kind != right->kind || left->kind != KIND_STRUCT || !left->record->block ||
        !right->record->block || left->record->members.count != right->record->members.count)
        return a == b;
    for (uint32_t i = 0; i < left->record->members.count; i++) {
        const Member *x = &left->record->members.items[i], *y = &right->record->members.items[i];
        if (x->name != y->name || x->type != y->type || x->order != y->order || x->offset != y->offset) return false;
    }
    return true;
}

// The same resource, as an earlier file of a linked program declared it; or NULL.
static Variable *find_earlier(Checker *checker, const Declaration *declaration) {
    for (uint32_t i = 0; i < checker->earlier_variables; i++) {
        Variable *variable = checker->module->variables.items[i];
        if (variable->storage >= STORAGE_UNIFORM && variable->resource->source_name == declaration->name &&
            same_shape(checker->module, variable->type, declaration->specifier.type))
            return variable;
    }
    return NULL;
}

void hlsl_declare_block(Checker *checker, Declaration *block, Declaration *instance) {
    (void)instance;
    Module *module = checker->module;
    FOR_EACH (member, type_struct(module, block->specifier.type)->members) {
        check_contents(checker, member->type, member->pos);
        widen_uniform(checker, &member->type, &member->initial);
        member->data = effect_data(module, member->declared);
        for (const Placement *placement = member->declared->placements; placement; placement = placement->next)
            if (!strcmp(placement->name->text, "packoffset"))
                member->offset = offset_in_buffer(checker, member->declared);
    }
    Variable *earlier = find_earlier(checker, block);
    if (earlier) {
        check_bind_members(checker, earlier);
        return;
    }
    // A cbuffer's name is in no scope, and often that of its only member.
    bool texture_buffer = block->specifier.qualifiers & QUALIFIER_BUFFER;
    Name *name = block->name ? block->name : intern(checker->context, "constants");
    char *lowered = arena_string(module->arena, name->text, name->length);
    *lowered = to_lower(*lowered);
    Variable *buffer = ir_new_variable(module, intern(checker->context, lowered), block->specifier.type,
                                       texture_buffer ? STORAGE_BUFFER : STORAGE_UNIFORM);
    buffer->flags |= VARIABLE_GENERATED | (checker->at.in_stand_in ? VARIABLE_STAND_IN : 0);
    buffer->resource->source_name = name;
    buffer->resource->anonymous = true;
    bind_constant_buffer(checker, buffer, block);
    check_emit_global(checker, ir_declare(module, buffer, NULL));
    check_bind_members(checker, buffer);
}

static void declare_resource(Checker *checker, Declaration *declaration, const Type *info) {
    Variable *earlier = find_earlier(checker, declaration);
    if (earlier) {
        check_bind(checker, declaration->name, SYMBOL_VARIABLE, declaration->pos)->variable = earlier;
        return;
    }
    Variable *variable = check_declare_variable(checker, declaration, info->buffer ? STORAGE_BUFFER : STORAGE_HANDLE);
    Resource *resource = variable->resource;
    bool samples = info->kind == KIND_SAMPLER || info->kind == KIND_COMBINED;
    bool writable =
        info->kind == KIND_IMAGE || (info->buffer && info->buffer != BUFFER_STRUCTURED && info->buffer != BUFFER_BYTES);
    bind_resource(checker, resource, declaration, samples ? 's' : writable ? 'u' : 't');
    resource->rules = RULES_TIGHT;
    resource->access = writable ? ACCESS_READ_WRITE : ACCESS_READ;
    if (samples && declaration->block.count) hlsl_read_sampler_state(checker, declaration->block, variable);
}

static void declare_loose_uniform(Checker *checker, Declaration *declaration) {
    widen_uniform(checker, &declaration->specifier.type, &declaration->initial);
    Member *member = check_declare_loose_uniform(checker, declaration, RULES_CBUFFER);
    set_packing(checker, member, declaration);
    member->offset = offset_in_buffer(checker, declaration);
    member->data = effect_data(checker->module, declaration);
}

void hlsl_declare_global(Checker *checker, Declaration *declaration) {
    HlslReader *reader = reader_of(checker);
    Module *module = checker->module;
    const Specifier *specifier = &declaration->specifier;
    const Type *info = type_without_arrays(module, specifier->type);
    if (!(specifier->qualifiers & (QUALIFIER_STATIC | QUALIFIER_WORKGROUP)))
        check_contents(checker, specifier->type, declaration->pos);
    bool is_resource = info->kind >= KIND_TEXTURE || info->buffer;
    bool is_push_constant =
        specifier->attributes && info->record && find_attribute(specifier->attributes, "vk::push_constant");
    int32_t constant_id = hlsl_attribute_number(checker, specifier->attributes, "vk::constant_id", 0);

    if (info->kind == KIND_STRING || (is_resource && declaration->initial)) {
        Symbol *alias = check_bind(checker, declaration->name, declaration->initial ? SYMBOL_VALUE : SYMBOL_OBJECT,
                                   declaration->pos);
        alias->value = declaration->initial;
    } else if (constant_id != UNASSIGNED) {
        check_declare_override(checker, declaration, constant_id);
    } else if (specifier->qualifiers & QUALIFIER_WORKGROUP) {
        check_declare_variable(checker, declaration, STORAGE_WORKGROUP);
    } else if (reader->buffer_declaration == declaration || is_push_constant) {
        if (declaration->initial)
            report_error(checker->context, declaration->pos, "the buffer '%s' cannot have an initialiser",
                         declaration->name->text);
        Storage storage = !is_push_constant && reader->is_texture_buffer ? STORAGE_BUFFER : STORAGE_UNIFORM;
        bind_constant_buffer(checker, check_declare_variable(checker, declaration, storage), declaration);
    } else if (specifier->qualifiers & QUALIFIER_STATIC || type_is_empty(module, specifier->type)) {
        check_declare_variable(checker, declaration, STORAGE_PRIVATE);
    } else if (is_resource) {
        declare_resource(checker, declaration, info);
    } else if (declaration->initial && !ir_is_constant(declaration->initial)) {
        // No host could work such a default out, so it is worked out in the shader.
        check_declare_variable(checker, declaration, STORAGE_PRIVATE);
    } else {
        declare_loose_uniform(checker, declaration);
    }
    reader->buffer_declaration = NULL;
}

static Variable *copy_of(const HlslReader *reader, const Inst *inst) {
    if (inst->op != OP_MEMBER || inst->first->op != OP_LOAD) return NULL;
    FOR_EACH (written, reader->written_uniforms)
        if (written->buffer->id == inst->first->immediate && written->member == inst->immediate) return written->copy;
    return NULL;
}

bool hlsl_allow_write(Checker *checker, Inst *place) {
    HlslReader *reader = reader_of(checker);
    Module *module = checker->module;
    Variable *buffer = ir_root_variable(module, place);
    if (!buffer || buffer->storage != STORAGE_UNIFORM || !buffer->resource->anonymous) return false;
    while (place->first->op != OP_LOAD) place = place->first;
    if (copy_of(reader, place)) return true;
    Variable *copy = ir_new_variable(module, ir_member_of(module, place)->name, place->type, STORAGE_PRIVATE);
    copy->flags |= VARIABLE_GENERATED | VARIABLE_WRITTEN;
    PUSH(module->arena, reader->written_uniforms, (WrittenUniform){buffer, copy, place->immediate});
    return true;
}

typedef struct CopyWalk {
    Walk walk;
    HlslReader *reader;
} CopyWalk;

static Inst *use_copy(Walk *walk, Inst *inst) {
    Variable *copy = copy_of(((CopyWalk *)walk)->reader, inst);
    return copy ? ir_load(walk->module, copy) : inst;
}

static void copy_written_uniforms(HlslReader *reader) {
    Module *module = reader->checker.module;
    ir_rewrite_module(&(CopyWalk){{.module = module, .features = FEATURE_BUFFER, .leave = use_copy}, reader}.walk);
    FOR_EACH (written, reader->written_uniforms) {
        Inst *value = ir_member(module, ir_load(module, written->buffer), written->member);
        declare_after(module, written->buffer->declaration, ir_declare(module, written->copy, value));
        written->buffer->flags &= (uint16_t)~VARIABLE_WRITTEN;
    }
    ir_refresh_module(module);
}

// Each stage has its own c registers, so one file may give a register twice. The uniforms are then packed in order.
static void release_shared_registers(Module *module, Struct *loose) {
    uint8_t *taken = NULL;
    bool shared = false;
    FOR_EACH (member, loose->members) {
        if (member->offset == UNASSIGNED) continue;
        if (!taken) taken = arena_zeroed(module->arena, CONSTANT_REGISTERS);
        uint32_t end =
            (uint32_t)member->offset + layout_of_type(module, member->type, RULES_CBUFFER, member->order)->size;
        for (uint32_t at = (uint32_t)member->offset / REGISTER_BYTES;
             at * REGISTER_BYTES < end && at < CONSTANT_REGISTERS; at++) {
            if (taken[at] && !shared)
                report_warning(
                    module->context, member->pos,
                    "'%s' shares its register with another uniform, so no register of a loose uniform is kept",
                    member->name->text);
            shared |= taken[at];
            taken[at] = true;
        }
    }
    if (shared)
        FOR_EACH (member, loose->members) member->offset = UNASSIGNED;
}

void hlsl_finish_globals(HlslReader *reader) {
    Module *module = reader->checker.module;
    if (reader->written_uniforms.count) copy_written_uniforms(reader);
    if (reader->checker.loose_uniforms)
        release_shared_registers(module, type_struct(module, reader->checker.loose_uniforms->type));
}
