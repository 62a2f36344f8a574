/** The graph of population against generation. */
import { byId, setText } from "./dom.js";

/** @param {import("./link.js").Chart} chart */
export function showGraph({ generations, populations }) {
	const flat = populations.ends[0] === populations.ends[1];
	const heights = populations.places.map((place) => (flat && populations.ends[0] !== "0" ? 0.5 : 1 - place));
	const points =
		heights.length > 1 ? heights.map((y, i) => `${generations.places[i]} ${y}`) : [0, 1].map((x) => `${x} ${heights[0]}`);
	const line = `M${points.join("L")}`;
	byId("graph-line", SVGPathElement).setAttribute("d", line);
	byId("graph-area", SVGPathElement).setAttribute("d", `${line}V1H0z`);
	setText("graph-high", populations.words[1]);
	setText("graph-low", flat ? "" : populations.words[0]);
	setText("graph-first", heights.length > 1 ? generations.words[0] : "");
	setText("graph-last", generations.words[1]);
	byId("chart").toggleAttribute("data-flat", flat && populations.ends[0] !== "0");
	byId("chart").toggleAttribute("data-empty", flat && populations.ends[0] === "0");
}
