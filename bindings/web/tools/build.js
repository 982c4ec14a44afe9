// Builds `dist`, which holds the package and is the playground's site.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { compile } from "json-schema-to-typescript";

const TARGET = "wasm32-unknown-unknown";
const MODELS = "../../crates/models";

/** @param {...string} args */
function cargo(...args) {
  return execFileSync("cargo", args, { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });
}

/** The types of a plan, from its schema. That leaves a tree's keys open, which would let any misspelt key pass. */
function planTypes() {
  const schema = JSON.parse(readFileSync("../../docs/plan.schema.json", "utf8"));
  schema.$defs.tree = { tsType: 'import("./types.js").Tree' };
  return compile({ ...schema, title: "Plan", description: schema.title }, "Plan", { ignoreMinAndMaxItems: true });
}

process.chdir(join(import.meta.dirname, ".."));
/** @type {{target_directory: string}} */
const workspace = JSON.parse(cargo("metadata", "--format-version=1", "--no-deps"));
const module = join(workspace.target_directory, TARGET, "web", "binlin_web.wasm");
cargo("build", "--locked", "--package=binlin-web", "--profile=web", `--target=${TARGET}`);
cargo("run", "--locked", "--package=binlin-bindgen", "--profile=unoptimised", "--", module, "package/wasm");

writeFileSync("package/plan.ts", await planTypes());
rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
cpSync("package/wasm", "dist/package/wasm", { recursive: true });
cpSync("playground/static", "dist", { recursive: true });
cpSync("../../crates/binlin/LICENSE", "dist/licenses/LICENSE", { dereference: true });
for (const name of readdirSync(MODELS)) {
  const file = `${name.replace("binlin-model-", "")}.binlin`;
  cpSync(join(MODELS, name, file), join("dist/models", file));
  cpSync(join(MODELS, name, "README.md"), join("dist/licenses", name, "README.md"));
  cpSync(join(MODELS, name, "licenses"), join("dist/licenses", name), { recursive: true });
}
