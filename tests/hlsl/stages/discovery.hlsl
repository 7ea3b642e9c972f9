// Attributes and semantics show the entry points, and a helper is none.
// valid: wgsl glsl hlsl msl
// manifest wgsl entry_points.transform: {"stage": "vertex"}
// manifest wgsl entry_points.transform.inputs.world_2: {"semantic": "WORLD2", "components": 4, "location": 3}
// manifest wgsl entry_points.shade: {"stage": "fragment"}
// manifest wgsl entry_points.split: {"stage": "fragment"}
// manifest wgsl entry_points.clear: {"stage": "compute", "workgroup_size": [8, 2, 1]}
// lacks: unused_helper
RWStructuredBuffer<float> values : register(u3);

float4 unused_helper(float4 color) { return color; }

void transform(inout float4 position : SV_Position, float4x3 world : WORLD, out float3 clip : SV_ClipDistance) {
    position.xyz = clip = mul(position, world);
}

float4 shade(uniform float4 tint) : SV_Target { return tint; }

void split(out float4 first : SV_Target0, out float4 second : SV_Target1, out float depth : SV_Depth) {
    first = second = depth = 0.5;
}

[numthreads(8, 2, 1)] void clear(uint3 id : SV_DispatchThreadID) { values[id.x] = 0; }
