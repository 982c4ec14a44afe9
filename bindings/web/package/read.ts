import { BinlinError, type Culprit } from "./error.js";
import type { Progress, Source } from "./types.js";

async function download(address: string | URL, onProgress?: Progress): Promise<Uint8Array> {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const length = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      loaded += chunk.length;
      onProgress?.(loaded, length || undefined);
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** The bytes of a source. `culprit` is blamed if they cannot be had. */
export async function read(source: Source, culprit: Culprit, onProgress?: Progress): Promise<Uint8Array> {
  if (source instanceof Uint8Array) return source;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  // Unlike an import, this needs nothing of a bundler.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const address = String(source);
  const isRemote = !files || /^(https?|data|blob):/.test(address);
  try {
    if (isRemote) return await download(source, onProgress);
    return await files.readFile(address.startsWith("file:") ? new URL(address) : address);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    const remedy = isRemote ? "check the address and the connection" : "give a path, or what import.meta.resolve gives";
    throw new BinlinError(culprit, `cannot load ${address}: ${reason}; ${remedy}`, { cause });
  }
}
