!!ARBfp1.0
OPTION ARB_fog_linear;
TEMP t;
MUL t, fragment.texcoord[3], {0.6666667, 0.3333333, 0, 0};
MOV t.w, fragment.texcoord[3];
MAD result.color, fragment.color, {1, 0, 1, -11}, t;
END
