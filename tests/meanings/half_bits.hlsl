// Direct3D rounds toward zero, so a bright colour packs as the largest half. Wine's f32tof16 rounds to the nearest.
// targets: -hlsl
// size: 3x1
// set values: 1e6 1.0009 -1.0009 0.00001
// expect 0,0: 31743 15360 48128 167
// expect 1,0: 31743 15360 48128 167
// expect 2,0: 31744 64512 0 31743
// tolerance: 0.000001
float4 values;

float4 main(float4 position : SV_Position) : SV_Target {
    if (position.x < 1) return f32tof16(values);
    if (position.x < 2) return f32tof16(float4(1e6, 1.0009, -1.0009, 0.00001));
    return f32tof16(float4(values.xx * float2(1e38, -1e38), values.w * 1e-4, values.y * 65470));
}
