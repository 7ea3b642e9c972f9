// The qualifier means nothing here, and WGSL would refuse it.
// valid: wgsl hlsl
#version 450
noperspective in int index;
void main() { gl_Position = vec4(index); }
