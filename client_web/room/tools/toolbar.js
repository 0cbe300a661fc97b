// What this person draws with: the tool, the material and the size of the brush.

import { byId, create, createIcon, labelSlider } from "../../shared/dom.js";
import { labelOf, nameIn, spellingsOf } from "../../shared/language/names.js";
import { t, translate } from "../../shared/language.js";
import { closePanel } from "../../shared/panels.js";
import { PaintTemperature } from "../heat/paint_temperature.js";
import { TOOL_GROUPS } from "../tool_groups.js";
import { BRUSH, ERASER } from "./brush_tools.js";
import { PAINT_TOOLS } from "./paint_tools.js";
import { buttonFor, markPressed, Palette } from "./palette.js";
import { scrollByWheel } from "./row_scrolling.js";
import { swatchOf } from "./swatch.js";

/** @import { Material, Rules } from "../../shared/messages.js" */
/** @import { Choice } from "./palette.js" */
/** @import { Brush, Tool } from "./tool.js" */

/** Always on show, beside the world. */
const DRAWING_TOOLS = PAINT_TOOLS;
const FIRST_CHOICE = "sand";
/** What a host has made comes second, where everyone sees it arrive. */
const OWN_GROUP = "Custom";
/** So that a part dabbed at the same size is wider than the wire, and cuts it. */
const WIRE_THINNING = 3;

/** @typedef {{ barred: string[], off: Tool["rule"][] }} Bars Materials, and the rules that are off. */
/** @type {Bars} */
const NO_BARS = { barred: [], off: [] };
const TOOL_RULES = [...TOOL_GROUPS.values()].flat().flatMap(({ rule }) => rule ?? []);

export class Toolbar {
    temperature = new PaintTemperature();
    #palette = new Palette(() => this.onNothingFound());
    #toolRow = byId("tools", HTMLElement);
    #variantRow = byId("variants", HTMLElement);
    #variantsButton = byId("variants-button", HTMLButtonElement);
    #description = byId("description", HTMLElement);
    #radius = byId("radius", HTMLInputElement);
    #replaceButton = byId("replace", HTMLButtonElement);
    #replaces = false;
    /** @type {Material[]} */
    #roomMaterials = [];
    /** @type {Material[]} Those that are not barred. */
    #materials = [];
    #bars = NO_BARS;
    #isStandard = false;
    #chosen = FIRST_CHOICE;
    #tool = BRUSH;
    /** The tool that choosing a material goes back to. */
    #paintTool = BRUSH;
    #onTool;
    /** Called whenever what is in hand, or what is barred, has changed. */
    onChange = () => {};
    onNothingFound = () => {};

    /** @param {() => void} onTool Called when a tool other than the brush is chosen. */
    constructor(onTool) {
        this.#onTool = onTool;
        this.#toolRow.prepend(...DRAWING_TOOLS.map((tool) => buttonFor(this.#toolChoice(tool))));
        // People see the brush's width in cells: a radius of 0 would read as no brush at all.
        const labelSize = () => {
            const width = 2 * this.#radius.valueAsNumber + 1;
            labelSlider(this.#radius, width);
            this.#radius.setAttribute("aria-valuetext", t`${width} across`);
        };
        labelSize();
        this.#radius.addEventListener("input", labelSize);
        this.#variantRow.addEventListener("click", closePanel);
        scrollByWheel(this.#variantRow);
        this.#replaceButton.addEventListener("click", () => {
            this.#replaces = !this.#replaces;
            this.#replaceButton.setAttribute("aria-pressed", String(this.#replaces));
            this.#description.replaceChildren(
                create("b", "", this.#replaces ? t`Replace is on` : t`Replace is off`),
                " ",
                this.#replaces
                    ? t`You draw over whatever is there.`
                    : t`You draw around solids and powders.`,
            );
        });
    }

