// An invocation whose colour is kept is no helper.
// targets: -essl300 +essl310
// expect: 1 1 1 1
#version 450
layout(location = 0) out vec4 color;
void main() { color = vec4(gl_HelperInvocation ? 2.0 : 1.0); }
