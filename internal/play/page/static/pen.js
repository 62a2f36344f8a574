/** The state that the pen draws, and the dialog that chooses it. */
import { byId, element, input, setText } from "./dom.js";
import { inkOf } from "./palette.js";

const list = byId("states");
const search = input("state-search");

let chosen = 1;
let states = 2;
/** @type {string[]} */
let names = [];

/** The state to draw. The choice outlasts a rule that lacks it. */
export const penState = () => Math.min(chosen, states - 1);

/** @param {import("./link.js").Status} status one that brings a new rule's colours */
export function setStates(status) {
	({ states, names = [] } = status);
	showPen();
}

/** @param {number} state */
const label = (state) => (names[state] ? `${state}, ${names[state]}` : String(state));

export function showPen() {
	const button = byId("pen");
	button.hidden = states <= 2;
	button.ariaLabel = `State to draw: ${label(penState())}`;
	setText("pen-state", String(penState()));
	byId("pen-swatch").style.background = inkOf(penState());
}

/** @param {number} state */
function choice(state) {
	const radio = Object.assign(element("input"), { type: "radio", name: "state", value: state, checked: state === penState() });
	const swatch = Object.assign(element("span"), { className: "swatch" });
	swatch.style.background = inkOf(state);
	// The arrow keys click too, but only move the choice.
	radio.addEventListener("click", (event) => event.detail > 0 && radio.form?.requestSubmit());
	return element("label", radio, swatch, element("b", String(state)), element("span", names[state] ?? ""));
}

const radios = () => [...list.querySelectorAll("input")];
const checked = () => radios().find((radio) => radio.checked);

export function showStates() {
	search.value = "";
	list.classList.toggle("named", names.length > 0);
	list.replaceChildren(...Array.from({ length: states - 1 }, (_, i) => choice(i + 1)));
	// A finger would get a keyboard over the list.
	const first = matchMedia("(pointer: coarse)").matches ? checked() : search;
	search.autofocus = false;
	if (first) first.autofocus = true;
	requestAnimationFrame(() => checked()?.scrollIntoView({ block: "nearest" }));
}

/** Shows the states whose numbers start with the text, or whose names hold it, and checks the best. */
function filter() {
	const text = search.value.trim().toLowerCase();
	const all = radios();
	const nameOf = (/** @type {HTMLInputElement} */ radio) => (names[Number(radio.value)] ?? "").toLowerCase();
	const found = all.filter((radio) => radio.value.startsWith(text) || nameOf(radio).includes(text));
	const exact = text || String(penState());
	const best = found.find((radio) => radio.value === exact) ?? found.find((radio) => nameOf(radio) === exact) ?? found[0];
	for (const radio of all) {
		radio.checked = radio === best;
		radio.parentElement?.toggleAttribute("hidden", !found.includes(radio));
	}
}

export function takeState() {
	const radio = checked();
	if (!radio) throw new Error(`no state has that number or name; the pen draws 1 to ${states - 1}, and the eraser 0`);
	chosen = Number(radio.value);
	showPen();
}

export function wirePen() {
	search.addEventListener("input", filter);
	search.addEventListener("keydown", (event) => {
		if (event.key !== "ArrowDown") return;
		event.preventDefault();
		checked()?.focus();
	});
}
