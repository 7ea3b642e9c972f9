// Names that are free in the source, and that a target's compiler keeps.
// targets: +essl310
// expect: 1 2 3 4
#version 120
const float RAY_FLAG_NONE = 4.0;
float pack32(float x) { return x; }
float countLeadingZeros(float x) { return x; }
float pack_u8(float x) { return x; }

void main() { gl_FragColor = vec4(pack32(1.0), countLeadingZeros(2.0), pack_u8(3.0), RAY_FLAG_NONE); }
