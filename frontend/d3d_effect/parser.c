// What the parsers of both forms share.
#include "base/encoding.h"
#include "frontend/d3d_effect/effect.h"
#include "frontend/dxbc/dxbc.h"

#include <math.h>

enum { WORK_FOR_A_BYTE = 8, LIMIT_PARAMETERS = 8192, LIMIT_PASSES = 4096 };

static _Noreturn void fail(EffectParser *parser, const char *why) {
    parser->failure = why;
    longjmp(parser->escape, 1);
}

void effect_corrupt(EffectParser *parser) { fail(parser, "the effect is truncated or corrupt"); }

void effect_limit(EffectParser *parser, uint32_t count, uint32_t limit, const char *things) {
    if (count > limit)
        fail(parser, arena_format(parser->arena, "the effect has more %s than the limit of %u", things, limit));
}

void effect_spend(EffectParser *parser, uint64_t work) {
    if (work > parser->work) effect_corrupt(parser);
    parser->work -= work;
}

Bytes effect_take(EffectParser *parser, Bytes *from, uint64_t size) {
    Bytes taken = bytes_slice(*from, 0, size);
    if (!taken.data) effect_corrupt(parser);
    effect_spend(parser, size);
    *from = bytes_from(*from, size);
    return taken;
}

Bytes effect_block(EffectParser *parser, uint32_t offset) {
    Bytes from = bytes_from(parser->data, offset);
    uint32_t size = bytes_u32(effect_take(parser, &from, 4), 0);
    return effect_take(parser, &from, size);
}

const char *effect_text(EffectParser *parser, Bytes bytes) {
    const uint8_t *end = bytes.size ? memchr(bytes.data, 0, bytes.size) : NULL;
    size_t length = end ? (size_t)(end - bytes.data) : bytes.size;
    effect_spend(parser, length);
    return length ? decode_text(parser->arena, (const char *)bytes.data, length).start : "";
}

const char *effect_state_name(EffectParser *parser, const char *names, uint32_t number) {
    for (; number; number--, names++)
        if (!(names = strchr(names, ' '))) effect_corrupt(parser);
    return arena_string(parser->arena, names, strcspn(names, " "));
}

Data *effect_numbers(EffectParser *parser, Bytes words, Scalar scalar) {
    Data *list = data_list(parser->arena);
    for (size_t at = 0; at + 4 <= words.size; at += 4) {
        uint32_t bits = bytes_u32(words, at);
        double value = scalar == SCALAR_FLOAT ? (double)float_from_bits(bits)
                       : scalar == SCALAR_INT ? (double)(int32_t)bits
                                              : (double)bits;
        data_append(list, scalar == SCALAR_BOOL ? data_bool(parser->arena, bits)
                                                : data_number(parser->arena, isfinite(value) ? value : 0));
    }
    return list->first && !list->first->next ? list->first : list;
}

EffectShader *effect_add_shader(EffectParser *parser, const char *name, Bytes bytes) {
    if (!bytes.size) return NULL;
    effect_limit(parser, parser->effect->shaders.count + 1, 2 * LIMIT_PASSES, "shaders");
    EffectShader *shader = NEW(parser->arena, EffectShader);
    *shader = (EffectShader){name, bytes, false};
    PUSH(parser->arena, parser->effect->shaders, shader);
    return shader;
}

Data *effect_add_parameter(EffectParser *parser, const char *name, const char *semantic, Data *annotations) {
    Arena *arena = parser->arena;
    effect_limit(parser, ++parser->parameter_count, LIMIT_PARAMETERS, "parameters");
    Data *entry = data_set(parser->effect->parameters, name, data_object(arena));
    if (annotations) data_set(data_ensure(arena, entry, "record", DATA_OBJECT), "annotations", annotations);
    if (!*semantic) return entry;
    char *source = arena_format(arena, "semantic.%s", semantic);
    for (char *letter = strchr(source, '.'); *letter; letter++) *letter = to_upper(*letter);
    data_set(data_ensure(arena, entry, "record", DATA_OBJECT), "source", data_string(arena, source));
    return entry;
}

void effect_remember(EffectParser *parser, const char *name, void *object) {
    PUSH(parser->arena, parser->objects, object);
    names_intern(&parser->names, name, strlen(name))->mark = parser->objects.count;
}

void *effect_find(EffectParser *parser, const char *name) {
    uint32_t mark = names_intern(&parser->names, name, strlen(name))->mark;
    return mark ? parser->objects.items[mark - 1] : NULL;
}

static Data *named_record(Arena *arena, Data *list, const char *name, Data *annotations) {
    Data *record = data_append(list, data_object(arena));
    if (*name) data_set(record, "name", data_string(arena, name));
    if (annotations) data_set(record, "annotations", annotations);
    return record;
}

Data *effect_add_technique(EffectParser *parser, const char *name, Data *annotations) {
    Data *technique = named_record(parser->arena, parser->effect->techniques, name, annotations);
    data_set(technique, "passes", data_list(parser->arena));
    return technique;
}

EffectPass *effect_add_pass(EffectParser *parser, Data *technique, const char *name, Data *annotations) {
    Arena *arena = parser->arena;
    effect_limit(parser, parser->effect->passes.count + 1, LIMIT_PASSES, "passes");
    Data *passes = data_get(technique, "passes");
    const char *owner = data_get_string(technique, "name", "technique");
    EffectPass *pass = NEW(arena, EffectPass);
    *pass = (EffectPass){.name = *name ? arena_format(arena, "%.99s_%.99s", owner, name) : owner,
                         .states = data_object(arena),
                         .is_first = !passes->first};
    pass->record = named_record(arena, passes, name, annotations);
    PUSH(arena, parser->effect->passes, pass);
    return pass;
}

static bool parse(EffectParser *parser, Bytes bytes) {
    if (setjmp(parser->escape)) return false;
    (bytes_u32(bytes, 0) == FX_2_0 ? effect_parse_fx2 : effect_parse_fx4)(parser, bytes);
    return true;
}

const char *effect_open(Arena *arena, Bytes bytes, Effect *effect) {
    *effect = (Effect){.techniques = data_list(arena), .parameters = data_object(arena)};
    Dxbc container = {0};
    const char *error = bytes_match(bytes, 0, "DXBC") ? dxbc_open(bytes, &container) : NULL;
    if (error) return error;
    Bytes body = container.bytes.size ? container.effect : bytes;
    uint32_t version = bytes_u32(body, 0);
    effect->profile = version == FX_2_0   ? "fx_2_0"
                      : version == FX_4_0 ? "fx_4_0"
                      : version == FX_4_1 ? "fx_4_1"
                      : version == FX_5_0 ? "fx_5_0"
                                          : NULL;
    if (!effect->profile) return "this is no compiled effect of a known version";
    EffectParser parser = {
        .arena = arena, .effect = effect, .work = WORK_FOR_A_BYTE * (uint64_t)body.size, .names.arena = arena};
    if (!parse(&parser, body)) return parser.failure;
    effect->bytes = container.bytes.size ? container.bytes : bytes_slice(bytes, 0, bytes.size - parser.rest.size);
    return NULL;
}
