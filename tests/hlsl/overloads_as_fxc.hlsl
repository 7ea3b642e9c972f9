// FXC would rather spread a scalar than change its kind, and rather narrow it to a bool than make it a float.
// It takes a number with no suffix for a uint or a half at no cost, and any cut weighs as much as any other.
// expect 0,0: 1 1 1 1
// expect 1,0: 1 1 0 0
float spread(uint2 x) { return 1; }
float spread(float x) { return 2; }
float narrow(bool x) { return 1; }
float narrow(float x) { return 2; }
float sign_of(uint a, uint b) { return 1; }
float sign_of(int a, int b) { return 2; }
float size_of(half a, half b) { return 1; }
float size_of(float a, float b) { return 2; }
float cut(float x) { return 1; }
float cut(int3 x) { return 2; }
float mixed(int2 a, float4 b) { return 1; }
float mixed(bool2 a, uint b) { return 2; }
float4 main(float4 position : SV_Position) : SV_Target {
    uint whole = 3;
    half small = 2;
    if (position.x < 1) return float4(spread(whole), narrow(whole), sign_of(whole, 1), size_of(small, 0.5 * 3.0));
    return float4(cut(position), mixed((int)whole, 1.0), 0, 0);
}
