!!ARBfp1.0
# size: 2x1
# texture texture0: 2x1 1 2 3 4  5 6 7 8
# texture texture2: 2x1 10 0 0 0  20 0 0 0
# varying TEXCOORD1: 1.5 1 0 2
# expect 0,0: 15 6 7 8
# expect 1,0: 0 0 0 0
TEMP near, far;
SUB near, 1, fragment.position.x;
KIL near;
TXP near, fragment.texcoord[1], texture, 2D;
TEX far, fragment.position, texture[2], RECT;
ADD result.color, near, far;
END
