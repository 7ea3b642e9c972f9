// What a program binds its names to: attributes, results, program parameters and OpenGL's state.
#include "base/words.h"
#include "frontend/arb/arb.h"
#include "frontend/hlsl/semantics.h"

enum { ATTRIBUTES = 16, PROGRAM_PARAMETERS = 1024, COORDINATE_SETS = 8 };

// Takes `.word` if that comes next. Anything else after a point may be a swizzle.
static bool accept_part(ArbReader *reader, const char *word) {
    const char *start = reader->at;
    if (arb_accept(reader, ".") && arb_accept(reader, word)) return true;
    reader->at = start;
    return false;
}

static uint32_t color_index(ArbReader *reader) {
    return !accept_part(reader, "primary") && accept_part(reader, "secondary");
}

static Inst *declare_varying(ArbReader *reader, Storage storage, const char *name, const char *semantic,
                             int32_t location) {
    EntryPoint *entry = reader->machine->entry;
    Semantic parsed = semantic_parse(semantic);
    if (location == UNASSIGNED) location = semantic_direct3d9_location(&parsed);
    Interface interface = {.location =
                               free_location(storage == STORAGE_INPUT ? &entry->inputs : &entry->outputs, location),
                           .semantic = intern(reader->module->context, semantic)};
    return ir_load(reader->module, machine_varying(reader->machine, storage, name, TYPE_FLOAT4, interface));
}

// The conventional attributes are the generic ones under other names.
static ArbSymbol *vertex_binding(ArbReader *reader) {
    static const char names[COORDINATE_SETS][16] = {"position", "weight",          "normal",
                                                    "color",    "secondary_color", "fogcoord"};
    Arena *arena = reader->module->arena;
    bool generic = accept_part(reader, "attrib");
    uint32_t location = generic ? arb_optional_index(reader, ATTRIBUTES) : 0;
    if (!generic && accept_part(reader, "texcoord")) {
        location = COORDINATE_SETS + arb_optional_index(reader, COORDINATE_SETS);
    } else if (!generic) {
        while (*names[location] && !accept_part(reader, names[location])) location++;
        if (!*names[location]) machine_fail(reader->machine, "this vertex attribute is unknown, or not supported");
        if (!strcmp(names[location], "color")) location += color_index(reader);
        if (!strcmp(names[location], "weight")) arb_optional_index(reader, 1);
    }
    const char *key = arena_format(arena, "vertex.%u", location);
    ArbSymbol *known = arb_find(reader, key);
    if (known) return known;
    const char *name = generic                       ? arena_format(arena, "in_attrib%u", location)
                       : location >= COORDINATE_SETS ? arena_format(arena, "in_texcoord%u", location - COORDINATE_SETS)
                                                     : arena_format(arena, "in_%s", names[location]);
    Inst *input =
        declare_varying(reader, STORAGE_INPUT, name, arena_format(arena, "TEXCOORD%u", location), (int32_t)location);
    return arb_define(reader, key, arb_new_symbol(reader, ARB_INPUT, input));
}

// The semantic under which a varying meets the other stage; NULL if what follows is none.
static const char *varying_semantic(ArbReader *reader) {
    Arena *arena = reader->module->arena;
    if (accept_part(reader, "texcoord"))
        return arena_format(arena, "TEXCOORD%u", arb_optional_index(reader, ATTRIBUTES));
    if (accept_part(reader, "fogcoord")) return "FOG0";
    if (!accept_part(reader, "color")) return NULL;
    bool back = !reader->is_fragment && !accept_part(reader, "front") && accept_part(reader, "back");
    return arena_format(arena, "COLOR%u", 2 * back + color_index(reader));
}

static ArbSymbol *fragment_binding(ArbReader *reader) {
    Module *module = reader->module;
    if (accept_part(reader, "position")) {
        Inst *position = machine_builtin(reader->machine, BUILTIN_FRAG_COORD, STORAGE_INPUT);
        if (reader->integer_centres)
            position = ir_construct(module, TYPE_FLOAT4,
                                    OPERANDS(IR(module, OP_FLOOR, leading_components(module, position, 2)),
                                             ir_components(module, position, 2, 2)));
        return arb_new_symbol(reader, ARB_INPUT, position);
    }
    const char *semantic = varying_semantic(reader);
    if (!semantic) machine_fail(reader->machine, "this fragment attribute is unknown");
    const char *key = arena_format(module->arena, "fragment.%s", semantic);
    ArbSymbol *known = arb_find(reader, key);
    if (known) return known;
    Inst *input = declare_varying(reader, STORAGE_INPUT, semantic, semantic, UNASSIGNED);
    if (!strcmp(semantic, "FOG0"))
        input =
            ir_construct(module, TYPE_FLOAT4,
                         OPERANDS(ir_part(module, input, 0), ir_number(module, TYPE_FLOAT2, 0), ir_float(module, 1)));
    return arb_define(reader, key, arb_new_symbol(reader, ARB_INPUT, input));
}

