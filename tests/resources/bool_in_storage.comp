// Any word but zero is true. FXC would take a structured buffer's 1 for a mask, and make 0.0 of it.
// bytes Flags: 1u 0u 256u _ _ _
// expect-bytes Flags: 1u 0u 256u 1.0 0.0 1.0
#version 450
layout(std430) buffer Flags { bool flags[3]; float numbers[3]; };
layout(local_size_x = 1) in;
void main() {
    for (int i = 0; i < 3; i++) numbers[i] = float(flags[i]);
}
