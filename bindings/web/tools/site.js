// The built site and a headless Chromium, for the tests and the benchmark.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";

import { chromium } from "playwright-core";
import sirv from "sirv";

export const SITE = join(import.meta.dirname, "../dist");

/** The variable CHROMIUM names the browser, if it is not on the path. */
export async function openSite() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  const server = createServer(sirv(SITE)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { browser, origin: `http://127.0.0.1:${port}`, close: () => browser.close().then(() => server.close()) };
}
