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

/** Returns the samples with so few others near that the eye would miss them. @param {Frame} frame */
export function loneSamples(frame) {
	const tileBits = 4;
	// In a tile and the eight around it. The ash of a soup has nearly three times as many.
	const mostNear = 24;
	const stride = (frame.status.columns >> tileBits) + 3;
	const counts = new Uint16Array(stride * ((frame.status.rows >> tileBits) + 3));
	const tileOf = (/** @type {number} */ column, /** @type {number} */ row) =>
		((row >> tileBits) + 1) * stride + (column >> tileBits) + 1;
	eachSample(frame, (column, row) => counts[tileOf(column, row)]++);
	const three = (/** @type {number} */ tile) => counts[tile - 1] + counts[tile] + counts[tile + 1];
	const sparse = counts.map(
		(count, tile) => +(count > 0 && three(tile - stride) + three(tile) + three(tile + stride) <= mostNear),
	);
	/** @type {{column: number, row: number, sample: number}[]} */
	const lone = [];
	if (sparse.includes(1))
		eachSample(frame, (column, row, sample) => sparse[tileOf(column, row)] && lone.push({ column, row, sample }));
	return lone;
}
