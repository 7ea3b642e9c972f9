// What ReShade FX lacks: struct constructors, nested structs, calls in constants, a sampling bias, unsigned min,
// unreachable code, a choice of matrices and their update by a scalar.
struct Ray { vec3 origin, direction; };
struct Hit { Ray ray; float distance; };
struct Path { int bounces[2]; Hit last; };

const Ray START = Ray(vec3(0.25), vec3(0.0, 0.5, 0.0));
const vec3 LIGHT = normalize(vec3(1.0, 2.0, 2.0));
const float WEIGHTS[2] = float[2](sqrt(0.25), 0.125);
const Ray PAIR[2] = Ray[2](START, Ray(LIGHT, vec3(0.0)));
float storage = 0.0;

void advance(inout Ray ray, float by) { ray.origin += ray.direction * by; storage += 0.125; }
float height(Ray ray) { return ray.origin.y; return 0.0; }

void mainImage(out vec4 color, in vec2 at) {
    vec2 uv = at / iResolution.xy;
    Path path = Path(int[2](1, textureSize(iChannel0, 0).x), Hit(START, uv.y));
    advance(path.last.ray, path.last.distance);
    Path other;
    other.last = path.last;
    other.last.ray = PAIR[int(uv.x * 2.0)];
    mat2 scale = mat2(uv.x) + mat2(0.0);
    scale = uv.y < 0.5 ? scale : mat2(0.5);
    scale += 0.125;
    uint low = min(uint(at.x) + 0xf0000000u, uint(at.y));
    color = vec4(height(path.last.ray), height(other.last.ray) * WEIGHTS[int(uv.y * 2.0)] + storage, 0.0, 1.0);
    color.b = (scale * uv).x / 4.0 + float(low) / 128.0 + length(uv.x - 0.5) / 4.0 + texture(iChannel0, uv, 1.0).b / 4.0;
    color.r += sin(iTime) / 8.0 + float(path.bounces[1]) / 512.0 + dFdy(uv.y);
}
