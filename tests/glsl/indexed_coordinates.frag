void main() { gl_FragColor = vec4(gl_TexCoord[0].x, gl_TexCoord[1].x, gl_TexCoord[2].x, gl_TexCoord[3].x); }
