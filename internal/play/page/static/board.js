/** Paints frames on the canvas. */
import * as camera from "./camera.js";
import { byId } from "./dom.js";
import { acknowledge } from "./link.js";
import { palette, setStateColours, theme } from "./palette.js";

/** @import { Edges, Status } from "./link.js" */

export const canvas = byId("board", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
/** Holds the samples, a pixel each. */
const sheet = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d", { alpha: false }));
let image = new ImageData(1, 1);

/** @type {{status: Status, samples: Uint8Array} | undefined} */
let frame;
let coloured = false;
let unacknowledged = 0;
let scheduled = false;
let aiming = false;

/** The status of the latest frame. */
export const current = () => frame?.status;

/** @param {Status} status @param {Uint8Array} samples */
export function show(status, samples) {
	frame = { status, samples };
	if (status.colours) setStateColours(status.colours);
	unacknowledged++;
	camera.settle(status);
	recolour();
}

export function recolour() {
	coloured = false;
	repaint();
}

export function repaint() {
	if (!scheduled) requestAnimationFrame(paint);
	scheduled = true;
}

/** Shows or hides the mark on the cell that the keyboard draws on. @param {boolean} on */
export function aim(on) {
	aiming = on;
	repaint();
}

/** @param {Status} status @param {Uint8Array} samples */
function colour({ columns, rows, shaded, packed }, samples) {
	if (image.width !== columns || image.height !== rows) image = new ImageData(columns, rows);
	if (sheet.canvas.width < columns) sheet.canvas.width = columns;
	if (sheet.canvas.height < rows) sheet.canvas.height = rows;
	const [pixels, colours] = [new Uint32Array(image.data.buffer), palette(shaded)];
	const count = pixels.length;
	if (packed) for (let i = 0; i < count; i++) pixels[i] = colours[(samples[i >> 3] >> (i & 7)) & 1];
	else for (let i = 0; i < count; i++) pixels[i] = colours[samples[i]];
	sheet.putImageData(image, 0, 0);
}

function paint() {
	scheduled = false;
	if (!frame) return;
	if (unacknowledged > 0) canvas.dispatchEvent(new Event("frame"));
	for (; unacknowledged > 0; unacknowledged--) acknowledge();

	const { status, samples } = frame;
	const [width, height] = [Math.round(innerWidth * devicePixelRatio), Math.round(innerHeight * devicePixelRatio)];
	if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
	const { factor, x, y } = camera.drift();
	const { unit } = camera.size;
	/** @param {Edges} edges @returns {Edges} in device pixels */
	const place = (edges) => /** @type {Edges} */ (edges.map((edge, i) => (edge * factor + (i % 2 ? y : x)) * unit));
	const [left, top] = place([status.left, status.top, 0, 0]);
	const side = status.scale * factor * unit;

	context.fillStyle = `rgb(${theme().paper})`;
	context.fillRect(0, 0, width, height);
	if (samples.length > 0) {
		if (!coloured) colour(status, samples);
		coloured = true;
		// Samples of a pixel and a bit would alias; larger ones stay sharp.
		context.imageSmoothingEnabled = status.shaded && side < 2 && side !== 1;
		const { columns, rows } = status;
		const snap = Number.isInteger(side) ? Math.round : Number;
		context.drawImage(sheet.canvas, 0, 0, columns, rows, snap(left), snap(top), columns * side, rows * side);
	}
	if (!status.shaded) paintLines(left, top, side);
	if (status.grid) paintGrid(place(status.grid));
	if (status.selection) paintSelection(place(status.selection));
	if (aiming) {
		const cell = (/** @type {number} */ middle, /** @type {number} */ first) =>
			first + Math.floor((middle * unit - first) / side) * side;
		const [cellX, cellY] = [cell(camera.middle().x, left), cell(camera.middle().y, top)];
		paintSelection([cellX, cellY, cellX + side, cellY + side]);
	}
}

/** Parts the cells by lines, which fade in as the cells grow. @param {number} left @param {number} top @param {number} side */
function paintLines(left, top, side) {
	const strength = Math.min((side / devicePixelRatio - 5) / 7, 1);
	if (strength <= 0) return;
	const thickness = Math.max(Math.floor(devicePixelRatio), 1);
	const lines = new Path2D();
	for (let x = left % side; x < canvas.width; x += side) lines.rect(Math.round(x), 0, thickness, canvas.height);
	for (let y = top % side; y < canvas.height; y += side) lines.rect(0, Math.round(y), canvas.width, thickness);
	const { paper, lines: ink } = theme();
	context.fillStyle = `color-mix(in srgb, ${ink} 7%, rgb(${paper}))`;
	context.globalAlpha = strength;
	context.fill(lines);
	context.globalAlpha = 1;
}

/** Returns a box as x, y, width and height, cut to just beyond the canvas. @param {Edges} edges @returns {Edges} */
function visible(edges) {
	const [left, top, right, bottom] = edges.map((edge, i) =>
		Math.min(Math.max(Math.round(edge), -9), (i % 2 ? canvas.height : canvas.width) + 9),
	);
	return [left, top, Math.max(right - left, 1), Math.max(bottom - top, 1)];
}

/** Outlines a bounded grid, and shades what lies outside it. @param {Edges} edges */
function paintGrid(edges) {
	const outside = new Path2D();
	outside.rect(0, 0, canvas.width, canvas.height);
	outside.rect(...visible(edges));
	context.fillStyle = theme().outside;
	context.fill(outside, "evenodd");
	context.strokeStyle = `${theme().lines}66`;
	context.lineWidth = devicePixelRatio;
	context.strokeRect(...visible(edges));
}

/** @param {Edges} edges */
function paintSelection(edges) {
	context.fillStyle = `${theme().accent}1f`;
	context.fillRect(...visible(edges));
	context.strokeStyle = theme().accent;
	context.lineWidth = 2 * devicePixelRatio;
	context.strokeRect(...visible(edges));
}
