// A material's sample in the palette: a patch of grains in its colours.

import { create, createIcon, createPath } from "../../shared/dom.js";

/** @import { Material } from "../../shared/messages.js" */

const [COLUMNS, ROWS] = [12, 8];

/**
 * Looks random, and is the same every time.
 * @param {number} cell
 */
function scatter(cell) {
    return (Math.imul(cell ** 2 + 7, 0x9e3779b1) >>> 0) / 2 ** 32;
}

/** @param {Pick<Material, "colors">} material */
export function swatchOf({ colors }) {
    const grains = colors.map(() => "");
    for (let cell = 0; cell < COLUMNS * ROWS; cell++) {
        const square = `M${cell % COLUMNS} ${Math.floor(cell / COLUMNS)}h1v1h-1z`;
        grains[Math.floor(scatter(cell) * colors.length)] += square;
    }
    const patch = createIcon("");
    patch.setAttribute("viewBox", `0 0 ${COLUMNS} ${ROWS}`);
    patch.setAttribute("preserveAspectRatio", "xMidYMid slice");
    patch.replaceChildren(
        ...colors.map((color, i) => {
            const path = createPath(grains[i] ?? "");
            path.setAttribute("fill", color);
            return path;
        }),
    );
    return create("span", "swatch", patch);
}
