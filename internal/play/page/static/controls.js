/** Ties the actions to keys, buttons, tooltips and the help. */
import { actions, groups } from "./actions.js";
import { canvas } from "./board.js";
import { byId, element } from "./dom.js";
import { offered } from "./embed.js";
import { send } from "./link.js";
import { dismiss } from "./toast.js";

const tooltip = byId("tooltip");

/** @param {string} key */
const keyLabel = (key) => (/Mac|iP/.test(navigator.platform) ? key.replace("Ctrl", "⌘") : key);

/** @param {string} name @param {MouseEvent | KeyboardEvent} event */
function perform(name, event) {
	dismiss();
	tooltip.hidden = true;
	const { run } = actions[name];
	if (run) run(event);
	else send(name);
}

/** Names a key as the table of actions does. @param {KeyboardEvent} event */
function chord(event) {
	const { key, shiftKey } = event;
	const control = (event.ctrlKey || event.metaKey) && !event.altKey;
	const arrow = key.startsWith("Arrow");
	const name = arrow ? "Arrows" : key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
	return `${control ? "Ctrl " : ""}${shiftKey && (control || arrow) ? "Shift " : ""}${name}`;
}

/** @param {KeyboardEvent} event */
function press(event) {
	const key = chord(event);
	const belongsElsewhere =
		document.querySelector("dialog[open]") ||
		(event.target instanceof HTMLButtonElement && (key === "Enter" || key === "Space")) ||
		(event.altKey && /^\w/.test(key)) || // but some keyboards type brackets with Alt
		key === "Ctrl V" || // it arrives as a paste event, with the text
		(key === "Ctrl C" && !getSelection()?.isCollapsed && event.target !== canvas);
	const name = Object.keys(actions).find((name) => actions[name].keys.includes(key));
	if (belongsElsewhere || !name || !offered(name)) return;
	event.preventDefault();
	if (!event.repeat || name !== "toggle") perform(name, event);
}

/** @param {HTMLElement} button @param {string} key */
function showTooltip(button, key) {
	const gap = 12;
	tooltip.textContent = `${button.dataset.tip ?? button.ariaLabel}  ·  ${keyLabel(key)}`;
	tooltip.hidden = false;
	const [box, { offsetWidth: width, offsetHeight: height }] = [button.getBoundingClientRect(), tooltip];
	const beside = getComputedStyle(button.parentElement ?? button).flexDirection === "column";
	const x = beside ? box.left - width - gap : box.left + (box.width - width) / 2;
	const y = beside ? box.top + (box.height - height) / 2 : box.top < innerHeight / 2 ? box.bottom + gap : box.top - height - gap;
	tooltip.style.left = `${Math.min(Math.max(x, 4), innerWidth - width - 4)}px`;
	tooltip.style.top = `${y}px`;
}

/** @param {HTMLElement} button @param {string} name */
function wireButton(button, name) {
	const show = () => showTooltip(button, actions[name].keys[0]);
	const hide = () => tooltip.toggleAttribute("hidden", true);
	button.addEventListener("click", (event) => {
		if (event.detail > 0) canvas.focus(); // after a click, Enter and Space still play
		perform(name, event);
	});
	button.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && show());
	button.addEventListener("focus", () => button.matches(":focus-visible") && show());
	button.addEventListener("pointerleave", hide);
	button.addEventListener("blur", hide);
}

export function wireControls() {
	document.addEventListener("keydown", press);
	for (const button of document.querySelectorAll("button")) {
		if (button.dataset.action) wireButton(button, button.dataset.action);
	}
	for (const [title, group] of Object.entries(groups)) {
		const rows = Object.values(group).map(({ label, keys }) =>
			element("div", element("span", label), element("kbd", keyLabel(keys[0]))),
		);
		byId("keys").append(element("section", element("h3", title), ...rows));
	}
}
