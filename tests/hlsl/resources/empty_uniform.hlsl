// A uniform that is an empty struct takes no bytes.
// bytes C: 1 2 0 0
// expect: 1 4 6 1
struct Doubler { float apply(float x) { return 2 * x; } };
cbuffer C {
    float a;
    Doubler inside;
    float b;
};
Doubler loose[2];
float4 main() : SV_Target { return float4(a, inside.apply(b), loose[1].apply(3), 1); }
