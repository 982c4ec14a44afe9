import type { Realization, Word } from "../package/index.js";
import { html } from "./dom.js";
import { type Language, written } from "./language.js";

export function inTextOrder(words: Word[]): Word[] {
  return words.toSorted((a, b) => a.position - b.position);
}

/** Shows a text with its guessed words marked. */
export function showSentence(frame: HTMLElement, { text, words }: Realization, language: Language): void {
  const parts: (Node | string)[] = [];
  let done = 0;
  for (const { span } of inTextOrder(words).filter((word) => word.source === "guessed")) {
    // The words of a contraction share a span.
    if (span.start < done) continue;
    parts.push(text.slice(done, span.start), html("mark", { title: "A guess" }, text.slice(span.start, span.end)));
    done = span.end;
  }
  Object.assign(frame, written(language)).replaceChildren(...parts, text.slice(done));
}
