// What other workgroups must see is coherent across the device, in a function's parameters too.
// targets: msl
// contains: coherent(device) device Totals&
// contains: memory_coherence_device>
// manifest features: ["metal3.2"]
// texture image: 1x1 2
// expect total: 2
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) coherent buffer Totals { float total; };
layout(binding = 1, r32f) coherent uniform image2D image;

void add(coherent image2D source) { total += imageLoad(source, ivec2(0)).x; }
void main() { add(image); }
