import type { DataSource, Metadata } from "../package/index.js";
import { byId, html } from "./dom.js";

function link(address: string, text: string): Node | string {
  return /^https?:/.test(address) ? html("a", { href: address, rel: "noreferrer" }, text) : text;
}

function item({ name, url, licence, licence_url, credit, copyright, changes }: DataSource): HTMLElement {
  const notices = [credit, copyright, changes && `Changes: ${changes}`].filter(Boolean).map((notice) => notice.replace(/\.?$/, "."));
  return html("li", {}, link(url, name), " (", link(licence_url, licence), "). ", notices.join(" "));
}

export function showCredits(metadata: Metadata | undefined): void {
  byId("licence").textContent = metadata ? `It is under ${metadata.licence}, and learned from:` : "";
  byId("sources").replaceChildren(...(metadata?.sources.map(item) ?? []));
}
