// targets: +essl100
// error essl100: 6:6 result holds an array
// expect: 1 2 0 1
#version 300 es
struct Pair { highp float items[2]; };
Pair make() { Pair pair; pair.items[0] = 1.0; pair.items[1] = 2.0; return pair; }
out highp vec4 color;
void main() { color = vec4(make().items[0], make().items[1], 0, 1); }
