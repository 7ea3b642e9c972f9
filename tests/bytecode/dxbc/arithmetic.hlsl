// Every arithmetic instruction of shader model 5 for floats and integers, on values that FXC cannot know.
float4 a, b;
int4 i;
uint4 u;
bool flag;

struct Results {
    float4 floats : SV_Target0;
    float4 integers : SV_Target1;
};

Results main(float4 position : SV_Position) {
    uint pixel = uint(position.y) * 8 + uint(position.x);
    float4 x = a + position.xyyx * 0.25;
    int4 j = i * int(pixel - 20);
    uint4 v = u * (pixel + 1);
    Results results = (Results)0;
    float4 f = 0;
    uint4 n = 0;
    [forcecase] switch (pixel % 16) {
    case 0: f = mad(x, b, -abs(a)); n = j / i.wzyx; break;
    case 1: f = float4(dot(x.xy, b.zw), dot(x.xyz, b.xyz), dot(x, b), rcp(x.w)); n = v / u.wzyx + v % u.yxwz; break;
    case 2: f = exp2(x) + log2(abs(b)); n = (j >> (u & 7)) ^ (v >> 3) ^ (v << u.x); break;
    case 3: f = frac(x) + floor(x) * 2 + ceil(x) * 4 + round(x) * 8 + trunc(x) * 16; n = ~v | (j & 0x0f0f); break;
    case 4: sincos(x.xy, f.xy, f.zw); n = min(j, i) + max(j, -i) + min(v, 77u) + max(v, u.wzyx); break;
    case 5: f = sqrt(abs(x)) + rsqrt(abs(b)) / x; n = countbits(v) + (reversebits(v) >> 20); break;
    case 6: f = saturate(x) + min(x, b) - max(x, a.wzyx); n = firstbithigh(v & 0xf8) + 40 * firstbitlow(v & 0xf8); break;
    case 7: f = x < b ? a : x * 2; n = firstbithigh(j); break;
    case 8: f = (x >= b) + 2 * (x == a.x) + 4 * (x != b); n = (j < i) + 2 * (j >= 3) + 4 * (v < 90u) + 8 * (v >= u); break;
    case 9: f = j + float4(v) * 0.5; n = int4(x * 3) + uint4(abs(x) * 7); break;
    case 10: f = f16tof32(f32tof16(b) ^ 0x8000); n = (v >> 2 & 0x1f) + (j << 24 >> 27); break;
    case 11: f = asfloat(asuint(x) & 0xffff0000); n = (v & ~0xf0) | (u << 4 & 0xf0); break;
    case 12: f = flag ? sign(x) : step(x, b); n = abs(j) * -j.yxwz; break;
    case 13: f = all(x > -1) || any(j == 7) ? fmod(x, b) : x; n = sign(j); break;
    case 14: f = float4(isnan(asfloat(u.x | 0x7fc00000)), isinf(asfloat(u.x << 31 | 0x7f800000)), isinf(x.x), 1); break;
    default: f = pow(abs(x), b); n = v / (u.x - 3) >> 16; break;
    }
    results.floats = f + ddx(x) + ddy_fine(x) * 2 + ddx_fine(x.yxzw) * 3;
    results.integers = float4(n & 0xffff) + float4(n >> 16) / 64;
    return results;
}
