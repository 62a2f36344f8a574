/** Shows a status in the panels. */
import { buttonFor, byId, setText } from "./dom.js";
import { showGraph } from "./graph.js";
import { showProgress } from "./progress.js";
import { complain } from "./toast.js";

/** @import { About, Status } from "./link.js" */

/** @type {string | undefined} */
let stopped;

/** @param {About} about */
function showAbout({ name, author, comments }) {
	setText("name", name || "Untitled");
	byId("name").title = name;
	setText("comments-title", name || "Comments");
	setText("author", author);
	setText("comments", comments?.join("\n") ?? (author ? "" : "This pattern has no comments."));
	byId("show-comments").hidden = !author && !comments;
	document.title = name ? `${name} · Life` : "Life";
}

/** @param {Status} status */
export function showStatus(status) {
	if (status.about) showAbout(status.about);
	for (const figure of /** @type {const} */ (["generation", "population"])) {
		setText(figure, status.words[figure]);
		byId(figure).title = status.words[figure].replaceAll(",", "") === status[figure] ? "" : status[figure];
	}
	// A single step is over too soon to be worth a word.
	const seeking = !!status.goal && (BigInt(status.goal) - BigInt(status.generation)) ** 2n > 100n;
	setText("generation-label", seeking ? "Seeking…" : "Generation");
	setText("rule", status.rule);
	setText("speed", status.speed);
	setText("scale", status.words.zoom);
	setText("selected", status.words.selected);
	showGraph(status.chart);
	showProgress(status);

	const [label, icon] = status.running || seeking ? ["Pause", "#icon-pause"] : ["Run", "#icon-play"];
	if (byId("run").ariaLabel !== label) {
		byId("run").ariaLabel = label;
		byId("run-icon", SVGUseElement).setAttribute("href", icon);
	}
	byId("follow").ariaPressed = String(status.following);
	buttonFor("undo").disabled = !status.canUndo;
	buttonFor("redo").disabled = !status.canRedo;
	byId("selection").hidden = !status.selection;

	if (status.stopped && status.stopped !== stopped) complain(`The game stopped: ${status.stopped}`);
	stopped = status.stopped;
}
