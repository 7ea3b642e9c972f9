// error: 3:19 cannot have an initialiser
uniform sampler2D first;
uniform sampler2D second = first;
void main() { gl_FragColor = texture2D(second, vec2(0.0)); }
