// Both drawings set their words in a row.

import { svg } from "./dom.js";
import type { Language } from "./language.js";

const ruler = document.createElement("canvas").getContext("2d")!;

export function widthOf(text: string, size = 16): number {
  ruler.font = `${size}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

export interface Row {
  width: number;
  middles: number[];
}

/** Cells of these widths, one after another in the direction of the language. */
export function row(widths: number[], { direction }: Language): Row {
  const width = widths.reduce((sum, own) => sum + own, 0);
  let end = 0;
  const middles = widths.map((own) => (end += own) - own / 2);
  return { width, middles: direction === "rtl" ? middles.map((middle) => width - middle) : middles };
}

type Size = { width: number; height: number };

/** Puts a drawing in its frame. `label` says in words what it shows. */
export function draw(frame: HTMLElement, language: Language, size: Size, label: string, parts: Node[]): void {
  const viewBox = `0 0 ${size.width} ${size.height}`;
  const drawing = svg("svg", { viewBox, role: "img", "aria-label": label, lang: language.code });
  // It shrinks a little to fit, and beyond that its frame scrolls.
  Object.assign(drawing.style, { maxWidth: `${size.width}px`, minWidth: `${0.8 * size.width}px` });
  parts.forEach((part) => drawing.append(part));
  frame.dir = language.direction;
  frame.replaceChildren(drawing);
}
