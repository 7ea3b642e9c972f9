// WGSL takes no barrier after a return that only some threads take, or under a condition from shared memory.
// targets: wgsl msl
// bytes Data: 1u 2u 3u 4u 5u 6u 0u 0u
// expect values: 21 2 3 4 5 6 3 12
#version 450
layout(local_size_x = 8) in;
layout(std430, binding = 0) buffer Data { uint values[8]; };
shared uint sums[8];
shared uint remaining;

uint total(uint index) {
    for (uint reach = 4u; reach > 0u; reach /= 2u) {
        if (index < reach && index + reach < 6u) sums[index] += sums[index + reach];
        barrier();
    }
    return sums[0];
}

void main() {
    uint index = gl_LocalInvocationIndex;
    if (index >= 6u) return;
    sums[index] = values[index];
    if (index == 0u) remaining = 5u;
    barrier();
    uint sum = total(index), rounds = 0u, odd = 0u;
    while (remaining > 0u) {
        uint seen = remaining;
        barrier();
        if (index == 0u) remaining--;
        barrier();
        if (seen == 2u) break;
        rounds++;
        if (seen % 2u == 0u) continue;
        odd += seen + 2u;
    }
    if (remaining == 1u) {
        barrier();
        if (index != 0u) return;
    } else {
        barrier();
        return;
    }
    values[0] = sum;
    values[6] = rounds;
    values[7] = odd;
}
