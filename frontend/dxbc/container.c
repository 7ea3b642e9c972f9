#include "frontend/dxbc/dxbc.h"

enum { HEADER_SIZE = 32, MAX_CHUNKS = 64, MAX_VARIABLES = 1 << 16, BUFFER_SIZE = 24, MEMBER_SIZE = 12 };

DxbcElement dxbc_element(const DxbcSignature *signature, uint32_t index) {
    Bytes chunk = signature->chunk;
    // The longer forms begin with a stream number.
    uint64_t at = bytes_u32(chunk, 4) + (uint64_t)index * signature->stride + (signature->stride > 24 ? 4 : 0);
    return (DxbcElement){bytes_string(chunk, bytes_u32(chunk, at)),
                         bytes_u32(chunk, at + 4),
                         bytes_u32(chunk, at + 8),
                         bytes_u32(chunk, at + 12),
                         bytes_u32(chunk, at + 16),
                         bytes_u8(chunk, at + 20),
                         bytes_u8(chunk, at + 21)};
}

static const char *read_signature(Bytes chunk, uint32_t stride, DxbcSignature *signature) {
    *signature = (DxbcSignature){chunk, bytes_u32(chunk, 0), stride};
    if (chunk.size < 8 || !bytes_has(chunk, bytes_u32(chunk, 4), (uint64_t)signature->count * stride))
        return "a signature runs past its chunk";
    for (uint32_t i = 0; i < signature->count; i++)
        if (!dxbc_element(signature, i).semantic) return "a semantic's name lies outside its signature";
    return NULL;
}

// 0x400 to 0x501: records grew with each model.
static uint32_t reflection_version(const Dxbc *dxbc) { return bytes_u16(dxbc->reflection, 16); }
static uint32_t binding_size(const Dxbc *dxbc) { return reflection_version(dxbc) > 0x500 ? 40 : 32; }
static uint32_t variable_size(const Dxbc *dxbc) { return reflection_version(dxbc) >= 0x500 ? 40 : 24; }

static const char *name_of(const Dxbc *dxbc, Bytes record) {
    return record.size ? bytes_string(dxbc->reflection, bytes_u32(record, 0)) : NULL;
}

static Bytes record_at(const Dxbc *dxbc, uint32_t table, uint32_t index, uint32_t size) {
    return bytes_slice(dxbc->reflection, table + (uint64_t)index * size, size);
}

DxbcBinding dxbc_binding(const Dxbc *dxbc, uint32_t index) {
    Bytes record = record_at(dxbc, bytes_u32(dxbc->reflection, 12), index, binding_size(dxbc));
    return (DxbcBinding){name_of(dxbc, record), bytes_u32(record, 4),  bytes_u32(record, 8),
                         bytes_u32(record, 12), bytes_u32(record, 16), bytes_u32(record, 20),
                         bytes_u32(record, 24), bytes_u32(record, 28), bytes_u32(record, 32)};
}

char dxbc_binding_class(const DxbcBinding *binding) {
    static const char classes[] = "bttsututuuuu"; // by D3D_SHADER_INPUT_TYPE
    return binding->kind < strlen(classes) ? classes[binding->kind] : 't';
}

const char *dxbc_stage_name(uint32_t stage) {
    static const char names[][16] = {"pixel",       "vertex",  "geometry",       "hull",         "domain",
                                     "compute",     "library", "ray generation", "intersection", "any hit",
                                     "closest hit", "miss",    "callable",       "mesh",         "amplification"};
    return stage < sizeof names / sizeof *names ? names[stage] : "unknown";
}

DxbcBuffer dxbc_buffer(const Dxbc *dxbc, uint32_t index) {
    Bytes record = record_at(dxbc, bytes_u32(dxbc->reflection, 4), index, BUFFER_SIZE);
    return (DxbcBuffer){name_of(dxbc, record), bytes_u32(record, 4), bytes_u32(record, 8), bytes_u32(record, 12),
                        bytes_u32(record, 20)};
}

DxbcVariable dxbc_variable(const Dxbc *dxbc, const DxbcBuffer *buffer, uint32_t index) {
    Bytes record = record_at(dxbc, buffer->variables, index, variable_size(dxbc));
    uint32_t size = bytes_u32(record, 8), initial = bytes_u32(record, 20);
    return (DxbcVariable){name_of(dxbc, record),
                          bytes_u32(record, 4),
                          size,
                          bytes_u32(record, 16),
                          (bytes_u32(record, 12) & 2) != 0,
                          initial ? bytes_slice(dxbc->reflection, initial, size) : (Bytes){0}};
}

bool dxbc_type(const Dxbc *dxbc, uint32_t reference, DxbcType *type) {
    Bytes record = record_at(dxbc, reference, 0, reflection_version(dxbc) >= 0x500 ? 36 : 16);
    uint32_t name = bytes_u32(record, 32);
    *type = (DxbcType){bytes_u16(record, 0),  bytes_u16(record, 2),
                       bytes_u16(record, 4),  bytes_u16(record, 6),
                       bytes_u16(record, 8),  bytes_u16(record, 10),
                       bytes_u32(record, 12), name ? bytes_string(dxbc->reflection, name) : NULL};
    return record.size != 0;
}

