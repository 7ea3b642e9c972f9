// The numbers of a global struct that holds textures are uniforms.
// texture material.map: 1x1 2
// set material.tint: 1 2 3 4
// expect: 2 4 6 8
struct Material { Texture2D map; SamplerState state; float4 tint; };
Material material;

float4 shade(Material m) { return m.map.Sample(m.state, 0.5) * m.tint; }
float4 main() : SV_Target { return shade(material); }
