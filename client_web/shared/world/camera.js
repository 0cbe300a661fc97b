// Where the world lies on the stage: zoom and pan. It moves the layers by layout, not by a
// transform, so that cells stay crisp and what is pinned to them keeps its size.

/** @import { Cell } from "../../room/view/view.js" */
/** @typedef {[x: number, y: number]} Point In CSS pixels of the window. */

const MOST_PIXELS_PER_CELL = 40;
const LEAST_TOP_ZOOM = 4;
// A zoomed world can be pulled this far off the stage's edges, and out from under what floats there.
const MARGIN_PIXELS = 64;

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

export class Camera {
    stage;
    #size = { x: 640, y: 360 };
    /** The place in the world that is at the middle of the stage. */
    #centre = { x: 320, y: 180 };
    #zoom = 1;
    pixelsPerCell = 1;
    onMove = () => {};

    /** @param {HTMLElement} stage */
    constructor(stage) {
        this.stage = stage;
        new ResizeObserver(() => this.#settle()).observe(stage);
    }

    get isZoomed() {
        return this.#zoom > 1;
    }

    /** @returns {Cell} The cell at the middle of the stage. */
    get middle() {
        return [Math.floor(this.#centre.x), Math.floor(this.#centre.y)];
    }

    /**
     * The zoom survives a reconnection.
     * @param {number} width
     * @param {number} height
     */
    setWorld(width, height) {
        this.#size = { x: width, y: height };
        this.#settle();
    }

    showWhole() {
        this.#zoom = 1;
        this.#settle();
    }

    /**
     * @param {number} factor
     * @param {Point} [anchor] Stays over the same cell. Without one, the stage's middle does.
     */
    zoomBy(factor, anchor) {
        const box = this.stage.getBoundingClientRect();
        const across = anchor ? anchor[0] - box.x - box.width / 2 : 0;
        const down = anchor ? anchor[1] - box.y - box.height / 2 : 0;
        const fit = this.#fit(box);
        const most = Math.max(MOST_PIXELS_PER_CELL / fit, LEAST_TOP_ZOOM);
        const zoom = clamp(this.#zoom * factor, 1, most);
        const cellsPerPixelLost = (1 / this.#zoom - 1 / zoom) / fit;
        this.#centre.x += across * cellsPerPixelLost;
        this.#centre.y += down * cellsPerPixelLost;
        this.#zoom = zoom < 1.001 ? 1 : zoom; // steps in and as many out must come back to the whole
        this.#settle();
    }

    /**
     * Drags the world by this many pixels.
     * @param {number} across
     * @param {number} down
     */
    panBy(across, down) {
        this.#centre.x -= across / this.pixelsPerCell;
        this.#centre.y -= down / this.pixelsPerCell;
        this.#settle();
    }

    /**
     * Pans just far enough to bring a cell well into sight.
     * @param {Cell} cell
     */
    reveal([x, y]) {
        const [across, down] = this.#sight();
        this.#centre.x = clamp(this.#centre.x, x + 0.5 - across, x + 0.5 + across);
        this.#centre.y = clamp(this.#centre.y, y + 0.5 - down, y + 0.5 + down);
        this.#settle();
    }

    /**
     * @param {Cell} cell
     * @returns {Cell} The nearest one that is well in sight.
     */
    nearestInSight([x, y]) {
        const [across, down] = this.#sight();
        /** @type {(place: number, centre: number, reach: number) => number} */
        const within = (place, centre, reach) =>
            clamp(place, Math.ceil(centre - reach - 0.5), Math.floor(centre + reach - 0.5));
        return this.isZoomed
            ? [within(x, this.#centre.x, across), within(y, this.#centre.y, down)]
            : [x, y];
    }

    /**
     * @param {Cell} cell
     * @returns {Point} Its middle.
     */
    pointAt([x, y]) {
        const box = this.stage.getBoundingClientRect();
        return [
            box.x + box.width / 2 + (x + 0.5 - this.#centre.x) * this.pixelsPerCell,
            box.y + box.height / 2 + (y + 0.5 - this.#centre.y) * this.pixelsPerCell,
        ];
    }

    /** How many cells, across and down from the middle, are well in sight. */
    #sight() {
        const { width, height } = this.stage.getBoundingClientRect();
        return [width, height].map((side) => (side / 2 - MARGIN_PIXELS) / this.pixelsPerCell);
    }

    /**
     * The pixels per cell at which the whole world just fits.
     * @param {DOMRect} box
     */
    #fit({ width, height }) {
        return Math.min(width / this.#size.x, height / this.#size.y) || 1;
    }

    /** Keeps the world on the stage, and tells the style sheet where it is. */
    #settle() {
        const box = this.stage.getBoundingClientRect();
        const scale = this.#fit(box) * this.#zoom;
        const margin = MARGIN_PIXELS * Math.min(this.#zoom - 1, 1);
        const { style } = this.stage;
        for (const axis of /** @type {const} */ (["x", "y"])) {
            const extent = axis === "x" ? box.width : box.height;
            const size = this.#size[axis];
            const slack = Math.max(size / 2 - (extent / 2 - margin) / scale, 0);
            this.#centre[axis] = clamp(this.#centre[axis], size / 2 - slack, size / 2 + slack);
            style.setProperty(`--start-${axis}`, `${extent / 2 - this.#centre[axis] * scale}px`);
            style.setProperty(`--span-${axis}`, `${size * scale}px`);
        }
        style.setProperty("--cell", `${scale}px`);
        this.stage.classList.toggle("shrunk", scale * devicePixelRatio < 1);
        this.pixelsPerCell = scale;
        this.onMove();
    }
}
