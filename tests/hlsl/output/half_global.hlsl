// FXC refuses a global of type half.
// targets: hlsl
// expect: 2 2 2 2
static half counts[2];
void step_up(inout half values[2]) { values[1] += 2; }
half4 main() : SV_Target { step_up(counts); return counts[1]; }
