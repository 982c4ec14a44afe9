import { Fault } from "./wasm/binlin.js";

export type Culprit = "input" | "model" | "grammar" | "other";

/** Its message names the cause, the place and the remedy. */
export class BinlinError extends Error {
  override readonly name = "BinlinError";
  /** What is at fault. */
  readonly culprit: Culprit;

  constructor(culprit: Culprit, message: string, options?: ErrorOptions) {
    super(message, options);
    this.culprit = culprit;
  }
}

/** Calls into the module, and turns its faults into errors. */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (!(thrown instanceof Fault)) throw thrown;
    const error = new BinlinError(thrown.culprit as Culprit, thrown.message);
    thrown.free();
    throw error;
  }
}
