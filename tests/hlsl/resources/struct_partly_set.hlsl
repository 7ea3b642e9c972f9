// A struct of resources may be passed with only those set that the functions read.
// texture first: 1x1  0.25 0.5 0.75 1
// expect: 0.25 0.5 0.75 1
struct Sources {
    Texture2D main, spare;
    StructuredBuffer<float> weights;
};
Texture2D first;

float4 read(Sources sources) { return sources.main.Load(0); }
float4 relay(Sources sources) { return read(sources); }

float4 main() : SV_Target {
    Sources sources;
    sources.main = first;
    return relay(sources);
}
