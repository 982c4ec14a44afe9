// A dependency tree, as arcs over the words in the order of the sentence.

import type { Word } from "../../package/index.js";
import { svg } from "../dom.js";
import type { Language } from "../language.js";
import { draw, row, widthOf } from "../row.js";
import { inTextOrder } from "../sentence.js";

const LEVEL = 21;

/** How high the arc to each word must be, so as to clear the shorter arcs that it overlaps. */
function levels(words: Word[]): Map<Word, number> {
  const arcs = words.flatMap((word) => {
    const ends = [word.position, words[word.head ?? -1]?.position ?? word.position];
    return word.head === null ? [] : [{ word, start: Math.min(...ends), end: Math.max(...ends) }];
  });
  const skyline = words.map(() => 0);
  const found = new Map<Word, number>();
  for (const { word, start, end } of arcs.sort((a, b) => a.end - a.start - (b.end - b.start))) {
    const level = Math.max(...skyline.slice(start, end)) + 1;
    skyline.fill(level, start, end);
    found.set(word, level);
  }
  return found;
}

export function drawArcs(frame: HTMLElement, words: Word[], language: Language): void {
  const ordered = inTextOrder(words);
  const cell = (word: Word): number => Math.max(widthOf(word.form), widthOf(word.deprel, 11), 30) + 16;
  const { width, middles } = row(ordered.map(cell), language);
  const heights = levels(words);
  const base = (Math.max(0, ...heights.values()) + 1) * LEVEL;
  const parts = ordered.flatMap((word) => {
    const x = middles[word.position]!;
    const head = words[word.head ?? -1];
    const y = head ? base - heights.get(word)! * LEVEL : 10;
    // An arc leaves its head a little to one side, where the head's own arrow is not.
    const from = head ? middles[head.position]! + 6 * Math.sign(x - middles[head.position]!) : x;
    const bend = 8 * Math.sign(x - from);
    const arc = `M${from} ${base}V${y + 8}q0 -8 ${bend} -8H${x - bend}q${bend} 0 ${bend} 8V${base}`;
    return [
      svg("path", { d: head ? arc : `M${x} ${y}V${base}` }),
      svg("path", { class: "arrow", d: `M${x} ${base + 2}l-4 -7h8z` }),
      svg("text", { class: "relation", x: (x + from) / 2, y: y + 3 }, head ? word.deprel : "root"),
      svg("text", { class: word.source, x, y: base + 20 }, word.form),
      svg("text", { class: "tag", x, y: base + 38 }, word.upos),
    ];
  });
  const said = ({ form, deprel, head }: Word): string =>
    head === null ? `${form} is the root` : `${form} is the ${deprel} of ${words[head]!.form}`;
  draw(frame, language, { width, height: base + 46 }, ordered.map(said).join("; "), parts);
}
