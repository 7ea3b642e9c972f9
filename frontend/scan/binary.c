// Bytecode is a find only if all of it decodes.
#include "frontend/d3d9/d3d9.h"
#include "frontend/d3d_effect/effect.h"
#include "frontend/dxbc/dxbc.h"
#include "frontend/scan/parts.h"

// What has no size in its header is tried in views that grow by this factor.
enum { FIRST_VIEW = 4 << 10, GROWTH = 8, LARGEST_D3D9 = 2 << 20 };

static bool describe(Find *find, const char *kind, const char *extension, Bytes contents) {
    find->kind = kind;
    find->extension = extension;
    find->contents = contents;
    find->size = contents.size;
    return true;
}

static void add_name(Scanner *scanner, Find *find, const char *name) {
    find_add_name(&scanner->scratch, find, name, strlen(name));
}

static bool describe_effect(Scanner *scanner, Bytes bytes, Find *find) {
    Effect effect;
    scanner->effort += bytes.size;
    if (effect_open(&scanner->scratch, bytes, &effect) || (!effect.passes.count && !effect.shaders.count)) return false;
    find->version = effect.profile;
    for (const Data *technique = effect.techniques->first; technique; technique = technique->next)
        add_name(scanner, find, data_get_string(technique, "name", ""));
    return describe(find, "effect", "fxo", effect.bytes);
}

bool find_effect(Scanner *scanner, uint64_t offset, Find *find) {
    // The header gives the size of the data, which the records follow.
    Bytes header = scan_view(scanner, offset, 36);
    uint64_t data = bytes_u32(header, bytes_u32(header, 0) == FX_2_0 ? 4 : 32);
    if (data >= SCAN_LARGEST || (data % 4 && bytes_u32(header, 0) == FX_2_0)) return false;
    for (uint64_t size = data + FIRST_VIEW;; size *= GROWTH) {
        Bytes bytes = scan_view(scanner, offset, size);
        if (describe_effect(scanner, bytes, find)) return true;
        if (bytes.size < size) return false;
    }
}

bool find_container(Scanner *scanner, uint64_t offset, Find *find) {
    Bytes header = scan_view(scanner, offset, 32);
    if (bytes_u32(header, 20) != 1 || bytes_u32(header, 24) > SCAN_LARGEST) return false;
    Dxbc dxbc;
    size_t where = 0;
    bool valid =
        !dxbc_open(scan_view(scanner, offset, bytes_u32(header, 24)), &dxbc) && !dxbc_check_code(&dxbc, &where);
    scanner->effort += dxbc.bytes.size;
    if (!valid || dxbc.effect.size) return valid && describe_effect(scanner, dxbc.bytes, find);
    find->stage = dxbc.stage == DXBC_PIXEL ? "fragment" : dxbc_stage_name(dxbc.stage);
    find->version = arena_format(&scanner->scratch, "%u.%u", dxbc.major, dxbc.minor);
    for (uint32_t i = 0; i < dxbc.binding_count; i++) add_name(scanner, find, dxbc_binding(&dxbc, i).name);
    return describe(find, dxbc.is_dxil ? "dxil" : "dxbc", dxbc.is_dxil ? "dxil" : "dxbc", dxbc.bytes);
}

bool find_d3d9(Scanner *scanner, uint64_t offset, Find *find) {
    Bytes bytes = scan_view(scanner, offset, 8);
    // Zeros decode as nop, which no shader starts with.
    if (!d3d9_is_version(bytes_u32(bytes, 0)) || !bytes_u32(bytes, 4)) return false;
    D3d9Shader shader;
    for (uint64_t size = FIRST_VIEW;; size *= GROWTH) {
        size_t where;
        const char *error = d3d9_open(bytes = scan_view(scanner, offset, size), &shader, &where);
        scanner->effort += where;
        if (!error) break;
        if (error != d3d9_truncated || bytes.size < size || size >= LARGEST_D3D9) return false;
    }
    if (!shader.writes_result) return false;
    char profile[D3D9_PROFILE_SIZE];
    d3d9_profile(&shader, profile)[4] = '.';
    find->stage = shader.is_pixel ? "fragment" : "vertex";
    find->version = arena_format(&scanner->scratch, "%s", profile + 3);
    for (uint32_t i = 0; i < d3d9_constant_count(shader.constant_table); i++)
        add_name(scanner, find, d3d9_constant(shader.constant_table, i).name);
    return describe(find, "d3d9", shader.is_pixel ? "pso" : "vso", shader.bytes);
}

