// The fragment stage may compute its index, and declare more coordinates than the vertex stage writes.
// with: coordinates_read_by_index.frag
// attribute gl_Vertex: -1 -1 0 1  3 -1 0 1  -1 3 0 1
// set unit: 2
// expect: 5 6 7 8
void main() {
    gl_TexCoord[0] = vec4(1.0);
    gl_TexCoord[1] = gl_TexCoord[3] = vec4(2.0);
    gl_TexCoord[2] = vec4(5.0, 6.0, 7.0, 8.0);
    gl_Position = gl_Vertex;
}
