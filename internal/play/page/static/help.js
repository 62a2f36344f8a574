/** The help's pictures of the four rules, and its things to try. */
import { current } from "./board.js";
import { byId, drawing } from "./dom.js";
import { ask, send } from "./link.js";
import { setTool } from "./pointer.js";
import { complain } from "./toast.js";

/** @param {string} rows as in "O.. .O. ..." */
const cellsOf = (rows) =>
	rows
		.split(" ")
		.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "O" ? [/** @type {[number, number]} */ ([x, y])] : [])));

/** Runs a pattern, or with no name, offers an empty board to draw on. @param {string} name */
async function tryOut(name) {
	await (name ? ask("builtin", { text: name }) : ask("clear"));
	if (!name) setTool("draw");
	if (current()?.running !== !!name) send("toggle");
}

export function wireHelp() {
	const dialog = byId("help-dialog", HTMLDialogElement);
	for (const picture of dialog.querySelectorAll("[data-cells]")) {
		picture.append(drawing(cellsOf(picture.getAttribute("data-cells") ?? ""), "-.05 -.05 3 3"));
	}
	for (const button of dialog.querySelectorAll("[data-try]")) {
		button.addEventListener("click", () => {
			dialog.close();
			tryOut(button.getAttribute("data-try") ?? "").catch(complain);
		});
	}
}
