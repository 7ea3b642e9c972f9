// A counter goes with a buffer into a call, but not into a variable that may change.
// targets: wgsl
// error: 9:10 the counter of a buffer that is copied into 'kept'
RWStructuredBuffer<uint> items;
static RWStructuredBuffer<uint> kept;

[numthreads(1, 1, 1)] void main() {
    kept = items;
    kept.IncrementCounter();
}
