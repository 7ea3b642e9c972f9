#include "backends/port/port.h"

#include "ir/inspect.h"
#include "ir/passes/lower.h"
#include "ir/passes/resources.h"

#include <float.h>
#include <math.h>

double data_number_at(const Data *list, unsigned index, double otherwise) {
    if (list && (list->kind == DATA_NUMBER || list->kind == DATA_BOOL)) return list->number;
    const Data *item = list && list->kind == DATA_LIST ? list->first : NULL;
    while (item && index--) item = item->next;
    return item ? item->number : otherwise;
}

// A buffer's scratch holds the global that each of its members has become.
static Inst *load_detached(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op != OP_MEMBER || inst->first->op != OP_LOAD) return NULL;
    Variable **globals = ir_variable(module, inst->first)->scratch;
    if (!globals) return NULL;
    const Member *member = ir_member_of(module, inst);
    Variable **global = &globals[inst->immediate];
    if (!*global) {
        *global = ir_new_variable(module, member->name, member->type, STORAGE_PRIVATE);
        (*global)->flags |= VARIABLE_WRITTEN;
    }
    return ir_load(module, *global);
}

static Variable *declared_buffer(const Module *module, const Inst *inst) {
    Variable *variable = inst->op == OP_DECLARE ? ir_variable(module, inst) : NULL;
    return variable && (variable->storage == STORAGE_UNIFORM || variable->storage == STORAGE_BUFFER) ? variable : NULL;
}

static void detach_uniforms(Port *port) {
    Module *module = port->module;
    FOR_DECLARATIONS (inst, module) {
        Variable *buffer = declared_buffer(module, inst);
        if (buffer && buffer->storage == STORAGE_UNIFORM && buffer->resource->anonymous)
            buffer->scratch = NEW_ARRAY(module->arena, Variable *, type_length(module, buffer->type));
        else if (buffer)
            report_error(module->context, buffer->pos, "a port has no place for the buffer '%s'", buffer->name->text);
    }
    ir_rewrite_module(&(Walk){.module = module, .features = FEATURE_BUFFER, .enter = load_detached});

    InstList kept = {0};
    for (Inst *inst = module->declarations.first, *next; inst; inst = next) {
        next = inst->next;
        Variable *buffer = declared_buffer(module, inst);
        if (!buffer || !buffer->scratch) {
            list_append(&kept, inst);
            continue;
        }
        Variable **global = buffer->scratch;
        buffer->scratch = NULL;
        FOR_EACH (member, type_struct(module, buffer->type)->members) {
            if (*global) list_append(&kept, ir_declare(module, *global, NULL));
            if (*global) PUSH(module->arena, port->uniforms, (Uniform){*global, member});
            global++;
        }
    }
    module->declarations = kept;
    module->target_size = NULL;
    ir_refresh_module(module);
}

void start_port(Port *port) {
    Module *module = port->module;
    RUN_PASS(module, remove_unused(module));
    RUN_PASS(module, move_global_initializers(module));
    RUN_PASS(module, detach_uniforms(port));
    RUN_PASS(module, split_handle_structs(module));
    RUN_PASS(module, specialize_functions(module, parameter_is_array));
    RUN_PASS(module, split_resource_arrays(module, SPLIT_HANDLE_ARRAYS));
}

static void make_private(Variable *variable) {
    variable->storage = STORAGE_PRIVATE;
    variable->flags |= VARIABLE_WRITTEN;
    variable->interface = NULL;
}

void open_shadertoy_pass(Port *port) {
    Module *module = port->module;
    EntryPoint *entry_point = module->entry_points.items[0];
    FOR_EACH (input, entry_point->inputs) {
        if ((*input)->interface->builtin == BUILTIN_FRAG_COORD)
            port->position = *input;
        else
            report_error(module->context, (*input)->pos, "a port cannot supply the input '%s'", (*input)->name->text);
        (*input)->name = intern(module->context, "fragPosition");
        (*input)->flags |= VARIABLE_GENERATED;
        make_private(*input);
    }
    FOR_EACH (output, entry_point->outputs) {
        if (!(*output)->interface->builtin) port->color = *output;
        make_private(*output);
    }
    entry_point->function->name = intern(module->context, "drawPixel");
    entry_point->inputs.count = entry_point->outputs.count = 0;
    ir_refresh_module(module);
}

const char *uniform_source(const Uniform *uniform) {
    const char *dot = strchr(data_get_string(uniform->member->data, "source", ""), '.');
    return dot ? dot + 1 : NULL;
}

const void *find_site_input(const Port *port, const Uniform *uniform, WordTable inputs, const char *host) {
    const void *row = word_table_find(inputs, uniform_source(uniform));
    if (!row)
        report_error(port->module->context, uniform->member->pos, "%s has nothing for '%s'", host,
                     uniform->variable->name->text);
    return row;
}

