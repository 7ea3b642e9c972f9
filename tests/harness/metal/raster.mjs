// Finds the pixels that primitives cover, and the weights of their vertices there.

/** The vertex numbers of each primitive. */
export function primitives(topology, count) {
  const size = { "point-list": 1, "triangle-list": 3, "triangle-strip": 3 }[topology];
  if (!size) throw new Error(`the MSL runner cannot draw a ${topology}`);
  const strip = topology === "triangle-strip";
  return Array.from({ length: strip ? count - 2 : Math.floor(count / size) }, (_, i) => {
    if (strip) return i % 2 ? [i, i + 2, i + 1] : [i, i + 1, i + 2];
    return Array.from({ length: size }, (_, corner) => i * size + corner);
  });
}

/** A function from a pixel's centre to `{ inside, weights }`, with the weights linear on the screen. */
function coverage(corners, pointSize) {
  if (corners.length === 1) {
    const [[left, top]] = corners;
    return (x, y) => {
      const point = [(x - left) / pointSize + 0.5, (y - top) / pointSize + 0.5];
      return { inside: point.every((value) => value >= 0 && value < 1), weights: [1], point, front: true };
    };
  }
  const edges = corners.map((_, i) => [corners[(i + 1) % 3], corners[(i + 2) % 3]]);
  const side = ([[ax, ay], [bx, by]], x, y) => (bx - ax) * (y - ay) - (by - ay) * (x - ax);
  const area = side(edges[0], ...corners[0]);
  return (x, y) => {
    const weights = edges.map((edge) => side(edge, x, y) / area);
    // A centre on an edge belongs to the triangle on its right, or below it.
    const inside = edges.every((edge) => side(edge, x + 1e-6, y + 1e-9) / area > 0);
    return { inside, weights, front: area < 0 };
  };
}

/**
 * The quads that a primitive with these clip-space positions touches. Each is four fragments with `x`, `y`, `inside`,
 * `front`, `position` as Metal gives it, and the weights `linear` and `perspective`.
 */
export function* quadsOf(positions, [width, height], pointSize = 1) {
  const corners = positions.map(([x, y, , w]) => [((x / w + 1) / 2) * width, ((1 - y / w) / 2) * height]);
  const cover = coverage(corners, pointSize);
  const fragment = (x, y) => {
    const { inside, weights, ...rest } = cover(x + 0.5, y + 0.5);
    const blend = (value) => positions.reduce((sum, position, i) => sum + weights[i] * value(position), 0);
    const [depth, inverseW] = [blend(([, , z, w]) => z / w), blend(([, , , w]) => 1 / w)];
    return {
      ...rest,
      x,
      y,
      inside: inside && x < width && y < height && depth > -1e-6 && depth < 1 + 1e-6,
      position: [x + 0.5, y + 0.5, depth, inverseW],
      linear: weights,
      perspective: weights.map((weight, i) => weight / positions[i][3] / inverseW),
    };
  };
  for (let y = 0; y < height; y += 2)
    for (let x = 0; x < width; x += 2) {
      const quad = [fragment(x, y), fragment(x + 1, y), fragment(x, y + 1), fragment(x + 1, y + 1)];
      if (quad.some(({ inside }) => inside)) yield quad;
    }
}
