// error: 3:8 nest deeper than the limit of 16
template <typename T = Box> struct Box { T value; };
float4 main() : SV_Target { return Box(1).value; }
