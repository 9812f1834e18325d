// Places for a term and its neighbours in a plane, and their clusters. Nothing is random, so a link gives one map.

import { dot } from "model.js";

const ROUNDS = 150;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** `{x, y, cluster}` for each unit vector, with x and y from 0 to 1. The first is the term, which has no cluster. */
export function layOut(vectors, clusterCount) {
  const distances = vectors.map((one) => vectors.map((other) => Math.max(1 - dot(one, other), 0)));
  const clusters = cluster(distances, clusterCount);
  const points = levelled(relaxed(stretched(distances), clusters));
  const [xs, ys] = [0, 1].map((axis) => evened(points.map((point) => point[axis])));
  return points.map((_, at) => ({ x: xs[at], y: ys[at], cluster: clusters.findIndex((group) => group.includes(at)) }));
}

/** In many dimensions all distances are much alike, which would draw a ring. Their ranks are spread evenly. */
function stretched(distances) {
  const sorted = Float64Array.from(distances.flat()).sort();
  const ranks = new Map(Array.from(sorted, (distance, rank) => [distance, rank / sorted.length]));
  return distances.map((row) => row.map((distance) => 0.25 + ranks.get(distance)));
}

/** Stress majorization: each point in turn moves to where the others would have it; near ones count most. */
function relaxed(distances, clusters) {
  const points = distances.map(() => [0, 0]);
  clusters.forEach((group, place) => {
    const angle = (2 * Math.PI * place) / clusters.length;
    for (const at of group) {
      points[at] = [Math.cos, Math.sin].map((wave) => 0.5 * wave(angle) + 0.1 * wave(at * GOLDEN_ANGLE));
    }
  });
  for (let round = 0; round < ROUNDS; round++) {
    points.forEach((point, at) => {
      let x = 0, y = 0, weights = 0;
      points.forEach((other, place) => {
        if (place === at) return;
        const dx = point[0] - other[0], dy = point[1] - other[1];
        const wanted = distances[at][place];
        const reach = wanted / (Math.sqrt(dx * dx + dy * dy) || 1);
        const weight = 1 / (wanted * wanted);
        x += weight * (other[0] + reach * dx);
        y += weight * (other[1] + reach * dy);
        weights += weight;
      });
      points[at] = [x / weights, y / weights];
    });
  }
  return points;
}

/** Turned so that the widest spread runs across. */
function levelled(points) {
  const mean = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const [midX, midY] = [mean(([x]) => x), mean(([, y]) => y)];
  const skew = mean(([x, y]) => (x - midX) * (y - midY));
  const angle = Math.atan2(2 * skew, mean(([x, y]) => (x - midX) ** 2 - (y - midY) ** 2)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
}

/** From 0 to 1, halfway between the values and their ranks, so that the crowded middle gets room for its labels. */
function evened(values) {
  const sorted = Float64Array.from(values).sort();
  const range = sorted.at(-1) - sorted[0] || 1;
  return values.map((value) => ((value - sorted[0]) / range + sorted.indexOf(value) / (values.length - 1)) / 2);
}

/** Ward's method: joins the two clusters whose union adds least to the spread, until `count` are left. */
function cluster(distances, count) {
  const groups = distances.map((_, at) => [at]);
  const costs = distances.map((row) => [...row]);
  const open = groups.map((_, at) => at).slice(1);
  while (open.length > count) {
    let [kept, joined] = open;
    for (const one of open) {
      for (const other of open) {
        if (one < other && costs[one][other] < costs[kept][joined]) [kept, joined] = [one, other];
      }
    }
    open.splice(open.indexOf(joined), 1);
    for (const other of open.filter((at) => at !== kept)) {
      const [a, b, c] = [kept, joined, other].map((at) => groups[at].length);
      const cost = (a + c) * costs[kept][other] + (b + c) * costs[joined][other] - c * costs[kept][joined];
      costs[kept][other] = costs[other][kept] = cost / (a + b + c);
    }
    groups[kept].push(...groups[joined]);
  }
  return open.map((at) => groups[at]);
}
