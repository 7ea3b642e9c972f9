// error: 7:12 only known in 'choose'
Texture2D albedo;
static Texture2D current;
void choose(Texture2D map) { current = map; }
float4 main() : SV_Target {
    choose(albedo);
    return current[uint2(0, 0)];
}
