/** The host of a page that life serve serves: this tab's game on that server. */
import { byId, sentence, setText } from "./dom.js";

const closeRefused = 4000;

/** @returns {import("./link.js").Host} */
export function serverHost() {
	const game = sessionStorage.getItem("game") ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
	sessionStorage.setItem("game", game);
	/** @type {WebSocket | undefined} */
	let socket;
	let retry = 0;

	/** Connects, and does so again whenever the connection is lost. @param {import("./link.js").Receiver} receiver */
	function open(receiver) {
		clearTimeout(retry);
		const url = new URL(`socket?game=${game}`, location.href);
		url.protocol = "ws:";
		if (!matchMedia("(prefers-reduced-motion: reduce)").matches) url.searchParams.set("autoplay", "");
		let farewell = "The connection to life serve is lost. Is it still running?";
		socket = new WebSocket(url);
		socket.binaryType = "arraybuffer";
		socket.onopen = receiver.onOpen;
		socket.onmessage = ({ data }) => {
			const refusal = typeof data === "string" ? JSON.parse(data) : undefined;
			if (refusal?.serial === 0) {
				farewell = sentence(refusal.error);
				return;
			}
			byId("offline").hidden = true;
			receiver.onMessage(data);
		};
		socket.onclose = ({ code }) => {
			receiver.onClose();
			setText("offline-text", farewell);
			byId("offline").hidden = false;
			if (code !== closeRefused) retry = setTimeout(open, 1500, receiver);
		};
		byId("reconnect").onclick = () => {
			if (socket?.readyState === WebSocket.CLOSED) open(receiver);
		};
	}

	return {
		open,
		send(message) {
			if (socket?.readyState !== WebSocket.OPEN) return false;
			socket.send(message);
			return true;
		},
		fetch: (name, params, body, signal) =>
			fetch(`${name}?${new URLSearchParams({ game, ...params })}`, {
				method: body === undefined ? "GET" : "POST",
				body,
				signal,
			}),
	};
}
