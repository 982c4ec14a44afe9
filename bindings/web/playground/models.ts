import { Realizer } from "../package/index.js";
import { byId } from "./dom.js";
import type { Language } from "./language.js";

/** The arrow keys choose each language that they pass, which is no reason to download it. */
const PAUSE_MS = 300;
const realizers = new Map<string, Promise<Realizer>>();

function showProgress(name: string, loaded = 0, total?: number): void {
  const bar = byId<HTMLProgressElement>("progress");
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  const amount = total ? `${megabytes(loaded)} of ${megabytes(total)}` : megabytes(loaded);
  byId("loading-text").textContent = `Loading ${name}: ${amount} MB`;
  if (total) bar.value = loaded / total;
  else bar.removeAttribute("value");
}

/** Downloads each model once, and shows the progress while it is wanted. */
export async function loadModel({ code, name }: Language, isWanted: () => boolean): Promise<Realizer | undefined> {
  byId("loading").hidden = false;
  showProgress(name);
  if (realizers.size > 0 && !realizers.has(code)) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (!isWanted()) return undefined;
  }
  const onProgress = (loaded: number, total?: number): void => {
    if (isWanted()) showProgress(name, loaded, total);
  };
  const realizer = realizers.get(code) ?? Realizer.load(`models/${code}.binlin`, { onProgress });
  realizers.set(code, realizer);
  realizer.catch(() => realizers.delete(code));
  return realizer;
}
