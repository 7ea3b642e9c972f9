#version 330
// targets: ir
// error: 7:42 'even' calls itself
out vec4 color;
bool odd(int n);
bool even(int n) { return n == 0 || odd(n - 1); }
bool odd(int n) { return n != 0 && true==even(n - 1); }
void main() { color = vec4(even(2)); }
