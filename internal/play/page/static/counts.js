/** The dialog that gives in full each number that the panels shorten. */
import { current } from "./board.js";
import { byId, element, setText } from "./dom.js";

/** @param {string} label @param {string} digits */
function row(label, digits) {
	const [number, button] = [element("span", digits), element("button", "Copy")];
	button.className = "outlined";
	button.title = `Copy: ${label}`;
	button.addEventListener("click", async () => {
		try {
			await navigator.clipboard.writeText(digits);
			setText("counts-note", `Copied: ${label.toLowerCase()}.`);
		} catch {
			getSelection()?.selectAllChildren(number);
			setText("counts-note", "The browser refused the clipboard. The number is selected, for you to copy.");
		}
	});
	return [element("dt", label), element("dd", number, button)];
}

/** Shows the numbers as they are now. They then hold still, so that they can be read and selected. */
export function showCounts() {
	const status = current();
	if (!status) return;
	const { generations, populations } = status.chart;
	const graphed = generations.places.length > 1;
	const counts = {
		Generation: status.generation,
		Population: status.population,
		"Generation sought": status.goal,
		"Selection's width": status.selected?.[0],
		"Selection's height": status.selected?.[1],
		"Graph's first generation": graphed && generations.ends[0],
		"Graph's lowest population": graphed && populations.ends[0],
		"Graph's highest population": graphed && populations.ends[1],
	};
	byId("counts").replaceChildren(...Object.entries(counts).flatMap(([label, digits]) => (digits ? row(label, digits) : [])));
	setText("counts-note", status.running ? "As they were when this opened. The game runs on." : "");
}
