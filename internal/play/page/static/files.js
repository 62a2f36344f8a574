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

/** The last pattern that could not be opened. Its rule file may be yet to come. @type {File | undefined} */
let waiting;

/** @param {File} file */
const isRuleFile = (file) => /\.(rule|table|tree)(\.txt)?$/i.test(file.name);

/** @param {File} file @returns {Promise<string[]>} its notices */
async function openOne(file) {
	const { content } = await transfer(`opening ${file.name}`, "open", { name: file.name }, file);
	return JSON.parse(await content.text()) ?? [];
}

/** Opens every rule file, and then one pattern. @param {File[]} files */
export async function open(files) {
	const [rules, [pattern, ...others]] = [files.filter(isRuleFile), files.filter((file) => !isRuleFile(file))];
	/** @type {string[]} */
	let notices = [];
	for (const file of pattern ? [...rules, pattern] : rules) {
		if (file === pattern) [waiting, notices] = [undefined, []]; // that its rule is ready is no news
		try {
			notices.push(...(await openOne(file)));
		} catch (error) {
			if (pattern && !wasStopped(error)) waiting = pattern;
			return failed(`open ${file.name}`)(/** @type {Error} */ (error));
		}
	}
	if (waiting && rules.length > 0) {
		try {
			notices = await openOne(waiting);
			waiting = undefined;
		} catch {
			// These were not the rules that it lacks, and its fault has been told.
		}
	}
	if (others.length > 0) notices.push(`only ${pattern.name} was opened, as a game has one pattern`);
	if (notices.length > 0) warn(notices.join("; "));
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
		open([...(picker.files ?? [])]);
		picker.value = "";
	});
	document.addEventListener("paste", (event) => {
		if (document.querySelector("dialog[open]") || event.target instanceof HTMLInputElement) return;
		const files = [...(event.clipboardData?.files ?? [])];
		const text = event.clipboardData?.getData("text/plain") || copied;
		if (files.length > 0) open(files);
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
		const files = [...(event.dataTransfer?.files ?? [])];
		open(files.length === 0 && text ? [new File([text], "dropped text")] : files);
	});
}
