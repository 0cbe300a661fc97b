// A pack with more materials, groups and colours than fit on any screen at once.

const GROUPS = {
    Powders: "gravel snow salt gunpowder sawdust rust",
    Liquids: "honey lava salt_water mud mercury tar nitroglycerin milk",
    Gases: "steam fog methane helium",
    Solids: "glass ice metal brick wax rubber",
    Life: "moss vine algae fungus coral",
    Energy: "spark ember lightning plasma",
    Machines: "spout drain cloner heater cooler",
};

function colorOf(number) {
    const channels = [53, 97, 151].map((step) => 80 + ((number * step) % 160));
    return `#${Buffer.from(channels).toString("hex")}`;
}

function variantsOf(name) {
    const hues = "red orange yellow lime green teal cyan blue violet pink white black".split(" ");
    return Object.fromEntries(hues.map((hue, i) => [`${hue}_${name}`, colorOf(i)]));
}

const materials = Object.entries(GROUPS)
    .flatMap(([group, names]) => names.split(" ").map((name) => ({ name, group })))
    .map((material, i) => ({
        ...material,
        motion: "solid",
        colors: [colorOf(i)],
        description: `One of the ${material.group}, with a description that runs on for a while.`,
    }));

export const bigPack = {
    materials: materials.map((material) =>
        ["gravel", "brick"].includes(material.name)
            ? { ...material, variants: variantsOf(material.name) }
            : material,
    ),
};
