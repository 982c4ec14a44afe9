import { showCredits } from "./credits.js";
import { byId, html, messageOf } from "./dom.js";
import { InsertionView } from "./insertion/view.js";
import type { Language } from "./language.js";
import { loadModel } from "./models.js";
import { PlanView } from "./plan/view.js";
import { setUpTabs } from "./tabs.js";

const choice = byId<HTMLSelectElement>("language");
const insertion = new InsertionView();
const plan = new PlanView();
let languages: Language[] | undefined;

async function chosenLanguage(): Promise<Language> {
  if (!languages) {
    languages = (await (await fetch("languages.json")).json()) as Language[];
    choice.replaceChildren(...languages.map(({ code, name }) => html("option", { value: code }, name)));
  }
  choice.value = languages.find(({ code }) => `#${code}` === location.hash)?.code ?? "en";
  return languages[choice.selectedIndex]!;
}

async function start(): Promise<void> {
  byId("load-failure").hidden = true;
  let language: Language | undefined;
  // The user may choose another language while this one loads.
  const isWanted = (): boolean => !language || language.code === choice.value;
  try {
    language = await chosenLanguage();
    plan.choose(language);
    insertion.use(undefined);
    showCredits(undefined);
    const realizer = await loadModel(language, isWanted);
    if (!realizer || !isWanted()) return;
    const loaded = { language, realizer };
    showCredits(loaded.realizer.metadata);
    plan.use(loaded);
    insertion.use(loaded);
  } catch (error) {
    if (!isWanted()) return;
    byId("load-error").textContent = messageOf(error);
    byId("load-failure").hidden = false;
  }
  byId("loading").hidden = true;
}

setUpTabs();
// The address holds the choice, so that a link can name a language.
choice.addEventListener("change", () => {
  history.replaceState(null, "", `#${choice.value}`);
  void start();
});
addEventListener("hashchange", () => void start());
byId("retry").addEventListener("click", () => void start());
void start();
