// The package as a user has it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

const HERE = resolve(import.meta.dirname, "..");
const ROOT = resolve(HERE, "../..");
const PLANS = process.env.BINLIN_PLANS ?? join(ROOT, "tests/data/fresh/plans/1.jsonl");
const project = mkdtempSync(join(tmpdir(), "binlin-"));
const run = (program, args, options) => execFileSync(program, args, { cwd: project, encoding: "utf8", ...options });
after(() => rmSync(project, { recursive: true }));

writeFileSync(join(project, "package.json"), '{"type": "module"}');
writeFileSync(join(project, "user.js"), 'export * from "binlin"; export const find = (name) => import.meta.resolve(name);');
run("npm", ["install", "--offline", "--silent", `./${run("npm", ["pack", "--silent", HERE]).trim()}`]);
const { Realizer, BinlinError, find } = await import(pathToFileURL(join(project, "user.js")));
const load = (code, options) => Realizer.load(find(`binlin/models/${code}.binlin`), options);
const english = await load("en");
const fault = (culprit, message) => (error) => error instanceof BinlinError && error.culprit === culprit && message.test(error.message);

test("every plan gives the program's text, alone and in a batch", async () => {
  const cases = readFileSync(PLANS, "utf8").trim().split("\n").map(JSON.parse);
  const codes = new Set(cases.map(({ lang }) => lang));
  assert.equal(codes.size, 11);
  for (const code of codes) {
    const plans = cases.filter(({ lang }) => lang === code).map(({ plan }) => plan);
    const input = plans.map((plan) => JSON.stringify(plan)).join("\n");
    const expected = run(join(ROOT, "target/release/binlin"), ["realize", "--lang", code], { input }).trimEnd().split("\n");
    const realizer = await load(code);
    assert.deepEqual(plans.map((plan) => realizer.realize(plan).text), expected);
    assert.deepEqual(realizer.realizeBatch(plans).map(({ text }) => text), expected);
    realizer.free();
  }
});

