// Measures the built package, for docs/performance.md. It needs an idle machine, and Chromium.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { openSite } from "./site.js";

const ROUNDS = 9;

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/**
 * Runs in a fresh process or page. It gives the milliseconds of a first sentence, and of each later one.
 * @param {string} dist
 */
async function measure(dist) {
  const subject = { noun: "child", plural: true, article: "definite" };
  const plan = { verb: "eat", tense: "past", subject, object: { noun: "apple", article: "indefinite", adjectives: ["enormous"] } };
  const start = performance.now();
  const { Realizer } = await import(`${dist}/package/index.js`);
  const english = await Realizer.load(`${dist}/models/en.binlin`);
  english.realize(plan);
  const first = performance.now();
  for (let turn = 0; turn < 2000; turn += 1) english.realize(plan);
  return [first - start, (performance.now() - first) / 2000];
}

/** @param {string} name @param {() => Promise<number[]>} once */
async function report(name, once) {
  /** @type {number[][]} */
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await once());
  const [first, later] = [0, 1].map((column) => median(rounds.map((round) => round[column] ?? NaN)).toPrecision(3));
  console.log(`${name}: a first sentence in ${first} ms, and a later one in ${later} ms`);
}

const dist = new URL("../dist", import.meta.url).href;
const module = readFileSync(new URL(`${dist}/package/wasm/binlin_bg.wasm`));
const sizes = [module, gzipSync(module, { level: 9 }), brotliCompressSync(module)].map(({ length }) => (length / 1e6).toFixed(2));
console.log(`The module: ${sizes[0]} MB, or ${sizes[1]} with gzip and ${sizes[2]} with Brotli`);

const script = `(${measure})(${JSON.stringify(dist)}).then((times) => console.log(JSON.stringify(times)))`;
await report("Node", async () => JSON.parse(execFileSync(process.execPath, ["-e", script], { encoding: "utf8" })));

const { browser, origin, close } = await openSite();
await report("Chromium", async () => {
  const page = await browser.newPage();
  await page.goto(`${origin}/style.css`);
  return page.evaluate(measure, origin).finally(() => page.close());
});
await close();
