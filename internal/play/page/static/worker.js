/** The host of life.html: the editor runs in a Web Worker, from a program that the page holds. */
import { byId, setText } from "./dom.js";
import { embedded } from "./embed.js";
import { fate, gameId } from "./keeping.js";

/**
 * Commands, refusals and frames pass as they do over a socket. The other messages to the worker are a
 * request {id, name, params, body}, and {id} to stop it. The others from the worker are these.
 * @typedef {object} Report
 * @property {boolean} [ready]
 * @property {string} [failure] why the worker has ended
 * @property {number} [id] of the request that the rest answers
 * @property {string} [error]
 * @property {Blob} [body]
 * @property {string} [type]
 * @property {string} [notice]
 */

/** Whether this is life.html, rather than a served page. */
export const standalone = !!document.getElementById("life-program");

/** Returns one of the parts that the page holds as text. @param {string} name */
export const part = (name) => byId(`life-${name}`).textContent ?? "";

/** Returns a part that is a text in base64. @param {string} name */
export const decodedPart = (name) => new TextDecoder().decode(Uint8Array.from(atob(part(name)), (c) => c.charCodeAt(0)));

/** @param {Report} report */
function responseOf({ error, body, type = "", notice }) {
	if (error !== undefined) return new Response(error, { status: 422 });
	return new Response(body, { headers: { "Content-Type": type, ...(notice && { "Life-Notice": notice }) } });
}

/** @returns {import("./link.js").Host} */
export function workerHost() {
	/** The worker, while it can take commands. @type {Worker | undefined} */
	let running;
	/** The requests under way. @type {Map<number, (report: Report) => void>} */
	const pending = new Map();
	let lastId = 0;

	/** @param {import("./link.js").Receiver} receiver */
	function open(receiver) {
		const script = URL.createObjectURL(new Blob([decodedPart("thread")], { type: "text/javascript" }));
		const worker = new Worker(script);

		/** @param {string} why */
		function fail(why) {
			const what = running ? "The game has ended, and cannot go on from where it was" : "The game could not start";
			worker.terminate();
			worker.onmessage = worker.onerror = null;
			running = undefined;
			for (const settle of pending.values()) settle({ error: "the game has ended" });
			receiver.onClose();
			setText("offline-text", `${what}: ${why}. ${fate()}`);
			byId("offline").hidden = false;
			byId("reconnect").onclick = () => location.reload();
		}

		worker.onerror = (event) => fail(event.message ?? "the browser would not run it");
		worker.onmessage = ({ data }) => {
			if (typeof data === "string" || data instanceof ArrayBuffer) return receiver.onMessage(data);
			/** @type {Report} */
			const report = data;
			if (report.id) pending.get(report.id)?.(report);
			else if (report.failure) fail(report.failure);
			else if (report.ready) {
				URL.revokeObjectURL(script);
				running = worker;
				receiver.onOpen();
			}
		};
		const settings = {
			seed: part("pattern"),
			game: embedded ? "" : gameId(),
			memory: new URLSearchParams(location.search).get("memory") ?? "",
			autoplay: !matchMedia("(prefers-reduced-motion: reduce)").matches,
		};
		worker.postMessage({ program: part("program"), settings });
	}

	return {
		open,
		send(message) {
			running?.postMessage(message);
			return !!running;
		},
		fetch: (name, params, body, signal) =>
			new Promise((resolve, reject) => {
				signal?.throwIfAborted();
				if (!running) throw new Error("the game is not running");
				const id = ++lastId;
				pending.set(id, (report) => {
					pending.delete(id);
					resolve(responseOf(report));
				});
				signal?.addEventListener("abort", () => {
					running?.postMessage({ id });
					reject(signal.reason);
				});
				running.postMessage({ id, name, params, body: new Blob([body ?? ""]) });
			}),
	};
}
