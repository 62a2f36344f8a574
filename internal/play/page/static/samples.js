/** Reads the samples of a frame. */

/** @typedef {{status: import("./link.js").Status, samples: Uint8Array}} Frame */

/**
 * Visits the samples that are not empty, until a visit returns true. It reports whether one did.
 * @param {Frame} frame
 * @param {(column: number, row: number, sample: number) => unknown} visit
 */
export function eachSample({ status: { columns, packed }, samples }, visit) {
	for (let i = 0; i < samples.length; i++) {
		for (let rest = samples[i]; rest; rest = packed ? rest & (rest - 1) : 0) {
			const at = packed ? 8 * i + 31 - Math.clz32(rest & -rest) : i;
			const row = (at / columns) | 0;
			if (visit(at - row * columns, row, packed ? 1 : rest) === true) return true;
		}
	}
	return false;
}

const tileSide = 16;
/** A sample is lone among this many, in its tile and the eight around it. The ash of a soup has nearly three times as many. */
const mostNear = 24;
/** In a frame of so few samples, all are lone. */
const mostInAll = 400;

/** @typedef {{column: number, row: number, sample: number}} Spot */

/**
 * Counts a tile's samples that are not empty, until they are more than most. So a dense tile is soon done.
 * @param {Frame} frame @param {number} left @param {number} top @param {number} most @param {Spot[]} [spots] collects them
 */
function countTile({ status: { columns, rows, packed }, samples }, left, top, most, spots) {
	const [right, bottom] = [Math.min(left + tileSide, columns), Math.min(top + tileSide, rows)];
	let count = 0;
	for (let row = top; row < bottom && count <= most; row++) {
		for (let column = left, at = row * columns + left; column < right; column++, at++) {
			const sample = packed ? (samples[at >> 3] >> (at & 7)) & 1 : samples[at];
			count += +(sample > 0);
			if (spots && sample) spots.push({ column, row, sample });
		}
	}
	return count;
}

/** Returns the samples with so few others near that the eye would miss them. @param {Frame} frame */
export function loneSamples(frame) {
	/** @type {Spot[]} */
	const lone = [];
	if (!eachSample(frame, (column, row, sample) => lone.push({ column, row, sample }) > mostInAll)) return lone;
	lone.length = 0;

	// The counts have a border of empty tiles.
	const [across, down] = [frame.status.columns, frame.status.rows].map((side) => Math.ceil(side / tileSide) + 2);
	const counts = new Uint16Array(across * down);
	/** @param {(tile: number, left: number, top: number) => void} visit */
	const eachTile = (visit) => {
		for (let y = 1; y < down - 1; y++)
			for (let x = 1; x < across - 1; x++) visit(y * across + x, (x - 1) * tileSide, (y - 1) * tileSide);
	};
	eachTile((tile, left, top) => {
		counts[tile] = countTile(frame, left, top, mostNear);
	});
	const three = (/** @type {number} */ tile) => counts[tile - 1] + counts[tile] + counts[tile + 1];
	eachTile((tile, left, top) => {
		const near = three(tile - across) + three(tile) + three(tile + across);
		if (counts[tile] > 0 && near <= mostNear) countTile(frame, left, top, mostNear, lone);
	});
	return lone;
}
