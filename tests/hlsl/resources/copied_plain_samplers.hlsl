// A `sampler` learns its dimension from a copy that tex2D reads.
// texture first: 1x1 1
// texture second: 1x1 2
// texture third: 1x1 3
// expect: 1 2 3 1
sampler first, second, third;
struct Material { float gain; sampler map; };
static sampler current;

float4 read(sampler given) {
    sampler copy = given;
    return tex2D(copy, 0);
}

float4 main() : SV_Target {
    Material material = {1, first};
    current = second;
    return float4(tex2D(material.map, 0).x, tex2D(current, 0).x, read(third).x, material.gain);
}
