#include "frontend/bytecode/recover.h"

#include "frontend/hlsl/states.h"
#include "ir/inspect.h"
#include "ir/walk.h"

enum { LIMIT_OPEN_BLOCKS = 128 };

Machine machine_new(Program *program, bool linked) {
    return (Machine){.module = ir_new_module(program), .linked = linked, .cases.arena = &program->context->arena};
}

void machine_read(Program *program, Inputs inputs, const char *language, StageReader *read_stage) {
    program->language = language;
    Machine machine = machine_new(program, inputs.count > 1);
    for (uint32_t i = 0; i < inputs.count; i++) {
        machine.module->pos = inputs.files[i]->start;
        read_stage(&machine, inputs.files[i]);
    }
    machine_finish(&machine);
}

const char *machine_stage_word(const Machine *machine, const char *text) {
    if (!machine->linked) return text;
    return arena_format(machine->module->arena, "%s_%s", stage_name(machine->entry->stage), text);
}

Name *machine_name(const Machine *machine, const char *text) {
    Text name = text_new(machine->module->context);
    if (*text == '$') text++;
    if (!*text || is_digit(*text)) text_char(&name, 'n');
    for (; *text; text++) {
        bool plain = is_digit(*text) || is_letter(*text);
        if (*text != ']' && *text != '[') text_char(&name, plain ? *text : '_');
    }
    return intern(machine->module->context, text_finish(&name));
}

void machine_begin_stage(Machine *machine, Stage stage) {
    Module *module = machine->module;
    Choice stated = module->context->options.stage;
    if (stated.given && stated.value != stage && !machine->linked)
        machine_fail(machine, "this is a %s shader, not a %s shader", stage_name(stage), stage_name(stated.value));
    FOR_EACH (other, module->entry_points)
        if ((*other)->stage == stage || (*other)->stage == STAGE_COMPUTE || stage == STAGE_COMPUTE)
            machine_fail(machine, "only one vertex and one pixel shader can be linked; convert these one at a time");
    Function *function = ir_new_function(module, NULL, TYPE_VOID);
    machine->entry = ir_add_entry_point(module, function, stage);
    // Bytecode does not keep its entry point's name, so the one that is asked for is taken on trust.
    const char *name = machine->linked ? NULL : module->context->options.entry_point;
    machine->entry->source_name = function->name =
        machine_name(machine, name ? name : machine_stage_word(machine, "main"));
    machine->locals = machine->code = machine->epilogue = (InstList){0};
    machine->instruction_count = 0;
}

void machine_end_stage(Machine *machine) {
    if (machine->open.count) machine_fail(machine, "the shader ends inside a block");
    list_append_all(&machine->locals, machine->code);
    list_append_all(&machine->locals, machine->epilogue);
    machine->entry->function->body = ir_block(machine->module, machine->locals.first);
}

void machine_finish(Machine *machine) {
    Module *module = machine->module;
    EntryPoint *stages[STAGE_UNKNOWN] = {0};
    FOR_EACH (entry, module->entry_points) stages[(*entry)->stage] = *entry;
    if (stages[STAGE_VERTEX] && stages[STAGE_FRAGMENT])
        link_stages(machine, stages[STAGE_VERTEX], stages[STAGE_FRAGMENT]);
    FOR_EACH (entry, module->entry_points) recover_variables(module, (*entry)->function);
    recover_banks(machine);
    FOR_EACH (entry, module->entry_points) {
        recover_expressions(module, (*entry)->function);
        list_append(&module->declarations, ir_declare_function(module, (*entry)->function));
    }
    ir_refresh_module(module);
    RUN_PASS(module, ir_finish_module(module));
}

void machine_check_call(Machine *machine, unsigned depth) {
    if (depth == LIMIT_CALL_DEPTH)
        machine_fail(machine, "a subroutine calls itself, or calls nest deeper than the limit of %d", LIMIT_CALL_DEPTH);
}

void machine_step(Machine *machine, SourcePos pos) {
    machine->module->pos = pos;
    if (++machine->instruction_count > LIMIT_INSTRUCTIONS)
        machine_fail(machine, "the shader has more than %d instructions, with its subroutines written out",
                     LIMIT_INSTRUCTIONS);
}

