import type { Word } from "../../package/index.js";
import { svg } from "../dom.js";
import type { Language } from "../language.js";
import { draw, row, widthOf } from "../row.js";
import type { Step } from "./steps.js";

const LEVEL = 66;
/** Leaves room above the root for the arrow to the side that a word takes. */
const TOP = 44;

/** Draws a family's binary tree. Each node has a column, so that reading across gives the order so far. */
export function drawBinaryTree(frame: HTMLElement, words: Word[], step: Step, language: Language): void {
  const { insertion, depth, done } = step;
  const nodes = [{ word: insertion.head, path: [] }, ...done];
  nodes.sort((a, b) => words[a.word]!.position - words[b.word]!.position);
  const widths = nodes.map(({ word }) => Math.max(widthOf(words[word]!.lemma), widthOf(words[word]!.deprel, 11)) + 22);
  const { width, middles } = row(widths.map((own) => own + 14), language);
  const places = new Map(nodes.map(({ word, path }, column) => [word, [middles[column]!, TOP + path.length * LEVEL]]));
  const passed = new Set([insertion.word, ...insertion.path.slice(0, depth + 1).map(([node]) => node)]);
  const edges = done.map(({ word, path }) => {
    const [above, below] = [path.at(-1)![0], word].map((node) => places.get(node)!.join(" "));
    return svg("path", { class: passed.has(word) ? "passed" : "", d: `M${above}L${below}` });
  });
  const boxes = nodes.map(({ word }, column) => {
    const role = word === insertion.word ? "inserted" : word === insertion.path[depth]![0] ? "compared" : "";
    return svg(
      "g",
      { class: role, transform: `translate(${places.get(word)!.join(" ")})` },
      svg("rect", { x: -widths[column]! / 2, y: -21, width: widths[column]!, height: 42, rx: 6 }),
      svg("text", { y: -1 }, words[word]!.lemma),
      svg("text", { class: "tag", y: 14 }, word === insertion.head ? "head" : words[word]!.deprel),
    );
  });
  const [node, side] = insertion.path[depth]!;
  const [x, y] = places.get(node)!;
  const isLeft = (side === "before") === (language.direction === "ltr");
  const arrow = svg("text", { class: "relation meeting", x: x!, y: y! - 28 }, isLeft ? "↙" : "↘");
  const height = Math.max(...nodes.map(({ path }) => path.length), 2) * LEVEL + TOP + 24;
  const label = `The order so far: ${nodes.map(({ word }) => words[word]!.lemma).join(", ")}`;
  draw(frame, language, { width, height }, label, [...edges, ...boxes, arrow]);
}
