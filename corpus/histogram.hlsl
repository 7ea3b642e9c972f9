// Counts the pixels of an image by brightness: each group in shared memory first, and then all together.

#define BINS 64

Texture2D<float3> image : register(t0);
RWStructuredBuffer<uint> histogram : register(u0);

groupshared uint counts[BINS];

[numthreads(8, 8, 1)]
void count(uint2 pixel : SV_DispatchThreadID, uint thread : SV_GroupIndex) {
    counts[thread] = 0;
    GroupMemoryBarrierWithGroupSync();

    uint2 size;
    image.GetDimensions(size.x, size.y);
    if (all(pixel < size)) {
        float brightness = dot(image[pixel], float3(0.2126, 0.7152, 0.0722));
        InterlockedAdd(counts[min(uint(brightness * BINS), BINS - 1)], 1);
    }
    GroupMemoryBarrierWithGroupSync();

    InterlockedAdd(histogram[thread], counts[thread]);
}
