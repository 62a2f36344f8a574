/** Measures the room that the panels leave for the board, and folds them away on a small screen. */
import { byId } from "./dom.js";

/** @import { Edges } from "./link.js" */

/** Messages are not among them: they come and go. */
const panels = [...document.querySelectorAll("body > .panel")];

/** In CSS pixels. @type {DOMRect[]} */
let covers = [];

/** Reports whether a point, in CSS pixels, is on screen and under no panel. @param {number} x @param {number} y */
export const inSight = (x, y) =>
	x >= 0 &&
	y >= 0 &&
	x < innerWidth &&
	y < innerHeight &&
	!covers.some((box) => box.left <= x && x < box.right && box.top <= y && y < box.bottom);

/** Returns the largest part of an area that no box covers. @param {Edges} area @param {DOMRect[]} boxes @returns {Edges} */
function largestClear(area, boxes) {
	const [left, top, right, bottom] = area;
	const box = boxes.find((box) => box.left < right && left < box.right && box.top < bottom && top < box.bottom);
	const size = (/** @type {Edges} */ [left, top, right, bottom]) => Math.max(right - left, 0) * Math.max(bottom - top, 0);
	if (!box || size(area) === 0) return area;
	/** @type {Edges[]} */
	const sides = [
		[left, top, box.left, bottom],
		[left, top, right, box.top],
		[box.right, top, right, bottom],
		[left, box.bottom, right, bottom],
	];
	return sides.map((side) => largestClear(side, boxes)).reduce((best, side) => (size(side) > size(best) ? side : best));
}

/** Returns the free area, in CSS pixels. */
export function measure() {
	covers = panels.map((panel) => panel.getBoundingClientRect()).filter((box) => box.width > 0);
	return largestClear([0, 0, innerWidth, innerHeight], covers);
}

/** Calls back when a panel appears, goes or changes size. @param {() => void} changed */
export function watchPanels(changed) {
	const observer = new ResizeObserver(changed);
	for (const panel of panels) observer.observe(panel);

	const more = byId("more");
	const unfold = (/** @type {boolean} */ open) => {
		if (more.ariaExpanded === String(open)) return;
		more.ariaExpanded = String(open);
		changed(); // at once, so that a pattern chosen from the menu is fitted to the room that it will have
	};
	more.addEventListener("click", () => unfold(more.ariaExpanded !== "true"));
	byId("menu").addEventListener("click", () => unfold(false), { capture: true });
	byId("board").addEventListener("pointerdown", () => unfold(false));
}
