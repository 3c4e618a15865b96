// The list of parts, and the list of hulls.

import { byId, element, inputById } from "./dom.js";
import { amount, count } from "./figures.js";
import { cssHeat } from "./palette.js";
import { heatOf, hullsOf, pathOf } from "./subject.js";

/** A longer list is slow to build and no use to read. */
const MAX_LISTED = 200;

/** The first rows of any number, and the marked one wherever it is. A row has a number for its key. */
class List {
  /** @type {number[]} */
  #keys = [];
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();
  #marked = -1;

  /**
   * @param {HTMLElement} list
   * @param {HTMLElement} footer
   * @param {(key: number) => HTMLElement} buttonOf
   */
  constructor(list, footer, buttonOf) {
    this.list = list;
    this.footer = footer;
    this.buttonOf = buttonOf;
  }

  /** @param {number[]} keys */
  fill(keys) {
    this.#keys = keys;
    const listed = keys.filter((key, index) => index < MAX_LISTED || key === this.#marked);
    this.#buttons = new Map(listed.map((key) => [key, this.buttonOf(key)]));
    this.list.replaceChildren(...[...this.#buttons.values()].map((button) => element("li", {}, button)));
    this.list.scrollTop = 0;
    this.footer.textContent = keys.length > listed.length ? `and ${count(keys.length - listed.length)} more` : "";
    this.#buttons.get(this.#marked)?.setAttribute("aria-current", "true");
  }

  /** @param {number} key of the row to mark, and to scroll to within the list */
  mark(key) {
    if (key === this.#marked) return;
    this.#buttons.get(this.#marked)?.removeAttribute("aria-current");
    this.#marked = key;
    if (!this.#buttons.has(key) && this.#keys.includes(key)) this.fill(this.#keys);
    const button = this.#buttons.get(key);
    if (!button) return;
    button.setAttribute("aria-current", "true");
    const [row, frame] = [button, this.list].map((it) => it.getBoundingClientRect());
    this.list.scrollTop += Math.min(row.top - frame.top, 0) + Math.max(row.bottom - frame.bottom, 0);
    // The card may have just opened over the row that was clicked.
    if (button === document.activeElement) button.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Returns what marks a part's row.
 * @type {(scene: Scene, parts: Placement[], choose: (part: Placement) => void) => (part?: Part) => void}
 */
export function buildPartList(scene, parts, choose) {
  const search = inputById("search");
  const list = new List(byId("parts"), byId("more"), (index) => {
    const { part, mesh } = parts[index];
    const properties = { title: pathOf(scene, part), onclick: () => choose(parts[index]) };
    return element("button", properties, element("bdi", {}, part.name), element("span", {}, mesh.primitive?.name ?? count(mesh.hulls.length)));
  });
  const order = [...parts.keys()].sort((a, b) => parts[b].mesh.hulls.length - parts[a].mesh.hulls.length);
  const fill = () => {
    const wanted = search.value.toLowerCase();
    const found = wanted ? order.filter((index) => pathOf(scene, parts[index].part).toLowerCase().includes(wanted)) : order;
    list.fill(found);
    if (found.length === 0) byId("more").textContent = "No part has that name.";
  };
  search.oninput = fill;
  byId("browser").hidden = parts.length < 2;
  fill();
  return (part) => list.mark(part ? scene.parts.indexOf(part) : -1);
}

/**
 * Lists the subject's hulls, the worst first if their fit is known. Returns what marks a hull's row.
 * @type {(scene: Scene, subject: Subject, choose: (id: number) => void) => (id: number) => void}
 */
export function buildHullList({ fits }, subject, choose) {
  const rows = hullsOf(subject);
  const heat = heatOf(fits ?? []);
  const list = new List(byId("hulls"), byId("more-hulls"), (index) => {
    const { id, owner, hull } = rows[index];
    const name = `${subject.placements.length > 1 ? owner.part.name : "Hull"} ${id - owner.firstId}`;
    const cells = [element("bdi", {}, name), element("span", {}, count(hull.stored))];
    if (fits) {
      cells.push(element("span", {}, amount(fits[id - 1].error)));
      cells[0].style.borderLeftColor = cssHeat(heat[id - 1]);
    }
    return element("button", { onclick: () => choose(id) }, ...cells);
  });

  /** @type {[label: string, value: (row: HullRow) => number][]} */
  const columns = [["Hull", ({ id }) => id], ["Vertices", ({ hull }) => hull.stored]];
  if (fits) columns.push(["Error", ({ id }) => fits[id - 1].error]);
  const heads = columns.map(([label, value], column) => {
    const head = element("button", { title: `Sort by ${label.toLowerCase()}` }, label);
    head.onclick = () => {
      // Figures start with the largest. A second click turns the order round.
      const isRising = head.dataset.order ? head.dataset.order === "falling" : column === 0;
      for (const other of heads) delete other.dataset.order;
      head.dataset.order = isRising ? "rising" : "falling";
      list.fill([...rows.keys()].sort((a, b) => (value(rows[a]) - value(rows[b])) * (isRising ? 1 : -1)));
    };
    return head;
  });
  byId("columns").replaceChildren(...heads);
  byId("hull-list").hidden = rows.length < 2;
  heads[fits ? 2 : 0].click();
  return (id) => list.mark(rows.findIndex((row) => row.id === id));
}
