/** Commands to the editor and frames from it, over whichever host runs it. */
import { byId } from "./dom.js";
import { complain, notify, warn } from "./toast.js";

/** @typedef {[left: number, top: number, right: number, bottom: number]} Edges in the camera's pixels */
/** @typedef {{name: string, author: string, comments?: string[]}} About */
/**
 * @typedef {object} Finding
 * @property {string} generation that was identified
 * @property {boolean} working
 * @property {[label: string, text: string][]} [identity]
 * @property {string} census a sentence about the objects
 * @property {[count: string, name: string, apgcode: string][]} [objects]
 * @property {string} error what stopped the work
 * @property {{generation: string, counts?: string[]}} words the figures, ready to show
 */
/** @typedef {{places: number[], ends: [string, string], words: [string, string]}} Axis each sample from 0 to 1, and the ends in full and in short */
/** @typedef {{generations: Axis, populations: Axis}} Chart */
/**
 * @typedef {object} Status
 * @property {number} serial of the last command that the frame reflects
 * @property {string} generation
 * @property {string} population
 * @property {string} [goal] the generation being sought
 * @property {string} rule
 * @property {number} states
 * @property {string} speed
 * @property {boolean} running
 * @property {boolean} following
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {number[]} graph the latest populations, in proportion
 * @property {Chart} chart
 * @property {{reached: string, goal: string, part: number}} [seeking] how far a seek has come
 * @property {number} [transferred] the bytes read or written so far, for a request that asks for its progress
 * @property {string} [stopped] the error that stopped the game
 * @property {import("./keeping.js").Keeping} [keeping] unless the page keeps nothing
 * @property {string[]} [notices] what a command did that the user should know; sent once
 * @property {About} [about] only when it changes
 * @property {Finding} [finding] only when it changes
 * @property {import("./palette.js").StateColours} [colours] only when the rule changes
 * @property {string[]} [names] of the states, with their colours, if the rule has any
 * @property {string[]} [tables] the names of the rule tables that have been opened
 * @property {{generation: string, population: string, zoom: string, selected: string}} words the figures, ready to show
 * @property {number} frame counts the frames
 * @property {boolean} [lost] whether the object being followed has changed or gone
 * @property {number[]} [slant] for hexagons, the matrix that takes the positions below to the screen
 * @property {Edges} aim the cell in the middle, on which the keyboard draws
 * @property {number} zoom a cell is 2^zoom pixels wide
 * @property {boolean} shaded whether samples are densities, rather than states
 * @property {boolean} packed whether samples are bits, lowest first, rather than bytes
 * @property {number} scale the side of a sample, in pixels
 * @property {number} left the position of the first sample
 * @property {number} top
 * @property {number} columns
 * @property {number} rows
 * @property {Edges} [grid] of a bounded grid
 * @property {Edges} [selection]
 * @property {[string, string]} [selected] the selection's width and height, in cells
 */
/** @typedef {{x?: number, y?: number, by?: number, text?: string, state?: number, first?: boolean, free?: number[], frame?: number}} Details */
/** @typedef {{onOpen(): void, onFrame(status: Status, samples: Uint8Array): void}} Listener */

/**
 * A host runs the editor, and carries messages to and from it in order.
 * @typedef {object} Host
 * @property {(receiver: Receiver) => void} open
 * @property {(message: string) => boolean} send false if the editor cannot be reached
 * @property {(name: string, params: Record<string, string>, body?: Blob | string, signal?: AbortSignal) => Promise<Response>} fetch
 */
/**
 * @typedef {object} Receiver
 * @property {() => void} onOpen
 * @property {(message: string | ArrayBuffer) => void} onMessage
 * @property {() => void} onClose
 */

const notConnected = "the game cannot be reached just now";

/** @type {Host} */
let host;
/** The number of the last command sent. */
export let serial = 0;
/** The commands whose outcome is awaited. @type {Map<number, {resolve(): void, reject(error: Error): void}>} */
const awaited = new Map();

/** Sends a command, if connected. A refusal is shown. @param {string} op @param {Details} [details] */
export function send(op, details) {
	if (!host?.send(JSON.stringify({ op, serial: serial + 1, ...details }))) {
		const byUser = op !== "resize" && op !== "keep";
		if (byUser && !byId("offline").hidden) notify(`That was not done: ${notConnected}.`);
		return false;
	}
	serial++;
	return true;
}

/** Sends a command, and settles with its outcome. @param {string} op @param {Details} [details] @returns {Promise<void>} */
export function ask(op, details) {
	return new Promise((resolve, reject) => {
		if (send(op, details)) awaited.set(serial, { resolve, reject });
		else reject(new Error(notConnected));
	});
}

/** Lets the editor send another frame. */
export function acknowledge() {
	host.send('{"op":"shown"}');
}

/**
 * Makes a request, once the commands before it have been obeyed.
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {Blob | string} [body]
 * @param {AbortSignal} [signal]
 */
export async function request(path, query, body, signal) {
	await ask("wait");
	const response = await host.fetch(path, query, body, signal);
	if (!response.ok) throw new Error((await response.text()).trim());
	return response;
}

/** @param {ArrayBuffer} data @param {Listener} listener */
function receiveFrame(data, listener) {
	const length = new DataView(data).getUint32(0, true);
	/** @type {Status} */
	const status = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, length)));
	if (status.notices) warn(status.notices.join("; "));
	listener.onFrame(status, new Uint8Array(data, 4 + length));
	for (const [number, { resolve }] of awaited) {
		if (number <= status.serial && awaited.delete(number)) resolve();
	}
}

/** @param {Host} through @param {Listener} listener */
export function connect(through, listener) {
	host = through;
	host.open({
		onOpen: listener.onOpen,
		onMessage(message) {
			if (typeof message !== "string") return receiveFrame(message, listener);
			/** @type {{serial: number, error: string}} */
			const refusal = JSON.parse(message);
			(awaited.get(refusal.serial)?.reject ?? complain)(new Error(refusal.error));
			awaited.delete(refusal.serial);
		},
		onClose() {
			for (const { reject } of awaited.values()) reject(new Error(notConnected));
			awaited.clear();
		},
	});
}
