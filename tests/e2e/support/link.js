// A bad network between a browser and the server, on loopback.
import { once } from "node:events";
import { connect, createServer } from "node:net";

const PACKET_SIZE = 1400;

/** One direction. Every connection shares its rate, and its queue has no end, as in a bad router. */
class Lane {
    bytes = 0;
    bitsPerSecond = Infinity;
    delayMs = 0;
    isCut = false;
    #freeAt = 0;
    #queue = [];

    /** Calls `deliver` when `size` more bytes would have got through. */
    carry(size, deliver) {
        this.bytes += size;
        const start = Math.max(this.#freeAt, performance.now());
        this.#freeAt = start + (8000 * size) / this.bitsPerSecond;
        if (this.#queue.push({ at: this.#freeAt + this.delayMs, deliver }) === 1) {
            this.#drain();
        }
    }

    #drain() {
        while (this.#queue[0]?.at <= performance.now()) {
            this.#queue.shift().deliver();
        }
        if (this.#queue.length > 0) {
            setTimeout(() => this.#drain(), this.#queue[0].at - performance.now()).unref();
        }
    }
}

/**
 * Gives { url, up, down, throttle(), mend() }. Once a lane `isCut`, it loses everything without a
 * word, closes included. A connection that has lost bytes stays dead after mend().
 */
export async function openLink(test, server) {
    const [up, down] = [new Lane(), new Lane()];
    const sockets = new Set();

    function forward(from, to, lane) {
        let isDead = false;
        const pass = (size, deliver) => {
            isDead ||= lane.isCut;
            if (!isDead) {
                lane.carry(size, deliver);
            }
        };
        sockets.add(from.setNoDelay());
        from.on("data", (data) => {
            for (let start = 0; start < data.length; start += PACKET_SIZE) {
                const packet = data.subarray(start, start + PACKET_SIZE);
                pass(packet.length, () => to.write(packet));
            }
        });
        from.on("error", () => from.destroy());
        from.on("close", () => pass(0, () => to.end()));
    }

    const proxy = createServer((near) => {
        const far = connect(server.port, "127.0.0.1");
        forward(near, far, up);
        forward(far, near, down);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    test.after(() => {
        proxy.close();
        for (const socket of sockets) {
            socket.destroy();
        }
    });
    return {
        url: `http://127.0.0.1:${proxy.address().port}/`,
        up,
        down,
        /** The delay is that of each direction. */
        throttle(bitsPerSecond, delayMs) {
            Object.assign(up, { bitsPerSecond, delayMs });
            Object.assign(down, { bitsPerSecond, delayMs });
        },
        mend() {
            up.isCut = down.isCut = false;
        },
    };
}
