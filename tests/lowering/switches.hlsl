// Cases fall through, in short runs that are copied and in long ones that are not.
// set one: 1
// expect: 111 110 1000 11100
// expect target1: 62 32 0 23
int one;

int short_run(int x) {
    int sum = 0;
    switch (x) {
    case 1: sum += 1;
    case 2:
    case 3: sum += 10;
    default: sum += 100; break;
    case 4: sum += 1000;
    }
    return sum;
}

int long_run(int x) {
    int sum = 0;
    switch (x) {
    case 0: sum += 1;
    case 1: sum += 2;
    case 2: sum += 4;
    case 3: sum += 8;
    case 4: sum += 16;
    case 5: sum += 32; break;
    case 6: sum += 64;
    }
    return sum;
}

void main(out float4 a : SV_Target0, out float4 b : SV_Target1) {
    a = float4(short_run(one), short_run(3 * one), short_run(4 * one), 111 * short_run(9 * one));
    b = float4(long_run(one), long_run(5 * one), long_run(7 * one), 0);
    for (int i = 0; i < 4 * one; i++) {
        switch (i) {
        case 0: continue;
        case 1:
            if (one > 0) break;
            b.w += 1000;
        default: b.w += 10;
        }
        b.w += 1;
    }
}