DxbcVariable dxbc_member(const Dxbc *dxbc, const DxbcType *type, uint32_t index) {
    Bytes record = record_at(dxbc, type->members, index, MEMBER_SIZE);
    return (DxbcVariable){
        .name = name_of(dxbc, record), .type = bytes_u32(record, 4), .offset = bytes_u32(record, 8), .used = true};
}

static const char *read_reflection(Bytes chunk, Dxbc *dxbc) {
    if (chunk.size < 28) return "the RDEF chunk is shorter than its header";
    dxbc->reflection = chunk;
    dxbc->buffer_count = bytes_u32(chunk, 0);
    dxbc->binding_count = bytes_u32(chunk, 8);
    for (uint32_t i = 0; i < dxbc->binding_count; i++)
        if (!dxbc_binding(dxbc, i).name) return "a resource binding lies outside the RDEF chunk";
    uint64_t variables = 0;
    for (uint32_t i = 0; i < dxbc->buffer_count; i++) {
        DxbcBuffer buffer = dxbc_buffer(dxbc, i);
        if (!buffer.name) return "a constant buffer lies outside the RDEF chunk";
        variables += buffer.variable_count;
        if (variables > MAX_VARIABLES) return "the RDEF chunk has more than 65536 variables";
        for (uint32_t j = 0; j < buffer.variable_count; j++)
            if (!dxbc_variable(dxbc, &buffer, j).name) return "a variable lies outside the RDEF chunk";
    }
    return NULL;
}

static const char *read_program(Bytes chunk, bool is_dxil, Dxbc *dxbc) {
    uint32_t version = bytes_u32(chunk, 0);
    Bytes program = bytes_slice(chunk, 0, 4ULL * bytes_u32(chunk, 4));
    if (program.size < 8) return "the program's length does not fit its chunk";
    dxbc->stage = version >> 16;
    dxbc->major = bit_field(version, 4, 4);
    dxbc->minor = bit_field(version, 0, 4);
    dxbc->is_dxil = is_dxil;
    if (is_dxil) {
        bool has_bitcode =
            bytes_match(program, 8, "DXIL") && bytes_match(program, 8ULL + bytes_u32(program, 16), "BC\xc0\xde");
        return has_bitcode && dxbc->major ? NULL : "the DXIL chunk holds no bitcode";
    }
    dxbc->code = bytes_from(program, 8);
    return dxbc->stage > DXBC_COMPUTE || dxbc->major < 4 || dxbc->major > 5
               ? "the program's stage or shader model is unknown"
               : NULL;
}

static const char *read_chunk(Bytes tag, Bytes chunk, Dxbc *dxbc) {
    if (bytes_match(tag, 0, "SHDR") || bytes_match(tag, 0, "SHEX")) return read_program(chunk, false, dxbc);
    if (bytes_match(tag, 0, "DXIL")) return read_program(chunk, true, dxbc);
    if (bytes_match(tag, 0, "RDEF")) return read_reflection(chunk, dxbc);
    if (bytes_match(tag, 0, "ISGN")) return read_signature(chunk, 24, &dxbc->inputs);
    if (bytes_match(tag, 0, "ISG1")) return read_signature(chunk, 32, &dxbc->inputs);
    if (bytes_match(tag, 0, "OSGN")) return read_signature(chunk, 24, &dxbc->outputs);
    if (bytes_match(tag, 0, "OSG5")) return read_signature(chunk, 28, &dxbc->outputs);
    if (bytes_match(tag, 0, "OSG1")) return read_signature(chunk, 32, &dxbc->outputs);
    if (bytes_match(tag, 0, "PCSG")) return read_signature(chunk, 24, &dxbc->patch_constants);
    if (bytes_match(tag, 0, "PSG1")) return read_signature(chunk, 32, &dxbc->patch_constants);
    if (bytes_match(tag, 0, "FX10")) dxbc->effect = chunk;
    return NULL;
}

const char *dxbc_open(Bytes bytes, Dxbc *dxbc) {
    *dxbc = (Dxbc){0};
    if (!bytes_match(bytes, 0, "DXBC")) return "this is not a DXBC container";
    uint32_t size = bytes_u32(bytes, 24), chunk_count = bytes_u32(bytes, 28);
    if (bytes.size < HEADER_SIZE) return "the container is truncated inside its header";
    if (bytes_u32(bytes, 20) != 1) return "the container's version is unknown";
    if (size > bytes.size) return "the container is truncated: its header gives a greater size";
    if (chunk_count > MAX_CHUNKS || HEADER_SIZE + 4 * chunk_count > size)
        return "the container's chunk count is corrupt";
    bytes = dxbc->bytes = bytes_slice(bytes, 0, size);
    for (uint32_t i = 0; i < chunk_count; i++) {
        Bytes tag = bytes_from(bytes, bytes_u32(bytes, HEADER_SIZE + 4 * i));
        Bytes chunk = bytes_slice(tag, 8, bytes_u32(tag, 4));
        const char *error = chunk.data ? read_chunk(tag, chunk, dxbc) : "a chunk lies outside the container";
        if (error) return error;
    }
    return dxbc->major || dxbc->effect.size ? NULL : "the container holds no shader code";
}
