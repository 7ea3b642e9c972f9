// A loop with `[unroll(n)]` ends after n turns, and its condition is not tested again. The values are FXC's.
// set count: 9
// size: 3x1
// expect 0,0: 3 3 2 4
// expect 1,0: 3 3 4 3
// expect 2,0: 4 5 6 5
int count;
static const int TWO = 2;

float4 counted() {
    int open = 0, long_one = 0, skipping = 0, inclusive = 0;
    [unroll(3)] for (int i = 0; i < count; i++) open++;
    [unroll(TWO + 1)] for (int j = 0; j < 5; j++) long_one++;
    [unroll(3)] for (int k = 0; k < count; k++) {
        if (k == 1) continue;
        skipping++;
    }
    [unroll(4)] for (int m = 0; m <= 4; m++) inclusive++;
    return float4(open, long_one, skipping, inclusive);
}

float4 tested() {
    int bodies = 0, tests = 0, do_bodies = 0, do_tests = 0;
    [unroll(3)] while (tests++ < count) bodies++;
    [unroll(3)] do do_bodies++; while (do_tests++ < count);
    return float4(bodies, tests, do_bodies, do_tests);
}

float4 deceptive() {
    int wrapping = 0, no_limit = 0, held_back = 0, endless = 0;
    [unroll(4)] for (uint i = 2; i >= 0; i--) wrapping++;
    [unroll(0)] for (int j = 0; j < 5; j++) no_limit++;
    [unroll(6)] for (int k = 0; k < 4; k++) {
        if (held_back++ < 3) k--;
    }
    [unroll(5)] for (;;) endless++;
    return float4(wrapping, no_limit, held_back, endless);
}

float4 main(float4 position : SV_Position) : SV_Target {
    return position.x < 1 ? counted() : position.x < 2 ? tested() : deceptive();
}
