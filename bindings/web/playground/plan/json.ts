const WIDTH = 52;

function oneLine(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma: string) => (comma ? ", " : ""));
}

/** JSON in which whatever fits on a line stays on one. `used` is how much of the line is taken. */
export function formatted(value: unknown, indent = "", used = Infinity): string {
  const line = oneLine(value);
  if (typeof value !== "object" || value === null || used + line.length <= WIDTH) return line;
  const inner = `${indent}  `;
  const items = Object.entries(value).map(([key, item]) => {
    const start = Array.isArray(value) ? inner : `${inner}${JSON.stringify(key)}: `;
    return start + formatted(item, inner, start.length);
  });
  return `${line[0]}\n${items.join(",\n")}\n${indent}${line.at(-1)}`;
}
