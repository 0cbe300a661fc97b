/** @typedef {{ after: (cleanUp: () => unknown) => void }} Scope */

/**
 * Stands in for a test, after which the end-to-end helpers clean up.
 * @template T
 * @param {(scope: Scope) => Promise<T>} use
 */
export async function withScope(use) {
    /** @type {(() => unknown)[]} */
    const cleanUps = [];
    try {
        return await use({ after: (cleanUp) => cleanUps.unshift(cleanUp) });
    } finally {
        for (const cleanUp of cleanUps) {
            await cleanUp();
        }
    }
}