Inst *machine_pin(Machine *machine, Inst *value) { return ir_pin(machine->module, &machine->code, value, "t"); }

void machine_write(Machine *machine, Inst *place, unsigned mask, Inst *value) {
    if (!mask) return;
    Module *module = machine->module;
    place = pick_lanes(module, place, lanes_of_mask(mask));
    value = ir_splat(module, ir_bitcast(module, value, type_scalar(place->type)), place->type);
    machine_emit(machine, ir_store(module, place, value));
}

Variable *machine_local(Machine *machine, TypeId type) {
    return ir_temporary(machine->module, &machine->locals, "r", type, NULL);
}

Inst *machine_register(Machine *machine, RegisterFile *file, uint32_t number, Inst *offset) {
    if (file->bank) return bank_element(machine, file->bank, number, offset);
    if (offset) machine_fail(machine, "this kind of register cannot be indexed");
    if (number >= LIMIT_REGISTERS) machine_fail(machine, "there is no register %u", number);
    while (file->registers.count <= number) PUSH(machine->module->arena, file->registers, NULL);
    Variable **variable = &file->registers.items[number];
    if (!*variable) *variable = machine_local(machine, type_vector(file->scalar, 4));
    return ir_load(machine->module, *variable);
}

static Inst *take_block(Machine *machine) {
    Inst *block = ir_block(machine->module, machine->code.first);
    machine->code = (InstList){0};
    return block;
}

void machine_open(Machine *machine, Op op, Inst *subject) {
    if (machine->open.count == LIMIT_OPEN_BLOCKS)
        machine_fail(machine, "blocks nest more than %d deep", LIMIT_OPEN_BLOCKS);
    PUSH(machine->module->arena, machine->open,
         (OpenBlock){.op = op, .subject = subject, .outer = machine->code, .number = machine->block_count++});
    machine->code = (InstList){0};
}

static OpenBlock *innermost(Machine *machine, Op op) {
    if (!machine->open.count || machine->open.items[machine->open.count - 1].op != op)
        machine_fail(machine, "this instruction continues a block that is not open");
    return &machine->open.items[machine->open.count - 1];
}

void machine_else(Machine *machine) {
    OpenBlock *block = innermost(machine, OP_IF);
    if (block->parts.first) machine_fail(machine, "this 'if' already has an 'else'");
    list_append(&block->parts, take_block(machine));
}

static void end_case(Machine *machine, OpenBlock *block) {
    if (!block->labels.first && !block->is_default) {
        if (machine->code.first) machine_fail(machine, "a switch has code before its first case");
        return;
    }
    list_append(&block->labels, take_block(machine));
    list_append(&block->parts, ir_make(machine->module, OP_CASE, TYPE_VOID, 0, block->labels.first));
    if (block->is_default) block->parts.last->form = FORM_DEFAULT;
    block->labels = (InstList){0};
    block->is_default = false;
}

void machine_case(Machine *machine, Inst *label) {
    OpenBlock *block = innermost(machine, OP_SWITCH);
    if (machine->code.first) end_case(machine, block);
    const char *key = label ? arena_format(machine->module->arena, "%u %d", block->number,
                                           (int32_t)ir_literal(machine->module, label)->value)
                            : arena_format(machine->module->arena, "%u default", block->number);
    if (names_intern(&machine->cases, key, strlen(key))->mark++)
        machine_fail(machine, "this switch already has the case%s", strchr(key, ' '));
    if (label) list_append(&block->labels, label);
    block->is_default |= !label;
}

void machine_close(Machine *machine, Op op) {
    Module *module = machine->module;
    OpenBlock *block = innermost(machine, op);
    if (op == OP_SWITCH)
        end_case(machine, block);
    else
        list_append(&block->parts, take_block(machine));
    if (block->subject) list_prepend(&block->parts, block->subject);
    machine->code = block->outer;
    machine_emit(machine, op == OP_LOOP ? ir_loop(module, FORM_WHILE, NULL, NULL, NULL, block->parts.first)
                                        : ir_make(module, op, TYPE_VOID, HINT_NONE, block->parts.first));
    machine->open.count--;
}

