// An array of samplers may be indexed at run time, and a uniform struct may hold one.
// targets: wgsl hlsl msl
// texture layers[0]: 1x1 1 0 0 0
// texture layers[1]: 1x1 0 2 0 0
// texture material.map: 1x1 0 0 3 0
// set count: 2
// set material.gain: 2
// expect: 1 2 6 0
#version 450
struct Material { sampler2D map; float gain; };
uniform sampler2D layers[2];
uniform Material material;
uniform int count;
out vec4 color;

vec4 shade(Material surface) { return texture(surface.map, vec2(0.5)) * surface.gain; }
vec4 layer(sampler2D all[2], int index) { return textureLod(all[index], vec2(0.5), 0.0); }

void main() {
    color = shade(material);
    for (int i = 0; i < count; i++) color += layer(layers, i);
}
