/** The theme, and the colour that it gives each sample. */
import { embedded } from "./embed.js";

/** @typedef {[red: number, green: number, blue: number]} Colour */
/** @typedef {Record<"light" | "dark", Colour[]>} StateColours */
/** @typedef {{densities: Colour[], lines: string, accent: string, outside: string}} Theme */

/** @type {Record<"light" | "dark", Theme>} */
const themes = {
	light: {
		densities: [
			[62, 150, 150],
			[16, 122, 122],
			[17, 78, 84],
			[8, 30, 44],
		],
		lines: "#1b2a35",
		accent: "#d9660b",
		outside: "#1b2a3514",
	},
	dark: {
		densities: [
			[44, 140, 158],
			[52, 200, 186],
			[125, 240, 219],
			[240, 255, 250],
		],
		lines: "#b4cde6",
		accent: "#fbbf24",
		outside: "#ffffff0d",
	},
};

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const themeName = () => (root.dataset.theme === "dark" || (!root.dataset.theme && prefersDark.matches) ? "dark" : "light");

/** The colour of each state in each theme, which the first frame brings. @type {StateColours} */
let states = { light: [], dark: [] };

/** @param {StateColours} colours */
export function setStateColours(colours) {
	states = colours;
}

export const theme = () => ({ ...themes[themeName()], paper: states[themeName()][0] });

/** @param {number} state */
export const inkOf = (state) => `rgb(${states[themeName()][state]})`;

/** Applies the theme last chosen, and calls back when the system's changes. @param {() => void} changed */
export function watchTheme(changed) {
	const chosen = !embedded && localStorage.getItem("theme");
	if (chosen) root.dataset.theme = chosen;
	prefersDark.addEventListener("change", changed);
}

export function switchTheme() {
	root.dataset.theme = themeName() === "dark" ? "light" : "dark";
	localStorage.setItem("theme", root.dataset.theme);
}

/** @param {Colour[]} stops @param {number} along from 0 to 1 */
function blend(stops, along) {
	const at = Math.min(along, 1) * (stops.length - 1);
	const [from, to] = [stops[Math.floor(at)], stops[Math.ceil(at)]];
	return from.map((channel, i) => channel + (to[i] - channel) * (at % 1));
}

/**
 * Returns a pixel for each value of a sample. The faintest density is far from the paper, so that a lone glider shows.
 * @param {boolean} shaded
 */
export function palette(shaded) {
	const { paper, densities } = theme();
	const bytes = new Uint8ClampedArray(4 * 256);
	for (let sample = 0; sample < 256; sample++) {
		const colour = shaded && sample > 0 ? blend(densities, (sample - 1) / 220) : (states[themeName()][sample] ?? paper);
		bytes.set([...colour, 255], 4 * sample);
	}
	return new Uint32Array(bytes.buffer);
}
