// A copy keeps naming its resource when the variable that it was copied from is given another.
// targets: wgsl glsl hlsl msl
// texture first: 1x1 1
// texture second: 1x1 2
// set low: 3
// set high: 4
// expect: 2 1 3 4
sampler2D first, second;
StructuredBuffer<float> low, high;
struct Pair { sampler2D a, b; StructuredBuffer<float> numbers; };

void swap(inout Pair pair) {
    sampler2D kept = pair.a;
    pair.a = pair.b;
    pair.b = kept;
}

StructuredBuffer<float> numbers_of(Pair pair) { return pair.numbers; }

float4 main() : SV_Target {
    Pair pair = {first, second, low};
    swap(pair);
    StructuredBuffer<float> before = pair.numbers;
    pair.numbers = high;
    return float4(tex2D(pair.a, 0).x, tex2D(pair.b, 0).x, before[0], numbers_of(pair)[0]);
}
