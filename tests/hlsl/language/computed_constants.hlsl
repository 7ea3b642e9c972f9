// glslang does not work out a choice of integers, DXC takes no member of a cast, and GLSL has no thin matrices.
// expect: 3 0 2 5
struct Pair { int a; float b; };
static const int CHOSEN = (int2(1, 0) ? int2(3, 4) : int2(5, 6)).x;
Pair given = {(int)float1x3(1, 2, 3)[0][1], asfloat(0x40A00000)};

float4 main() : SV_Target { return float4(CHOSEN, ((Pair)0).a, given.a, given.b); }
