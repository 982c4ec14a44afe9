import type { Realizer } from "../package/index.js";

/** An item of `languages.json`. */
export interface Language {
  code: string;
  name: string;
  direction: "ltr" | "rtl";
  examples: Record<string, object>;
}

/** A language whose model has arrived. */
export interface Loaded {
  language: Language;
  realizer: Realizer;
}

/** The attributes of an element that holds text in a language. */
export function written({ code, direction }: Language): { lang: string; dir: string } {
  return { lang: code, dir: direction };
}
