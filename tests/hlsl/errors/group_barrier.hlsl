// error: 2:15 only a compute shader can wait
void wait() { GroupMemoryBarrierWithGroupSync(); }
[numthreads(1, 1, 1)] void kernel() { wait(); }
float4 main() : SV_Target {
    wait();
    return 0;
}
