/** The Web Worker of life.html. It follows Go's wasm_exec.js, and starts the program, which takes over its messages. */

self.onmessage = async ({ data: { program, settings } }) => {
	try {
		// @ts-expect-error wasm_exec.js defines it
		const go = new Go();
		const text = atob(program);
		const zipped = new Uint8Array(text.length);
		for (let i = 0; i < text.length; i++) zipped[i] = text.charCodeAt(i);
		const wasm = new Response(zipped).body?.pipeThrough(new DecompressionStream("gzip"));
		const headers = { "Content-Type": "application/wasm" };
		const { instance } = await WebAssembly.instantiateStreaming(new Response(wasm, { headers }), go.importObject);
		Object.assign(globalThis, { settings });
		await go.run(instance);
		postMessage({ failure: "it crashed, or the browser refused it more memory" });
	} catch (error) {
		postMessage({ failure: String(error) });
	}
};
