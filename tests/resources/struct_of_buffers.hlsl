// A global struct that holds only buffers is bound by the host.
// targets: -essl300
// bytes scene.weights: 3.0
// expect: 3 3 3 3
struct Scene { StructuredBuffer<float> weights; };
Scene scene;
float4 main() : SV_Target { return scene.weights[0]; }
