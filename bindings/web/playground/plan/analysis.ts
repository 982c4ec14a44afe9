// Shows one text: itself, its tree and its words.

import type { Realization, Word } from "../../package/index.js";
import { byId, html } from "../dom.js";
import type { Language } from "../language.js";
import { inTextOrder, showSentence } from "../sentence.js";
import { drawArcs } from "./arcs.js";

export function showAnalysis(sentence: Realization, language: Language): void {
  const { words } = sentence;
  const ordered = inTextOrder(words);
  showSentence(byId("sentence"), sentence, language);
  drawArcs(byId("tree"), words, language);
  const line = ({ form, lemma, feats, source }: Word): HTMLElement => {
    const features = Object.entries(feats).map(([name, value]) => `${name}=${value}`);
    const cells = [
      html("bdi", { lang: language.code }, form),
      html("bdi", { lang: language.code }, lemma),
      features.join(" "),
      source === "guessed" ? html("mark", {}, source) : source,
    ];
    return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
  };
  byId("words").replaceChildren(...ordered.map(line));
  byId("guess-note").hidden = words.every((word) => word.source !== "guessed");
}
