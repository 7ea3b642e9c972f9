// SV_InstanceID leaves out the base instance.
// targets: wgsl hlsl
// first-instance: 3
// expect: 0 0 0 1
float4 vs(uint index : SV_VertexID, uint instance : SV_InstanceID, out float number : NUMBER) : SV_Position {
    number = instance;
    return float4((index & 1) * 4.0 - 1, (index >> 1) * 4.0 - 1, 0, 1);
}
float4 ps(float number : NUMBER) : SV_Target { return float4(number, 0, 0, 1); }
