// A template makes the whole file HLSL 2021, where && short-circuits, even above the template.
// expect: 0 6 5 2
static float calls;
bool count() { return ++calls > 0; }
bool both(float x) { return x < 0 && count(); }

template <typename T> T twice(T x) { return x + x; }

float4 main(float4 position : SV_Position) : SV_Target {
    both(position.x);
    return float4(calls, twice(3), select(and(bool2(true, true), bool2(false, true)), float2(1, 2), float2(5, 6)));
}
