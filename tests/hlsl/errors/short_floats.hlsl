// A float16_t takes two bytes in a buffer, which no output keeps.
// targets: wgsl
// error: 7:28 16-bit floats in buffers
// error: 8:21 16-bit floats in buffers
// error: 13:18 16-bit floats in buffers
struct Particle { float16_t2 speed; };
StructuredBuffer<Particle> particles;
cbuffer Tint { half tint; };
ByteAddressBuffer bytes;
static float16_t scale = 2;

float4 main() : SV_Target {
    return bytes.Load<float16_t4>(0) * scale;
}
