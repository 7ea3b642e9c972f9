// Textures and samplers in structs, locals, arrays and results, and choices between them.
// targets: -essl300 +essl310
// texture red: 1x1 1 0 0 0
// texture green: 1x1 0 2 0 0
// set which: 1
// set values: 5 6
// expect: 2 2 0 0
// expect target1: 0 6 0 6
Texture2D red, green;
SamplerState plain;
StructuredBuffer<float> values;
int which;

struct Source { Texture2D image; SamplerState state; float gain; };

Source make_source(Texture2D image, float gain) {
    Source source = (Source)0;
    source.image = image;
    source.state = plain;
    source.gain = gain;
    return source;
}

float4 look_up(Source source) { return source.image.Sample(source.state, 0.5) * source.gain; }
float element(StructuredBuffer<float> list, int index) { return list[index]; }

void main(out float4 passed : SV_Target0, out float4 chosen : SV_Target1) {
    Source first = make_source(red, 2);
    passed = look_up(first) + look_up(make_source(green, 1));
    Texture2D both[2] = {red, green};
    Texture2D local;
    local = red;
    local = green;
    chosen = both[which].Load(0) + local.Load(0) + look_up(make_source(both[which], 1));
    chosen.w = element(values, which);
}
