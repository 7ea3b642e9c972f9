// The methods of buffer objects, and the intrinsics that work on resources and shared memory.
#include "frontend/hlsl/parts.h"
#include "ir/constant.h"
#include "ir/layout.h"
#include "ir/passes/edit.h"

// The hidden counter of a structured buffer becomes a buffer of its own, or a further parameter.
typedef struct Counter {
    Variable *buffer, *counter;
    Function *function; // of a parameter
} Counter;

// A minimum or maximum in the order of the value's type, on a place of the other sign. The other languages have none,
// so the result is swapped in until no other thread has come between.
static Inst *extreme_by_exchange(Module *module, Op op, Inst *place, Inst *value) {
    InstList before = {0}, body = {0};
    place = ir_hold_assigned(module, &before, place, value);
    value = ir_pin(module, &before, value, "value");
    Variable *seen = ir_temporary(module, &before, "seen", place->type, ir_zero(module, place->type));
    Inst *expected = ir_pin(module, &body, ir_load(module, seen), "expected");
    Inst *wanted = IR(module, op == OP_ATOMIC_MIN ? OP_MIN : OP_MAX,
                      ir_convert(module, ir_clone(module, expected), type_scalar(value->type)), value);
    Inst *exchange = IR(module, OP_ATOMIC_COMPARE_EXCHANGE, place, ir_clone(module, expected),
                        ir_convert(module, wanted, type_scalar(place->type)));
    list_append(&body, ir_store(module, ir_load(module, seen), exchange));
    list_append(&body,
                ir_if(module, IR(module, OP_EQUAL, ir_load(module, seen), expected), ir_jump(module, OP_BREAK), NULL));
    list_append(&before, ir_loop(module, FORM_WHILE, NULL, NULL, NULL, ir_block(module, body.first)));
    return ir_sequence(module, before, ir_load(module, seen));
}

// In a byte buffer the value says whether a minimum is signed. Elsewhere FXC takes a uint on either side as unsigned,
// and DXC goes by the place.
static TypeId compared_type(const Checker *checker, const Inst *place, TypeId value) {
    if (place->op == OP_INDEX && type_info(checker->module, place->first->type)->buffer == BUFFER_RW_BYTES)
        return type_scalar(value) == SCALAR_UINT ? TYPE_UINT : TYPE_INT;
    return type_scalar(value) == SCALAR_UINT && !checker->rules.short_circuits ? TYPE_UINT : place->type;
}

static Inst *apply_atomic(Checker *checker, const Intrinsic *intrinsic, Inst *place, Arguments arguments) {
    Module *module = checker->module;
    unsigned needed = intrinsic->op == OP_ATOMIC_COMPARE_EXCHANGE ? 2 : 1;
    if (arguments.count != needed && arguments.count != needed + 1)
        return check_no_overload(checker, intrinsic->name, arguments);
    const Variable *root = ir_root_variable(module, place);
    bool shared =
        root ? root->storage == STORAGE_WORKGROUP || root->storage == STORAGE_BUFFER || ir_buffer_around(module, place)
             : ir_root(place)->op == OP_IMAGE_LOAD;
    if (!shared || (place->type != TYPE_INT && place->type != TYPE_UINT))
        return check_error(checker, "'%s' needs an int or a uint in groupshared memory or in a writable resource",
                           intrinsic->name);
    if (root && !check_writable(checker, place)) return ir_make(module, OP_ZERO, TYPE_ERROR, 0, NULL);
    bool compares = intrinsic->op == OP_ATOMIC_MIN || intrinsic->op == OP_ATOMIC_MAX;
    TypeId type = compares ? compared_type(checker, place, arguments.first->type) : place->type;
    // FXC exchanges the bits of a float, in both directions.
    bool keeps_bits = intrinsic->op == OP_ATOMIC_EXCHANGE && !checker->rules.short_circuits;
    InstList operands = {0};
    list_append(&operands, place);
    while (needed--) {
        Inst *value = take_argument(&arguments);
        if (keeps_bits && value->type == TYPE_FLOAT) value = ir_bitcast(module, value, type_scalar(type));
        list_append(&operands, check_convert(checker, value, type));
        if (is_error(operands.last)) return operands.last;
    }
    Inst *atomic = type == place->type ? ir_apply(module, intrinsic->op, operands.first)
                                       : extreme_by_exchange(module, intrinsic->op, place, operands.last);
    if (!arguments.first) return atomic;
    if (keeps_bits && arguments.first->type == TYPE_FLOAT) atomic = ir_bitcast(module, atomic, SCALAR_FLOAT);
    return check_assign(checker, arguments.first, atomic);
}

