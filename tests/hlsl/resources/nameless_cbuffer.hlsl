// A cbuffer needs no name.
// set level: 3
// expect: 3 3 3 3
cbuffer { float level; };
float4 main() : SV_Target { return level; }