void machine_jump(Machine *machine, Op op, Inst *condition) {
    bool has_target = op == OP_RETURN || (op == OP_DISCARD && machine->entry->stage == STAGE_FRAGMENT);
    FOR_EACH (block, machine->open)
        has_target |= op == OP_BREAK ? block->op != OP_IF : op == OP_CONTINUE && block->op == OP_LOOP;
    if (!has_target) machine_fail(machine, "'%s' cannot stand here", op_table[op].name);
    if (condition) machine_open(machine, OP_IF, condition);
    for (const Inst *copy = machine->epilogue.first; copy && op == OP_RETURN; copy = copy->next) {
        machine_step(machine, machine->module->pos);
        machine_emit(machine, ir_clone(machine->module, copy));
    }
    machine_emit(machine, ir_make(machine->module, op, TYPE_VOID, 0, NULL));
    if (condition) machine_close(machine, OP_IF);
}

Variable *machine_varying(Machine *machine, Storage storage, const char *name, TypeId type, Interface interface) {
    Module *module = machine->module;
    char *lower = arena_string(module->arena, name, strlen(name));
    for (char *letter = lower; *letter; letter++) *letter = to_lower(*letter);
    Variable *variable = ir_new_variable(module, machine_name(machine, lower), type, storage);
    *variable->interface = interface;
    list_append(&module->declarations, ir_declare(module, variable, NULL));
    ir_add_stage_variable(machine->entry, variable);
    return variable;
}

Data *machine_record(const Machine *machine, const char *name) {
    const Data *record = data_get(data_get(machine->parameters, name), "record");
    return record ? data_copy(machine->module->arena, record) : NULL;
}

Variable *machine_resource(Machine *machine, Storage storage, const char *name, TypeId type, char class,
                           uint32_t slot) {
    Module *module = machine->module;
    Name *identifier = machine_name(machine, name);
    FOR_EACH (other, machine->resources)
        if ((*other)->name == identifier && (*other)->type == type && (*other)->resource->binding == (int32_t)slot)
            return *other;
    Variable *variable = ir_new_variable(module, identifier, type, storage);
    const Data *states = data_get(data_get(machine->parameters, name), "states");
    if (states)
        variable->resource->sampler_state =
            states_sampler(module->arena, states, type_kind(module, type) == KIND_COMBINED);
    variable->resource->data = machine_record(machine, name);
    variable->resource->register_class = class;
    variable->resource->binding = (int32_t)slot;
    list_append(&module->declarations, ir_declare(module, variable, NULL));
    PUSH(module->arena, machine->resources, variable);
    return variable;
}

TypeId reflected_type(Module *module, uint32_t class, Scalar scalar, uint32_t rows, uint32_t columns) {
    if (class > CLASS_MATRIX_COLUMNS || !scalar || rows - 1 > 3 || columns - 1 > 3) return TYPE_VOID;
    if (scalar == SCALAR_FLOAT && rows > 1 && columns > 1) return type_matrix(scalar, rows, columns);
    bool by_columns = class == CLASS_MATRIX_COLUMNS;
    TypeId vector = type_vector(scalar, by_columns ? rows : columns);
    uint32_t count = by_columns ? columns : rows;
    return count > 1 ? type_array(module, vector, count) : vector;
}

Bank *machine_bank(Machine *machine, Storage storage, const char *name, TypeId element, uint32_t count) {
    Module *module = machine->module;
    if (!count || count > 4 * LIMIT_REGISTERS) machine_fail(machine, "an array of %u registers is out of range", count);
    Bank *bank = NEW(module->arena, Bank);
    bank->variable = ir_new_variable(module, machine_name(machine, name), type_array(module, element, count), storage);
    if (storage == STORAGE_LOCAL) list_append(&machine->locals, ir_declare(module, bank->variable, NULL));
    PUSH(module->arena, machine->banks, bank);
    return bank;
}

Inst *bank_element(Machine *machine, const Bank *bank, uint32_t number, Inst *offset) {
    Module *module = machine->module;
    if (!offset && number >= type_length(module, bank->variable->type))
        machine_fail(machine, "'%s' has no element %u", bank->variable->name->text, number);
    Inst *index = ir_number(module, offset ? offset->type : TYPE_INT, (int32_t)number);
    return ir_index(module, ir_load(module, bank->variable), offset ? IR(module, OP_ADD, offset, index) : index);
}
