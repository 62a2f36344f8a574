/** The built-in patterns, with thumbnails. */
import { byId, element, input } from "./dom.js";
import { request, send } from "./link.js";

/** @typedef {{name: string, kind: string, description: string, cells: [number, number][]}} Entry */

/** @type {Entry[] | undefined} */
let entries;

/** @param {Entry["cells"]} cells */
function thumbnail(cells) {
	const namespace = "http://www.w3.org/2000/svg";
	const [svg, path] = [document.createElementNS(namespace, "svg"), document.createElementNS(namespace, "path")];
	const [width, height] = [0, 1].map((axis) => Math.max(...cells.map((cell) => cell[axis])) + 1);
	const margin = Math.max(6 - height, 0) / 2;
	svg.setAttribute("viewBox", `0 ${-margin} ${width} ${height + 2 * margin}`);
	svg.ariaHidden = "true";
	path.setAttribute("d", cells.map(([x, y]) => `M${x} ${y}h.9v.9h-.9z`).join(""));
	svg.append(path);
	return svg;
}

/** @param {Entry} entry */
function card({ name, description, cells }) {
	const button = element("button", thumbnail(cells), element("b", name), element("small", description));
	button.className = "card";
	button.addEventListener("click", () => {
		send("builtin", { text: name });
		byId("patterns-dialog", HTMLDialogElement).close();
	});
	return button;
}

/** Lists the patterns that match the search box. */
export async function showLibrary() {
	entries ??= /** @type {Entry[]} */ (await (await request("patterns", {})).json());
	const words = input("search").value.toLowerCase().split(/\s+/);
	const found = entries.filter((e) => words.every((word) => `${e.name} ${e.kind} ${e.description}`.toLowerCase().includes(word)));
	const shelves = [...new Set(found.map((entry) => entry.kind))].flatMap((kind) => [
		element("h3", kind),
		Object.assign(element("div", ...found.filter((entry) => entry.kind === kind).map(card)), { className: "shelf" }),
	]);
	byId("library").replaceChildren(...(found.length > 0 ? shelves : [element("p", "No built-in pattern matches.")]));
}
