/** The tools, and what the mouse, the wheel and fingers do with them. */
import { aim, canvas, current } from "./board.js";
import * as camera from "./camera.js";
import { buttonFor } from "./dom.js";
import { embedded } from "./embed.js";
import { send } from "./link.js";
import { penState } from "./pen.js";
import { dismiss } from "./toast.js";

/** @typedef {"pan" | "draw" | "erase" | "select"} Tool */
/** @typedef {{x: number, y: number}} Point */

/** @type {Tool} */
let tool = "pan";
/** What the drag under way does. @type {Tool} */
let dragging = "pan";
/** Where a finger landed that has yet to use its tool, as it may be the first of a pinch. @type {Point | undefined} */
let landing;
/** @type {Point | undefined} */
let hover;
/** @type {Map<number, Point>} */
const pointers = new Map();

/** @param {Tool} chosen */
export function setTool(chosen) {
	tool = chosen;
	canvas.dataset.tool = tool;
	for (const name of ["pan", "draw", "erase", "select"]) buttonFor(name).ariaPressed = String(name === tool);
}

/** Where a paste goes: under the mouse, or else in the middle. */
export const target = () => hover ?? camera.middle();

/** @param {Tool} used @param {Point} point @param {boolean} first */
export function apply(used, point, first) {
	if (used === "select") send("drag", { ...point, first });
	else if (used !== "pan") send("stroke", { ...point, first, state: used === "draw" ? penState() : 0 });
}

function land() {
	if (landing) apply(dragging, landing, true);
	landing = undefined;
}

/** @param {PointerEvent} event */
function press(event) {
	if (embedded && event.pointerType === "touch") return; // a finger scrolls the host page
	const point = camera.pointOf(event);
	canvas.setPointerCapture(event.pointerId);
	if (pointers.size === 0) camera.hold();
	pointers.set(event.pointerId, point);
	dragging = embedded || pointers.size > 1 || event.button !== 0 ? "pan" : event.shiftKey ? "select" : tool;
	landing = point;
	dismiss();
	aim(false);
	if (event.pointerType !== "touch" && dragging !== "pan") land();
}

/** @param {PointerEvent} event */
function move(event) {
	const [from, to] = [pointers.get(event.pointerId), camera.pointOf(event)];
	if (event.pointerType === "mouse") hover = to;
	const box = current()?.selection;
	const { x, y } = new DOMMatrix(current()?.slant).inverse().transformPoint(to);
	canvas.toggleAttribute("data-over-selection", !!box && box[0] <= x && x < box[2] && box[1] <= y && y < box[3]);
	if (!from) return;
	pointers.set(event.pointerId, to);
	const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
	if (other) pinch(from, to, other);
	else if (dragging === "pan") {
		// Panning ends following, so neither a tremor nor the last finger of a pinch may count.
		if (!current()?.following || hasLeft(landing, to)) camera.pan(from.x - to.x, from.y - to.y);
	} else if (!landing || hasLeft(landing, to)) {
		land();
		apply(dragging, to, false);
	}
}

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);

/** @param {Point | undefined} start @param {Point} now */
const hasLeft = (start, now) => !!start && distance(start, now) > 6 * camera.size.density;

/** @param {Point} from @param {Point} to @param {Point} other the finger that has not moved */
function pinch(from, to, other) {
	landing = undefined;
	if (!current()?.following) camera.pan((from.x - to.x) / 2, (from.y - to.y) / 2);
	camera.zoomBy(Math.log2(distance(to, other) / distance(from, other)), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
}

/** @param {WheelEvent} event */
function wheel(event) {
	event.preventDefault();
	const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
	// A pinch on a trackpad comes as small turns of the wheel with Ctrl.
	camera.zoomBy(Math.min(Math.max(-pixels / (event.ctrlKey ? 70 : 240), -1), 1), camera.pointOf(event));
}

export function listenToPointers() {
	setTool(tool);
	canvas.addEventListener("pointerdown", press);
	canvas.addEventListener("pointermove", move);
	canvas.addEventListener("pointerup", land);
	canvas.addEventListener("lostpointercapture", (event) => {
		if (pointers.delete(event.pointerId) && pointers.size === 0) camera.release();
	});
	canvas.addEventListener("pointerleave", () => {
		hover = undefined;
	});
	if (!embedded) canvas.addEventListener("wheel", wheel, { passive: false });
	canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
