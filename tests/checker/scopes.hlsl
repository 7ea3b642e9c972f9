// A static local is set once; a variable of one case is in scope in the next; an out argument converts on the way back.
// expect: 12 7 2 21
float next(float start) {
    static float count = start;
    return ++count;
}
void give(out float x) { x = 2.75; }

float4 main(float4 position : SV_Position) : SV_Target {
    int one = step(0, position.x);
    next(10 * one);
    float second = next(100), picked = 0;
    switch (one) {
    case 0:
        float kept = 3;
        picked = kept;
        break;
    default:
        kept = 7;
        picked = kept;
        break;
    }
    int whole;
    give(whole);
    float2x2 m = {1, 2, 3, 4};
    m._m01_m10 = m._m10_m01 * one;
    float flat[4] = (float[4])m;
    return float4(second, picked, whole, flat[2] * 10 + flat[0]);
}
