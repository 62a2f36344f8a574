/** The patterns that have names, with thumbnails and a search. */
import { byId, drawing, element, input, setText } from "./dom.js";
import { request, send } from "./link.js";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} kind
 * @property {string} description
 * @property {[number, number][]} cells
 * @property {boolean} builtin
 * @property {string[]} [aliases]
 * @property {string} [discoverer]
 * @property {number} [year]
 * @property {string} [apgcode]
 * @property {number} [period]
 */
/** @typedef {{entry: Entry, card: HTMLElement, names: string[], words: string[]}} Item */

/** @type {Promise<Item[]> | undefined} */
let items;

/** Splits text into words, without case, accents or punctuation. @param {string} text */
const wordsOf = (text) =>
	text
		.normalize("NFD")
		.toLowerCase()
		.replace(/[\p{M}'’]/gu, "")
		.match(/[\p{L}\p{N}]+/gu) ?? [];

/** @param {Entry["cells"]} cells */
function thumbnail(cells) {
	const [width, height] = [0, 1].map((axis) => Math.max(...cells.map((cell) => cell[axis])) + 1);
	const margin = Math.max(6 - height, 0) / 2;
	return drawing(cells, `0 ${-margin} ${width} ${height + 2 * margin}`);
}

/** The frames whose thumbnails wait until they are nearly in view. @type {Map<Element, Entry["cells"]>} */
const undrawn = new Map();
const watcher = new IntersectionObserver(
	(changes) => {
		for (const { target, isIntersecting } of changes) {
			const cells = undrawn.get(target);
			if (!isIntersecting || !cells) continue;
			target.append(thumbnail(cells));
			undrawn.delete(target);
			watcher.unobserve(target);
		}
	},
	{ root: byId("library"), rootMargin: "300px" },
);

/** @param {Entry} entry @returns {Item} */
function itemOf(entry) {
	const { name, kind, description, discoverer, year, period } = entry;
	const [frame, credit] = [element("span"), [discoverer, year].filter(Boolean).join(", ")];
	const card = element("button", frame, element("b", name), element("small", description), element("small", credit));
	card.className = "card";
	card.addEventListener("click", () => {
		send("builtin", { text: name });
		byId("patterns-dialog", HTMLDialogElement).close();
	});
	undrawn.set(frame, entry.cells);
	watcher.observe(frame);
	const names = [name, ...(entry.aliases ?? [])].map((text) => wordsOf(text).join(""));
	const facts = `${name} ${kind}s ${description} ${credit} ${period ? `p${period} period` : ""}`;
	return { entry, card, names, words: [...wordsOf(facts), `${wordsOf(kind).join("")}s`] };
}

/** Says how well an item answers a search: 0 not at all, 1 by its facts, 2 by its kind or part of a name, 3 exactly. @param {Item} item @param {string[]} query */
function score({ entry, names, words }, query) {
	const [whole, code] = [query.join(""), wordsOf(entry.apgcode ?? "")];
	if (!whole) return 1;
	if (names.includes(whole) || code.join("") === whole) return 3;
	// A period or a number must match whole: p3 is not p30.
	const isFigure = (/** @type {string} */ word) => /^p?\d+$/.test(word);
	if (!isFigure(whole) && names.some((name) => name.includes(whole))) return 2;
	if (query[0] === code[0] && code.join("").startsWith(whole)) return 1;
	/** @param {string} word */
	const has = (word) => (isFigure(word) ? words.includes(word) : [...words, ...names].some((known) => known.startsWith(word)));
	if (!query.every(has)) return 0;
	return whole.includes(wordsOf(entry.kind).join("")) ? 2 : 1;
}

/** @returns {Promise<Item[]>} */
async function load() {
	setText("library-count", "Loading…");
	try {
		return (await (await request("patterns", {})).json()).map(itemOf);
	} catch (error) {
		items = undefined;
		setText("library-count", `Could not list the patterns: ${/** @type {Error} */ (error).message}`);
		return [];
	}
}

/** Lists the patterns that match the search box, the best first. */
export async function showLibrary() {
	items ??= load();
	const all = await items;
	if (all.length === 0) return;
	const query = wordsOf(input("search").value.replace(/\bp(?:eriod)?\W*(\d+)\b/gi, "p$1"));
	const found = [3, 2, 1].flatMap((wanted) => all.filter((item) => score(item, query) === wanted));
	// Unsearched, the hundreds of plain objects come last, so as not to bury the guns.
	const shelfOf = (/** @type {Item} */ { entry }) => `${entry.builtin || query.length > 0 ? "" : "more "}${entry.kind}s`;
	const shelves = [...new Set(found.map(shelfOf))].flatMap((title) => {
		const cards = found.filter((item) => shelfOf(item) === title).map(({ card }) => card);
		return [element("h3", title), Object.assign(element("div", ...cards), { className: "shelf" })];
	});
	byId("library").replaceChildren(...shelves);
	byId("library").scrollTop = 0;
	setText("library-count", found.length > 0 ? `${found.length} of ${all.length} patterns` : "No pattern matches.");
}

export function wireLibrary() {
	input("search").addEventListener("input", showLibrary);
	input("search").addEventListener("keydown", async (event) => {
		if (event.key !== "Enter" && event.key !== "ArrowDown") return;
		event.preventDefault();
		await items;
		const best = byId("library").querySelector("button");
		if (event.key === "Enter" && input("search").value) best?.click();
		else best?.focus();
	});
}
