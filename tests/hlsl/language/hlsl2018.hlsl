// With FXC's meaning both sides of && run.
// expect: 1 0 0 1
static float calls;
bool count() { return ++calls > 0; }
float4 main(float4 position : SV_Position) : SV_Target {
    bool both = position.x < 0 && count();
    return float4(calls, both, 0, 1);
}
