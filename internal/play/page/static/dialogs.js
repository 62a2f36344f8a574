/** The dialogs, and what their forms do. */
import { canvas, current } from "./board.js";
import { showCounts } from "./counts.js";
import { byId, element, input, sentence, setText } from "./dom.js";
import * as files from "./files.js";
import { identify } from "./finding.js";
import { wireHelp } from "./help.js";
import { showKept } from "./keeping.js";
import { showLibrary, wireLibrary } from "./library.js";
import { ask } from "./link.js";
import { showStates, takeState, wirePen } from "./pen.js";
import { setTool } from "./pointer.js";
import { wasStopped } from "./progress.js";
import { dropSecondHalves, holdOpen } from "./twice.js";

const pasteBox = byId("paste-text", HTMLTextAreaElement);

/** What each dialog does as it opens, and when its form is sent. @type {Record<string, {prepare?(): void, submit?(closed: AbortSignal): Promise<void>}>} */
const dialogs = {
	help: {},
	comments: {},
	kept: { prepare: showKept },
	counts: { prepare: showCounts },
	identify: { prepare: identify },
	patterns: { prepare: showLibrary },
	goto: {
		prepare: () => setText("goto-now", current()?.running === false ? `This is generation ${current()?.generation}.` : ""),
		submit: () => ask("goto", { text: input("goto-text").value }),
	},
	rule: {
		prepare() {
			input("rule-text").value = current()?.rule ?? "";
			const chips = (current()?.tables ?? []).map((name) =>
				Object.assign(element("button", name), { type: "button", onclick: () => fill("rule-text", name) }),
			);
			byId("tables").replaceChildren(...chips);
			byId("tables").hidden = chips.length === 0;
		},
		submit: () => ask("rule", { text: input("rule-text").value }),
	},
	state: {
		prepare: showStates,
		async submit() {
			takeState();
			setTool("draw");
		},
	},
	random: {
		prepare() {
			const selected = !!current()?.selection;
			byId("side-label").hidden = input("side").disabled = selected;
			setText(
				"random-hint",
				selected ? "This fills the selection." : "This replaces the pattern. To fill only a part, select it first.",
			);
		},
		submit: () => ask("random", { x: input("side").valueAsNumber, by: input("density").valueAsNumber / 100 }),
	},
	paste: {
		prepare() {
			pasteBox.value = files.copied;
		},
		submit: (closed) => files.paste(pasteBox.value, closed),
	},
	save: {
		prepare() {
			const stem = byId("name").title.replace(/\.\w+(\.gz)?$/, "");
			input("save-name").value = stem.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60) || "pattern";
		},
		submit(closed) {
			const format = /** @type {HTMLInputElement} */ (document.querySelector("[name=format]:checked"));
			const [name, extension] = [input("save-name").value, `.${format.dataset.extension}`];
			return files.save(name.endsWith(extension) ? name : name + extension, format.value, closed);
		},
	},
};

/** @param {string} name */
export function openDialog(name) {
	const dialog = byId(`${name}-dialog`, HTMLDialogElement);
	dialog.querySelector(".error")?.replaceChildren();
	dialogs[name].prepare?.();
	holdOpen(dialog);
	dialog.showModal();
	const field = document.activeElement;
	if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
}

/** The dialogs whose forms await an answer. @type {Set<HTMLDialogElement>} */
const sending = new Set();

/** Does what a dialog is for, once, and closes it or shows why not. @param {HTMLDialogElement} dialog @param {(closed: AbortSignal) => Promise<void>} work */
async function carryOut(dialog, work) {
	if (sending.has(dialog) || !dialog.open) return;
	sending.add(dialog);
	dialog.ariaBusy = "true";
	const complaint = dialog.querySelector(".error");
	complaint?.replaceChildren();
	const wanted = new AbortController();
	// The event comes late, perhaps after the dialog has been opened again.
	dialog.addEventListener("close", () => dialog.open || wanted.abort(), { signal: wanted.signal });
	try {
		await work(wanted.signal);
		if (!wanted.signal.aborted) dialog.close();
	} catch (error) {
		if (!wasStopped(error)) complaint?.replaceChildren(sentence(error));
		complaint?.scrollIntoView({ block: "nearest" });
	}
	wanted.abort();
	sending.delete(dialog);
	dialog.ariaBusy = null;
}

/** Text goes in the box. A file may be too large for that, or compressed, so it is placed at once. @param {DragEvent} event */
function dropOnPaste(event) {
	const [file, text] = [event.dataTransfer?.files[0], event.dataTransfer?.getData("text/plain")];
	if (file) carryOut(byId("paste-dialog", HTMLDialogElement), (closed) => files.paste(file, closed));
	else if (text) pasteBox.value = text;
	event.preventDefault();
}

/** @param {DragEvent} event */
function dropOnRule(event) {
	const dropped = [...(event.dataTransfer?.files ?? [])];
	if (dropped.length === 0) return;
	event.preventDefault();
	event.stopPropagation(); // or the page would open them too
	byId("rule-dialog", HTMLDialogElement).close();
	files.open(dropped);
}

/** Puts a text in a field, and sends its form. @param {string} id @param {string} text */
function fill(id, text) {
	input(id).value = text;
	input(id).form?.requestSubmit();
}

export function wireDialogs() {
	for (const [name, { submit }] of Object.entries(dialogs)) {
		const dialog = byId(`${name}-dialog`, HTMLDialogElement);
		dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
		dialog.addEventListener(
			"close",
			() => document.activeElement?.matches("button:focus-visible:not(dialog *)") || canvas.focus(),
		);
		dialog.addEventListener("submit", (event) => {
			event.preventDefault();
			if (submit) carryOut(dialog, submit);
		});
	}
	for (const chip of document.querySelectorAll("[data-fill]")) {
		const text = chip.getAttribute("value") ?? chip.textContent ?? "";
		chip.addEventListener("click", () => fill(chip.getAttribute("data-fill") ?? "", text));
	}
	byId("paste-dialog").addEventListener("drop", dropOnPaste);
	byId("rule-dialog").addEventListener("drop", dropOnRule);
	dropSecondHalves();
	wireHelp();
	wireLibrary();
	wirePen();
}
