// The innermost namespace wins, whenever its name was declared. A local may hide a type or a soft keyword.
// expect: 2 1 32 9
namespace Outer {
    static const float value = 2;
    struct Box { float size; };
    namespace Inner { float scaled(float x) { return x * value; } }
}
static const float value = 1;
namespace Outer {
    float own() { return value; }
    float global() { return ::value; }
}
typedef struct { float x; } Point, Points[2];

float weigh(float x, float by = 16) { return x * by; }

float4 main(float4 position : SV_Position) : SV_Target {
    float one = step(0, position.x);
    Outer::Box box = {one};
    float sum = 0;
    {
        float Point = 4, sample = 2, linear = 1;
        sum = Point + sample + linear;
    }
    Point after = {2};
    return float4(Outer::own(), Outer::global(), weigh(Outer::Inner::scaled(box.size)), sum + after.x);
}
