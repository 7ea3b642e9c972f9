// A resource that is named and not used leaves only the effects of naming it.
// targets: +vulkan +essl310 -essl300
// expect: 5 11 0 1
Texture2D grid[2][2];
Texture2D plain, other;
StructuredBuffer<float> lists[2];
struct Layer { Texture2D color; float weight; };
Layer layers[2];
static int calls;

Texture2D counted(int step) {
    calls += step;
    return plain;
}

float4 main() : SV_Target {
    int i = 0;
    grid;
    grid[i++];
    if (i) lists; else lists[0];
    for (; i < 3; lists[i++ & 1]) {}
    int zero = (i++, layers[i++ & 1], 0);
    counted(1);
    zero = (counted(10), zero);
    Texture2D chosen;
    chosen = other;
    return float4(i, calls, zero, 1);
}
