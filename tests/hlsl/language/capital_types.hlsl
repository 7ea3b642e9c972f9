// FXC knows Direct3D 8's type names, which a shader may also use for its own things.
// expect: 1.5 2 3 4
TEXTURE picture;
STRING note = "text";
float4x4 world : MATRIX;
struct Holder { float TEXTURE; };

float4 main() : SV_Target {
    FLOAT x = 1.5;
    DWORD y = 0xFFFFFFFF;
    MATRIX m = 3;
    VECTOR v = VECTOR(x, y / 0x7FFFFFFF, m[3][3], 0);
    Holder STRING = {4};
    return float4(v.xyz, STRING.TEXTURE);
}
