/** The dialog that says what the pattern is, and what it leaves. */
import { current } from "./board.js";
import { byId, element, sentence, setText } from "./dom.js";
import { ask, send } from "./link.js";

/** @import { Finding } from "./link.js" */

const dialog = byId("identify-dialog", HTMLDialogElement);
/** @type {Finding} */
const blank = { generation: "", working: false, census: "", error: "", words: { generation: "" } };
let subject = "";

/** @param {Finding} finding */
export function showFinding({ working, identity = [], census, objects = [], error, words }) {
	setText("subject", words.generation && `${subject} at generation ${words.generation}`);
	byId("identity").replaceChildren(...identity.flatMap(([label, text]) => [element("dt", sentence(label)), element("dd", text)]));
	byId("census-title").hidden = identity.length === 0 || !(working || census || error);
	setText("census", working ? "Working…" : sentence(error || census));
	const rows = objects.map(([, ...names], i) =>
		element("tr", ...[words.counts?.[i] ?? "", ...names].map((text) => element("td", text))),
	);
	byId("objects").replaceChildren(...rows);
}

export function identify() {
	subject = current()?.selection ? "The selection" : "The whole pattern";
	showFinding({ ...blank, working: true });
	ask("identify").catch((error) => showFinding({ ...blank, error: error.message }));
}

/** The server drops its work with the connection, so it must be asked again. */
export function resumeFinding() {
	if (dialog.open) identify();
}

export function wireFinding() {
	// The event comes late, perhaps after the dialog has been opened again.
	dialog.addEventListener("close", () => dialog.open || send("dismiss"));
	dialog.addEventListener("keydown", (event) => {
		if (event.key.toUpperCase() !== "I" || event.ctrlKey || event.metaKey || event.repeat) return;
		event.stopPropagation();
		dialog.close();
	});
}