void print_port(Port *port, const Syntax *syntax, Text *text, uint32_t indent, void (*named)(Port *port)) {
    if (port->module->context->error_count) return;
    assign_names(port->module, syntax);
    if (named) named(port);
    port->printer = printer_new(port->module, syntax);
    FOR_EACH (uniform, port->uniforms) uniform->variable->scratch = uniform;
    print_declarations(&port->printer);
    const char *code = printer_file(&port->printer, "").bytes;
    for (size_t length; *code; code += length + (code[length] != 0)) {
        length = strcspn(code, "\n");
        text_format(text, "%*s%.*s\n", length ? 4 * (int)indent : 0, "", (int)length, code);
    }
}

EntryPoint *pass_entry_point(const Data *pass, const char *stage) {
    const Data *entry = data_get(pass, stage);
    return entry ? entry->entry_point : NULL;
}

const char *pass_target(const Data *pass) {
    return data_get_string(data_first(data_get(pass, "targets")), "texture", NULL);
}

const char *texture_name(const Variable *variable) {
    return data_get_string(variable->resource->data, "texture", NULL);
}

bool is_left_out(Program *program, const Data *pass) {
    const Data *target = ir_find_texture(program, pass_target(pass));
    SourcePos pos = pass_entry_point(pass, "fragment")->function->pos;
    if (data_is(target, "dimension", "cube")) report_error(program->context, pos, "a port cannot draw into a cube map");
    if (!data_is(target, "role", "sound")) return false;
    report_warning(program->context, pos, "the port is silent: its host has no place for a sound pass");
    return true;
}

const char *channel_texture(Arena *arena, const Data *pass, unsigned channel) {
    return data_get_string(data_get(pass, "annotations"), arena_format(arena, "iChannel%u", channel), NULL);
}

bool add_name(NameTable *set, const char *name) { return !names_intern(set, name, strlen(name))->mark++; }

void respell(Arena *arena, Syntax *syntax, const Respelling *changes, size_t count) {
    Spelling *spellings = memcpy(NEW_ARRAY(arena, Spelling, OP_COUNT), syntax->spellings, OP_COUNT * sizeof(Spelling));
    for (size_t i = 0; i < count; i++) memcpy(spellings[changes[i].op], changes[i].spelling, sizeof(Spelling));
    syntax->spellings = (const Spelling *)spellings;
}

const char *as_identifier(Arena *arena, const char *text) {
    Text name = {.arena = arena};
    for (bool starts_word = true; *text; text++) {
        bool letter = is_letter(*text), digit = is_digit(*text);
        if (digit && !text_length(&name)) text_char(&name, 'N');
        if (letter || digit) text_char(&name, starts_word ? to_upper(*text) : *text);
        starts_word = !letter && !digit;
    }
    return text_length(&name) ? text_finish(&name) : "Unnamed";
}

const char *own_identifier(Identifiers *identifiers, const char *text) {
    enum { SHORTEST_HASH = 32, KEPT_DIGITS = 6 };
    Arena *arena = identifiers->taken.arena;
    Name *key = names_intern(&identifiers->texts, text, strlen(text));
    if (key->mark) return identifiers->given.items[key->mark - 1];
    bool is_hash = strspn(text, "0123456789abcdef") >= SHORTEST_HASH;
    const char *stem = is_hash ? arena_format(arena, "Media%.*s", KEPT_DIGITS, text) : as_identifier(arena, text);
    const char *name = stem;
    // The stem's mark counts how often it has been asked for, so the next number is free as a rule.
    Name *asked = names_intern(&identifiers->taken, stem, strlen(stem));
    for (bool is_free = !asked->mark++; !is_free; asked->mark += !is_free) {
        name = arena_format(arena, "%s%u", stem, asked->mark);
        is_free = add_name(&identifiers->taken, name);
    }
    PUSH(arena, identifiers->given, name);
    key->mark = identifiers->given.count;
    return name;
}

const char *as_label(Arena *arena, const char *text) {
    char *label = arena_string(arena, text, strlen(text));
    for (char *at = label; *at; at++) {
        if (*at == '"') *at = '\'';
        if (*at == '\\') *at = '/';
        if ((unsigned char)*at < ' ') *at = ' ';
    }
    return label;
}

const char *as_number(Arena *arena, double value) {
    Text text = {.arena = arena};
    if (fabs(value) <= INT32_MAX && value == (int32_t)value)
        text_integer(&text, (int32_t)value);
    else
        text_float(&text, (float)fmax(fmin(value, FLT_MAX), -FLT_MAX));
    return text_finish(&text);
}
