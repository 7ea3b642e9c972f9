// error: 3:11 cannot hold doubles
#version 450
out dvec2 color;
void main() { color = dvec2(1); }
