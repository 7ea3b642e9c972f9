#version 450
// GLSL joins lines before it looks for comments and operators.
// expect: 2 5 4 4
// contains: /* ends here */
out vec4 color;

void main() {
    float a = 1.0, b = 4.0;
    /* ends here *\
/ a = 3.0; /* and so this is another */
    /*\
/ a = 7.0; the opening's star ends nothing */
#if 0
/* likewise in a skipped group *\
/
#else
    float c = -\
-a, d = +\
\
+b;
#endif
    color = vec4(c, d, a + c, b - 1.0);
}
