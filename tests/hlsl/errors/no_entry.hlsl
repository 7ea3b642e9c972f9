// targets: wgsl
// error: 1:1 no function has the semantics of an entry point
float twice(float x) { return 2 * x; }
