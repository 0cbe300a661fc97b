// Fetches the measuring panel once the room has instruments or a question, or someone opens it.

import { byId } from "../../shared/dom.js";
import { closePanel } from "../../shared/panels.js";
import { OnDemand } from "../on_demand.js";

/** @import { Measuring, MeasuringContext } from "./measuring.js" */

/** @param {MeasuringContext} context */
export function offerMeasuring(context) {
    /** @type {Measuring | undefined} */
    let measuring;
    const part = new OnDemand({
        styleSheet: "measuring",
        isCalledFor: ({ type }) => type === "readings",
        make: async () => {
            measuring = new (await import("./measuring.js")).Measuring(context);
            return measuring;
        },
    });
    byId("measuring-button", HTMLElement).addEventListener("click", async () => {
        closePanel();
        await part.load();
        measuring?.toggle();
    });
    return part;
}
