// Strings become text nodes here, so nothing that the user types is read as markup.

type Child = Node | string;
type Attributes = Record<string, string | number>;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

function filled<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html(tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows an error, or none, beside a field. What the field last gave is dimmed meanwhile. */
export function showError(field: HTMLElement, message: string, results: HTMLElement[]): void {
  const beside = byId(`${field.id}-error`);
  // A screen reader would say it again at each keystroke.
  if (beside.textContent !== message) beside.textContent = message;
  field.ariaInvalid = String(message !== "");
  for (const result of results) result.classList.toggle("stale", message !== "");
}
