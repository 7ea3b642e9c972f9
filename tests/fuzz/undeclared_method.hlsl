// error: 4:7 not declared with these parameters
// error: 5:7 already
struct Counter { float other(); };
float Counter::peek() { return 1; }
float Counter::peek() { return 2; }
float4 main() : SV_Target { return 0; }
