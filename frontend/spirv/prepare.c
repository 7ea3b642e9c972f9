// At a call, SPIRV-Cross asks whether the callee is pure, and so for the type of every pointer that it stores through.
// It has not yet seen those of a loop's step if the loop's condition has an effect, as in `for (; i++ < 9; v.x += 1)`,
// and throws "Cannot resolve expression type". So such a function gets an unreachable OpKill as its second block. That
// ends the question early, with the answer that is always safe, and is never printed.
#include "base/names.h"
#include "frontend/spirv/instructions.h"

static void put_word(char *to, uint32_t word) {
    for (int i = 0; i < 4; i++) to[i] = (char)(word >> 8 * i);
}

static void add_killing_block(Text *module, uint32_t label) {
    const uint32_t words[] = {2 << 16 | SPV_LABEL, label, 1 << 16 | SPV_KILL};
    text_reserve(module, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++, module->next += 4) put_word(module->next, words[i]);
}

static Name *id_at(NameTable *ids, Bytes instruction, size_t at) {
    uint32_t id = bytes_u32(instruction, at);
    return names_intern(ids, (const char *)&id, sizeof id);
}

Text prepare_for_spirv_cross(Arena *arena, Bytes module) {
    Text prepared = {.arena = arena};
    NameTable ids = {.arena = arena}; // a loop's step is marked
    uint32_t bound = bytes_u32(module, SPV_BOUND_AT), blocks = 0;
    size_t copied = 0, second_block = 0;
    bool in_step = false;
    Bytes instruction;
    for (size_t at = SPV_HEADER_BYTES; (instruction = spirv_instruction(module, at)).size; at += instruction.size) {
        unsigned op = bytes_u16(instruction, 0);
        if (op == SPV_FUNCTION) blocks = 0;
        if (op == SPV_LOOP_MERGE) id_at(&ids, instruction, 8)->mark = true;
        if (op == SPV_LABEL) in_step = id_at(&ids, instruction, 4)->mark;
        if (op == SPV_LABEL && ++blocks == 2) second_block = at;
        if (in_step && second_block > copied && (op == SPV_ACCESS_CHAIN || op == SPV_IN_BOUNDS_ACCESS_CHAIN)) {
            text_add(&prepared, (const char *)module.data + copied, second_block - copied);
            add_killing_block(&prepared, bound++);
            copied = second_block;
        }
    }
    text_add(&prepared, (const char *)module.data + copied, module.size - copied);
    put_word(prepared.start + SPV_BOUND_AT, bound);
    return prepared;
}
