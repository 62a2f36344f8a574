/** Paints frames on the canvas. */
import * as camera from "./camera.js";
import { byId } from "./dom.js";
import { honeycomb, paintHexagons } from "./hexagons.js";
import { showHint } from "./hint.js";
import { acknowledge } from "./link.js";
import { inkOf, palette, setStateColours, theme } from "./palette.js";
import { setStates, showPen } from "./pen.js";
import { loneSamples } from "./samples.js";

/** @import { Edges, Status } from "./link.js" */

export const canvas = byId("board", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
/** Holds the samples, a pixel each. */
const sheet = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d", { alpha: false }));
let image = new ImageData(1, 1);

/** @type {import("./samples.js").Frame | undefined} */
let frame;
/** The frame's, once they have been needed. @type {ReturnType<typeof loneSamples> | undefined} */
let lone;
let coloured = false;
let unacknowledged = 0;
let scheduled = false;
let aiming = false;

/** The status of the latest frame. */
export const current = () => frame?.status;

/** @param {Status} status @param {Uint8Array} samples */
export function show(status, samples) {
	if (!camera.outrun(status)) {
		frame = { status, samples };
		lone = undefined;
		camera.settle(status);
	}
	if (status.colours) {
		setStateColours(status.colours);
		setStates(status);
	}
	unacknowledged++;
	coloured = false;
	repaint();
}

/** Follows a change of theme. */
export function recolour() {
	showPen();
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
	const view = camera.matrix(status);
	const lattice = view.translate(status.left, status.top).scale(status.scale);
	const side = lattice.a;
	camera.shown(status);

	context.fillStyle = `rgb(${theme().paper})`;
	context.fillRect(0, 0, width, height);
	if (samples.length > 0) {
		if (!coloured) colour(status, samples);
		coloured = true;
		// Samples of a pixel and a bit would alias; larger ones stay sharp.
		context.imageSmoothingEnabled = status.shaded && side < 2 && side !== 1;
		const { columns, rows } = status;
		const snap = Number.isInteger(side) ? Math.round : Number;
		if (status.slant) paintHexagons(context, lattice, frame, sheet.canvas, inkOf);
		else context.drawImage(sheet.canvas, 0, 0, columns, rows, snap(lattice.e), snap(lattice.f), columns * side, rows * side);
		paintLone(frame, lattice);
	}
	if (!status.shaded) paintLines(lattice, !!status.slant);
	if (status.grid) paintGrid(outline(status.grid, view));
	if (status.selection) paintSelection(outline(status.selection, view));
	if (aiming) paintSelection(outline(status.aim, view));
	showHint(frame, lattice);
}

/** Enlarges the cells that would be lost specks. @param {import("./samples.js").Frame} frame @param {DOMMatrix} lattice */
function paintLone(frame, { a, c, d, e, f }) {
	const { shaded } = frame.status;
	const dot = Math.round((shaded ? 4 : 3) * devicePixelRatio);
	if (a >= dot) return;
	lone ??= loneSamples(frame);
	let inked = 0;
	for (const { column, row, sample } of lone) {
		const state = shaded ? 1 : sample;
		if (state !== inked) context.fillStyle = inkOf(state);
		inked = state;
		const [x, y] = [a * (column + 0.5) + c * (row + 0.5) + e, d * (row + 0.5) + f];
		context.fillRect(Math.round(x - dot / 2), Math.round(y - dot / 2), dot, dot);
	}
}

/** Parts the cells by lines, which fade in as the cells grow. @param {DOMMatrix} lattice @param {boolean} hexagonal */
function paintLines(lattice, hexagonal) {
	const { a: side, e: left, f: top } = lattice;
	const strength = Math.min((side / devicePixelRatio - 5) / 7, 1);
	if (strength <= 0) return;
	const thickness = Math.max(Math.floor(devicePixelRatio), 1);
	const colour = `color-mix(in srgb, ${theme().lines} 7%, rgb(${theme().paper}))`;
	const lines = new Path2D();
	if (hexagonal) lines.rect(0, 0, canvas.width, canvas.height);
	else {
		for (let x = left % side; x < canvas.width; x += side) lines.rect(Math.round(x), 0, thickness, canvas.height);
		for (let y = top % side; y < canvas.height; y += side) lines.rect(0, Math.round(y), canvas.width, thickness);
	}
	context.fillStyle = hexagonal ? honeycomb(lattice, colour, 1.3 * thickness) : colour;
	context.globalAlpha = strength;
	context.fill(lines);
	context.globalAlpha = 1;
}

/** Returns the outline of a box, on whole pixels and at least one wide. @param {Edges} edges @param {DOMMatrix} matrix */
function outline([left, top, right, bottom], matrix) {
	const pixel = 1 / matrix.a;
	[right, bottom] = [Math.max(right, left + pixel), Math.max(bottom, top + pixel)];
	const path = new Path2D();
	for (const [x, y] of [
		[left, top],
		[right, top],
		[right, bottom],
		[left, bottom],
	]) {
		const corner = matrix.transformPoint({ x, y });
		path.lineTo(Math.round(corner.x), Math.round(corner.y));
	}
	path.closePath();
	return path;
}

/** Outlines a bounded grid, and shades what lies outside it. @param {Path2D} edge */
function paintGrid(edge) {
	const outside = new Path2D(edge);
	outside.rect(0, 0, canvas.width, canvas.height);
	context.fillStyle = theme().outside;
	context.fill(outside, "evenodd");
	context.strokeStyle = `${theme().lines}66`;
	context.lineWidth = devicePixelRatio;
	context.stroke(edge);
}

/** @param {Path2D} edge */
function paintSelection(edge) {
	context.fillStyle = `${theme().accent}1f`;
	context.fill(edge);
	context.strokeStyle = theme().accent;
	context.lineWidth = 2 * devicePixelRatio;
	context.stroke(edge);
}
