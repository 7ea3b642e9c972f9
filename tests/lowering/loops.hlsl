// Loops whose headers hold more than a target's can, each with a `continue` that must still reach the step.
// targets: +msl
// set one: 1
// expect: 23 4 8 24
// expect target1: 3 5 3 2
float one;

bool advance(inout float2 p) { p.x += 1; return p.x < 4; }

void main(out float4 a : SV_Target0, out float4 b : SV_Target1) {
    a = 0;
    b = 0;
    for (int i = 0, j = 10; i < 4 * one; i++, j--) {
        if (i == 0) continue;
        a.x += i == 3 ? j - 1 : j;
    }
    int n = 0;
    while (n++ < 4 * one) {
        if (n == 2) continue;
        a.y += n > 3 ? 2 : 1;
    }
    int k = 0;
    do {
        if (k == 2) continue;
        a.z += k;
    } while (++k < 5 * one);
    for (float3 v = one; v.x < 4; v.xz += float2(1, 2)) {
        if (v.x == 1) continue;
        float step = v.z;
        a.w += 3 * step;
    }

    float4 p = 0;
    while (advance(p.yx)) b.x++;
    for (;;) {
        if (++b.y > 4 * one) break;
    }
    for (int outer = 0, limit = 3; outer < limit; outer++, b.z += one) {
        float outer = 7;
        b.w = outer - 5;
    }
}
