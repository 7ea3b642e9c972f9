// error: 7:16 cannot be qualified
// error: 8:9 cannot be qualified
// error: 9:13 cannot be qualified
// error: 11:9 cannot be qualified
// error: 14:27 bit-field
namespace N {}
struct S { int N::member; };
cbuffer N::Block { int count; };
float f(int N::parameter) { return 1; }
float4 main() : SV_Target {
    int ::local = 1;
    return 1;
}
struct Flags { uint low : 4; };
