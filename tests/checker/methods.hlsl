// A method may use members and methods that come after it, changes its object, and is inherited.
// expect: 13 7 26 5
struct Counter {
    void add(float amount) { total += twice(amount) / 2; }
    float twice(float x) { return 2 * x; }
    float peek();
    static float unit() { return 1; }
    float total;
};
float Counter::peek() { return total; }

struct Tagged : Counter {
    float tag;
    float sum() { return peek() + this.tag; }
};

float doubled(Counter counter) { return counter.twice(counter.total); }

float4 main(float4 position : SV_Position) : SV_Target {
    float one = step(0, position.x);
    Tagged tagged = {10 * one, 5};
    tagged.add(3);
    Counter counters[2] = (Counter[2])0;
    int i = 0;
    counters[i++].add(6 + Counter::unit());
    return float4(tagged.peek(), counters[0].total * i, doubled(tagged), tagged.sum() - 13);
}
