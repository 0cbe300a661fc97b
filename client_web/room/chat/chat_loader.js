// Fetches the chat once it is on, or a host has spoken.

import { OnDemand, rulesIn } from "../on_demand.js";

/** @import { Connection } from "../stream/connection.js" */
/** @import { Cell, View } from "../view/view.js" */

/**
 * @param {Connection} connection
 * @param {View} view
 */
export function offerChat(connection, view) {
    /** @type {Cell | undefined} */
    let lastPlace;
    view.stage.addEventListener("pointerup", (event) => {
        lastPlace = view.clamp(view.cellAt(event));
    });
    return new OnDemand({
        styleSheet: "chat",
        isCalledFor: (message) => message.type === "said" || rulesIn(message)?.chat,
        make: async () => new (await import("./chat.js")).Chat(connection, () => lastPlace),
    });
}
