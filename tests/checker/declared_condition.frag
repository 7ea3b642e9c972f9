// A loop's condition may declare a variable, which is set afresh before each round.
// expect: 3 3 2 1
#version 450
out vec4 color;

void main() {
    int left = 3;
    bool more = true;
    color = vec4(0);
    while (bool more = left-- > 0) color.x += float(more);
    while (const bool outer = more && color.y < 3.0) color.y++;
    for (int i = 0; bool going = i < 2; i += int(going)) color.z++;
    color.w = float(more);
}
