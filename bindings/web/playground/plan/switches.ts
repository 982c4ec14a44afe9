// Controls that each stand for a key of the plan. The JSON is the only state.

import { byId } from "../dom.js";
import { formatted } from "./json.js";

type Phrase = Record<string, unknown>;
type Control = HTMLInputElement | HTMLSelectElement;

/** A number that JavaScript would write otherwise, such as 2.0, is kept in a string. */
function keepingDigits(_: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === "number" && context?.source && context.source !== String(value) ? context.source : value;
}

/** How a phrase spells a key, since any letter case will do. */
function spelling(phrase: Phrase, key: string): string {
  return Object.keys(phrase).find((own) => own.trim().toLowerCase() === key) ?? key;
}

/** Every object in a plan, the nearest to the top first. */
function phrases(json: string): Phrase[] {
  let values: unknown[];
  try {
    values = [JSON.parse(json, keepingDigits)];
  } catch {
    return [];
  }
  const isObject = (value: unknown): value is Phrase => typeof value === "object" && value !== null;
  for (const value of values) {
    if (isObject(value)) Object.values(value).forEach((inner) => values.push(inner));
  }
  return values.filter(isObject);
}

function firstWith(all: Phrase[], keys: string[]): Phrase[] {
  return all.filter((phrase) => keys.some((key) => spelling(phrase, key) in phrase)).slice(0, 1);
}

/** The phrases that a key belongs to. */
function owners(all: Phrase[], key: string): Phrase[] {
  if (key === "polite") return all.filter((phrase) => Number(phrase[spelling(phrase, "person")]) === 2);
  if (key === "count") return [...firstWith(all, ["count"]), ...firstWith(all, ["noun"])].slice(0, 1);
  return firstWith(all, key === "passive" ? ["verb"] : ["verb", "be", "exists"]);
}

function isCheckbox(control: Control): control is HTMLInputElement {
  return control.type === "checkbox";
}

/** A count stays in digits if a number would lose some, as 1.50 does. */
function valueOf(control: Control): unknown {
  if (isCheckbox(control)) return control.checked || undefined;
  const number = Number(control.value);
  return String(number) === control.value ? number : control.value;
}

export class Switches {
  readonly #controls = [...byId("switches").querySelectorAll<Control>("input, select")];

  constructor(editor: HTMLTextAreaElement, onChange: () => void) {
    for (const control of this.#controls) {
      control.addEventListener("input", () => {
        const all = phrases(editor.value);
        // A count is empty for a moment while it is typed over.
        if (all.length === 0 || control.value === "") return;
        for (const owner of owners(all, control.id)) {
          owner[spelling(owner, control.id)] = valueOf(control);
        }
        editor.value = formatted(JSON.parse(JSON.stringify(all[0])));
        onChange();
      });
      control.addEventListener("blur", () => this.follow(editor.value));
    }
  }

  /** Sets each control from a plan, and turns off those that it has no place for. */
  follow(json: string): void {
    const all = phrases(json);
    for (const control of this.#controls) {
      const [owner] = owners(all, control.id);
      const value = owner?.[spelling(owner, control.id)] ?? (control.id === "tense" ? "present" : "");
      control.disabled = !owner;
      if (isCheckbox(control)) control.checked = value === true;
      else control.value = typeof value === "string" || typeof value === "number" ? String(value).toLowerCase() : "";
    }
  }
}
