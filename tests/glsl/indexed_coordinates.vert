// An array of coordinates with a computed index meets one without, by its elements.
// with: indexed_coordinates.frag
// attribute gl_Vertex: -1 -1 0 1  3 -1 0 1  -1 3 0 1
// expect: 1 2 3 4
varying vec4 gl_TexCoord[4];
void main() {
    for (int i = 0; i < 4; i++) gl_TexCoord[i] = vec4(float(i + 1));
    gl_Position = gl_Vertex;
}
