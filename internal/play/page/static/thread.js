/** The Web Worker of life.html. It follows Go's wasm_exec.js, and starts the program, which takes over its messages. */

/** Undoes base85 of lifepage's page.go. @param {string} text */
function fromBase85(text) {
	const digits = Uint8Array.from({ length: 128 }, (_, code) => code - 33);
	[digits[118], digits[119]] = [digits[60], digits[34]]; // v is <, and w is "
	const bytes = new DataView(new ArrayBuffer(((text.length - 1) / 5) * 4));
	for (let from = 1, to = 0; from < text.length; to += 4) {
		let group = 0;
		for (let i = 0; i < 5; i++) group = group * 85 + digits[text.charCodeAt(from++)];
		bytes.setUint32(to, group);
	}
	return bytes.buffer.slice(0, bytes.byteLength - Number(text[0]));
}

self.onmessage = async ({ data: { program, settings } }) => {
	try {
		// @ts-expect-error wasm_exec.js defines it
		const go = new Go();
		const wasm = new Response(fromBase85(program)).body?.pipeThrough(new DecompressionStream("gzip"));
		const headers = { "Content-Type": "application/wasm" };
		const { instance } = await WebAssembly.instantiateStreaming(new Response(wasm, { headers }), go.importObject);
		Object.assign(globalThis, { settings });
		await go.run(instance);
		postMessage({ failure: "it crashed, or the browser refused it more memory" });
	} catch (error) {
		postMessage({ failure: String(error) });
	}
};
