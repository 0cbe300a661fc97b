// How a part looks in a room's colours, at a pixel to a cell.

/** @import { Material } from "../../shared/messages.js" */
/** @import { Part } from "./part.js" */

/**
 * What the room has no material for is left clear.
 * @param {Part} part
 * @param {Material[]} materials
 */
export function pictureOf({ width, height, kinds, cells }, materials) {
    const colors = kinds.map(({ material }) => {
        const color = materials.find(({ name }) => name === material)?.colors[0];
        const rgb = Number.parseInt(color?.slice(1) ?? "0", 16);
        return [rgb >> 16, (rgb >> 8) & 255, rgb & 255, color ? 255 : 0];
    });
    const pixels = new ImageData(width, height);
    cells.forEach((number, cell) => {
        if (number > 0) {
            pixels.data.set(colors[number - 1], 4 * cell);
        }
    });
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    return canvas;
}