static ArbSymbol *result_binding(ArbReader *reader) {
    Module *module = reader->module;
    Builtin which = BUILTIN_NONE;
    int32_t target = UNASSIGNED;
    const char *semantic = NULL;
    if (accept_part(reader, reader->is_fragment ? "depth" : "position"))
        which = reader->is_fragment ? BUILTIN_FRAG_DEPTH : BUILTIN_POSITION;
    else if (!reader->is_fragment && accept_part(reader, "pointsize"))
        which = BUILTIN_POINT_SIZE;
    else if (reader->is_fragment && accept_part(reader, "color"))
        semantic = arena_format(module->arena, "SV_Target%d", target = (int32_t)arb_optional_index(reader, 8));
    else if (reader->is_fragment || !(semantic = varying_semantic(reader)))
        machine_fail(reader->machine, "this result is unknown");
    const char *key = arena_format(module->arena, "result.%s", which ? builtin_name(which) : semantic);
    ArbSymbol *known = arb_find(reader, key);
    if (known) return known;

    Inst *place = ir_load(module, machine_local(reader->machine, TYPE_FLOAT4)), *value = ir_clone(module, place);
    list_append(&reader->machine->locals,
                ir_store(module, ir_clone(module, place), with_w(module, ir_number(module, TYPE_FLOAT3, 0), 1)));
    if (which == BUILTIN_FRAG_DEPTH) value = ir_part(module, value, 2);
    if (which == BUILTIN_POINT_SIZE) value = ir_part(module, value, 0);
    if (which == BUILTIN_FRAG_DEPTH || (semantic && strstr(semantic, "COLOR"))) value = IR(module, OP_SATURATE, value);
    Inst *output = which ? machine_builtin(reader->machine, which, STORAGE_OUTPUT)
                         : declare_varying(reader, STORAGE_OUTPUT,
                                           reader->is_fragment ? semantic + strlen("SV_") : semantic, semantic, target);
    list_append(&reader->machine->epilogue, ir_store(module, output, value));
    return arb_define(reader, key, arb_new_symbol(reader, ARB_RESULT, place));
}

ArbSymbol *arb_stage_binding(ArbReader *reader) {
    if (arb_accept(reader, "result")) return result_binding(reader);
    arb_expect(reader, reader->is_fragment ? "fragment" : "vertex");
    return (reader->is_fragment ? fragment_binding : vertex_binding)(reader);
}

static Bank *uniform_bank(ArbReader *reader, Bank **bank, const char *kind, const char *registers) {
    if (*bank) return *bank;
    const char *name = arena_format(reader->module->arena, "%s%s", reader->is_fragment ? "Fragment" : "Vertex", kind);
    *bank = machine_bank(reader->machine, STORAGE_UNIFORM, name, TYPE_FLOAT4, PROGRAM_PARAMETERS);
    (*bank)->register_name = machine_stage_word(reader->machine, registers);
    return *bank;
}

// `[n]` or `[first..last]`, counted from a register of the bank.
static void add_range(ArbReader *reader, ArbSymbol *array, Bank *bank, uint32_t start, uint32_t limit,
                      bool is_written) {
    uint32_t first = 0, last = limit - 1;
    if (is_written) {
        arb_expect(reader, "[");
        first = last = arb_integer(reader, limit);
        if (arb_accept(reader, "..") && (last = arb_integer(reader, limit)) < first)
            machine_fail(reader->machine, "this range is empty");
        arb_expect(reader, "]");
    }
    if (start + last >= bank->reach) bank->reach = start + last + 1;
    for (uint32_t number = start + first; number <= start + last; number++) {
        machine_step(reader->machine, reader->module->pos);
        PUSH(reader->module->arena, array->elements,
             (ArbValue){bank_element(reader->machine, bank, number, NULL), bank, number});
    }
}

// The register of a uniform that the host fills with a piece of OpenGL's state.
static uint32_t state_register(ArbReader *reader, const char *name, const char *source, TypeId type) {
    Arena *arena = reader->module->arena;
    Bank *bank = uniform_bank(reader, &reader->state, "State", "state");
    source = arena_format(arena, "opengl.%s", source);
    ArbSymbol *known = arb_find(reader, source);
    if (known) return known->first;
    Field field = {.name = name,
                   .type = type,
                   .order = ORDER_ROWS,
                   .offset = reader->state_registers * REGISTER_BYTES,
                   .data = data_object(arena)};
    data_set(field.data, "source", data_string(arena, source));
    PUSH(arena, bank->fields, field);
    reader->state_registers += type_components(type) / 4;
    return arb_define(reader, source, arb_new_symbol(reader, ARB_INPUT, NULL))->first = field.offset / REGISTER_BYTES;
}

