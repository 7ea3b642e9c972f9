// The row of such a matrix is a vector of one to FXC and DXC, which they take neither as a condition nor as a label.
// set which: 1
// expect: 1 5 2 1
int which;
float4 main() : SV_Target {
    bool3x1 flags = bool3x1(false, false, true);
    int2x1 labels = int2x1(4, 7);
    flags[which] = true;
    float found = 0;
    switch (labels[which]) {
    case 7: found = 5; break;
    default: break;
    }
    return float4(float(flags[1][0]), found, flags[which] ? 2 : which, 1);
}
