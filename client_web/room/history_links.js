// The ways from a room's page to recordings: its own, and a file dropped on it.

import { byId } from "../shared/dom.js";
import { downloadRecording } from "../shared/download.js";
import { storeDroppedFile } from "../shared/dropped_file.js";
import { keyStore, room, roomUrl, root } from "../shared/identity.js";
import { t } from "../shared/language.js";
import { showRefusal, showToast } from "./status.js";

export function linkToRecordings() {
    byId("watch", HTMLAnchorElement).href = new URL(`r/${room}/replay`, root).href;
    const download = byId("download", HTMLAnchorElement);
    download.href = `${roomUrl}/recording`;
    download.addEventListener("click", (event) => {
        if (keyStore.best()) {
            event.preventDefault();
            downloadRecording().catch((error) => showRefusal(error.message));
        }
    });

    // Left to itself, a browser would leave the room to show the file.
    window.addEventListener("dragover", (event) => {
        if (event.dataTransfer?.types.includes("Files")) {
            event.preventDefault();
        }
    });
    window.addEventListener("drop", async (event) => {
        const file = event.dataTransfer?.files[0];
        if (!file) {
            return;
        }
        event.preventDefault();
        if (!/\.sandrec$/i.test(file.name)) {
            showToast(t`${file.name} is not a recording. Drop a .sandrec file to watch it.`);
            return;
        }
        await storeDroppedFile(file);
        location.assign(new URL("replay", root));
    });
}
