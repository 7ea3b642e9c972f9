struct Particle {
    float3 position;
    uint id;
    float2 history[2];
};

StructuredBuffer<Particle> particles;
ByteAddressBuffer words;
RWStructuredBuffer<Particle> moved;
RWStructuredBuffer<int> extremes;
RWByteAddressBuffer totals;
RWTexture2D<float> picture;
groupshared float heights[4];
groupshared uint visits;

[numthreads(2, 2, 1)]
void main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint3 local : SV_GroupThreadID, uint index : SV_GroupIndex) {
    Particle particle = particles[index];
    heights[index] = particle.position.y;
    if (index == 0) visits = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(visits, index + 1);
    GroupMemoryBarrierWithGroupSync();
    uint count, stride, bytes, before;
    particles.GetDimensions(count, stride);
    words.GetDimensions(bytes);
    particle.position += heights[3 - index] + asfloat(words.Load3(4 * local.x));
    particle.id += visits * 100 + count + bytes + group.x;
    particle.history[1] = particles[0].history[index & 1];
    moved[index] = particle;
    InterlockedMin(extremes[0], -int(index));
    InterlockedMax(extremes[1], int(index) - 9);
    totals.InterlockedOr(0, 1 << index);
    totals.InterlockedCompareExchange(4 + 4 * index, 0, index + 7, before);
    totals.Store2(20 + 8 * index, uint2(before + 1, stride));
    picture[id.xy] = particle.position.x;
}
