/** Starts the page. */
import * as board from "./board.js";
import * as camera from "./camera.js";
import { wireControls } from "./controls.js";
import { wireDialogs } from "./dialogs.js";
import { embedded } from "./embed.js";
import { listenForFiles } from "./files.js";
import { resumeFinding, showFinding, wireFinding } from "./finding.js";
import { showKeeping, wireKeeping } from "./keeping.js";
import { connect } from "./link.js";
import { watchTheme } from "./palette.js";
import { listenToPointers } from "./pointer.js";
import { showStatus } from "./readout.js";
import { watchPanels } from "./room.js";
import { serverHost } from "./server.js";
import { openLink, wireSharing } from "./sharing.js";
import { standalone, workerHost } from "./worker.js";

/** Resizes when the window moves to a screen of another density. */
function watchDensity() {
	matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
		"change",
		() => {
			camera.resize();
			watchDensity();
		},
		{ once: true },
	);
}

watchTheme(board.recolour);
camera.watchMoves(board.repaint);
watchDensity();
addEventListener("resize", camera.resize);
watchPanels(camera.resize);
wireControls();
wireDialogs();
wireFinding();
wireKeeping();
listenToPointers();
wireSharing();
if (!embedded) {
	listenForFiles();
	board.canvas.focus();
}
connect(standalone ? workerHost() : serverHost(), {
	onOpen() {
		camera.start();
		resumeFinding();
		openLink();
	},
	onFrame(status, samples) {
		board.show(status, samples);
		showStatus(status);
		showKeeping(status);
		if (status.finding) showFinding(status.finding);
	},
});
