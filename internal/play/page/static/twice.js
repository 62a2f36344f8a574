/**
 * Drops the second half of a double click or a double Enter, if the first opened or closed a
 * dialog. It would land on whatever is there now, and draw a cell or send a form unread.
 */

/** The most milliseconds between the two halves, and the most pixels. */
const [soon, near] = [400, 16];

const openNow = () => document.querySelector("dialog[open]");

/** @type {{time: number, dialog: Element | null, at?: [number, number]} | undefined} */
let last;
/** Whether the events of the present press of a pointer are being dropped. */
let dropping = false;

/** Records a press, and reports whether to drop it. @param {Event} event @param {[number, number]} [at] of a pointer */
function isSecondHalf(event, at) {
	const first = last;
	last = { time: event.timeStamp, dialog: openNow(), at };
	if (!first || first.dialog === last.dialog || last.time - first.time > soon) return false;
	return at && first.at ? Math.hypot(at[0] - first.at[0], at[1] - first.at[1]) < near : at === first.at;
}

/** @param {Event} event */
function drop(event) {
	event.preventDefault();
	event.stopImmediatePropagation();
}

/** The browser closes a dialog on a click outside it without asking, so that waits. @param {HTMLDialogElement} dialog */
export function holdOpen(dialog) {
	dialog.setAttribute("closedby", "closerequest");
	setTimeout(() => dialog.setAttribute("closedby", "any"), soon);
}

export function dropSecondHalves() {
	const first = { capture: true };
	/** @param {KeyboardEvent} event */
	function press(event) {
		dropping = false;
		if (event.key !== "Enter") last = undefined;
		else if (event.repeat ? last?.dialog !== openNow() : isSecondHalf(event)) drop(event);
	}
	/** @param {PointerEvent} event */
	function point(event) {
		dropping = isSecondHalf(event, [event.clientX, event.clientY]);
	}
	addEventListener("keydown", press, first);
	addEventListener("pointerdown", point, first);
	for (const type of ["pointerdown", "mousedown", "pointerup", "click"]) {
		addEventListener(type, (event) => dropping && event.isTrusted && drop(event), first);
	}
}
