// Enumerators count on from the last value given, and `using` brings in a namespace or names a type.
// expect: 5 6 1 8
enum Mode { OFF, SOFT = 5, HARD, };
enum class Side : uint { Left, Right };
namespace Tools { float twice(float x) { return 2 * x; } }
using namespace Tools;
using Colour = float4;

Colour main() : SV_Target {
    Mode mode = SOFT;
    Side side = Side::Right;
    switch (side) {
    case Side::Left: mode = OFF; break;
    }
    return Colour(mode, Mode::HARD, (uint)side, twice(4));
}
