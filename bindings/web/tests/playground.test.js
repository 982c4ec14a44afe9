// The built page in headless Chromium. BINLIN_SCREENSHOTS names a folder for pictures of it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

import { SITE, openSite } from "../tools/site.js";

const { browser, origin, close } = await openSite();
after(close);

const ready = (page) => page.locator("#sentence:not(.stale):not(:empty)").waitFor({ state: "attached" });
const sentence = (page) => page.textContent("#sentence");

async function picture(page, name) {
  const folder = process.env.BINLIN_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: name !== "playground" });
}

/** Each test also fails if the page throws, breaks its security policy or calls another host. */
function visit(name, { code = "en", width = 1200, prepare = () => {}, waits = true }, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width, height: 860 } });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
    await prepare(page);
    await page.goto(`${origin}/#${code}`);
    if (waits) await ready(page);
    await body(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

visit("each switch changes the sentence and the plan", { code: "fr" }, async (page) => {
  assert.equal(await sentence(page), "Le livreur a livré tes 3 colis.");
  for (const key of ["polite", "negated", "passive"]) await page.check(`#${key}`);
  assert.equal(await sentence(page), "Vos 3 colis n'ont pas été livrés par le livreur.");
  await picture(page, "playground");
  await page.uncheck("#passive");
  await page.uncheck("#negated");
  await page.check("#question");
  await page.selectOption("#tense", "future");
  await page.fill("#count", "");
  await page.fill("#count", "12");
  assert.match(await sentence(page), /^Le livreur livrera-t-il vos 12 colis\s\?$/);
  const plan = JSON.parse(await page.inputValue("#plan"));
  assert.deepEqual([plan.tense, plan.negated, plan.object.count], ["future", undefined, 12]);
  assert.match(await page.textContent("footer"), /LGPL-LR.*Sequoia/s);
});

visit("every example of every model is said without a warning or a guess", {}, async (page) => {
  const codes = await page.locator("#language option").evaluateAll((all) => all.map(({ value }) => `${value}.binlin`));
  assert.deepEqual(codes.toSorted(), readdirSync(join(SITE, "models")));
  for (const index of codes.keys()) {
    await page.selectOption("#language", { index });
    await ready(page);
    await page.selectOption("#example", { index: 0 });
    assert.equal(await page.textContent("#ordered"), await sentence(page));
    for (const label of await page.locator("#example option").allTextContents()) {
      await page.selectOption("#example", { label });
      const doubts = await page.locator("#plan-error:not(:empty), #warnings li, #sentence mark").allTextContents();
      assert.deepEqual(doubts, [], `${codes[index]}: ${label}`);
    }
  }
});

visit("an error loses nothing that was typed, and typed text stays text", {}, async (page) => {
  const typed = '{"verb": "go", "tense": "pats"}';
  await page.fill("#plan", typed);
  assert.match(await page.textContent("#plan-error"), /`tense`.*past/);
  await page.selectOption("#language", "de");
  await page.selectOption("#language", "en");
  await page.locator("#plan-error:not(:empty)").waitFor();
  assert.equal(await page.inputValue("#plan"), typed);

  const markup = "<img src=x onerror=alert(1)>";
  await page.fill("#plan", JSON.stringify({ verb: "blorf", tense: "past", subject: { text: markup } }));
  assert.equal(await sentence(page), `${markup} blorfed.`);
  assert.deepEqual(await page.locator("#sentence mark").allTextContents(), ["blorfed"]);
  await page.fill("#plan", JSON.stringify({ verb: "go", [markup]: 1 }));
  assert.equal(await page.locator("img").count(), 0);
  await page.click("#reset");
  assert.equal(await sentence(page), "The courier delivered your 3 parcels.");
});

visit("a switch keeps the spelling of keys and numbers", {}, async (page) => {
  await page.fill("#plan", '{"Verb": "see", "Tense": "past", "subject": {"person": 1}, "object": {"noun": "ox", "count": 2.0}}');
  await page.selectOption("#tense", "future");
  assert.equal(await sentence(page), "I will see 2.0 oxen.");
});

visit("an error is in sight below a long plan", { code: "fi" }, async (page) => {
  await page.selectOption("#example", "A relative clause");
  await page.check("#passive");
  const { y, height } = await page.locator("#plan-error").boundingBox();
  assert.ok(y + height <= page.viewportSize().height);
  await picture(page, "error");
});

visit("another order can be chosen", { code: "cs" }, async (page) => {
  const [first, other] = [await sentence(page), page.locator("#orders button").nth(1)];
  await other.click();
  assert.notEqual(await sentence(page), first);
  assert.equal(await sentence(page), await other.textContent());
});

visit("Arabic runs right to left, at a phone's width", { code: "ar", width: 360 }, async (page) => {
  assert.equal(await page.getAttribute("#sentence", "dir"), "rtl");
  const places = await page.locator("#tree .tag").evaluateAll((all) => all.map((tag) => Number(tag.getAttribute("x"))));
  assert.ok(places.length > 3 && places.every((place, index) => index === 0 || place < places[index - 1]));
  for (const tab of ["plan", "insertion"]) {
    await page.click(`#${tab}-tab`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await picture(page, `phone-${tab}`);
  }
});

visit("the keyboard alone flips a switch and steps through an insertion", {}, async (page) => {
  const tabTo = async (id, key = "Tab") => {
    for (let presses = 0; (await page.evaluate(() => document.activeElement.id)) !== id; presses += 1) {
      assert.ok(presses < 20, `${id} cannot be reached`);
      await page.keyboard.press(key);
    }
  };
  await tabTo("negated");
  await page.keyboard.press("Space");
  assert.equal(await sentence(page), "The courier did not deliver your 3 parcels.");
  await tabTo("plan-tab", "Shift+Tab");
  await page.keyboard.press("ArrowRight");
  await tabTo("next");
  for (let step = 0; step < 4; step += 1) await page.keyboard.press("Enter");
  assert.match(await page.textContent("#step-text"), /^Step 5 of/);
  await picture(page, "insertion");
  await tabTo("step");
  await page.keyboard.press("End");
  assert.equal(await page.innerText("#ordered"), "The courier delivered your 3 parcels.");
});

visit("pasted CoNLL-U is shuffled, and its faults are shown", {}, async (page) => {
  const sample = readFileSync(resolve(SITE, "../../../examples/data/sample.conllu"), "utf8");
  await page.click("#insertion-tab");
  await page.fill("#conllu", sample);
  await page.selectOption("#chosen", "2");
  assert.match(await page.textContent("#narration"), /^In the family of see, have comes before see\./);
  const before = await page.textContent("#shuffled");
  await page.click("#shuffle");
  assert.notEqual(await page.textContent("#shuffled"), before);
  const broken = sample.replace("5\tobj", "9\tobj");
  await page.fill("#conllu", broken);
  assert.match(await page.textContent("#conllu-error"), /^text:1: /);
  await page.click("#plan-tab");
  await page.check("#question");
  assert.equal(await page.inputValue("#conllu"), broken);
});

const held = [];
const hold = (page) => page.route("**/en.binlin", (route) => held.push(route), { times: 1 });
visit("it shows progress, and a failed download can be tried again", { prepare: hold, waits: false }, async (page) => {
  await page.getByText("Loading English").waitFor();
  await page.fill("#plan", '{"noun": "ox", "count": 2}');
  await held[0].fulfill({ status: 503 });
  assert.match(await page.textContent("#load-error:not(:empty)"), /503/);
  await page.click("#retry");
  await ready(page);
  assert.equal(await sentence(page), "2 oxen");
  assert.match(await page.textContent("#loading-text"), /(\d\.\d) of \1 MB/);
  assert.ok(await page.isHidden("#loading"));
});
