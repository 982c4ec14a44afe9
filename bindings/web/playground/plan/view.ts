// The first view: a plan, and what becomes of it.

import type { Realization } from "../../package/index.js";
import { byId, html, messageOf, showError } from "../dom.js";
import { type Language, type Loaded, written } from "../language.js";
import { showAnalysis } from "./analysis.js";
import { formatted } from "./json.js";
import { Switches } from "./switches.js";

const ORDERS = 4;

export class PlanView {
  readonly #editor = byId<HTMLTextAreaElement>("plan");
  readonly #example = byId<HTMLSelectElement>("example");
  readonly #results = [byId("sentence"), byId("analysis")];
  readonly #switches = new Switches(this.#editor, () => this.#edited());
  /** What was typed, by language and example, so that choosing another loses nothing. */
  readonly #drafts = new Map<string, string>();
  #language: Language | undefined;
  #loaded: Loaded | undefined;

  constructor() {
    this.#editor.addEventListener("input", () => {
      this.#switches.follow(this.#editor.value);
      this.#edited();
    });
    this.#example.addEventListener("change", () => this.#open());
    byId("reset").addEventListener("click", () => {
      this.#drafts.delete(this.#key);
      this.#open();
      this.#example.focus();
    });
  }

  /** Shows a language's plans, which can be edited while its model loads. */
  choose(language: Language): void {
    const index = Math.max(this.#example.selectedIndex, 0);
    this.#language = language;
    this.#loaded = undefined;
    this.#example.replaceChildren(...Object.keys(language.examples).map((title) => html("option", {}, title)));
    this.#example.selectedIndex = index;
    showError(this.#editor, "", []);
    this.#results.forEach((result) => result.classList.add("stale"));
    this.#open();
  }

  use(loaded: Loaded): void {
    this.#loaded = loaded;
    this.#realize();
  }

  get #key(): string {
    return `${this.#language?.code} ${this.#example.value}`;
  }

  #open(): void {
    const draft = this.#drafts.get(this.#key);
    this.#editor.value = draft ?? formatted(this.#language?.examples[this.#example.value]);
    byId("reset").hidden = draft === undefined;
    this.#switches.follow(this.#editor.value);
    this.#realize();
  }

  #edited(): void {
    this.#drafts.set(this.#key, this.#editor.value);
    byId("reset").hidden = false;
    this.#realize();
  }

  #realize(): void {
    this.#editor.rows = Math.min(Math.max(this.#editor.value.split("\n").length + 1, 10), 24);
    byId("warnings").replaceChildren();
    if (!this.#loaded) return;
    try {
      const texts = this.#loaded.realizer.nBest(this.#editor.value, ORDERS);
      this.#offer(texts, this.#loaded.language);
      showError(this.#editor, "", this.#results);
      byId("warnings").append(...texts[0]!.warnings.map((warning) => html("li", {}, warning)));
    } catch (error) {
      showError(this.#editor, messageOf(error), this.#results);
    }
  }

  #offer(texts: Realization[], language: Language): void {
    const buttons = texts.map(({ text }) => html("button", {}, text));
    const show = (chosen: number): void => {
      buttons.forEach((button, index) => (button.ariaPressed = String(index === chosen)));
      showAnalysis(texts[chosen]!, language);
    };
    buttons.forEach((button, index) => button.addEventListener("click", () => show(index)));
    const items = texts.length > 1 ? buttons.map((button) => html("li", {}, button)) : [];
    Object.assign(byId("orders"), written(language)).replaceChildren(...items);
    byId("orders-note").textContent =
      texts.length > 1 ? "The likeliest is first. The others may be odd, or wrong." : "The grammar settles the order.";
    show(0);
  }
}
