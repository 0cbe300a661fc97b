// The peer of the fan-out benchmark: Bun watches a room once, and `publish`es each frame to all of
// its own viewers. Usage: bun relay.js SOCKET_URL MODE. It prints its port once it has a picture.
const [url, mode] = Bun.argv.slice(2);
const KINDS_THAT_START = [1, 3];

let welcome;
let start;
let framesSince = [];

const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: (request, self) => void self.upgrade(request),
    websocket: {
        message(viewer) {
            if (!viewer.isSubscribed("room")) {
                viewer.send(welcome);
                for (const frame of [start, ...framesSince]) {
                    viewer.send(frame);
                }
                viewer.subscribe("room");
            }
        },
    },
});

const room = new WebSocket(url);
room.onopen = () => room.send(JSON.stringify({ type: "hello", protocol: 1, mode }));
room.onclose = () => process.exit(1);
room.onmessage = ({ data }) => {
    if (typeof data === "string") {
        welcome ??= data;
    } else if (!KINDS_THAT_START.includes(data[0])) {
        framesSince.push(data);
        server.publish("room", data);
    } else {
        if (start === undefined) {
            console.log(String(server.port));
        }
        start = data;
        framesSince = [];
    }
};
