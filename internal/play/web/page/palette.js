/** The theme, and the colour that it gives each sample. */

/** @typedef {[red: number, green: number, blue: number]} Colour */
/** @typedef {{paper: Colour, live: Colour, densities: Colour[], dying: Colour[], lines: string, accent: string, outside: string}} Theme */

/** @type {Record<"light" | "dark", Theme>} */
const themes = {
	light: {
		paper: [248, 247, 243],
		live: [17, 78, 84],
		densities: [
			[96, 172, 170],
			[16, 122, 122],
			[17, 78, 84],
			[8, 30, 44],
		],
		dying: [
			[226, 106, 44],
			[240, 180, 80],
			[196, 176, 226],
		],
		lines: "#1b2a35",
		accent: "#d9660b",
		outside: "#1b2a3514",
	},
	dark: {
		paper: [12, 17, 23],
		live: [125, 240, 219],
		densities: [
			[36, 112, 134],
			[52, 200, 186],
			[125, 240, 219],
			[240, 255, 250],
		],
		dying: [
			[251, 176, 64],
			[226, 84, 112],
			[76, 54, 140],
		],
		lines: "#b4cde6",
		accent: "#fbbf24",
		outside: "#ffffff0d",
	},
};

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const themeName = () => (root.dataset.theme === "dark" || (!root.dataset.theme && prefersDark.matches) ? "dark" : "light");

export const theme = () => themes[themeName()];

/** Applies the theme last chosen, and calls back when the system's changes. @param {() => void} changed */
export function watchTheme(changed) {
	const chosen = localStorage.getItem("theme");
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
 * @param {number} states
 */
export function palette(shaded, states) {
	const { paper, live, densities, dying } = theme();
	const bytes = new Uint8ClampedArray(4 * 256);
	for (let sample = 0; sample < 256; sample++) {
		/** @type {number[]} */
		let colour = sample === 0 ? paper : live;
		if (shaded && sample > 0) colour = blend(densities, (sample - 1) / 220);
		else if (sample > 1) colour = blend(dying, (sample - 2) / Math.max(states - 3, 1));
		bytes.set([...colour, 255], 4 * sample);
	}
	return new Uint32Array(bytes.buffer);
}
