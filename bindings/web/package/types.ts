import type { Plan } from "./plan.js";

export type { Plan };

/** A word and its dependents. */
export interface Tree {
  lemma: string;
  upos: string;
  /** The relation to the head, which every child needs. */
  deprel?: string;
  /** Their order means nothing. */
  children?: readonly Tree[];
  /** An object, or a string such as `"Number=Plur|Person=3"`. */
  feats?: Record<string, string | number> | string;
  xpos?: string;
  /** Keeps the lemma byte for byte. */
  verbatim?: boolean;
  /** A name that is passed through to the result. */
  id?: string | number;
  /** Ranked siblings ascend, with their head as 0. */
  rank?: number;
  /** Siblings of one `group` that have it ascend, wherever their head is. */
  order?: number;
  group?: number;
  /** Its side of the head. */
  side?: "before" | "after";
  /** Its end of the head's phrase. */
  edge?: "first" | "last";
}

/** A plan or a tree, or its JSON. Any object is taken, and checked when it is realized. */
export type Input = Plan | object | string;

/** A file's address, a path in Node, or its bytes. */
export type Source = string | URL | Uint8Array | ArrayBuffer;

/** `text.slice(start, end)` is what it covers. */
export interface Span {
  start: number;
  end: number;
}

/** One word of a text. */
export interface Word {
  /** The name that the caller gave it. */
  id: string | null;
  lemma: string;
  form: string;
  upos: string;
  /** Its features, completed. */
  feats: Record<string, string>;
  /** The index of its head in `words`, or null for a root. */
  head: number | null;
  deprel: string;
  /** Its place among the words of the text, from 0. */
  position: number;
  /** The words of a contraction share theirs. */
  span: Span;
  /** A guessed form was made by analogy with other words, and may be wrong. */
  source: "user" | "attested" | "guessed";
  /** Whether it was added to a deep tree. */
  added: boolean;
}

/** One word, inflected out of context. */
export interface Form {
  text: string;
  source: Word["source"];
  /** The tags that the model does not know, and so ignored. */
  warnings: string[];
}

/** A phrase that was given an id. */
export interface Phrase {
  id: string;
  /** From its first word to its last. */
  span: Span;
  /** Each run of its words. There are several if other words come between. */
  pieces: Span[];
}

/** A finished sentence or paragraph. */
export interface Realization {
  text: string;
  /** The log of how much less likely this order is than the first of an n-best list, which has 0. */
  score: number;
  /** In the order of the input. Sort them by `position` for that of the text. */
  words: Word[];
  phrases: Phrase[];
  /** What in the input has no effect on the text. */
  warnings: string[];
}

/** How one dependent found its place in the binary tree of its head. The numbers are indices into `words`. */
export interface Insertion {
  head: number;
  word: number;
  /** Each word that it met on its way down, and the side of that word to which it went. */
  path: [node: number, side: "before" | "after"][];
}

/** A shuffled tree, and each step of its ordering. */
export interface Trace {
  /** Its `words` are in the shuffled order. */
  sentence: Realization;
  insertions: Insertion[];
}

/** A treebank or a dictionary that a model learned from. */
export interface DataSource {
  name: string;
  url: string;
  licence: string;
  licence_url: string;
  credit: string;
  copyright: string;
  changes: string;
}

/** What a model says about itself. */
export interface Metadata {
  language: string;
  treebank: string;
  licence: string;
  credit: string;
  /** An application that ships the model must show these. */
  sources: DataSource[];
}

/** An entry of a lexicon, which overrides the model. */
export interface Entry {
  lemma: string;
  upos?: string;
  /** A form for each set of features, such as `"Number=Plur"`. */
  forms?: Record<string, string>;
  gender?: "Masc" | "Fem" | "Neut" | "Com";
  sound?: "vowel" | "consonant";
}

/** `total` is unknown if the server compresses the file or does not give its size. */
export type Progress = (loaded: number, total: number | undefined) => void;

export interface Options {
  /** Entries, or the text of a lexicon file in JSON, TSV or CSV. */
  lexicon?: readonly Entry[] | string;
  /** Prose fit to print (the default), or as the treebank's authors wrote. */
  style?: "edited" | "corpus";
  search?: "best" | "insertion" | "easy-first" | "votes";
  /** Keep every phrase in one piece. */
  projective?: boolean;
  /** Write "don't" and "we'll" in English. */
  contractions?: boolean;
  oxfordComma?: boolean;
  /** Is told of the bytes of the model as they arrive. */
  onProgress?: Progress;
  /** The file `binlin/binlin.wasm`, if a bundler has parted it from the package's code. Only the first load reads it. */
  wasm?: Source;
}
