/** Everything that a button or a key can do. The help and the tooltips are made from this table. */
import { aim, current, recolour } from "./board.js";
import * as camera from "./camera.js";
import { openDialog } from "./dialogs.js";
import { input } from "./dom.js";
import { copy } from "./files.js";
import { send } from "./link.js";
import { switchTheme } from "./palette.js";
import { apply, setTool } from "./pointer.js";
import { stopWork } from "./progress.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string[]} keys the first is the one to show
 * @property {(event: MouseEvent | KeyboardEvent) => void} [run] if missing, the server has a command of the action's name
 */

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {(x: number, y: number) => void} go @returns {Action["run"]} */
const byArrow = (go) => (event) => go(...arrows[/** @type {KeyboardEvent} */ (event).key]);

/** @param {number} x @param {number} y */
function nudge(x, y) {
	const cell = 2 ** Math.max(camera.zoom(), 0);
	aim(!current()?.selection);
	if (current()?.selection) send("nudge", { x, y });
	else camera.pan(x * cell, y * cell);
}

function toggleCell() {
	aim(true);
	apply("draw", camera.middle(), true);
}

function deselect() {
	aim(false);
	send("deselect");
}

function changeTheme() {
	switchTheme();
	recolour();
}

const stride = () => Math.round(Math.min(camera.size.width, camera.size.height) / 10);

/** @type {Record<string, Record<string, Action>>} */
export const groups = {
	Play: {
		toggle: { label: "Run or pause", keys: ["Enter"] },
		step: { label: "Step", keys: ["Space"] },
		back: { label: "Step back", keys: ["B"] },
		faster: { label: "Faster", keys: ["+", "="], run: () => send("speed", { by: 1 }) },
		slower: { label: "Slower", keys: ["-", "_"], run: () => send("speed", { by: -1 }) },
		reset: { label: "Reset", keys: ["R"] },
		goto: { label: "Go to a generation", keys: ["G"], run: () => openDialog("goto") },
		stop: { label: "Stop a seek, open or save", keys: ["Escape"], run: () => stopWork() || deselect() },
	},
	View: {
		zoomIn: { label: "Zoom in", keys: ["]"], run: () => camera.zoomStep(1) },
		zoomOut: { label: "Zoom out", keys: ["["], run: () => camera.zoomStep(-1) },
		scroll: { label: "Pan", keys: ["Arrows"], run: byArrow((x, y) => camera.pan(x * stride(), y * stride())) },
		fit: { label: "Fit the pattern", keys: ["F"] },
		follow: { label: "Follow the selection, or all", keys: ["T"] },
		theme: { label: "Light or dark", keys: ["L"], run: changeTheme },
		help: { label: "Help", keys: ["?", "H"], run: () => openDialog("help") },
	},
	Pattern: {
		patterns: { label: "Library of patterns", keys: ["P"], run: () => openDialog("patterns") },
		random: { label: "Random fill", keys: ["A"], run: () => openDialog("random") },
		clear: { label: "Empty board", keys: ["N"] },
		rule: { label: "Rule", keys: ["U"], run: () => openDialog("rule") },
		identify: { label: "Identify", keys: ["I"], run: () => openDialog("identify") },
		counts: { label: "Exact counts", keys: ["#"], run: () => openDialog("counts") },
		comments: { label: "Comments", keys: ["C"], run: () => openDialog("comments") },
		open: { label: "Open a file", keys: ["Ctrl O", "O"], run: () => input("file").click() },
		kept: { label: "Kept games", keys: ["K"], run: () => openDialog("kept") },
		save: { label: "Save", keys: ["Ctrl S"], run: () => openDialog("save") },
	},
	Tools: {
		pan: { label: "Move", keys: ["M"], run: () => setTool("pan") },
		draw: { label: "Draw", keys: ["D"], run: () => setTool("draw") },
		state: { label: "State to draw", keys: ["W"], run: () => openDialog("state") },
		erase: { label: "Erase", keys: ["E"], run: () => setTool("erase") },
		select: { label: "Select", keys: ["S"], run: () => setTool("select") },
		nudge: { label: "Move by a cell", keys: ["Shift Arrows"], run: byArrow(nudge) },
		toggleCell: { label: "Toggle the middle cell", keys: ["."], run: toggleCell },
	},
	Edit: {
		undo: { label: "Undo", keys: ["Ctrl Z", "Z"] },
		redo: { label: "Redo", keys: ["Ctrl Y", "Ctrl Shift Z"] },
		copy: { label: "Copy as RLE", keys: ["Ctrl C"], run: () => copy(false) },
		cut: { label: "Cut", keys: ["Ctrl X"], run: () => copy(true) },
		paste: { label: "Paste", keys: ["Ctrl V"], run: () => openDialog("paste") },
		delete: { label: "Delete", keys: ["Delete", "Backspace"] },
	},
	Selection: {
		selectAll: { label: "Select all", keys: ["Ctrl A"] },
		deselect: { label: "Deselect", keys: ["Escape"], run: deselect },
		rotateRight: { label: "Rotate right", keys: [">"] },
		rotateLeft: { label: "Rotate left", keys: ["<"] },
		flipAcross: { label: "Flip left and right", keys: ["X"] },
		flipDown: { label: "Flip top and bottom", keys: ["Y"] },
	},
};

/** @type {Record<string, Action>} */
export const actions = Object.assign({}, ...Object.values(groups));
