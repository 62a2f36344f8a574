/** Explains a board on which nothing can be seen, or an object that Follow has lost. */
import { byId, setText } from "./dom.js";
import { embedded } from "./embed.js";
import { inSight } from "./room.js";
import { eachSample } from "./samples.js";

/** @param {import("./samples.js").Frame} frame @param {DOMMatrix} lattice takes a column and row of samples to device pixels */
export function showHint(frame, { a, c, d, e, f }) {
	const { population, generation, lost } = frame.status;
	const seen = eachSample(frame, (column, row) =>
		inSight((a * (column + 0.5) + c * (row + 0.5) + e) / devicePixelRatio, (d * (row + 0.5) + f) / devicePixelRatio),
	);
	const empty = population === "0";
	let text = "";
	if (empty) text = generation === "0" && !embedded ? "The board is empty. Draw, or choose a pattern." : "No cells are left.";
	else if (lost) text = "The object that you followed has changed or gone.";
	else if (!seen) text = "The pattern is out of view.";
	byId("hint").hidden = !text;
	byId("hint-fit").hidden = empty;
	setText("hint-text", text);
}
