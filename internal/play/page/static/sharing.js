/** "Save as web page" and "Copy link". Both carry a pattern file, packed by the program's package share. */
import { byId, input, sentence, setText } from "./dom.js";
import { embedded } from "./embed.js";
import { download, failed, showNotices, transfer } from "./files.js";
import { wasStopped } from "./progress.js";
import { decodedPart, part, standalone } from "./worker.js";

/** The most characters of a pattern in a link. Browsers take more, but mail and chat programs cut it. */
const mostInLink = 8000;
/** Well within the longest string that a browser can make. */
const mostInPage = 2 ** 27;

/** Stops the work when the dialog closes. */
let closing = new AbortController();

/** Returns the current pattern, packed, or "" if that takes too many characters. @param {string} format @param {number} most */
const packed = async (format, most) =>
	(await transfer("packing the pattern", "save", { format, pack: String(most) }, undefined, closing.signal)).content.text();

/** Fills the slots of the page's shell, as lifepage did. */
async function savePage() {
	const pattern = await packed("macrocell", mostInPage);
	if (!pattern) throw new Error("the pattern is too large for a web page; save it as macrocell");
	const html = decodedPart("shell").replace(
		/id="life-(\w+)">(?=<\/script>)/g,
		(tag, name) => tag + (name === "pattern" ? pattern : part(name)),
	);
	download(new Blob([html], { type: "text/html" }), `${input("save-name").value.replace(/\.html$/, "") || "life"}.html`);
	byId("save-dialog", HTMLDialogElement).close();
}

async function copyLink() {
	// RLE is shorter for most patterns, and macrocell for regular ones, which RLE may refuse outright.
	const rle = await packed("rle", mostInLink).catch((error) => (wasStopped(error) ? Promise.reject(error) : ""));
	const shortest = (await packed("macrocell", rle.length || mostInLink)) || rle;
	if (!shortest) {
		throw new Error(`the pattern is too large for a link, which holds ${mostInLink} characters; save it as a web page instead`);
	}
	const field = Object.assign(input("link"), { hidden: false, value: new URL(`#pattern=${shortest}`, location.href).href });
	field.select();
	let outcome = "Copied the link.";
	try {
		await navigator.clipboard.writeText(field.value);
	} catch {
		outcome = "The browser refused the clipboard, so copy the link from here.";
	}
	const reach =
		location.protocol === "file:"
			? " It names this file, so it works only on this computer. For others, save a web page, or add the part from # onwards to the address of any life.html."
			: "";
	setText("sharing-note", outcome + reach);
}

/** Opens the pattern in the address, if there is one. */
export async function openLink() {
	const pattern = new URLSearchParams(location.hash.slice(1)).get("pattern");
	if (!standalone || pattern === null) return;
	try {
		await showNotices(await transfer("opening the link", "open", { packed: "" }, new Blob([pattern])));
		// Left in the address, the link would replace the user's later work at each reload.
		if (!embedded) history.replaceState(null, "", location.href.split("#")[0]);
	} catch (error) {
		failed("open the link")(/** @type {Error} */ (error));
	}
}

export function wireSharing() {
	if (!standalone) return; // the served page holds no program to save, and its address is private
	const dialog = byId("save-dialog");
	const showError = (text = "") => dialog.querySelector(".error")?.replaceChildren(text);
	function reset() {
		closing.abort();
		closing = new AbortController();
		input("link").hidden = true;
		setText("sharing-note", "");
		showError();
	}
	for (const [id, action] of Object.entries({ "save-page": savePage, "copy-link": copyLink })) {
		const button = byId(id, HTMLButtonElement);
		button.addEventListener("click", async () => {
			reset();
			button.disabled = true;
			await action().catch((error) => wasStopped(error) || showError(sentence(error)));
			button.disabled = false;
		});
	}
	reset();
	byId("sharing").hidden = false;
	dialog.addEventListener("close", reset);
	addEventListener("hashchange", openLink);
}
