// To FXC a backslash at a line's end parts the halves of an operator or of a comment's end.
// expect: 1 1 1 1
float4 main() : SV_Target {
    float a = 1;
    /* goes on *\
/ a = 3; /* to here */
    float b = -\
-a, c = +\
+a;
    return float4(a, b, c, 1);
}
