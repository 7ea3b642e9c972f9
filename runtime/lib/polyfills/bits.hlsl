// What some target lacks of the IR's ops on bits; see math.hlsl.

uint4 op_count_bits(uint4 x) {
    uint4 pairs = x - ((x >> 1u) & 0x55555555u);
    uint4 nibbles = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
    return (((nibbles + (nibbles >> 4u)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24u;
}

uint4 op_reverse_bits(uint4 x) {
    x = ((x >> 1u) & 0x55555555u) | ((x & 0x55555555u) << 1u);
    x = ((x >> 2u) & 0x33333333u) | ((x & 0x33333333u) << 2u);
    x = ((x >> 4u) & 0x0F0F0F0Fu) | ((x & 0x0F0F0F0Fu) << 4u);
    x = ((x >> 8u) & 0x00FF00FFu) | ((x & 0x00FF00FFu) << 8u);
    return (x >> 16u) | (x << 16u);
}

uint4 op_find_high_bit(uint4 x) {
    x |= x >> 1u;
    x |= x >> 2u;
    x |= x >> 4u;
    x |= x >> 8u;
    return countbits(x | (x >> 16u)) - 1u;
}

uint4 op_find_low_bit(uint4 x) { return x == 0u ? 0xFFFFFFFFu : countbits(~x & (x - 1u)); }

int4 op_count_bits(int4 x) { return int4(countbits(uint4(x))); }
int4 op_reverse_bits(int4 x) { return int4(reversebits(uint4(x))); }
int4 op_find_low_bit(int4 x) { return int4(firstbitlow(uint4(x))); }
int4 op_find_high_bit(int4 x) { return int4(firstbithigh(uint4(x ^ (x >> 31u)))); }

uint4 op_extract_bits(uint4 x, uint offset, uint count) {
    return count == 0u ? 0u : (x << (32u - count - offset)) >> (32u - count);
}

int4 op_extract_bits(int4 x, uint offset, uint count) {
    return count == 0u ? 0 : (x << (32u - count - offset)) >> (32u - count);
}

uint4 op_insert_bits(uint4 base, uint4 field, uint offset, uint count) {
    uint mask = count == 0u ? 0u : (0xFFFFFFFFu >> (32u - count)) << offset;
    return (base & ~mask) | ((field << offset) & mask);
}

int4 op_insert_bits(int4 base, int4 field, uint offset, uint count) {
    int mask = count == 0u ? 0 : int((0xFFFFFFFFu >> (32u - count)) << offset);
    return (base & ~mask) | ((field << offset) & mask);
}

uint4 op_multiply_high(uint4 x, uint4 y) {
    uint4 middle = (x >> 16u) * (y & 0xFFFFu) + (((x & 0xFFFFu) * (y & 0xFFFFu)) >> 16u);
    uint4 carry = ((x & 0xFFFFu) * (y >> 16u) + (middle & 0xFFFFu)) >> 16u;
    return (x >> 16u) * (y >> 16u) + (middle >> 16u) + carry;
}

int4 op_multiply_high(int4 x, int4 y) {
    int4 middle = (x >> 16u) * (y & 65535) + int4((uint4(x & 65535) * uint4(y & 65535)) >> 16u);
    int4 carry = ((x & 65535) * (y >> 16u) + (middle & 65535)) >> 16u;
    return (x >> 16u) * (y >> 16u) + (middle >> 16u) + carry;
}

uint4 op_half_bits(float4 x) {
    uint4 bits = asuint(x) & 0x7FFFFFFFu;
    uint4 size = bits < 0x38800000u ? uint4(min(abs(x), 1.0) * 16777216.0) : min((bits - 0x38000000u) >> 13u, 0x7BFFu);
    uint4 special = bits > 0x7F800000u ? 0x7E00u : 0x7C00u;
    return (bits < 0x7F800000u ? size : special) | ((asuint(x) >> 16u) & 0x8000u);
}

uint op_pack_unorm4x8(float4 v) {
    uint4 fields = uint4(round(saturate(v) * 255.0));
    return fields.x | (fields.y << 8u) | (fields.z << 16u) | (fields.w << 24u);
}

uint op_pack_snorm4x8(float4 v) {
    uint4 fields = uint4(int4(round(clamp(v, -1.0, 1.0) * 127.0))) & 0xFFu;
    return fields.x | (fields.y << 8u) | (fields.z << 16u) | (fields.w << 24u);
}

uint op_pack_unorm2x16(float2 v) {
    uint2 fields = uint2(round(saturate(v) * 65535.0));
    return fields.x | (fields.y << 16u);
}

uint op_pack_snorm2x16(float2 v) {
    uint2 fields = uint2(int2(round(clamp(v, -1.0, 1.0) * 32767.0))) & 0xFFFFu;
    return fields.x | (fields.y << 16u);
}

uint op_pack_half2x16(float2 v) {
    uint2 bits = asuint(v) & 0x7FFFFFFFu;
    uint2 normal = min((bits - 0x37FFF001u + ((bits >> 13u) & 1u)) >> 13u, 0x7C00u);
    uint2 size = bits < 0x38800000u ? uint2(round(abs(v) * 16777216.0)) : normal;
    uint2 fields = (bits > 0x7F800000u ? 0x7E00u : size) | ((asuint(v) >> 16u) & 0x8000u);
    return fields.x | (fields.y << 16u);
}

float4 op_unpack_unorm4x8(uint word) { return float4((word >> uint4(0u, 8u, 16u, 24u)) & 0xFFu) / 255.0; }
float2 op_unpack_unorm2x16(uint word) { return float2(uint2(word & 0xFFFFu, word >> 16u)) / 65535.0; }

float4 op_unpack_snorm4x8(uint word) { return max(float4(int4(word << uint4(24u, 16u, 8u, 0u)) >> 24u) / 127.0, -1.0); }
float2 op_unpack_snorm2x16(uint word) { return max(float2(int2(word << uint2(16u, 0u)) >> 16u) / 32767.0, -1.0); }

float2 op_unpack_half2x16(uint word) {
    uint2 fields = uint2(word & 0xFFFFu, word >> 16u);
    uint2 bits = fields & 0x7FFFu;
    float2 normal = asfloat((bits << 13u) + (bits >= 0x7C00u ? 0x70000000u : 0x38000000u));
    float2 size = bits < 0x400u ? float2(bits) / 16777216.0 : normal;
    return fields >= 0x8000u ? -size : size;
}
