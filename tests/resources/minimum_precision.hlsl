// FXC starts a register where the precision changes. A global with no register follows the last that has one.
// bytes Mixed: 1.0 _ _ _ 2.0 3.0 _ _ 4.0
// set placed: 10 0 0
// set unplaced: 20
// manifest wgsl hlsl msl resources.Uniforms.members.unplaced: {"offset": 28}
// expect: 11 22 3 4
cbuffer Mixed { float full; min16float low; vector<min16float, 1> lower; float after; };
float3 placed : register(c1);
float unplaced;
float4 main() : SV_Target { return float4(full + placed.x, low + unplaced, lower, after); }
