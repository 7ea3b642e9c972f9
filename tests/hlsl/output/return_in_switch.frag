#version 330
// FXC drops a switch whose only effect is an early return, and gets the same wrong in a loop that runs once.
// set count: 3
// expect: 2 12 0 1
uniform int count;
out vec4 color;
int first(int at) {
    for (int turn = 0; turn < count; turn++) {
        switch (at++ & 3) {
        case 1:
            if (count > 2) return at;
            break;
        }
    }
    return at + 100;
}
int second(int at) {
    switch (at) {
    case 3:
        if (count > 5) break;
        int doubled = at * 2;
        if (count > 4) break;
        doubled *= 2;
        if (count > 3) break;
        return doubled;
    }
    return 0;
}
void main() { color = vec4(first(count - 3), second(count), 0, 1); }
