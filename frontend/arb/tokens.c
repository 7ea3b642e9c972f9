#include "frontend/arb/arb.h"

#include "base/prefix.h"

#define NO_BREAK_SPACE "\xC2\xA0"

static bool is_in_word(char character) { return is_word_character(character) || character == '$'; }

static void skip_space(ArbReader *reader) {
    while (true) {
        reader->at += strspn(reader->at, " \t\n");
        if (*reader->at == '#')
            reader->at += strcspn(reader->at, "\n");
        else if (!skip_prefix(&reader->at, NO_BREAK_SPACE))
            break;
    }
    uintptr_t offset = (uintptr_t)reader->at - (uintptr_t)reader->file->text;
    if (offset <= reader->file->length) reader->module->pos = reader->file->start + (SourcePos)offset;
}

bool arb_accept(ArbReader *reader, const char *token) {
    skip_space(reader);
    size_t length = strlen(token);
    if (strncmp(reader->at, token, length) != 0 || (is_in_word(*token) && is_in_word(reader->at[length]))) return false;
    reader->at += length;
    return true;
}

void arb_expect(ArbReader *reader, const char *token) {
    if (!arb_accept(reader, token)) machine_fail(reader->machine, "expected '%s'", token);
}

const char *arb_peek(ArbReader *reader) {
    skip_space(reader);
    size_t length = 0;
    while (is_in_word(reader->at[length])) length++;
    return names_intern(&reader->names, reader->at, length)->text;
}

const char *arb_word(ArbReader *reader, const char *what) {
    const char *word = arb_peek(reader);
    if (!*word) machine_fail(reader->machine, "expected %s", what);
    reader->at += strlen(word);
    return word;
}

uint32_t arb_integer(ArbReader *reader, uint32_t limit) {
    skip_space(reader);
    if (!is_digit(*reader->at)) machine_fail(reader->machine, "expected a whole number");
    uint32_t value = 0;
    while (is_digit(*reader->at) && value < limit) value = 10 * value + (uint32_t)(*reader->at++ - '0');
    if (value >= limit) machine_fail(reader->machine, "this number must be below %u", limit);
    return value;
}

uint32_t arb_optional_index(ArbReader *reader, uint32_t limit) {
    if (!arb_accept(reader, "[")) return 0;
    uint32_t index = arb_integer(reader, limit);
    arb_expect(reader, "]");
    return index;
}

bool arb_negative(ArbReader *reader) { return !arb_accept(reader, "+") && arb_accept(reader, "-"); }

double arb_number(ArbReader *reader) {
    bool negative = arb_negative(reader);
    skip_space(reader);
    if (!is_digit(reader->at[*reader->at == '.'])) machine_fail(reader->machine, "expected a number");
    double value = parse_decimal(reader->at, &reader->at);
    return negative ? -value : value;
}

ArbSymbol *arb_find(ArbReader *reader, const char *name) {
    uint32_t mark = names_intern(&reader->names, name, strlen(name))->mark;
    return mark ? reader->symbols.items[mark - 1] : NULL;
}

ArbSymbol *arb_define(ArbReader *reader, const char *name, ArbSymbol *symbol) {
    if (arb_find(reader, name)) machine_fail(reader->machine, "'%s' is already declared", name);
    PUSH(reader->module->arena, reader->symbols, symbol);
    names_intern(&reader->names, name, strlen(name))->mark = reader->symbols.count;
    return symbol;
}

ArbSymbol *arb_new_symbol(ArbReader *reader, ArbKind kind, const Inst *read) {
    ArbSymbol *symbol = NEW(reader->module->arena, ArbSymbol);
    *symbol = (ArbSymbol){.kind = kind, .value.read = read};
    return symbol;
}