static void add_matrix(ArbReader *reader, ArbSymbol *array) {
    static const struct Spelling {
        const char *word, *glsl;
    } matrices[] = {{"modelview", "ModelView"}, {"projection", "Projection"}, {"mvp", "ModelViewProjection"},
                    {"texture", "Texture"},     {"palette", "Palette"},       {"program", "Program"}},
      forms[] = {{"inverse", "Inverse"}, {"transpose", "Transpose"}, {"invtrans", "InverseTranspose"}, {NULL, ""}};
    Arena *arena = reader->module->arena;
    arb_expect(reader, ".");
    const struct Spelling *matrix = FIND_WORD(matrices, arb_word(reader, "a matrix")), *form = forms;
    if (!matrix) machine_fail(reader->machine, "this matrix is unknown");
    uint32_t index = arb_optional_index(reader, ARB_TEXTURE_UNITS);
    while (form->word && !accept_part(reader, form->word)) form++;
    bool always_numbered = matrix >= (const struct Spelling *)FIND_WORD(matrices, "texture");
    const char *number = index || always_numbered ? arena_format(arena, "[%u]", index) : "";
    const char *name =
        arena_format(arena, "%s%s%s%s", matrix->word, number, form->word ? "_" : "", form->word ? form->word : "");
    uint32_t first =
        state_register(reader, name, arena_format(arena, "gl_%sMatrix%s%s", matrix->glsl, form->glsl, number),
                       type_matrix(SCALAR_FLOAT, 4, 4));
    add_range(reader, array, reader->state, first, 4, accept_part(reader, "row"));
}

static void add_state(ArbReader *reader, ArbSymbol *array) {
    // Each group has an index or not, then maybe one of `qualifiers`, and then one of `items`.
    static const struct Group {
        const char *word, *qualifiers[3], *items[8];
        bool indexed;
    } groups[] = {
        {"material", {"front", "back"}, {"ambient", "diffuse", "specular", "emission", "shininess"}, false},
        {"light", {"spot"}, {"ambient", "diffuse", "specular", "position", "attenuation", "direction", "half"}, true},
        {"lightmodel", {"front", "back"}, {"ambient", "scenecolor"}, false},
        {"lightprod", {"front", "back"}, {"ambient", "diffuse", "specular"}, true},
        {"texgen", {"eye", "object"}, {"s", "t", "r", "q"}, true},
        {"texenv", {NULL}, {"color"}, true},
        {"fog", {NULL}, {"color", "params"}, false},
        {"clip", {NULL}, {"plane"}, true},
        {"point", {NULL}, {"size", "attenuation"}, false},
        {"depth", {NULL}, {"range"}, false},
    };
    arb_expect(reader, ".");
    const struct Group *group = FIND_WORD(groups, arb_word(reader, "a kind of state"));
    if (!group) machine_fail(reader->machine, "this state is unknown");
    Text path = text_new(reader->module->context);
    text_format(&path, "state.%s", group->word);
    if (group->indexed) text_format(&path, "[%u]", arb_optional_index(reader, ARB_TEXTURE_UNITS));
    const char *const *word = group->qualifiers;
    while (*word && !accept_part(reader, *word)) word++;
    if (*word && strcmp(*word, "front") != 0) text_format(&path, ".%s", *word);
    for (word = group->items; *word && !accept_part(reader, *word);) word++;
    if (!*word) machine_fail(reader->machine, "'%s' has no such item", text_finish(&path));
    text_format(&path, ".%s", *word);
    uint32_t number = state_register(reader, text_finish(&path) + strlen("state."), path.start, TYPE_FLOAT4);
    add_range(reader, array, reader->state, number, 1, false);
}

static Inst *read_constant(ArbReader *reader) {
    Module *module = reader->module;
    if (!arb_accept(reader, "{")) return ir_number(module, TYPE_FLOAT4, arb_number(reader));
    InstList parts = {0};
    for (unsigned i = 0; i < 4; i++)
        list_append(&parts, ir_float(module, !i || arb_accept(reader, ",") ? arb_number(reader) : i == 3));
    arb_expect(reader, "}");
    return ir_construct(module, TYPE_FLOAT4, parts.first);
}

void arb_parameter_binding(ArbReader *reader, ArbSymbol *array) {
    if (arb_accept(reader, "state")) {
        (accept_part(reader, "matrix") ? add_matrix : add_state)(reader, array);
    } else if (arb_accept(reader, "program")) {
        bool local = accept_part(reader, "local");
        if (!local && !accept_part(reader, "env")) machine_fail(reader->machine, "expected '.env' or '.local'");
        Bank *bank = local ? uniform_bank(reader, &reader->locals, "Locals", "locals")
                           : uniform_bank(reader, &reader->environment, "Environment", "env");
        add_range(reader, array, bank, 0, PROGRAM_PARAMETERS, true);
    } else {
        machine_step(reader->machine, reader->module->pos);
        PUSH(reader->module->arena, array->elements, (ArbValue){.read = read_constant(reader)});
    }
}

ArbSymbol *arb_binding_of(ArbReader *reader, const char *text) {
    const char *at = reader->at;
    reader->at = text;
    bool is_state = !strcmp(arb_peek(reader), "state");
    ArbSymbol *symbol = is_state ? arb_new_symbol(reader, ARB_ARRAY, NULL) : arb_stage_binding(reader);
    if (is_state) arb_parameter_binding(reader, symbol);
    reader->at = at;
    return symbol;
}
