// A client for the rows that need more than sandtable_load's painters.
import { on, once } from "node:events";
import WebSocket from "ws";
import { inTime } from "../../e2e/support/server.js";

/** Joins, and waits for the first frame. Frames are not decoded, which would cost more than them. */
export async function enter(url, mode = "delta", hello = {}) {
    const socket = new WebSocket(url);
    const hasFrame = new Promise((resolve, reject) => {
        socket.on("message", (data, isBinary) => isBinary && resolve(data.length));
        socket.on("error", reject);
    });
    socket.on("open", () => {
        socket.send(JSON.stringify({ type: "hello", protocol: 1, mode, ...hello }));
    });
    const [text] = await inTime(once(socket, "message"), "a welcome");
    let { seq, token } = JSON.parse(text);
    const post = (command) => socket.send(JSON.stringify({ ...command, seq: ++seq }));
    const ask = async (command, answerType) => {
        const messages = on(socket, "message");
        post(command);
        for await (const [data, isBinary] of messages) {
            const answer = isBinary ? {} : JSON.parse(data);
            if (answer.type === answerType && answer.seq >= seq) {
                return;
            }
            if (answer.type === "error") {
                throw new Error(answer.message);
            }
        }
    };
    const apply = (command) => ask(command, "ack");
    return { socket, token, post, ask, apply, firstBytes: await inTime(hasFrame, "a first frame") };
}
