// A value is reused, or leaves its loop, only while nothing that it reads can change.
// flags: -O
// set v: 3 0 4
// set angle: 0.5
// texture albedo: 1x1 0.5
// expect: 10 15 1 1
// expect target1: 20 30 15 10
// snapshot: wgsl
float3 v;
float angle;
Texture2D albedo;
SamplerState wrap;
static float scale = 1;

void grow() { scale *= 2; }
void stretch(inout float3 p) { p *= 2; }

void main(out float4 a : SV_Target0, out float4 b : SV_Target1) {
    float3 p = v;
    a.x = length(p) + length(p);
    a.y = length(p);
    stretch(p);
    a.y += length(p);
    a.z = albedo.Sample(wrap, v.xy).x + albedo.Sample(wrap, v.xy).y;
    a.w = sin(angle * 3) * sin(angle * 3);
    a.w += cos(angle * 3) * cos(angle * 3);

    b = 0;
    for (int i = 0; i < 4; i++) {
        float size = length(v.zyx); // the same in every turn
        b.x += size;
    }
    for (int j = 0; j < 2; j++) {
        b.y += length(p);
        p *= 2;
    }
    for (int k = 0; k < 2; k++) {
        b.z += length(v * scale);
        grow();
    }
    if (angle > 1) b.w = distance(v, -v);
    b.w += distance(v, -v);
}
