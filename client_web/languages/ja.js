// Japanese, written by a model. A section for each folder of the source, and an entry a line.

// biome-ignore format: an entry a line
export default {
    "lobby": {
    },

    "replay": {
    },

    "room": {
    },

    "room/chat": {
    },

    "room/export": {
    },

    "room/force": {
    },

    "room/heat": {
    },

    "room/host": {
    },

    "room/materials": {
    },

    "room/parts": {
    },

    "room/pieces": {
    },

    "room/select": {
    },

    "room/share": {
    },

    "room/stream": {
    },

    "room/text": {
    },

    "room/tools": {
    },

    "room/view": {
    },

    "shared": {
    },

    "shared/heat": {
    },

    "wasm": {
    },

    "scenes": {
    },

    "materials": {
    },

    "refusals": {
    },
};
