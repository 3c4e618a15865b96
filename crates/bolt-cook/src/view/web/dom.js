// Finding and making elements. Text from a file only ever enters as text nodes.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>, ...children: (Node | string)[]) => HTMLElementTagNameMap[Tag]} */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Whether a key is for the field that has the focus, and not for the view. A slider needs only its arrows.
 * @param {KeyboardEvent} event
 */
export const isForField = ({ target, key }) => target instanceof HTMLInputElement && (target.type !== "range" || key.startsWith("Arrow"));
