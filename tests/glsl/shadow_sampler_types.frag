#version 450
// error: 6:9 not declared
// error: 7:9 not declared
// error: 8:9 not declared
uniform samplerCubeArrayShadow cubes;
uniform sampler3DShadow volume;
uniform sampler2DMSShadow samples;
uniform isampler2DShadow integers;
void main() {}
