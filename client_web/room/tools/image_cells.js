// Shrinks an image to one colour for each cell, and keeps its thin lines.

/** @typedef {[red: number, green: number, blue: number]} Color */
/** @typedef {{ width: number, height: number, colors: (Color | undefined)[] }} CellImage Row by row; undefined where it is clear. */

const MOST_SAMPLES_A_SIDE = 2560;
const LEAST_ALPHA = 128;
// Shrinking to the samples has already faded a hairline.
const LINE_ALPHA = 48;
const LINE_CONTRAST = 60; // summed over the channels

/**
 * RGBA pixels, `across` by `across` of them to a cell.
 * @param {HTMLImageElement} image
 * @param {number} width In cells.
 * @param {number} height
 * @param {number} across
 */
function sample(image, width, height, across) {
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: across * width, height: across * height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    // Smoothing what is not shrunk would only add a fringe of colours that it does not have.
    context.imageSmoothingEnabled = image.width > canvas.width;
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return context.getImageData(0, 0, canvas.width, canvas.height);
}

/**
 * Calls `visit` with the cell and the channels of each pixel.
 * @param {ImageData} pixels
 * @param {number} across
 * @param {(cell: number, red: number, green: number, blue: number, alpha: number) => void} visit
 */
function eachPixel({ data, width, height }, across, visit) {
    for (let y = 0, at = 0; y < height; y++) {
        const rowStart = (Math.floor(y / across) * width) / across;
        for (let x = 0; x < width; x++, at += 4) {
            const cell = rowStart + Math.floor(x / across);
            visit(cell, data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0, data[at + 3] ?? 0);
        }
    }
}

/** Sums of colours, weighed by their opacity. */
class Mean {
    red = 0;
    green = 0;
    blue = 0;
    alpha = 0;

    /** @param {{ red: number, green: number, blue: number, alpha: number } | undefined} other */
    add(other) {
        this.red += other?.red ?? 0;
        this.green += other?.green ?? 0;
        this.blue += other?.blue ?? 0;
        this.alpha += other?.alpha ?? 0;
        return this;
    }

    /** @returns {Color} */
    get color() {
        const alpha = this.alpha || 1;
        return [this.red / alpha, this.green / alpha, this.blue / alpha];
    }
}

/**
 * The mean colour of each cell and the eight round it.
 * @param {Mean[]} means
 * @param {number} width
 */
function surroundings(means, width) {
    return means.map((_, cell) => {
        const sum = new Mean();
        const x = cell % width;
        for (let dx = x > 0 ? -1 : 0; dx <= (x < width - 1 ? 1 : 0); dx++) {
            sum.add(means[cell + dx - width])
                .add(means[cell + dx])
                .add(means[cell + dx + width]);
        }
        return sum.color;
    });
}

/**
 * `smooth` has each cell's mean, which suits a photo. In `sharp` a cell takes the pixel that stands
 * out most from its surroundings: a hairline survives, and two colours meet in no fringe of a third.
 * @param {HTMLImageElement} image
 * @param {number} side The cells along its longer side.
 * @returns {{ smooth: CellImage, sharp: CellImage }}
 */
export function shrinkToCells(image, side) {
    const longer = Math.max(image.width, image.height);
    const width = Math.max(Math.round((image.width * side) / longer), 1);
    const height = Math.max(Math.round((image.height * side) / longer), 1);
    const across = Math.min(Math.ceil(longer / side), Math.floor(MOST_SAMPLES_A_SIDE / side));
    const pixels = sample(image, width, height, across);

    const means = Array.from({ length: width * height }, () => new Mean());
    eachPixel(pixels, across, (cell, red, green, blue, alpha) => {
        means[cell]?.add({ red: red * alpha, green: green * alpha, blue: blue * alpha, alpha });
    });
    const smooth = means.map((it) =>
        it.alpha >= LEAST_ALPHA * across ** 2 ? it.color : undefined,
    );

    const around = surroundings(means, width);
    const sharp = [...smooth];
    const contrasts = new Float32Array(means.length).fill(LINE_CONTRAST);
    eachPixel(pixels, across, (cell, red, green, blue, alpha) => {
        const usual = /** @type {Color} */ (around[cell]);
        const contrast =
            Math.abs(red - usual[0]) + Math.abs(green - usual[1]) + Math.abs(blue - usual[2]);
        const isSeen = alpha >= (across > 1 ? LINE_ALPHA : LEAST_ALPHA);
        if (isSeen && (!sharp[cell] || contrast > (contrasts[cell] ?? 0))) {
            sharp[cell] = [red, green, blue];
            contrasts[cell] = Math.max(contrast, LINE_CONTRAST);
        }
    });
    return { smooth: { width, height, colors: smooth }, sharp: { width, height, colors: sharp } };
}
