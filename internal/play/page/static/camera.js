/**
 * The page's side of the camera, which lives on the server. Moves that no frame
 * reflects yet are applied to the last frame, so that they show at once.
 */
import * as link from "./link.js";
import { measure } from "./room.js";

const mostPixels = 3e6;
const maxZoom = 6;

/** The camera's size in its own pixels, each of which is `unit` device pixels or 1/`density` CSS pixels wide. */
export const size = { width: 1, height: 1, unit: 1, density: 1 };

/** Each takes a position p to p * factor + (x, y). @type {{serial: number, factor: number, x: number, y: number}[]} */
let moves = [];
let frameZoom = 0;
/** The number of the frame on screen. */
let frameShown = 0;
/** The serial of the command that holds the camera still; 0 if none does. */
let held = 0;
let onMove = () => {};

/** @param {() => void} listener */
export function watchMoves(listener) {
	onMove = listener;
}

/** Tells the server the window's size, and the part of it that the panels leave free. */
export function resize() {
	const [width, height] = [innerWidth * devicePixelRatio, innerHeight * devicePixelRatio];
	size.unit = Math.max(Math.ceil(devicePixelRatio / 2), Math.ceil(Math.sqrt((width * height) / mostPixels)));
	size.density = devicePixelRatio / size.unit;
	size.width = Math.max(Math.ceil(width / size.unit), 1);
	size.height = Math.max(Math.ceil(height / size.unit), 1);
	const free = measure().map((edge) => Math.round(edge * size.density));
	link.send("resize", { x: size.width, y: size.height, by: size.density, free });
}

/** Starts on a new connection, whose editor may have been left in a gesture. */
export function start() {
	resize();
	release();
}

/** @param {link.Status} status */
export function shown(status) {
	frameShown = status.frame;
}

/** Keeps the camera as it is on screen, though it follows something, until release. */
export function hold() {
	if (link.send("hold", { frame: frameShown })) held = link.serial;
}

export function release() {
	held = 0;
	link.send("release");
}

/** Reports whether a frame was on its way when the camera was held, and so would show it moved. @param {link.Status} status */
export const outrun = (status) => status.following && status.serial < held;

export const middle = () => ({ x: size.width / 2, y: size.height / 2 });

/** @param {MouseEvent} event */
export const pointOf = (event) => ({ x: event.clientX * size.density, y: event.clientY * size.density });

/** Forgets the moves that a frame reflects. @param {link.Status} status */
export function settle(status) {
	frameZoom = status.zoom;
	moves = moves.filter((move) => move.serial > status.serial);
}

/** Returns the moves since the last frame, as one. */
function drift() {
	return moves.reduce(
		(sum, { factor, x, y }) => ({ factor: sum.factor * factor, x: sum.x * factor + x, y: sum.y * factor + y }),
		{ factor: 1, x: 0, y: 0 },
	);
}

/** Returns what takes a frame's positions to device pixels. @param {link.Status} status */
export function matrix(status) {
	const { factor, x, y } = drift();
	return new DOMMatrix().scale(size.unit).translate(x, y).scale(factor).multiply(new DOMMatrix(status.slant));
}

export const zoom = () => frameZoom + Math.log2(drift().factor);

/** Moves the camera right and down. @param {number} x @param {number} y */
export function pan(x, y) {
	if (link.send("pan", { x, y })) moves.push({ serial: link.serial, factor: 1, x: -x, y: -y });
	onMove();
}

/** Magnifies by 2^wanted about a point. @param {number} wanted */
export function zoomBy(wanted, { x, y } = middle()) {
	const by = Math.min(wanted, maxZoom - zoom());
	const factor = 2 ** by;
	if (link.send("zoom", { by, x, y })) moves.push({ serial: link.serial, factor, x: x * (1 - factor), y: y * (1 - factor) });
	onMove();
}

/** Zooms to the next power of two, where cells are sharp. @param {1 | -1} direction */
export function zoomStep(direction) {
	zoomBy(Math.round(zoom()) + direction - zoom());
}