static Inst *interlocked(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    if (!arguments.count) return check_no_overload(checker, intrinsic->name, arguments);
    Inst *place = take_argument(&arguments);
    return apply_atomic(checker, intrinsic, place, arguments);
}

// clang-format off
#define SAMPLING(name, dimension)                                                                                      \
    {name, OP_SAMPLE, dimension, hlsl_sample_combined}, {name "lod", OP_SAMPLE_LEVEL, dimension, hlsl_sample_combined}, \
    {name "bias", OP_SAMPLE_BIAS, dimension, hlsl_sample_combined},                                                    \
    {name "grad", OP_SAMPLE_GRADIENT, dimension, hlsl_sample_combined},                                                \
    {name "proj", OP_SAMPLE, (dimension) | SAMPLE_PROJECTED, hlsl_sample_combined}
#define BARRIERS(name, memory)                                                                                         \
    {name "MemoryBarrier", OP_BARRIER, memory, NULL},                                                                  \
    {name "MemoryBarrierWithGroupSync", OP_BARRIER, (memory) | BARRIER_EXECUTION, NULL}

static const Intrinsic intrinsics[] = {
    {"InterlockedAdd", OP_ATOMIC_ADD, 0, interlocked}, {"InterlockedMin", OP_ATOMIC_MIN, 0, interlocked},
    {"InterlockedMax", OP_ATOMIC_MAX, 0, interlocked}, {"InterlockedAnd", OP_ATOMIC_AND, 0, interlocked},
    {"InterlockedOr", OP_ATOMIC_OR, 0, interlocked}, {"InterlockedXor", OP_ATOMIC_XOR, 0, interlocked},
    {"InterlockedExchange", OP_ATOMIC_EXCHANGE, 0, interlocked},
    {"InterlockedCompareExchange", OP_ATOMIC_COMPARE_EXCHANGE, 0, interlocked},
    {"InterlockedCompareStore", OP_ATOMIC_COMPARE_EXCHANGE, 0, interlocked},
    BARRIERS("Group", BARRIER_WORKGROUP_MEMORY), BARRIERS("Device", BARRIER_BUFFERS | BARRIER_IMAGES),
    BARRIERS("All", BARRIER_WORKGROUP_MEMORY | BARRIER_BUFFERS | BARRIER_IMAGES),
    SAMPLING("tex1D", DIMENSION_1D), SAMPLING("tex2D", DIMENSION_2D), SAMPLING("tex3D", DIMENSION_3D),
    SAMPLING("texCUBE", DIMENSION_CUBE),
};
// clang-format on

const WordTable hlsl_resource_intrinsics = WORD_TABLE(intrinsics);

// The words of a byte-address buffer from some address on. Both values are cloned at each use.
typedef struct Words {
    Module *module;
    const Inst *buffer, *first;
} Words;

static Inst *word_number(Module *module, Inst *address) {
    double known;
    if (ir_evaluate_scalar(module, address, &known)) return ir_uint(module, (uint32_t)known / 4);
    return IR(module, OP_DIVIDE, address, ir_uint(module, 4));
}

static Inst *word_at(const Words *words, uint32_t offset) {
    Module *module = words->module;
    Inst *index = ir_clone(module, words->first);
    if (index->op == OP_LITERAL)
        index = ir_uint(module, (uint32_t)ir_literal(module, index)->value + offset / 4);
    else if (offset)
        index = IR(module, OP_ADD, index, ir_uint(module, offset / 4));
    return ir_index(module, ir_clone(module, words->buffer), index);
}

static const Layout *part_of(const Layout *layout, uint32_t index, uint32_t *offset) {
    *offset += layout->members ? layout->members[index].offset : index * layout->stride;
    return layout->members ? layout->members[index].layout : layout->element;
}

static bool is_transposed(const Layout *layout) { return type_is_matrix(layout->type) && layout->order == ORDER_ROWS; }

static Inst *load_words(const Words *words, const Layout *layout, uint32_t offset) {
    Module *module = words->module;
    TypeId type = layout->type;
    if (type_is_scalar(type)) {
        Inst *word = word_at(words, offset);
        return ir_convert(module, type_is_float(type) ? ir_bitcast(module, word, SCALAR_FLOAT) : word,
                          type_scalar(type));
    }
    InstList parts = {0};
    for (uint32_t i = 0; i < layout->count; i++) {
        uint32_t at = offset;
        const Layout *part = part_of(layout, i, &at);
        list_append(&parts, load_words(words, part, at));
    }
    if (!parts.first) return ir_zero(module, type);
    if (!is_transposed(layout)) return ir_construct(module, type, parts.first);
    TypeId stored = type_transposed(type);
    return IR(module, OP_TRANSPOSE, ir_construct(module, stored, parts.first));
}

