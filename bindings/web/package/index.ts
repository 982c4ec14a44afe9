import { BinlinError, guarded } from "./error.js";
import { read } from "./read.js";
import type { Form, Input, Metadata, Options, Realization, Source, Trace } from "./types.js";
import instantiate, { Realizer as Module } from "./wasm/binlin.js";

export { BinlinError, type Culprit } from "./error.js";
export type * from "./types.js";

let started: Promise<unknown> | undefined;

function start(wasm: Source = new URL("./wasm/binlin_bg.wasm", import.meta.url)): Promise<unknown> {
  started ??= read(wasm, "other")
    .then((bytes) => instantiate({ module_or_path: bytes }))
    .catch((cause: unknown) => {
      // So that a later load tries again.
      started = undefined;
      if (cause instanceof BinlinError) throw cause;
      const remedy = "check that the server has it, or give the address of binlin/binlin.wasm as the option `wasm`";
      throw new BinlinError("other", `the WebAssembly module did not start; ${remedy}`, { cause });
    });
  return started;
}

/** JSON would write NaN as null, which stands for a key that is left out. */
function exact(key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new BinlinError("input", `\`${key}\` is ${value}; give a finite number`);
  }
  return typeof value === "bigint" ? String(value) : value;
}

function json(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value, exact) ?? "null");
}

function parsed<T>(call: () => string): T {
  return JSON.parse(guarded(call)) as T;
}

/** The module would take a wrong type for a place in its memory. */
function text(value: string): string {
  if (typeof value !== "string") throw new TypeError(`expected a string, but got ${typeof value}`);
  return value;
}

function whole(value: number): number {
  if (!Number.isInteger(value) || value < 0) throw new RangeError(`expected a whole number, but got ${value}`);
  return Math.min(value, 2 ** 32 - 1);
}

/** Turns plans and trees into sentences. Load it once and keep it. */
export class Realizer {
  #loaded: Module | undefined;
  /** The model's language, licences and credits. */
  readonly metadata: Metadata;

  private constructor(module: Module) {
    this.#loaded = module;
    this.metadata = parsed(() => module.metadata());
  }

  get #module(): Module {
    if (!this.#loaded) throw new BinlinError("model", "this realizer has been freed; load another");
    return this.#loaded;
  }

  /** Loads a model file, such as `import.meta.resolve("binlin/models/fr.binlin")`. */
  static async load(model: Source, { onProgress, wasm, lexicon, ...options }: Options = {}): Promise<Realizer> {
    const [bytes] = await Promise.all([read(model, "model", onProgress), start(wasm)]);
    const settings = JSON.stringify({ ...options, lexicon: lexicon && json(lexicon) });
    return new Realizer(guarded(() => new Module(bytes, settings)));
  }

  /** The text of one plan or tree. */
  realize(input: Input): Realization {
    return parsed(() => this.#module.realize(json(input)));
  }

  /** The text of each plan or tree. This is faster than one at a time, and gives the same text. */
  realizeBatch(inputs: readonly Input[]): Realization[] {
    if (!Array.isArray(inputs)) throw new TypeError("give an array of plans or trees; `realize` takes one");
    return parsed(() => this.#module.realizeBatch(inputs.map(json)));
  }

  /** The text of each sentence in CoNLL-U. Warnings about the format are with the first. */
  realizeConllu(conllu: string): Realization[] {
    return parsed(() => this.#module.realizeConllu(text(conllu)));
  }

  /** Up to `count` different texts for one plan or tree, best first. */
  nBest(input: Input, count: number): Realization[] {
    return parsed(() => this.#module.nBest(json(input), whole(count)));
  }

  /** The text as escaped HTML. `links` maps the id of a phrase to an address, which is not checked. */
  toHtml(input: Input, links: Record<string, string> = {}): string {
    return guarded(() => this.#module.markup(json(input), Object.keys(links), Object.values(links).map(text), true));
  }

  /** The text as escaped Markdown, with links as in `toHtml`. */
  toMarkdown(input: Input, links: Record<string, string> = {}): string {
    return guarded(() => this.#module.markup(json(input), Object.keys(links), Object.values(links).map(text), false));
  }

  /** The form of one word, out of context. `feats` is an object, or a string such as `"Case=Gen|Number=Plur"`. */
  inflect(lemma: string, upos: string, feats: Record<string, string | number> | string = {}): Form {
    return parsed(() => this.#module.inflect(text(lemma), text(upos), JSON.stringify(feats)));
  }

  /** Shuffles each of the first `limit` trees in CoNLL-U, and orders it by BinLin's insertion into a binary tree. */
  traceInsertion(conllu: string, { seed = 1, limit = 100 }: { seed?: number; limit?: number } = {}): Trace[] {
    return parsed(() => this.#module.traceInsertion(text(conllu), whole(seed), whole(limit)));
  }

  /** Gives back the model's memory now, rather than when it is collected. The realizer cannot be used afterwards. */
  free(): void {
    this.#loaded?.free();
    this.#loaded = undefined;
  }
}
