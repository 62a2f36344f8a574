/** Embed mode, for an iframe: the board, play, step and zoom. It leaves scrolling, focus and storage to the host page. */

export const embedded = new URLSearchParams(location.search).has("embed");

/** Whether an action is on offer. embed.css hides the buttons of the rest. @param {string} name */
export const offered = (name) => !embedded || ["toggle", "step", "zoomIn", "zoomOut"].includes(name);

document.documentElement.toggleAttribute("data-embed", embedded);
