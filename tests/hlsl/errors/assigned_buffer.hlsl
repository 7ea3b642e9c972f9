// A parameter or a local stands for the buffer that it was given, so a store into it would be one into that buffer.
// targets: wgsl
// error: 9:49 cannot be given another
// error: 10:39 cannot be given another
// error: 14:5 cannot be given another
RWStructuredBuffer<uint> first, second;
struct Holder { RWStructuredBuffer<uint> items; };

void redirect(RWStructuredBuffer<uint> items) { items = second; items[0] = 1; }
void redirect_member(Holder holder) { holder.items = second; holder.items[0] = 1; }

[numthreads(1, 1, 1)] void main() {
    RWStructuredBuffer<uint> chosen = first;
    chosen = second;
    redirect(first);
    Holder holder = {first};
    redirect_member(holder);
}
