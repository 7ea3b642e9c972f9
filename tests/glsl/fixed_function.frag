void main() {
    gl_FragData[0] = vec4(gl_Color.rg, gl_TexCoord[1].s, gl_Fog.end);
    gl_FragData[1] = vec4(gl_FogFragCoord);
}
