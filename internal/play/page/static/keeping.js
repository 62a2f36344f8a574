/** Kept games: whether this one is safe, and the way back to the others. The editor does the keeping. */
import { byId, element, sentence, setText } from "./dom.js";
import { request, send, serial } from "./link.js";
import { complain } from "./toast.js";
import { standalone } from "./worker.js";

/**
 * @typedef {object} Keeping
 * @property {"unchanged" | "pending" | "kept" | "failed"} state
 * @property {string} [problem] why it failed
 */
/**
 * @typedef {object} Entry
 * @property {string} file
 * @property {string} name
 * @property {string} population ready to show
 * @property {string} generation likewise
 * @property {string} time
 * @property {boolean} current whether it is this tab's game
 * @property {string} [problem] why it cannot be opened
 */

/** @type {Keeping["state"] | undefined} */
let state;
/** The problem that the user has put away. @type {string | undefined} */
let dismissed;
/** The last command that a frame reflected. */
let answered = 0;

/** Says what has become of the game, for when its editor is out of reach. */
export function fate() {
	const fates = {
		unchanged: "",
		pending: "Your last changes may not have been kept.",
		kept: "Your game was kept.",
		failed: "Your last changes were not kept.",
	};
	return state ? `${fates[state]}${serial > answered ? " Your last commands got no answer." : ""}` : "";
}

/** Returns the id of this tab's game, which a reload does not change unless the browser denies storage. */
export function gameId() {
	const fresh = crypto.getRandomValues(new Uint32Array(3)).join("-");
	try {
		const id = sessionStorage.getItem("game") ?? fresh;
		sessionStorage.setItem("game", id);
		return id;
	} catch {
		return fresh;
	}
}

/** @param {string} time */
function age(time) {
	const minutes = (Date.now() - Date.parse(time)) / 60_000;
	const format = new Intl.RelativeTimeFormat("en");
	if (minutes < 1) return "just now";
	if (minutes < 60) return format.format(-Math.floor(minutes), "minute");
	return minutes < 24 * 60
		? format.format(-Math.floor(minutes / 60), "hour")
		: format.format(-Math.floor(minutes / 60 / 24), "day");
}

/** @param {Entry} entry */
const title = ({ name, problem }) => name || (problem ? "Unreadable game" : "Untitled");

/** @param {"kept" | "reopen" | "forget"} name @param {Entry} [entry] @returns {Promise<Entry[]>} the list afterwards */
const list = async (name, entry) => (await request(name, { file: entry?.file ?? "" }, entry && "")).json();

/** @param {"reopen" | "forget"} name @param {Entry} entry */
async function act(name, entry) {
	const rows = byId("kept-games");
	rows.inert = true;
	setText("kept-error", "");
	try {
		await list(name, entry);
		if (name === "reopen") byId("kept-dialog", HTMLDialogElement).close();
	} catch (error) {
		const cause = /** @type {Error} */ (error).message;
		setText("kept-error", `Could not ${name === "reopen" ? "reopen" : "delete"} ${title(entry)}: ${cause}.`);
	}
	await fill();
	rows.inert = false;
}

/** @param {Entry} entry */
function row(entry) {
	const { population, generation, time, current, problem } = entry;
	const details = `Population ${population} · generation ${generation} · ${current ? "open here" : age(time)}`;
	const open = element(
		"button",
		element("b", title(entry)),
		element("small", problem ? `${sentence(problem)}: ${entry.file}` : details),
	);
	open.addEventListener("click", () => act("reopen", entry));
	const remove = Object.assign(element("button", "Delete"), { className: "worded", disabled: current });
	// Nothing undoes this, so it takes a second click, and a double click is not enough.
	remove.addEventListener("click", (event) => {
		if (!remove.dataset.armed) remove.dataset.armed = remove.textContent = "Delete for good";
		else if (event.detail < 2) act("forget", entry);
	});
	return element("li", open, remove);
}

async function fill() {
	try {
		const entries = await list("kept");
		byId("kept-games").replaceChildren(...entries.map(row));
		byId("kept-none").hidden = entries.length > 0;
	} catch (error) {
		setText("kept-error", `Could not list the kept games: ${/** @type {Error} */ (error).message}.`);
	}
}

/** Fills the dialog as it opens. */
export function showKept() {
	byId("offer").hidden = true;
	byId("kept-games").replaceChildren();
	fill();
}

/** Offers the newest kept game to a tab that has none of its own. */
async function offer() {
	const entries = await list("kept").catch(() => []);
	const newest = entries.find((entry) => !entry.problem);
	if (!newest || state !== "unchanged") return;
	setText("offer-text", `A game was kept ${age(newest.time)}: ${title(newest)}`);
	byId("offer").hidden = false;
	byId("offer-reopen").onclick = () => {
		byId("offer").hidden = true;
		list("reopen", newest).catch((error) => complain(`Could not reopen ${title(newest)}: ${error.message}`));
	};
}

/** @param {BeforeUnloadEvent} event */
function beforeLeaving(event) {
	// A server finishes writing after the tab has gone, but a worker ends with it.
	if (state === "failed" || standalone) event.preventDefault();
	if (state === "pending") send("keep");
}

/** @param {import("./link.js").Status} status */
export function showKeeping(status) {
	const { keeping } = status;
	answered = status.serial;
	if (!keeping) return;
	if (keeping.state !== state) {
		if (!state && keeping.state === "unchanged") offer();
		else byId("offer").hidden = true;
		document.body.dataset.keeping = state = keeping.state;
		if (state === "failed" || state === "pending") addEventListener("beforeunload", beforeLeaving);
		else removeEventListener("beforeunload", beforeLeaving);
	}
	const text = keeping.problem ? `This game is not being kept: ${keeping.problem}. Save it before you leave.` : "";
	if (text !== dismissed) dismissed = undefined;
	setText("unkept-text", text);
	byId("unkept").hidden = !text || !!dismissed;
}

export function wireKeeping() {
	byId("offer-close").addEventListener("click", () => byId("offer").toggleAttribute("hidden", true));
	byId("unkept-close").addEventListener("click", () => {
		dismissed = byId("unkept-text").textContent ?? "";
		byId("unkept").hidden = true;
	});
	// A phone may end a hidden page without another word.
	document.addEventListener("visibilitychange", () => document.hidden && state && state !== "unchanged" && send("keep"));
}
