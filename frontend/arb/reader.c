// Reads ARB vertex and fragment programs.
#include "base/words.h"
#include "frontend/arb/arb.h"
#include "frontend/bytecode/kinds.h"

static void read_option(ArbReader *reader) {
    static const char *const fogs[] = {"ARB_fog_exp", "ARB_fog_exp2", "ARB_fog_linear"};
    static const char *const harmless[] = {"ARB_precision_hint_fastest", "ARB_precision_hint_nicest",
                                           "ARB_draw_buffers", "ATI_draw_buffers", "ARB_fragment_program_shadow"};
    const char *word = arb_word(reader, "an option"), *const *fog = FIND_WORD(fogs, word);
    if (fog && reader->is_fragment)
        reader->fog = FOG_EXP + (Fog)(fog - fogs);
    else if (!strcmp(word, "ARB_position_invariant") && !reader->is_fragment)
        reader->position_invariant = true;
    else if (!strcmp(word, "ARB_fragment_coord_origin_upper_left"))
        reader->module->origin = ORIGIN_TOP;
    else if (!strcmp(word, "ARB_fragment_coord_pixel_center_integer"))
        reader->integer_centres = true;
    else if (!FIND_WORD(harmless, word))
        machine_fail(reader->machine,
                     "the option %s is not supported; compile the source for the profile arbvp1 or arbfp1", word);
}

static const char *read_new_name(ArbReader *reader) {
    const char *name = arb_word(reader, "a name");
    if (is_digit(*name)) machine_fail(reader->machine, "a name cannot start with a digit");
    return name;
}

static void read_registers(ArbReader *reader, ArbKind kind) {
    do {
        const char *name = read_new_name(reader);
        machine_step(reader->machine, reader->module->pos);
        Variable *variable = machine_local(reader->machine, kind == ARB_ADDRESS ? TYPE_INT4 : TYPE_FLOAT4);
        variable->name = machine_name(reader->machine, name);
        variable->flags &= ~VARIABLE_GENERATED;
        arb_define(reader, name, arb_new_symbol(reader, kind, ir_load(reader->module, variable)));
    } while (arb_accept(reader, ","));
}

static void read_parameter(ArbReader *reader) {
    const char *name = read_new_name(reader);
    ArbSymbol *symbol = arb_new_symbol(reader, arb_accept(reader, "[") ? ARB_ARRAY : ARB_INPUT, NULL);
    uint32_t count = symbol->kind != ARB_ARRAY;
    if (!count && !arb_accept(reader, "]")) {
        count = arb_integer(reader, LIMIT_REGISTERS);
        arb_expect(reader, "]");
    }
    arb_expect(reader, "=");
    if (symbol->kind == ARB_ARRAY) arb_expect(reader, "{");
    do arb_parameter_binding(reader, symbol);
    while (symbol->kind == ARB_ARRAY && arb_accept(reader, ","));
    if (symbol->kind == ARB_ARRAY) arb_expect(reader, "}");
    if (count && count != symbol->elements.count)
        machine_fail(reader->machine, "'%s' has room for %u vectors, not %u", name, count, symbol->elements.count);
    symbol->value = *symbol->elements.items;
    arb_define(reader, name, symbol);
}

static void read_statement(ArbReader *reader) {
    const char *word = arb_peek(reader);
    if (arb_accept(reader, "OPTION")) {
        read_option(reader);
    } else if (arb_accept(reader, "TEMP") || arb_accept(reader, "ADDRESS")) {
        read_registers(reader, !strcmp(word, "TEMP") ? ARB_TEMPORARY : ARB_ADDRESS);
    } else if (arb_accept(reader, "PARAM")) {
        read_parameter(reader);
    } else if (arb_accept(reader, "ATTRIB") || arb_accept(reader, "OUTPUT") || arb_accept(reader, "ALIAS")) {
        const char *name = read_new_name(reader);
        arb_expect(reader, "=");
        ArbSymbol *symbol =
            strcmp(word, "ALIAS") != 0 ? arb_stage_binding(reader) : arb_find(reader, arb_word(reader, "a name"));
        if (!symbol) machine_fail(reader->machine, "this name is not declared");
        arb_define(reader, name, symbol);
    } else {
        arb_instruction(reader);
    }
}

static Inst *value_of(ArbReader *reader, const char *binding) {
    const ArbSymbol *symbol = arb_binding_of(reader, binding);
    return ir_clone(reader->module, symbol->kind == ARB_ARRAY ? symbol->elements.items->read : symbol->value.read);
}

static void transform_position(ArbReader *reader) {
    InstList parts = {0};
    const ArbSymbol *matrix = arb_binding_of(reader, "state.matrix.mvp");
    FOR_EACH (row, matrix->elements)
        list_append(&parts, dot_product(reader->module, row->read, value_of(reader, "vertex.position"), 4));
    machine_write(reader->machine, value_of(reader, "result.position"), 15, join_lanes(reader->module, parts.first));
}

// The parameters are the density, the start, the end and 1 / (end - start).
static void apply_fog(ArbReader *reader) {
    Module *module = reader->module;
    Inst *distance = ir_part(module, value_of(reader, "fragment.fogcoord"), 0),
         *parameters = value_of(reader, "state.fog.params"), *factor;
    if (reader->fog == FOG_LINEAR) {
        factor = IR(module, OP_MULTIPLY, IR(module, OP_SUBTRACT, component_of(module, parameters, 2), distance),
                    component_of(module, parameters, 3));
    } else {
        Inst *depth =
            machine_pin(reader->machine, IR(module, OP_MULTIPLY, distance, component_of(module, parameters, 0)));
        if (reader->fog == FOG_EXP2) depth = IR(module, OP_MULTIPLY, ir_clone(module, depth), depth);
        factor = IR(module, OP_EXP, IR(module, OP_NEGATE, depth));
    }
    Inst *color = IR(module, OP_SATURATE, value_of(reader, "result.color"));
    Inst *fogged = IR(module, OP_MIX, value_of(reader, "state.fog.color"), color,
                      ir_splat(module, IR(module, OP_SATURATE, factor), TYPE_FLOAT4));
    machine_write(reader->machine, value_of(reader, "result.color"), 7, ir_components(module, fogged, 0, 3));
}

static void read_stage(Machine *machine, const SourceFile *file) {
    ArbReader reader = {.machine = machine,
                        .module = machine->module,
                        .file = file,
                        .at = file->text,
                        .names.arena = machine->module->arena};
    if (!machine->module->entry_points.count) {
        machine->module->clip_space = CLIP_GL;
        machine->module->origin = ORIGIN_BOTTOM;
    }
    reader.is_fragment = arb_accept(&reader, "!!ARBfp1.0");
    if (!reader.is_fragment && !arb_accept(&reader, "!!ARBvp1.0"))
        machine_fail(machine, "%s",
                     strncmp(reader.at, "!!", 2) != 0 ? "expected '!!ARBvp1.0' or '!!ARBfp1.0'"
                                                      : "NVIDIA's assembly is not supported; convert the Cg source as "
                                                        "HLSL, or compile it for the profile arbvp1 or arbfp1");
    machine_begin_stage(machine, reader.is_fragment ? STAGE_FRAGMENT : STAGE_VERTEX);
    while (!arb_accept(&reader, "END")) {
        machine_step(machine, machine->module->pos);
        read_statement(&reader);
        arb_expect(&reader, ";");
    }
    if (reader.position_invariant) transform_position(&reader);
    if (reader.fog) apply_fog(&reader);
    machine_end_stage(machine);
}

void read_arb(Program *program, Inputs inputs) { machine_read(program, inputs, "arb", read_stage); }
