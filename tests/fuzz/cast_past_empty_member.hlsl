// The first member has no scalar to give.
// targets: wgsl hlsl
// expect: 3 3 3 3
struct Nothing {};
struct Pair { Nothing first; float second; };
float4 main() : SV_Target {
    Pair pair;
    pair.second = 3;
    return (float)pair;
}
