// set which: 0
// expect: 5 6 3 6
int which;
void twice(inout float2 v) { v *= 2; }
float4 main() : SV_Target {
    float2x2 all[2] = {float2x2(1, 2, 3, 4), float2x2(1, 2, 3, 4)};
    all[which + 1]._m00_m11 = float2(5, 3);
    twice(all[which + 1]._m01_m11);
    return float4(all[1][0] + float2(0, 2), all[1][1]);
}
