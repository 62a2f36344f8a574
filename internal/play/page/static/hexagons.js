/** Paints the cells of a hexagonal rule. Where they lie is the camera's business: it gives the lattice. */
import { eachSample } from "./samples.js";

/** @import { Status } from "./link.js" */

/** Hexagons narrower than this, in CSS pixels, look no different from bricks, which are far quicker to paint. */
const smallestHexagon = 6;

/** The corners of a hexagon about its middle, in columns and rows. */
const corners = [
	[1, -1],
	[2, 1],
	[1, 2],
	[-1, 1],
	[-2, -1],
	[-1, -2],
].map(([x, y]) => ({ x: x / 3, y: y / 3 }));

/** Adds the outline of the hexagon about a point. @param {Path2D} path @param {number} x @param {number} y */
function trace(path, x, y) {
	path.moveTo(x + corners[5].x, y + corners[5].y);
	for (const corner of corners) path.lineTo(x + corner.x, y + corner.y);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {DOMMatrix} lattice takes a column and row of samples to device pixels
 * @param {{status: Status, samples: Uint8Array}} frame
 * @param {CanvasImageSource} sheet the samples, a pixel each
 * @param {(sample: number) => string} colourOf
 */
export function paintHexagons(context, lattice, frame, sheet, colourOf) {
	const { columns, rows, shaded } = frame.status;
	if (shaded || lattice.a < smallestHexagon * devicePixelRatio) {
		for (let row = 0; row < rows; row++) {
			const left = lattice.e + (row + 0.5) * lattice.c;
			const [top, bottom] = [row, row + 1].map((edge) => Math.round(lattice.f + edge * lattice.d));
			context.drawImage(sheet, 0, row, columns, 1, left, top, columns * lattice.a, bottom - top);
		}
		return;
	}
	// A path for each row and state: a canvas is slow to fill one that is very long.
	/** @type {Map<number, Path2D>} */
	const paths = new Map();
	eachSample(frame, (column, row, state) => {
		const path = paths.get(row * 256 + state) ?? new Path2D();
		paths.set(row * 256 + state, path);
		trace(path, column + 0.5, row + 0.5);
	});
	context.setTransform(lattice);
	for (const [key, path] of paths) {
		context.fillStyle = colourOf(key % 256);
		context.fill(path);
	}
	context.resetTransform();
}

/** Returns the lines between hexagons, to fill with. @param {DOMMatrix} lattice @param {string} colour @param {number} thickness */
export function honeycomb({ a, c, d, e, f }, colour, thickness) {
	// The lines repeat every column and every second row. A tile is whole pixels, so it is stretched a little.
	const tile = Object.assign(document.createElement("canvas"), { width: Math.ceil(a), height: Math.ceil(2 * d) });
	const [across, down] = [tile.width / a, tile.height / (2 * d)];
	const [cells, lines] = [new Path2D(), new Path2D()];
	for (let row = -1; row <= 2; row++) for (let column = -1; column <= 2; column++) trace(cells, column + 0.5, row + 0.5);
	lines.addPath(cells, new DOMMatrix([a * across, 0, c * across, d * down, 0, 0]));
	const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
	Object.assign(pen, { strokeStyle: colour, lineWidth: thickness }).stroke(lines);
	const pattern = /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
	pattern.setTransform(new DOMMatrix([1 / across, 0, 0, 1 / down, e % a, f % (2 * d)]));
	return pattern;
}