    /** @returns {Brush} */
    get brush() {
        const size = this.#radius.valueAsNumber;
        return {
            material: this.#chosen,
            radius: this.material?.circuit === "wire" ? Math.floor(size / WIRE_THINNING) : size,
            temperature: this.temperature.chosen,
            ...(this.#replaces ? { replace: true } : { displace: true }),
        };
    }

    /** The one that the tool in hand paints with, if any. */
    get material() {
        return this.#tool.usesMaterial ? this.#find(this.#chosen) : undefined;
    }

    get tool() {
        return this.#tool;
    }

    /** The name of what is in hand, if a host has barred it. It stays there until another is chosen. */
    get barredChoice() {
        if (!this.#allows(this.#tool)) {
            return nameIn("tool", this.#tool.name);
        }
        const material = this.#roomMaterials.find(({ name }) => name === this.#chosen);
        const isBarred = material && this.#tool.usesMaterial && !this.#find(this.#chosen);
        return isBarred ? labelOf(material) : undefined;
    }

    /**
     * The choice survives a reconnection, if the room still has that material.
     * @param {Material[]} materials
     * @param {boolean} isStandard
     */
    setMaterials(materials, isStandard) {
        this.#isStandard = isStandard;
        const isInHand =
            this.#roomMaterials.length > 0 && materials.some(({ name }) => name === this.#chosen);
        this.#roomMaterials = materials;
        this.#materials = materials.filter(
            ({ name, variant_of = name }) =>
                !this.#bars.barred.some((each) => each === name || each === variant_of),
        );
        const listed = this.#materials.filter(
            ({ name, group, variant_of }) => group && !variant_of && name !== "empty",
        );
        if (!isInHand && !this.#find(this.#chosen)) {
            this.#chosen = (this.#find(FIRST_CHOICE) ?? listed[0])?.name ?? FIRST_CHOICE;
        }
        const [first = "", ...others] = listed.map(({ group }) => group);
        const groups = [...new Set([first, OWN_GROUP, ...TOOL_GROUPS.keys(), ...others])].filter(
            Boolean,
        );
        /** @param {string} group */
        const choicesIn = (group) => [
            ...listed.filter((each) => each.group === group).map((each) => this.#choiceOf(each)),
            ...(TOOL_GROUPS.get(group) ?? [])
                .filter((tool) => this.#allows(tool))
                .map((tool) => this.#toolChoice(tool)),
        ];
        const nonEmpty = groups.filter((group) => choicesIn(group).length > 0);
        this.#palette.setGroups(new Map(nonEmpty.map((group) => [group, choicesIn(group)])));
        this.#listVariants();
        this.#showChoice();
        this.#palette.reveal();
    }

    /**
     * Takes off the palette what a host has barred.
     * @param {Rules} [rules] None for a host.
     */
    restrict(rules) {
        const bars = rules
            ? { barred: rules.barred, off: TOOL_RULES.filter((rule) => !rules[rule]) }
            : NO_BARS;
        if (JSON.stringify(bars) === JSON.stringify(this.#bars)) {
            return;
        }
        this.#bars = bars;
        this.#toolRow
            .querySelector(`[value=${ERASER.name}]`)
            ?.toggleAttribute("disabled", !this.#allows(ERASER));
        this.setMaterials(this.#roomMaterials, this.#isStandard);
    }

    /** @param {Tool} tool */
    #allows(tool) {
        if (tool === ERASER) {
            return !this.#bars.barred.includes("empty");
        }
        return (this.#isStandard || !tool.needsStandard) && !this.#bars.off.includes(tool.rule);
    }

    /** @param {Tool} tool */
    #helpOf({ help, classicHelp = help }) {
        return this.#isStandard ? help : classicHelp;
    }

    /** @param {Tool} tool */
    use(tool) {
        this.#tool = tool;
        if (tool.usesMaterial) {
            this.#paintTool = tool;
        }
        this.#showChoice(this.#helpOf(tool));
        if (tool !== BRUSH) {
            this.#onTool();
        }
    }

    /**
     * Chooses a material from outside the palette, which turns to it.
     * @param {string} name
     */
    pick(name) {
        if (name === "empty") {
            this.use(ERASER);
        } else if (this.#find(name)) {
            this.#choose(name);
            this.#palette.reveal();
        }
    }

    /** @param {string} name */
    #find(name) {
        return this.#materials.find((material) => material.name === name);
    }

    /** The name of the chosen material, or of the one that it is a colour of. */
    #family() {
        return this.#find(this.#chosen)?.variant_of ?? this.#chosen;
    }

    /**
     * @param {Material} material
     * @returns {Choice}
     */
    #choiceOf(material, label = labelOf(material)) {
        return {
            value: material.name,
            label,
            spellings: spellingsOf("material", material.name),
            help: translate(material.description),
            picture: () => swatchOf(material),
            choose: () => this.#choose(material.name),
        };
    }

    /**
     * @param {Tool} tool
     * @returns {Choice}
     */
    #toolChoice(tool) {
        return {
            value: tool.name,
            label: nameIn("tool", tool.name),
            spellings: spellingsOf("tool", tool.name),
            help: this.#helpOf(tool),
            picture: () => createIcon(tool.icon),
            choose: () => this.use(tool),
        };
    }

    /** @param {string} name */
    #choose(name) {
        const family = this.#family();
        this.#chosen = name;
        this.#tool = this.#paintTool;
        if (this.#family() !== family) {
            this.#listVariants();
        }
        this.#showChoice();
    }

    #listVariants() {
        const family = this.#family();
        const colours = this.#materials.filter((each) => (each.variant_of ?? each.name) === family);
        const buttons = colours.map((material) => {
            // The material's own button has the bare name, and no two should sound alike.
            const plain = t`Plain ${labelOf(material).toLowerCase()}`;
            return buttonFor(this.#choiceOf(material, material.variant_of ? undefined : plain));
        });
        this.#variantRow.replaceChildren(...buttons);
    }

    /** @param {string} [toolHelp] Said in place of what the material does. */
    #showChoice(toolHelp) {
        const { tool, material } = this;
        markPressed(this.#toolRow, tool.name);
        markPressed(this.#variantRow, this.#chosen);
        const marksMaterial = DRAWING_TOOLS.includes(tool) || tool.usesMaterial;
        this.#palette.mark(marksMaterial ? this.#family() : tool.name, tool.name);
        this.#radius.disabled = !tool.usesSize;
        const mayHeat = this.#isStandard && !this.#bars.off.includes("heat");
        this.temperature.offerFor(mayHeat ? material : undefined);

        const hasColours = material && this.#variantRow.childElementCount > 1;
        byId("card-button", HTMLElement).hidden = !material;
        this.#variantRow.hidden = !hasColours;
        this.#variantsButton.hidden = !hasColours;
        if (material) {
            this.#variantsButton.replaceChildren(swatchOf(material), t`Colour`);
        }
        const [name, help] =
            material && !toolHelp
                ? [labelOf(material), translate(material.description)]
                : [nameIn("tool", tool.name), this.#helpOf(tool)];
        this.#description.replaceChildren(create("b", "", name), " ", help);
        this.onChange();
    }
}
