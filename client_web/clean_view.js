// ?view=clean shows the canvas alone. It runs by itself and first, so that no control flashes by.

if (new URLSearchParams(location.search).get("view") === "clean") {
    document.documentElement.dataset.view = "clean";
    // It is for watching: the keys that draw must not work unseen.
    window.addEventListener("keydown", (event) => event.stopImmediatePropagation(), true);
}
