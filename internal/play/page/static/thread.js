/** The Web Worker of life.html. It follows Go's wasm_exec.js, and starts the program, which takes over its messages. */

self.onmessage = async ({ data: { program, settings } }) => {
	try {
		// @ts-expect-error wasm_exec.js defines it
		const go = new Go();
		const text = atob(program);
		const zipped = new Uint8Array(text.length);
		for (let i = 0; i < text.length; i++) zipped[i] = text.charCodeAt(i);
		const wasm = new Response(new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip")));
		const { instance } = await WebAssembly.instantiate(await wasm.arrayBuffer(), go.importObject);
		Object.assign(globalThis, { settings });
		await go.run(instance);
		postMessage({ failure: "it crashed, or the browser refused it more memory" });
	} catch (error) {
		postMessage({ failure: String(error) });
	}
};
