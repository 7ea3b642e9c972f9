// Operands are evaluated from left to right, whatever has to be moved out of the expression.
// set one: 1
// expect: 13 123 12 1
// expect target1: 3 11 1 7
// expect target2: 2 1 4 10
float one;
static float counter;

float next() { return ++counter; }
float bump(inout float x) { x += 10; return 1; }
float digits(float a, float b, float c) { return 100 * a + 10 * b + c; }

void main(out float4 a : SV_Target0, out float4 b : SV_Target1, out float4 c : SV_Target2) {
    float x = one;
    a.x = x + bump(x) + x;
    a.y = digits(next(), next(), next());
    int i = int(one);
    a.z = digits(0, i++, i++);
    a.w = i == 3;

    float list[3] = {one, 2, 3};
    int at = 0;
    list[at++] += 2;
    b.x = list[0];
    float2 pair = one;
    float last = pair.y = pair.x + 10;
    b.y = last;
    b.z = at;
    float3 v = float3(one, 2, 3);
    b.w = dot(v.zx += 1, float2(1, 1)) + 1;

    v.zxy = float3(4, one, 2);
    v.xy = v.yx;
    c.xyz = v;
    counter = 4;
    c.w = counter + next() + one;
}
