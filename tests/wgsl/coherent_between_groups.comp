// The last workgroup adds up what the others wrote, and another waits for a flag. WGSL promises neither.
// targets: wgsl
// error: 7:37 'Sums' is coherent
// error: 8:37 'Flags' is coherent
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) coherent buffer Sums { uint sums[4]; };
layout(binding = 1) volatile buffer Flags { uint ready; };
layout(binding = 2) coherent buffer Result { uint finished, total; };

void main() {
    sums[gl_WorkGroupID.x] = 1u;
    memoryBarrierBuffer();
    if (atomicAdd(finished, 1u) == 3u) total = sums[0] + sums[1] + sums[2] + sums[3];
    if (gl_WorkGroupID.x == 0u) atomicExchange(ready, 1u);
    while (ready == 0u) {}
}
