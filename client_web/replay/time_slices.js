// Long work on the page's own thread, in slices between which the page can draw and listen.

const SLICE_MS = 8;

let sliceEnd = 0;

export const isSliceOver = () => performance.now() >= sliceEnd;

/** A message comes back at once, where a timer would take 4 ms. */
export async function nextSlice() {
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(null);
    });
    port1.close();
    sliceEnd = performance.now() + SLICE_MS;
}
