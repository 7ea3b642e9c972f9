// Without multiview, the index of the view is a uniform.
// targets: -msl
// set view_index: 3
// warning: 9:28 once for each view
// expect: 3 3 3 3
#version 300 es
#extension GL_OVR_multiview2 : require
out highp vec4 color;
void main() { color = vec4(gl_ViewID_OVR); }
