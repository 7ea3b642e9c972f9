!!ARBfp1.0
# set locals: 0.25 -1.5 2 0.5  3 4 0 1
# expect: 9.75 -3.625 1.75 4.25
PARAM given[] = { program.local[0..1] };
PARAM half = 0.5;
TEMP sum, t;
ALIAS total = sum;
OUTPUT color = result.color;
MAD sum, given[0], half, {1, 2};          # 1.125 1.25 1 1.25
DPH t.x, given[1], given[0];              # -4.75
RSQ t.y, -given[1].y;                     # 0.5
POW t.z, given[1].x, given[0].z;          # 9
FLR t.w, given[0].y;                      # -2
SWZ t, t, z, x, -0, -w;                   # 9 -4.75 0 2
ADD total, sum, t;                        # 10.125 -3.5 1 3.25
CMP t, given[0], {-0.125}.x, 0;
XPD t.z, given[1], given[0];              # -5.5
LRP t.x, half, -0.75, 0;                  # -0.375
MUL_SAT t.z, t, -0.25;                    # 1
SGE t.w, given[0], half;                  # 1
ADD sum, sum, t;
SUB color, sum, {0, 0, 0.25, 0};
END
