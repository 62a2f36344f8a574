/** Whole patterns on their way in and out: files and the clipboard. */
import { current } from "./board.js";
import { byId, element, input } from "./dom.js";
import { request, send } from "./link.js";
import { setTool, target } from "./pointer.js";
import { complain, dismiss, notify } from "./toast.js";

/** The last copy, for when the browser keeps its clipboard from the page. */
export let copied = "";

/** Puts what was being done before an error's cause. @param {string} doing @returns {(error: Error) => void} */
const failed = (doing) => (error) => complain(`Could not ${doing}: ${error.message}`);

/** @param {Response} response */
async function showNotices(response) {
	/** @type {string[] | null} */
	const notices = await response.json();
	if (notices) notify(notices.join("; "));
	else dismiss();
}

/** @param {File | undefined} file */
function open(file) {
	if (file) request("open", { name: file.name }, file).then(showNotices, failed(`open ${file.name}`));
}

/** @param {string} text */
export async function paste(text) {
	const { x, y } = target();
	await showNotices(await request("paste", { x: String(Math.round(x)), y: String(Math.round(y)) }, text));
	setTool("select");
}

/** @param {string} name @param {string} format */
export async function save(name, format) {
	const response = await request("save", { format });
	const href = URL.createObjectURL(await response.blob());
	Object.assign(element("a"), { href, download: name }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60_000);
	const notice = response.headers.get("Life-Notice");
	if (notice) notify(`Saved, but ${notice}.`);
}

/** Copies the selection as RLE, or the whole pattern if there is none. @param {boolean} cut */
export async function copy(cut) {
	if (cut && !current()?.selection) return complain("Nothing is selected; drag with the select tool first.");
	const what = current()?.selection ? "the selection" : "the whole pattern";
	try {
		copied = await (await request("save", { format: "rle", selection: "" })).text();
	} catch (error) {
		return failed("copy")(/** @type {Error} */ (error));
	}
	if (cut) send("delete");
	try {
		await navigator.clipboard.writeText(copied);
		notify(`${cut ? "Cut" : "Copied"} ${what} as RLE.`);
	} catch {
		notify("The browser refused the clipboard, so the copy waits behind the Paste button.");
	}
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
	document.addEventListener("dragover", (event) => {
		event.preventDefault();
		byId("drop").hidden = false;
	});
	document.addEventListener("dragleave", () => {
		byId("drop").hidden = true;
	});
	document.addEventListener("drop", (event) => {
		event.preventDefault();
		byId("drop").hidden = true;
		for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // it was about the old pattern
		const text = event.dataTransfer?.getData("text/plain");
		open(event.dataTransfer?.files[0] ?? (text ? new File([text], "dropped text") : undefined));
	});
}
