// Fixed-function state and attributes become named uniforms and inputs, and the vertex colour is clamped.
// with: fixed_function.frag
// targets: +essl100
// set gl_ModelViewProjectionMatrix: 2 0 0 0  0 2 0 0  0 0 1 0  0 0 0 1
// set gl_LightSource[1].diffuse: 0 3 0 0
// set gl_Fog.end: 7
// attribute gl_Vertex: -0.5 -0.5 0 1  1.5 -0.5 0 1  -0.5 1.5 0 1
// attribute gl_Color: 0.5 0.5 0 0
// attribute gl_MultiTexCoord0: 0.25 0 0 1
// expect: 0.5 1 0.25 7
// expect target1: 2 2 2 2
// manifest glsl uniforms.gl_Fog: {"source": "opengl.gl_Fog"}
void main() {
    gl_Position = ftransform();
    gl_FrontColor = gl_Color + gl_LightSource[1].diffuse;
    gl_TexCoord[1] = gl_MultiTexCoord0;
    gl_FogFragCoord = 2.0;
}
