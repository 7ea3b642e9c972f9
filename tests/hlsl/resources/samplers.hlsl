// A plain sampler can be passed as a sampler2D and the other way round, and tex2Dproj divides by w.
// texture first: 2x2 1 2 3 4
// texture second: 2x1 5 6
// sampler: nearest
// expect: 2 3 6 5
sampler first : register(s0);
sampler2D second : register(s1);

float typed(sampler2D s, float2 uv) { return tex2D(s, uv).r; }
float plain(sampler s, float u) { return tex1D(s, u).r; }
float forward(sampler s) { return plain(s, 0.75); }

float4 main() : SV_Target {
    return float4(typed(first, float2(0.75, 0.25)), tex2Dproj(first, float4(1, 3, 0, 4)).r, forward(second),
                  tex2Dlod(second, float4(0.25, 0.5, 0, 0)).r);
}
