/** Small helpers for the document. Text only ever enters it as text. */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
	const found = /** @type {unknown} */ (document.getElementById(id));
	if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
	return /** @type {T} */ (found);
}

/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {...(Node | string)} children
 */
export function element(tag, ...children) {
	const made = document.createElement(tag);
	made.append(...children);
	return made;
}

/** Sets an element's text, and spares the layout if it is the same. @param {string} id @param {string} text */
export function setText(id, text) {
	const target = byId(id);
	if (target.textContent !== text) target.textContent = text;
}

/** Returns the button for an action. @param {string} action */
export const buttonFor = (action) => /** @type {HTMLButtonElement} */ (document.querySelector(`[data-action="${action}"]`));

/** Starts a message with a capital. @param {unknown} message an error or text */
export function sentence(message) {
	const text = message instanceof Error ? message.message : String(message);
	return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Draws cells as squares. @param {[number, number][]} cells @param {string} viewBox */
export function drawing(cells, viewBox) {
	const namespace = "http://www.w3.org/2000/svg";
	const [svg, path] = [document.createElementNS(namespace, "svg"), document.createElementNS(namespace, "path")];
	svg.setAttribute("viewBox", viewBox);
	svg.ariaHidden = "true";
	path.setAttribute("d", cells.map(([x, y]) => `M${x} ${y}h.9v.9h-.9z`).join(""));
	svg.append(path);
	return svg;
}
