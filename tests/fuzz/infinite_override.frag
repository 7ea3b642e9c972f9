#version 450
// targets: wgsl
// error: 4:37 finite value
layout(constant_id = 1) const float far = 1e99;
layout(location = 0) out vec4 color;
void main() { color = vec4(far); }
