varying vec4 gl_TexCoord[5];
uniform int unit;
void main() { gl_FragColor = gl_TexCoord[unit]; }