/** Compiles and runs TypeScript, and gives what it prints. */
function runTyped(code) {
  writeFileSync(join(project, "typed.ts"), code);
  run("node", [join(HERE, "node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "typed.ts"]);
  return run("node", ["typed.js"]);
}

test("the manual's code type-checks, and prints what its comments say", () => {
  const [, code] = readFileSync(join(ROOT, "docs/javascript.md"), "utf8").match(/```ts\n(.*?)```/s);
  const promised = [...code.matchAll(/console\.log.* \/\/ (.*)/g)].map(([, line]) => `${line}\n`);
  assert.equal(runTyped(code), promised.join(""));
});

test("the types take real plans and trees, and refuse slips", () => {
  const inputs = (file, key) => readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.stringify(JSON.parse(line)[key]));
  const [plans, trees] = [inputs(PLANS, "plan"), inputs(join(ROOT, "tests/data/fresh/3.jsonl"), "tree")];
  const slips = ['{ verb: "go", tense: "pats" }', '{ verb: "go", tence: "past" }', '{ verb: "go", subject: { money: 3 } }'];
  const code = `import type { Plan, Tree } from "binlin";
    const plans: Plan[] = [${plans}];
    const trees: Tree[] = [${trees}];
    ${slips.map((slip) => `// @ts-expect-error\nplans.push(${slip});`).join("\n")}
    console.log(plans.length + trees.length);`;
  assert.equal(Number(runTyped(code)), plans.length + slips.length + trees.length);
});

test("spans index the string", () => {
  const subject = { text: "Zoë 🦉", id: "who" };
  const { text, words, phrases } = english.realize({ verb: "see", subject, object: { noun: "café", plural: true } });
  assert.equal(text.slice(phrases[0].span.start, phrases[0].span.end), "Zoë 🦉");
  assert.deepEqual(words.map(({ span }) => text.slice(span.start, span.end)), words.map(({ form }) => form));
  assert.equal(words[words.find(({ deprel }) => deprel === "obj").head].lemma, "see");
});

test("trees, CoNLL-U, n-best lists and single words", async () => {
  assert.equal(english.realize({ lemma: "ox", upos: "NOUN", feats: { Number: "Plur" } }).text, "Oxen");
  const sample = readFileSync(join(ROOT, "examples/data/sample.conllu"), "utf8");
  assert.equal(english.realizeConllu(`\ufeff${sample.replaceAll("\n", "\r\n")}`)[1].text, "Has she seen them?");
  const texts = (await load("cs")).nBest({ verb: "číst", subject: { name: "Jan" }, object: { noun: "kniha" } }, 2);
  assert.equal(new Set(texts.map(({ text }) => text)).size, 2);
  assert.equal(english.inflect("child", "NOUN", { Number: "Plur" }).text, "children");
  assert.equal(english.inflect("go", "VERB", "Tense=Past|VerbForm=Part").text, "gone");
  const traces = [1, 2].map((seed) => english.traceInsertion(sample, { seed })[0].sentence);
  assert.equal(traces[0].text, traces[1].text);
  assert.notDeepEqual(traces[0].words, traces[1].words);
});

test("options, lexicons and markup", async () => {
  const plan = { verb: "exist", negated: true, subject: { noun: "index", plural: true, id: "it" } };
  const bytes = readFileSync(new URL(find("binlin/models/en.binlin")));
  for (const lexicon of [[{ lemma: "index", forms: { "Number=Plur": "ind<ces" } }], "lemma,feats,form\nindex,Number=Plur,ind<ces"]) {
    const realizer = await Realizer.load(bytes, { lexicon, contractions: true });
    assert.equal(realizer.realize(plan).text, "Ind<ces don't exist.");
    assert.match(realizer.toHtml(plan, { it: "/i" }), /^<a href="\/i">Ind&lt;ces<\/a>/);
    assert.match(realizer.toMarkdown(plan, { it: "/i" }), /^\[Ind\\<ces\]\(\/i\)/);
  }
});

test("errors and warnings have the library's messages", async () => {
  assert.throws(() => english.realize({ verb: "go", tense: "pats" }), fault("input", /`tense`.*past/));
  assert.throws(() => english.realizeBatch([{ noun: "a" }, { nuon: "b" }]), fault("input", /^inputs\[1\]: .*`noun`/));
  for (const input of [undefined, null, 3, [], "{"]) assert.throws(() => english.realize(input), BinlinError);
  assert.throws(() => english.realize({ noun: "cat", count: NaN }), fault("input", /`count` is NaN/));
  assert.match(english.inflect("cat", "NOUN", { Number: "Plural" }).warnings[0], /Number=Plur`/);
  await assert.rejects(load("en").then((freed) => (freed.free(), freed.free(), freed.realize({}))), fault("model", /freed/));
  assert.throws(() => english.inflect(3, "NOUN"), TypeError);
  await assert.rejects(Realizer.load("fr"), fault("model", /cannot load fr.*import\.meta\.resolve/));
  await assert.rejects(Realizer.load(new Uint8Array(99)), fault("model", /not a binlin model/));
  await assert.rejects(load("en", { contraction: true }), fault("input", /contractions/));
  assert.match(english.realize({ lemma: "ox", upos: "NOUN", feats: "Number=Plural" }).warnings[0], /Number=Plur`/);
});

test("no depth of input exhausts the stack", () => {
  for (const depth of [10, 30, 60, 120, 250, 500, 1000, 20_000]) {
    const plan = '{"noun": "cat", "possessor": '.repeat(depth) + '{"person": 1}' + "}".repeat(depth);
    const tree = '{"lemma": "cat", "upos": "NOUN", "deprel": "nmod", "children": ['.repeat(depth) + "]}".repeat(depth);
    const row = (_, index) => `${index + 1}\t_\tcat\tNOUN\t_\t_\t${index}\t${index ? "nmod" : "root"}\t_\t_\n`;
    const chain = Array.from({ length: depth }, row).join("");
    for (const call of [() => english.realize(plan), () => english.realize(tree), () => english.realizeConllu(chain)[0]]) {
      try {
        assert.match(call().text, /cat/);
      } catch (error) {
        assert.ok(error instanceof BinlinError && depth > 30, error);
      }
    }
  }
});

test("it has the crates' version, and each model's terms", () => {
  const installed = join(project, "node_modules/binlin");
  const { version, license } = JSON.parse(readFileSync(join(installed, "package.json")));
  assert.ok(readFileSync(join(ROOT, "Cargo.toml"), "utf8").includes(`\nversion = "${version}"`));
  assert.ok(existsSync(join(installed, "dist/licenses/LICENSE")) && existsSync(new URL(find("binlin/binlin.wasm"))));
  assert.ok(english.metadata.sources.every(({ licence, credit }) => licence && credit));
  for (const model of readdirSync(join(ROOT, "crates/models"))) {
    for (const text of readdirSync(join(ROOT, "crates/models", model, "licenses"))) {
      assert.ok(license.includes(text.replace(".txt", "")) && existsSync(join(installed, "dist/licenses", model, text)), text);
    }
  }
});
