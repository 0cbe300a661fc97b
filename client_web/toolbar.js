// The palette, built from the room's materials and the tools, and the size of the brush.

import { byId, create, createIcon, labelSlider } from "./dom.js";
import { BODY_TOOLS } from "./tools_bodies.js";
import { BRUSH, ERASER } from "./tools_brush.js";
import { HAND_TOOLS } from "./tools_hands.js";

/** @import { Material } from "./messages.js" */
/** @import { Tool } from "./tool.js" */

/** Tabs of tools, which follow the first tab of materials so that a phone shows them. */
const TOOL_GROUPS = new Map([["Bodies", [...BODY_TOOLS, ...HAND_TOOLS]]]);
const FIRST_CHOICE = "sand";

/** @param {Material} material */
function labelOf({ name }) {
    return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {Material} material */
function swatchOf({ colors }) {
    const swatch = create("span", "swatch");
    const quarters = [0, 1, 2, 3].map((i) => `${colors[i % colors.length]} 0 ${25 * (i + 1)}%`);
    swatch.style.backgroundImage = `conic-gradient(${quarters.join()})`;
    return swatch;
}

/**
 * @param {string} value
 * @param {() => void} onClick
 * @param {(Node | string)[]} children
 */
function choiceButton(value, onClick, ...children) {
    const button = create("button", "", ...children);
    button.value = value;
    button.addEventListener("click", onClick);
    return button;
}

/**
 * @param {HTMLElement} row
 * @param {string | undefined} value
 */
function markPressed(row, value) {
    for (const button of row.querySelectorAll("button")) {
        button.setAttribute("aria-pressed", String(button.value === value));
    }
}

export class Toolbar {
    #groupRow = byId("groups", HTMLElement);
    #materialRow = byId("materials", HTMLElement);
    #variantRow = byId("variants", HTMLElement);
    #description = byId("description", HTMLElement);
    #eraser = byId("eraser", HTMLButtonElement);
    #radius = byId("radius", HTMLInputElement);
    /** @type {Material[]} */
    #materials = [];
    #chosen = FIRST_CHOICE;
    /** The tool that putting the eraser down goes back to. */
    #tool = BRUSH;
    #erasing = false;
    #onTool;

    /** @param {() => void} onTool Called when a tool other than the brush is chosen. */
    constructor(onTool) {
        this.#onTool = onTool;
        this.#eraser.append(createIcon(ERASER.icon), ERASER.name);
        // People see the brush's width in cells: a radius of 0 would read as no brush at all.
        const labelSize = () => labelSlider(this.#radius, 2 * this.#radius.valueAsNumber + 1);
        labelSize();
        this.#radius.addEventListener("input", labelSize);
        this.#eraser.addEventListener("click", () => {
            this.#erasing = !this.#erasing;
            this.#markChoice();
        });
    }

    get brush() {
        return { material: this.#chosen, radius: this.#radius.valueAsNumber };
    }

    get tool() {
        return this.#erasing ? ERASER : this.#tool;
    }

    /**
     * The choice survives a reconnection, if the room still has that material.
     * @param {Material[]} materials
     */
    setMaterials(materials) {
        this.#materials = materials;
        if (!this.#find(this.#chosen)) {
            this.#chosen = FIRST_CHOICE;
        }
        const [first = "", ...others] = this.#listed().map(({ group }) => group);
        const groups = [...new Set([first, ...TOOL_GROUPS.keys(), ...others])].filter(Boolean);
        this.#groupRow.replaceChildren(
            ...groups.map((group) => choiceButton(group, () => this.#openGroup(group), group)),
        );
        this.#listVariants();
        const toolGroup = groups.find((group) => TOOL_GROUPS.get(group)?.includes(this.#tool));
        this.#openGroup(toolGroup || this.#find(this.#family())?.group || (groups[0] ?? ""));
    }

    /** @param {string} name */
    #find(name) {
        return this.#materials.find((material) => material.name === name);
    }

    /** The name of the chosen material, or of the one that it is a colour of. */
    #family() {
        return this.#find(this.#chosen)?.variant_of ?? this.#chosen;
    }

    #listed() {
        return this.#materials.filter(
            ({ name, group, variant_of }) => group && !variant_of && name !== "empty",
        );
    }

    /** @param {string} group */
    #openGroup(group) {
        markPressed(this.#groupRow, group);
        const members = this.#listed().filter((material) => material.group === group);
        this.#materialRow.replaceChildren(
            ...members.map((material) => this.#materialButton(material)),
            ...(TOOL_GROUPS.get(group) ?? []).map((tool) => this.#toolButton(tool)),
        );
        this.#markChoice();
    }

    /** @param {Material} material */
    #materialButton(material) {
        const choose = () => {
            this.#choose(material);
            this.#listVariants();
        };
        const name = create("span", "", labelOf(material));
        const button = choiceButton(material.name, choose, swatchOf(material), name);
        button.title = material.description;
        return button;
    }

    /** @param {Tool} tool */
    #toolButton(tool) {
        const choose = () => {
            this.#tool = tool;
            this.#erasing = false;
            this.#listVariants();
            this.#markChoice();
            this.#onTool();
        };
        const name = create("span", "", tool.name);
        const button = choiceButton(tool.name, choose, createIcon(tool.icon), name);
        button.title = tool.help;
        return button;
    }

    #listVariants() {
        const family = this.#tool === BRUSH ? this.#family() : undefined;
        const colours = this.#materials.filter(
            ({ name, variant_of }) => (variant_of ?? name) === family,
        );
        const buttons = colours.map((material) => {
            const button = choiceButton(
                material.name,
                () => this.#choose(material),
                swatchOf(material),
            );
            // The material's own button has the bare name, and no two should sound alike.
            button.title = material.variant_of
                ? labelOf(material)
                : `Plain ${labelOf(material).toLowerCase()}`;
            button.setAttribute("aria-label", button.title);
            return button;
        });
        this.#variantRow.replaceChildren(...(buttons.length > 1 ? buttons : []));
        markPressed(this.#variantRow, this.brush.material);
    }

    /** @param {Material} material */
    #choose({ name }) {
        this.#chosen = name;
        this.#tool = BRUSH;
        this.#erasing = false;
        this.#markChoice();
    }

    #markChoice() {
        const { tool } = this;
        const paints = tool === BRUSH;
        markPressed(this.#materialRow, paints ? this.#family() : tool.name);
        markPressed(this.#variantRow, paints ? this.#chosen : undefined);
        this.#eraser.setAttribute("aria-pressed", String(this.#erasing));
        this.#radius.disabled = !tool.usesSize;
        this.#description.textContent =
            (paints && this.#find(this.#chosen)?.description) || tool.help;
    }
}
