// How a room answers one message.

/** Sends a message with the next seq, and gives what answers it. */
export function ask(client, message) {
    const seq = ++client.seq;
    client.send({ ...message, seq });
    return client.until(`an answer to ${message.type}`, () =>
        client.messages.find((it) => it.seq === seq && it.type !== "welcome"),
    );
}

/** "ack", "done" and the like, or an error's code. */
export async function outcome(client, message) {
    const answer = await ask(client, message);
    return answer.code ?? answer.type;
}
