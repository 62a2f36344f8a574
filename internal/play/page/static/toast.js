/** Messages that float over the board. */
import { byId, sentence, setText } from "./dom.js";

const toast = byId("toast");
let timer = 0;

export function dismiss() {
	toast.hidden = true;
}

/** @param {unknown} message @param {boolean} isError */
function show(message, isError) {
	clearTimeout(timer);
	toast.toggleAttribute("data-error", isError);
	toast.hidden = false;
	setText("toast-text", sentence(message));
}

/** Shows a message for as long as it takes to read. @param {string} text */
export function notify(text) {
	show(text, false);
	timer = setTimeout(dismiss, 2000 + 60 * text.length);
}

/** Shows what must not be missed, until it is dismissed or the user moves on. @param {string} text */
export function warn(text) {
	show(text, false);
}

/** Shows an error until it is dismissed, or the user moves on. @param {unknown} error */
export function complain(error) {
	show(error, true);
}

byId("toast-close").addEventListener("click", dismiss);
