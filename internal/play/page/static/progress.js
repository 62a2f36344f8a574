/** Says how far long work has come, and stops it: a seek, or a pattern on its way in or out. */
import { byId, setText } from "./dom.js";
import { send } from "./link.js";
import { notify } from "./toast.js";

/** @typedef {{label: string, detail?: string, part?: number, size?: number, due: boolean, stop(): void}} Job */

/** Work that ends within so many milliseconds is not worth a word. */
const delay = 400;

const panel = byId("progress");
const home = panel.parentElement;
/** The work under way, oldest first. @type {Set<Job>} */
const jobs = new Set();
/** @type {Job | undefined} */
let seek;

function show() {
	const job = [...jobs].findLast(({ due }) => due);
	if (!job && panel.contains(document.activeElement)) byId("board").focus();
	panel.hidden = !job;
	// A dialog puts all else out of reach.
	const parent = (job && document.querySelector("dialog[open]")) ?? home;
	if (panel.parentElement !== parent) parent?.append(panel);
	if (!job) return;
	setText("progress-label", job.label);
	setText("progress-detail", job.detail ?? "");
	const bar = byId("progress-bar", HTMLProgressElement);
	if (job.part) bar.value = job.part;
	else bar.removeAttribute("value");
}

/** @param {Omit<Job, "due">} work */
function begin(work) {
	const job = { ...work, due: false };
	jobs.add(job);
	setTimeout(() => {
		job.due = true;
		show();
	}, delay);
	return job;
}

/** @param {Job} job */
function end(job) {
	jobs.delete(job);
	show();
}

/** Stops all work, and reports whether there was any. */
export function stopWork() {
	const stopping = [...jobs];
	for (const job of stopping) job.stop();
	return stopping.length > 0;
}

/** @param {unknown} error */
export const wasStopped = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * Does work that the user can stop. It then fails at once, with an error that wasStopped knows.
 * @template T
 * @param {string} doing as in "opening glider.rle"
 * @param {number | undefined} size in bytes
 * @param {(signal: AbortSignal) => Promise<T>} work
 * @param {AbortSignal} [unwanted] stops it too
 * @returns {Promise<T>}
 */
export function withProgress(doing, size, work, unwanted) {
	const controller = new AbortController();
	return new Promise((resolve, reject) => {
		const job = begin({ label: `${doing.charAt(0).toUpperCase()}${doing.slice(1)}…`, size, stop });
		function stop() {
			if (!jobs.has(job)) return;
			controller.abort();
			end(job);
			notify(`Stopped ${doing}.`);
			reject(controller.signal.reason);
		}
		unwanted?.addEventListener("abort", stop);
		work(controller.signal)
			.finally(() => end(job))
			.then(resolve, reject);
	});
}

/** @param {number} bytes */
const inUnits = (bytes) => (bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`);

/** @param {import("./link.js").Status} status */
export function showProgress({ goal, seeking, transferred }) {
	if (goal) {
		seek ??= begin({ label: "Seeking…", stop: () => send("stop") });
		seek.detail = seeking && `Generation ${seeking.reached} of ${seeking.goal}`;
		seek.part = seeking?.part;
	} else if (seek) {
		end(seek);
		seek = undefined;
	}
	const transfer = [...jobs].findLast((job) => job !== seek);
	if (transfer && transferred) {
		const { size } = transfer;
		transfer.detail = size ? `${inUnits(transferred)} of ${inUnits(size)}` : inUnits(transferred);
		transfer.part = size && transferred / size;
	}
	if (jobs.size > 0) show();
}

byId("progress-stop").addEventListener("click", stopWork);
