// The graph of the first side's chance of winning.
import { svg } from "./tools.js";

const MOST_POINTS = 600;

/** `line` holds a chance for each move, and may have gaps. `span` is the moves across. */
export function graph(line, span) {
  const every = Math.ceil(line.length / MOST_POINTS);
  const points = [];
  line.forEach((chance, move) => {
    if (chance != null && (move % every === 0 || move === line.length - 1)) {
      points.push([(100 * move) / span, 100 * (1 - chance)]);
    }
  });
  const drawing = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" });
  if (points.length) {
    const crossed = points.flatMap(([x, y], at) => {
      const [lastX, lastY] = points[at - 1] ?? [x, y];
      const crossing = [lastX + ((x - lastX) * (50 - lastY)) / (y - lastY), 50];
      return (y - 50) * (lastY - 50) < 0 ? [crossing, [x, y]] : [[x, y]];
    });
    const area = (clamp) =>
      [[points[0][0], 50], ...crossed.map(([x, y]) => [x, clamp(y, 50)]), [points.at(-1)[0], 50]].join(" ");
    drawing.append(
      svg("polygon", { class: "above", points: area(Math.min) }),
      svg("polygon", { class: "below", points: area(Math.max) }),
      svg("polyline", { class: "line", points: points.join(" ") }),
    );
  }
  drawing.append(svg("path", { class: "evens", d: "M0 50H100" }));
  return drawing;
}
