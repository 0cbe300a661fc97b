// Carries a dropped file from one page to the next, in IndexedDB: nothing else there holds files.

const STORE = "files";
const ITEM = "dropped";

/**
 * Resolves once the change is made, so that the page may then be left.
 * @param {(store: IDBObjectStore) => IDBRequest} change
 */
function transact(change) {
    return new Promise((resolve, reject) => {
        const opening = indexedDB.open("sandtable:handover");
        opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
        opening.onerror = () => reject(opening.error);
        opening.onsuccess = () => {
            const transaction = opening.result.transaction(STORE, "readwrite");
            const request = change(transaction.objectStore(STORE));
            transaction.oncomplete = () => resolve(request.result);
            transaction.onabort = () => reject(transaction.error);
            opening.result.close();
        };
    });
}

/**
 * Where the browser blocks site data, the next page gets no file, and asks for one.
 * @param {File} file
 */
export async function storeDroppedFile(file) {
    await transact((store) => store.put(file, ITEM)).catch(console.warn);
}

/** @returns {Promise<File | null>} The file, to the first who asks. */
export async function takeDroppedFile() {
    const file = await transact((store) => {
        const reading = store.get(ITEM);
        store.delete(ITEM);
        return reading;
    }).catch(console.warn);
    return file ?? null;
}
