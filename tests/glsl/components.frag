#version 450
layout(location = 0, component = 2) in vec2 pair;
layout(location = 0, component = 0) in float one;
layout(location = 1) in Corner { float weight; flat int number; } corners[2];
layout(location = 0) out vec3 color;
layout(location = 0, component = 3) out float alpha;

void main() {
    color = vec3(one, pair.x * 10.0 + pair.y, corners[0].weight * 10.0 + corners[1].weight);
    alpha = float(corners[1].number);
}
