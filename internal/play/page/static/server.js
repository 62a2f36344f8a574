/** The host of a page that life serve serves: this tab's game on that server. */
import { byId, sentence, setText } from "./dom.js";
import { fate, gameId } from "./keeping.js";

const closeRefused = 4000;
/** The server sends a heartbeat each second. One that misses so many has hung. */
const mostSilentSeconds = 5;

const troubles = {
	lost: "The connection to life serve is lost. If you start it again, open the new address that it prints.",
	hung: "Life serve is not answering; it may be suspended. The page will carry on when it does.",
	replaced: "Life serve has been started anew, and this address is out of date. Open the one that it printed.",
};

/** Finds out what a closed socket does not tell, unless the server is well. @returns {Promise<keyof typeof troubles | undefined>} */
async function diagnose() {
	try {
		const { status } = await fetch(".", { method: "HEAD", signal: AbortSignal.timeout(1000 * mostSilentSeconds) });
		return status === 403 ? "replaced" : undefined;
	} catch (error) {
		return error instanceof DOMException && error.name === "TimeoutError" ? "hung" : "lost";
	}
}

/** Shows why the page is out of action, or that it is not. @param {string} why */
function showOffline(why) {
	setText("offline-text", why);
	byId("offline").hidden = !why;
	document.body.toggleAttribute("data-offline", !!why);
}

/** @returns {import("./link.js").Host} */
export function serverHost() {
	const game = gameId();
	/** From when it is made until it is given up. @type {WebSocket | undefined} */
	let socket;
	let retry = 0;

	/** Connects, and does so again whenever the connection is lost. @param {import("./link.js").Receiver} receiver */
	function open(receiver) {
		if (socket) return;
		clearTimeout(retry);
		const url = new URL(`socket?game=${game}&heartbeat`, location.href);
		url.protocol = "ws:";
		if (!matchMedia("(prefers-reduced-motion: reduce)").matches) url.searchParams.set("autoplay", "");
		const own = new WebSocket(url);
		socket = own;
		let farewell = "";
		// Ticks are counted, not time, so that a page or a machine that has slept does not blame the server.
		let silence = 0;
		const watch = setInterval(() => ++silence > mostSilentSeconds && reconnect("hung"), 1000);

		function giveUp() {
			clearInterval(watch);
			own.onopen = own.onmessage = own.onclose = null;
			own.close();
			socket = undefined;
			receiver.onClose();
		}

		/** @param {keyof typeof troubles} seeming */
		async function reconnect(seeming) {
			giveUp();
			if (byId("offline").hidden) showOffline(`${troubles[seeming]} ${fate()}`);
			const found = await diagnose();
			if (socket) return; // the user has tried again meanwhile
			if (found) showOffline(`${troubles[found]} ${fate()}`);
			retry = setTimeout(open, found === "hung" ? 0 : 1500, receiver);
		}

		own.binaryType = "arraybuffer";
		own.onopen = receiver.onOpen;
		own.onmessage = ({ data }) => {
			silence = 0;
			if (data === "") return;
			const refusal = typeof data === "string" ? JSON.parse(data) : undefined;
			if (refusal?.serial === 0) {
				farewell = sentence(refusal.error);
				return;
			}
			showOffline("");
			receiver.onMessage(data);
		};
		own.onclose = ({ code }) => {
			if (code !== closeRefused) return reconnect("lost");
			giveUp();
			showOffline(farewell);
		};
		byId("reconnect").onclick = () => open(receiver);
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