enum {
    OP_SPIRV_LINE = 8,
    OP_SPIRV_EXTENDED = 12,
    OP_SPIRV_MEMORY_MODEL = 14,
    OP_SPIRV_ENTRY_POINT,
    OP_SPIRV_CAPABILITY = 17,
    OP_SPIRV_FUNCTION = 54,
    OP_SPIRV_FUNCTION_END = 56,
    OP_SPIRV_NO_LINE = 317,
    SPIRV_HEADER = 20
};

static void add_entry_point(Scanner *scanner, Bytes instruction, Find *find) {
    static const char stages[][12] = {"vertex", "hull", "domain", "geometry", "fragment", "compute", "compute"};
    uint32_t model = bytes_u32(instruction, 4);
    const char *name = bytes_string(instruction, 12), *stage = model < COUNT_OF(stages) ? stages[model] : "";
    find->stage = !find->names.count || !strcmp(stage, find->stage) ? stage : "";
    if (name) add_name(scanner, find, name);
}

// A module has no size: it ends with the last function that another does not follow. Sets `*cut` if it may go on.
static size_t measure_spirv(Scanner *scanner, Bytes bytes, Find *find, bool *cut) {
    size_t end = 0;
    bool has_model = false, in_function = false;
    find->names.count = 0;
    for (size_t at = SPIRV_HEADER;;) {
        uint32_t opcode = bytes_u16(bytes, at), size = 4 * bytes_u16(bytes, at + 2);
        *cut = !bytes_has(bytes, at, 4) || !bytes_has(bytes, at, size);
        bool between = opcode == OP_SPIRV_FUNCTION || opcode == OP_SPIRV_LINE || opcode == OP_SPIRV_NO_LINE ||
                       opcode == OP_SPIRV_EXTENDED;
        bool ends = end && !in_function && (!between || (opcode == OP_SPIRV_FUNCTION && size != 20));
        if (ends && bytes_has(bytes, at, 4)) *cut = false;
        if (ends || *cut || !size) return has_model && !in_function ? end : 0;
        if (opcode == OP_SPIRV_ENTRY_POINT) add_entry_point(scanner, bytes_slice(bytes, at, size), find);
        has_model |= opcode == OP_SPIRV_MEMORY_MODEL;
        in_function = opcode == OP_SPIRV_FUNCTION || (in_function && opcode != OP_SPIRV_FUNCTION_END);
        at += size;
        scanner->effort += 4;
        if (opcode == OP_SPIRV_FUNCTION_END) end = at;
    }
}

bool find_spirv(Scanner *scanner, uint64_t offset, Find *find) {
    Bytes bytes = scan_view(scanner, offset, SPIRV_HEADER + 4);
    uint32_t version = bytes_u32(bytes, 4);
    if ((version & 0xfffff0ff) != 0x10000 || bytes_u32(bytes, 16) ||
        bytes_u32(bytes, SPIRV_HEADER) != (2 << 16 | OP_SPIRV_CAPABILITY))
        return false;
    find->version = arena_format(&scanner->scratch, "1.%u", bit_field(version, 8, 8));
    for (uint64_t size = FIRST_VIEW;; size *= GROWTH) {
        bool cut;
        size_t length = measure_spirv(scanner, bytes = scan_view(scanner, offset, size), find, &cut);
        if (!cut || bytes.size < size) return length && describe(find, "spirv", "spv", bytes_slice(bytes, 0, length));
    }
}
