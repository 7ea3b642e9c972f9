// Metal has no globals but constants. A local may have the name of a global that a callee needs, or of what the target
// writes for a lookup, and a constant at program scope may not call the library.
// targets: msl
// snapshot: msl
// set gain: 2
// texture layers: 1x1x2 10 20
// expect: 7 1 20 -1
#version 450
layout(constant_id = 3) const int STEPS = 3;
const vec3 LIGHT = normalize(vec3(0, 3, 4));
const float WEIGHTS[2] = float[2](0.25, 0.75);
layout(binding = 0) uniform Settings { vec3 tint; float gain; };
layout(binding = 1) uniform sampler2DArray layers;
layout(location = 0) out vec4 color;
float total = 1.0;

void add() { total += gain; }

float repeat(float total) {
    for (int i = 0; i < STEPS; i++) add();
    return total;
}

void main() {
    float level = repeat(0.0), max = WEIGHTS[1];
    int clamp = -int(gain);
    color = vec4(total, length(LIGHT + tint), textureLod(layers, vec3(0.5, 0.5, max), level).x, sign(clamp));
}
