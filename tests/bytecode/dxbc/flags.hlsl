struct Switch { bool on; float level; };
RWStructuredBuffer<Switch> switches;
[numthreads(1, 1, 1)]
void main() {
    switches[0].level = switches[0].on;
    switches[1].on = switches[1].level > 0;
}
