// The second view: CoNLL-U is shuffled, and put in order one comparison at a time.

import type { Realization, Trace, Word } from "../../package/index.js";
import { byId, html, messageOf, showError } from "../dom.js";
import { type Loaded, written } from "../language.js";
import { inTextOrder, showSentence } from "../sentence.js";
import { drawBinaryTree } from "./binary-tree.js";
import { type Step, Steps } from "./steps.js";

/** A whole treebank may be pasted, and the page must not freeze. */
const MAX_SENTENCES = 50;

function conllu({ words }: Realization): string {
  const line = ({ position, form, lemma, upos, feats, head, deprel }: Word): string => {
    const features = Object.entries(feats).map((feature) => feature.join("="));
    const above = head === null ? 0 : words[head]!.position + 1;
    return `${[position + 1, form, lemma, upos, "_", features.join("|") || "_", above, deprel, "_", "_"].join("\t")}\n`;
  };
  return inTextOrder(words).map(line).join("");
}

function narration(words: Word[], { insertion, depth, settles }: Step): (Node | string)[] {
  const [node, side] = insertion.path[depth]!;
  const name = (word: number): Node => html("q", {}, html("bdi", {}, words[word]!.lemma));
  const outcome = settles ? "That place is free, so it stays there." : "That place is taken, so it goes on down.";
  const meeting = [name(insertion.word), ` comes ${side} `, name(node)];
  return ["In the family of ", name(insertion.head), ", ", ...meeting, `. ${outcome}`];
}

export class InsertionView {
  readonly #editor = byId<HTMLTextAreaElement>("conllu");
  readonly #chosen = byId<HTMLSelectElement>("chosen");
  readonly #slider = byId<HTMLInputElement>("step");
  readonly #results = [byId("shuffled"), byId("stepper")];
  #loaded: Loaded | undefined;
  #traces: Trace[] = [];
  #seed = 1;
  #isTyped = false;

  constructor() {
    this.#editor.addEventListener("input", () => {
      this.#isTyped = this.#editor.value.trim() !== "";
      this.#trace();
    });
    byId("shuffle").addEventListener("click", () => {
      this.#seed += 1;
      this.#trace();
    });
    this.#chosen.addEventListener("change", () => this.#go(0));
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    byId("back").addEventListener("click", () => this.#go(this.#slider.valueAsNumber - 1));
    byId("next").addEventListener("click", () => this.#go(this.#slider.valueAsNumber + 1));
  }

  /** Until the user types here, the input is the tree of the language's first example. */
  use(loaded: Loaded | undefined): void {
    this.#loaded = loaded;
    const [example] = Object.values(loaded?.language.examples ?? {});
    if (loaded && example && !this.#isTyped) this.#editor.value = conllu(loaded.realizer.realize(example));
    this.#trace();
  }

  #trace(): void {
    if (!this.#loaded) return this.#results.forEach((result) => result.classList.add("stale"));
    try {
      const options = { seed: this.#seed, limit: MAX_SENTENCES };
      const traces = this.#loaded.realizer.traceInsertion(this.#editor.value, options);
      if (traces.length === 0) throw new Error("There is no sentence. Paste a line of ten columns for each word.");
      this.#traces = traces;
    } catch (error) {
      return showError(this.#editor, messageOf(error), this.#results);
    }
    showError(this.#editor, "", this.#results);
    const index = Math.min(Math.max(this.#chosen.selectedIndex, 0), this.#traces.length - 1);
    this.#chosen.replaceChildren(...this.#traces.map((_, number) => html("option", {}, String(number + 1))));
    this.#chosen.selectedIndex = index;
    byId("choice").hidden = this.#traces.length === 1;
    const isCut = this.#traces.length === MAX_SENTENCES;
    byId("choice-text").textContent = isCut ? `Sentence, of the first ${MAX_SENTENCES}` : "Sentence";
    this.#go(0);
  }

  /** After the comparisons comes one more step, which shows the sentence. */
  #go(wanted: number): void {
    const trace = this.#traces[this.#chosen.selectedIndex];
    if (!trace || !this.#loaded) return;
    const [{ language }, { words }, steps] = [this.#loaded, trace.sentence, new Steps(trace.insertions)];
    const index = Math.min(Math.max(wanted, 0), steps.length);
    const step = steps.at(index);
    this.#slider.max = String(steps.length);
    this.#slider.valueAsNumber = index;
    byId("step-text").textContent = `Step ${index + 1} of ${steps.length + 1}`;
    // A button that is really disabled would drop the keyboard's focus.
    byId("back").ariaDisabled = String(index === 0);
    byId("next").ariaDisabled = String(!step);

    const reached = step ? trace.insertions.indexOf(step.insertion) : Infinity;
    const placed = new Set(trace.insertions.slice(0, reached).flatMap(({ head, word }) => [head, word]));
    const state = (word: number): string => (word === step?.insertion.word ? "moving" : placed.has(word) ? "placed" : "");
    const chips = words.map(({ lemma }, word) => html("li", { class: state(word) }, lemma));
    Object.assign(byId("shuffled"), written(language)).replaceChildren(...chips);

    const ending = "Each binary tree is read across, with every dependent's own family in its place, and inflected.";
    byId("narration").replaceChildren(...(step ? narration(words, step) : [ending]));
    byId("binary-tree").hidden = !step;
    if (step) drawBinaryTree(byId("binary-tree"), words, step, language);
    byId("outcome").hidden = Boolean(step);
    showSentence(byId("ordered"), trace.sentence, language);
  }
}
