// Makes a GIF or a video of what has just happened, from the room's history.

import { offerExport } from "../export/loader.js";
import { ask, authorize, fetchBlob } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { keyStore, room } from "../shared/identity.js";
import { isPanelOpen } from "../shared/panels.js";

export function prepareExportPanel() {
    const panel = byId("export", HTMLElement);
    /** @type {Promise<{ tick: number }>} As it was when the panel opened: choosing takes time. */
    let details;
    const showForm = offerExport(byId("export-form", HTMLElement), {
        isLive: true,
        range: async () => ({ from: 0, to: (await details).tick }),
        title: () => byId("title", HTMLElement).textContent,
        recording: ({ from, to }, signal) =>
            fetchBlob(`rooms/${room}/recording?from=${from}&to=${to}`, {
                headers: authorize(keyStore.best()),
                signal,
            }),
    });
    panel.addEventListener("toggle", () => {
        if (isPanelOpen(panel)) {
            details = ask(`rooms/${room}`);
            details.catch(console.warn); // the form tells of it, if it is used
            showForm();
        }
    });
}
