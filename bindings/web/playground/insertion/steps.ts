import type { Insertion } from "../../package/index.js";

/** One comparison: the word of `insertion` meets the node at `depth` of its path. */
export interface Step {
  insertion: Insertion;
  depth: number;
  /** Whether the word finds a free place there. */
  settles: boolean;
  /** The insertions into this family that are complete after this step. */
  done: Insertion[];
}

/** A step is worked out when it is asked for, since a large family has very many. */
export class Steps {
  readonly #insertions: Insertion[];
  readonly length: number;

  constructor(insertions: Insertion[]) {
    this.#insertions = insertions;
    this.length = insertions.reduce((sum, { path }) => sum + path.length, 0);
  }

  at(index: number): Step | undefined {
    let depth = index;
    for (const [number, insertion] of this.#insertions.entries()) {
      if (depth >= 0 && depth < insertion.path.length) {
        const settles = depth === insertion.path.length - 1;
        const earlier = this.#insertions.slice(0, number + Number(settles));
        return { insertion, depth, settles, done: earlier.filter(({ head }) => head === insertion.head) };
      }
      depth -= insertion.path.length;
    }
    return undefined;
  }
}
