#version 450
// error: 5:33 needs a size
// error: 6:31 needs a size
// error: 8:35 already has the constant_id 5
uniform Lights { vec4 sun; vec4 lamps[]; };
buffer Counts { int one; uint many[]; int last; };
layout(constant_id = 5) const int a = 1;
layout(constant_id = 5) const int b = 2;
void main() {}