static void store_words(const Words *words, InstList *list, const Layout *layout, uint32_t offset, Inst *value) {
    Module *module = words->module;
    if (type_is_scalar(value->type)) {
        if (type_is_float(value->type))
            value = ir_bitcast(module, ir_convert(module, value, SCALAR_FLOAT), SCALAR_UINT);
        list_append(list, ir_store(module, word_at(words, offset), ir_convert(module, value, SCALAR_UINT)));
        return;
    }
    value = ir_hold(module, list, is_transposed(layout) ? IR(module, OP_TRANSPOSE, value) : value, "value");
    for (uint32_t i = 0; i < layout->count; i++) {
        uint32_t at = offset;
        const Layout *part = part_of(layout, i, &at);
        store_words(words, list, part, at, ir_part(module, ir_clone(module, value), i));
    }
}

// The count in `Load3` or `Store`; 0 if the name is no such word.
static unsigned word_count(const char *name, const char *verb) {
    size_t length = strlen(verb);
    if (strncmp(name, verb, length) != 0) return 0;
    if (!name[length]) return 1;
    return name[length] >= '2' && name[length] <= '4' && !name[length + 1] ? (unsigned)(name[length] - '0') : 0;
}

static Inst *byte_method(Checker *checker, Inst *buffer, Name *name, const TemplateArgument *types,
                         Arguments arguments) {
    enum { MOST_SCALARS = 4096 };
    Module *module = checker->module;
    unsigned loads = word_count(name->text, "Load"), stores = word_count(name->text, "Store");
    const Intrinsic *atomic = loads || stores ? NULL : FIND_WORD(intrinsics, name->text);
    if (!loads && !stores && !(atomic && atomic->build == interlocked)) return NULL;
    if (!loads && type_info(module, buffer->type)->buffer != BUFFER_RW_BYTES) return NULL;
    if (atomic ? !arguments.count : arguments.count != (loads ? 1 : 2))
        return check_no_overload(checker, name->text, arguments);
    Inst *address = check_convert(checker, take_argument(&arguments), TYPE_UINT);
    if (is_error(address)) return address;
    if (atomic) return apply_atomic(checker, atomic, ir_index(module, buffer, word_number(module, address)), arguments);

    TypeId type = types ? types->specifier.type : type_vector(SCALAR_UINT, loads + stores);
    if (!types && stores == 1 && type_struct(module, arguments.first->type)) type = arguments.first->type;
    if (type < TYPE_BOOL || type_holds_handle(module, type) || type_scalar(type) == SCALAR_DOUBLE ||
        type_scalar_count(module, type) > MOST_SCALARS)
        return check_error(checker, "'%s' of this type is not supported", name->text);
    hlsl_check_stored_type(checker, type, module->pos);
    InstList list = {0};
    Words words = {module, ir_hold(module, &list, buffer, "buffer"), word_number(module, address)};
    if (!type_is_scalar(type)) words.first = ir_hold(module, &list, (Inst *)words.first, "word");
    const Layout *layout = layout_of_type(module, type, RULES_TIGHT, ORDER_ROWS);
    if (loads) return ir_sequence(module, list, load_words(&words, layout, 0));
    Inst *value = check_convert(checker, arguments.first, type);
    if (is_error(value)) return value;
    store_words(&words, &list, layout, 0, value);
    return ir_statements(module, list);
}

// NULL, after an error, if the buffer is no plain variable.
static Variable *counter_of(HlslReader *reader, const Inst *buffer, Function *function) {
    Module *module = reader->checker.module;
    if (buffer->op != OP_LOAD) {
        check_error(&reader->checker, "the counter of a buffer in an array or a struct is not supported");
        return NULL;
    }
    Variable *variable = ir_variable(module, buffer);
    if (variable->storage != STORAGE_PARAMETER && variable->storage != STORAGE_BUFFER) {
        check_error(&reader->checker, "the counter of a buffer that is copied into '%s' is not supported",
                    variable->name->text);
        return NULL;
    }
    FOR_EACH (known, reader->counters)
        if (known->buffer == variable) return known->counter;
    Name *name = join_names(module, variable->name, "counter");
    TypeId type = type_intern(module, (Type){.kind = KIND_ARRAY, .buffer = BUFFER_RW_STRUCTURED, .element = TYPE_UINT});
    Variable *counter = ir_new_variable(module, name, type, (Storage)variable->storage);
    counter->flags = VARIABLE_GENERATED | (variable->flags & VARIABLE_IN);
    if (variable_is_global(variable)) {
        counter->resource->rules = RULES_TIGHT;
        counter->resource->group = variable->resource->group;
        declare_after(module, variable->declaration, ir_declare(module, counter, NULL));
    }
    PUSH(module->arena, reader->counters, (Counter){variable, counter, variable_is_global(variable) ? NULL : function});
    return counter;
}

