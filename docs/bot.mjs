// Pours a wave of sand across a room, and leaves when the server has saved it.
// usage: node bot.mjs http://127.0.0.1:8080/r/main
import WebSocket from "ws";

const STROKES = 40;

const link = new URL(process.argv[2]);
const secrets = new URLSearchParams(link.hash.slice(1));
const key = secrets.get("key") ?? secrets.get("invite") ?? undefined;
const socket = new WebSocket(`${link.origin.replace("http", "ws")}${link.pathname}/ws`);
let lastTick = Infinity;

/** @param {object} message */
const send = (message) => socket.send(JSON.stringify(message));

/** @param {{width: number, height: number}} room */
function pour({ width, height }) {
    for (let seq = 1; seq <= STROKES; seq++) {
        const x = Math.round((width * seq) / (STROKES + 1));
        const y = Math.round(height * (0.2 + 0.1 * Math.sin(seq / 3)));
        send({ type: "brush", seq, material: "sand", radius: 4, points: [[x, y]] });
    }
}

// A bot that does not look needs no frames, so every message that it gets is JSON.
socket.on("open", () => send({ type: "hello", protocol: 1, name: "Wave", mode: "off", key }));
socket.on("message", (text) => {
    const message = JSON.parse(text);
    if (message.type === "welcome") {
        pour(message.room);
    } else if (message.type === "ack" && message.seq === STROKES) {
        lastTick = message.tick;
    } else if (message.type === "saved" && message.tick >= lastTick) {
        console.log(`poured by tick ${lastTick}`);
        process.exit(0);
    } else if (message.type === "error") {
        fail(`${message.code}: ${message.message}`);
    }
});
socket.on("error", (error) => fail(error.message));
socket.on("close", (code) => fail(`the connection closed with ${code}`));

/** @param {string} reason */
function fail(reason) {
    console.error(reason);
    process.exit(1);
}
