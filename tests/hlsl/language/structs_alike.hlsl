// Two structs that hold the same convert into each other with no cast.
// set x: 2
// expect: 2 3 9 5
float x;
struct Inner { float2 uv; };
struct OtherInner { float2 st; };
struct VertexOut { float4 color; Inner inner[2]; int id; };
struct PixelIn { float4 tint; OtherInner parts[2]; int number; };

float last(PixelIn input) { return input.parts[1].st.y; }
float which(PixelIn input) { return 1; }
float which(VertexOut input) { return 5; }

float4 main() : SV_Target {
    VertexOut written = {x, 3, 4, 5, 6, 7, 8, 9, 10};
    PixelIn read = written;
    return float4(read.tint.xy, last(written), which(written));
}