// The counter before a step up, or after a step down.
static Inst *step_counter(Checker *checker, const Inst *buffer, bool up) {
    Module *module = checker->module;
    Variable *counter =
        counter_of(reader_of(checker), buffer, checker->at.function ? checker->at.function->function : NULL);
    if (!counter) return ir_uint(module, 0);
    Inst *place = ir_index(module, ir_load(module, counter), ir_int(module, 0));
    Inst *before = IR(module, OP_ATOMIC_ADD, place, ir_uint(module, up ? 1 : UINT32_MAX));
    return up ? before : IR(module, OP_SUBTRACT, before, ir_uint(module, 1));
}

typedef struct CounterWalk {
    Walk walk;
    HlslReader *reader;
} CounterWalk;

static Inst *pass_counter(Walk *walk, Inst *call) {
    HlslReader *reader = ((CounterWalk *)walk)->reader;
    Module *module = walk->module;
    if (call->op != OP_CALL) return call;
    const Function *callee = ir_function(module, call);
    for (uint32_t i = 0; i < reader->counters.count; i++) {
        Counter known = reader->counters.items[i];
        if (known.function != callee) continue;
        unsigned index = 0;
        while (callee->parameters.items[index] != known.buffer) index++;
        Variable *counter = counter_of(reader, ir_operand(call, index), walk->function);
        if (counter) ir_last_operand(call)->next = ir_load(module, counter);
    }
    return call;
}

void hlsl_pass_counters(HlslReader *reader) {
    Module *module = reader->checker.module;
    bool needed = false;
    FOR_EACH (known, reader->counters) needed |= known->function != NULL;
    if (!needed) return;
    ir_rewrite_module(&(CounterWalk){{.module = module, .features = FEATURE_CALL, .leave = pass_counter}, reader}.walk);
    FOR_EACH (known, reader->counters)
        if (known->function) PUSH(module->arena, known->function->parameters, known->counter);
    ir_refresh_module(module);
}

static Inst *get_dimensions(Checker *checker, Inst *buffer, bool bytes, Arguments arguments) {
    Module *module = checker->module;
    if (!hlsl_takes_numbers(checker, "GetDimensions", arguments, bytes ? 1 : 2))
        return ir_make(module, OP_ZERO, TYPE_ERROR, 0, NULL);
    Inst *stride = ir_uint(module, layout_of_type(module, buffer->type, RULES_TIGHT, ORDER_ROWS)->stride);
    Inst *length = IR(module, OP_ARRAY_LENGTH, buffer), *first = take_argument(&arguments);
    if (bytes) return check_assign(checker, first, IR(module, OP_MULTIPLY, length, stride));
    InstList list = {0};
    list_append(&list, check_assign(checker, first, length));
    list_append(&list, check_assign(checker, arguments.first, stride));
    return ir_statements(module, list);
}

Inst *hlsl_buffer_method(Checker *checker, Inst *buffer, Name *name, const TemplateArgument *types,
                         Arguments arguments) {
    Module *module = checker->module;
    BufferKind kind = type_info(module, buffer->type)->buffer;
    bool bytes = kind == BUFFER_BYTES || kind == BUFFER_RW_BYTES;
    const char *word = name->text;
    if (!strcmp(word, "GetDimensions")) return get_dimensions(checker, buffer, bytes, arguments);
    if (bytes) return byte_method(checker, buffer, name, types, arguments);
    if (!strcmp(word, "Load") && arguments.count == 1)
        return ir_index(module, buffer, check_convert(checker, arguments.first, TYPE_INT));
    if (kind == BUFFER_RW_STRUCTURED && !arguments.count &&
        (!strcmp(word, "IncrementCounter") || !strcmp(word, "DecrementCounter")))
        return step_counter(checker, buffer, *word == 'I');
    bool appends = kind == BUFFER_APPEND && !strcmp(word, "Append") && arguments.count == 1;
    if (!appends && (kind != BUFFER_CONSUME || strcmp(word, "Consume") != 0 || arguments.count)) return NULL;
    InstList before = {0};
    Inst *element = ir_index(module, buffer, ir_pin(module, &before, step_counter(checker, buffer, appends), "slot"));
    return ir_sequence(module, before, appends ? check_assign(checker, element, arguments.first) : element);
}
