import type { Realization } from "../package/index.js";
import { html } from "./dom.js";
import { type Language, written } from "./language.js";

/** Shows a text with its guessed words marked. */
export function showSentence(frame: HTMLElement, { text, words }: Realization, language: Language): void {
  const parts: (Node | string)[] = [];
  let done = 0;
  for (const { span } of words.filter((word) => word.source === "guessed").sort((a, b) => a.position - b.position)) {
    // The words of a contraction share a span.
    if (span.start < done) continue;
    parts.push(text.slice(done, span.start), html("mark", { title: "A guess" }, text.slice(span.start, span.end)));
    done = span.end;
  }
  Object.assign(frame, written(language)).replaceChildren(...parts, text.slice(done));
}
