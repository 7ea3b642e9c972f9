// error: 6:21 needs a size
// error: 7:36 needs a size
// error: 8:17 parameter needs a size
// error: 9:12 result needs a size
#version 450
struct Grid { float cells[2][]; };
layout(std430) buffer Rows { float rows[2][]; };
void take(float cells[2][]) {}
float[2][] give();
void main() {}
