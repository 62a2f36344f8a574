/** Whole patterns on their way in and out: files and the clipboard. */
import { current } from "./board.js";
import { hold, release } from "./camera.js";
import { byId, element, input } from "./dom.js";
import { request, send } from "./link.js";
import { setTool, target } from "./pointer.js";
import { wasStopped, withProgress } from "./progress.js";
import { complain, dismiss, notify, warn } from "./toast.js";

/** The last copy, for when the browser keeps its clipboard from the page. */
export let copied = "";

/** Puts what was being done before an error's cause. @param {string} doing @returns {(error: Error) => void} */
export const failed = (doing) => (error) => wasStopped(error) || complain(`Could not ${doing}: ${error.message}`);

/**
 * Makes a request that shows its progress and can be stopped.
 * @param {string} doing
 * @param {string} name
 * @param {Record<string, string>} query
 * @param {Blob} [body]
 * @param {AbortSignal} [unwanted]
 */
export function transfer(doing, name, query, body, unwanted) {
	/** @param {AbortSignal} signal */
	async function work(signal) {
		const response = await request(name, { ...query, progress: "" }, body, signal);
		return { content: await response.blob(), notice: response.headers.get("Life-Notice") };
	}
	dismiss(); // now, since a frame may bring a notice before the answer comes
	return withProgress(doing, body?.size, work, unwanted);
}

/** @param {{content: Blob}} reply */
export async function showNotices({ content }) {
	/** @type {string[] | null} */
	const notices = JSON.parse(await content.text());
	if (notices?.length) warn(notices.join("; "));
}

/** @param {File | undefined} file */
function open(file) {
	if (file) transfer(`opening ${file.name}`, "open", { name: file.name }, file).then(showNotices, failed(`open ${file.name}`));
}

/** @param {Blob | string} content @param {AbortSignal} [unwanted] */
export async function paste(content, unwanted) {
	const { x, y } = target();
	const place = { x: String(Math.round(x)), y: String(Math.round(y)) };
	hold();
	await showNotices(await transfer("pasting", "paste", place, new Blob([content]), unwanted).finally(release));
	setTool("select");
}

/** @param {Blob} content @param {string} name */
export function download(content, name) {
	const href = URL.createObjectURL(content);
	Object.assign(element("a"), { href, download: name }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name @param {string} format @param {AbortSignal} [unwanted] */
export async function save(name, format, unwanted) {
	const { content, notice } = await transfer(`saving ${name}`, "save", { format }, undefined, unwanted);
	download(content, name);
	if (notice) warn(`Saved, but ${notice}.`);
}

/** Copies the selection as RLE, or the whole pattern if there is none. A cut deletes only what has reached the clipboard. @param {boolean} cut */
export async function copy(cut) {
	const selected = current()?.selected;
	if (cut && !selected) return complain("Nothing is selected; drag with the select tool first.");
	try {
		copied = await (await transfer("copying", "save", { format: "rle", selection: "" })).content.text();
	} catch (error) {
		return failed(cut ? "cut" : "copy")(/** @type {Error} */ (error));
	}
	try {
		await navigator.clipboard.writeText(copied);
	} catch {
		return warn(
			`The browser refused the clipboard, so the copy waits behind the Paste button.${cut ? " Nothing was deleted." : ""}`,
		);
	}
	const deleted = cut && String(current()?.selected) === String(selected) && send("delete");
	notify(`${deleted ? "Cut" : "Copied"} ${selected ? "the selection" : "the whole pattern"} as RLE.`);
}

/** Whether a drag began on this page, as when the pattern's name is selected and dragged. */
let draggingOwn = false;

/** @param {Event} event */
const isOnField = ({ target }) => target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

/** Reports whether a drop here would replace the game. @param {DragEvent} event */
const wouldOpen = (event) => !draggingOwn && !isOnField(event) && !document.querySelector("dialog[open]");

/** Stops the browser leaving the page for what is dropped, but lets a field take text. @param {DragEvent} event */
function keepPage(event) {
	if (!isOnField(event) || event.dataTransfer?.types.includes("Files")) event.preventDefault();
}

export function listenForFiles() {
	const picker = input("file");
	picker.addEventListener("change", () => {
		open(picker.files?.[0]);
		picker.value = "";
	});
	document.addEventListener("paste", (event) => {
		if (document.querySelector("dialog[open]") || event.target instanceof HTMLInputElement) return;
		const file = event.clipboardData?.files[0];
		const text = event.clipboardData?.getData("text/plain") || copied;
		if (file) open(file);
		else if (text) paste(text).catch(failed("paste"));
	});
	for (const type of ["dragstart", "dragend"]) {
		document.addEventListener(type, () => {
			draggingOwn = type === "dragstart";
		});
	}
	document.addEventListener("dragover", (event) => {
		keepPage(event);
		byId("drop").hidden = !wouldOpen(event);
	});
	document.addEventListener("dragleave", () => {
		byId("drop").hidden = true;
	});
	document.addEventListener("drop", (event) => {
		keepPage(event);
		byId("drop").hidden = true;
		if (!wouldOpen(event)) return;
		const text = event.dataTransfer?.getData("text/plain");
		open(event.dataTransfer?.files[0] ?? (text ? new File([text], "dropped text") : undefined));
	});
}
