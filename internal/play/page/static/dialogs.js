/** The dialogs, and what their forms do. */
import { canvas, current } from "./board.js";
import { byId, input, sentence, setText } from "./dom.js";
import * as files from "./files.js";
import { identify } from "./finding.js";
import { showLibrary } from "./library.js";
import { ask } from "./link.js";
import { complain } from "./toast.js";

const pasteBox = byId("paste-text", HTMLTextAreaElement);

/** What each dialog does as it opens, and when its form is sent. @type {Record<string, {prepare?(): void, submit?(): Promise<void>}>} */
const dialogs = {
	help: {},
	comments: {},
	identify: { prepare: identify },
	patterns: { prepare: () => showLibrary().catch(complain) },
	goto: { submit: () => ask("goto", { text: input("goto-text").value }) },
	rule: {
		prepare() {
			input("rule-text").value = current()?.rule ?? "";
		},
		submit: () => ask("rule", { text: input("rule-text").value }),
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
		submit: () => files.paste(pasteBox.value),
	},
	save: {
		prepare() {
			const stem = byId("name").title.replace(/\.\w+(\.gz)?$/, "");
			input("save-name").value = stem.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60) || "pattern";
		},
		submit() {
			const format = /** @type {HTMLInputElement} */ (document.querySelector("[name=format]:checked"));
			const [name, extension] = [input("save-name").value, `.${format.dataset.extension}`];
			return files.save(name.endsWith(extension) ? name : name + extension, format.value);
		},
	},
};

/** @param {string} name */
export function openDialog(name) {
	const dialog = byId(`${name}-dialog`, HTMLDialogElement);
	dialog.querySelector(".error")?.replaceChildren();
	dialogs[name].prepare?.();
	dialog.showModal();
	const field = document.activeElement;
	if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
}

export function wireDialogs() {
	for (const [name, { submit }] of Object.entries(dialogs)) {
		const dialog = byId(`${name}-dialog`, HTMLDialogElement);
		dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
		dialog.addEventListener("close", () => canvas.focus());
		dialog.addEventListener("submit", (event) => {
			event.preventDefault();
			submit?.().then(
				() => dialog.close(),
				(error) => dialog.querySelector(".error")?.replaceChildren(sentence(error)),
			);
		});
	}
	for (const chip of document.querySelectorAll("[data-fill]")) {
		chip.addEventListener("click", () => {
			const field = input(chip.getAttribute("data-fill") ?? "");
			field.value = chip.textContent ?? "";
			field.form?.requestSubmit();
		});
	}
	input("search").addEventListener("input", () => showLibrary().catch(complain));
}
