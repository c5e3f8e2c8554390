// An IndexedDB database with one store, as promises.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Returns a function that runs one transaction, and resolves once that has been committed.
 * @param {string} name
 * @param {string} store
 * @param {IDBTransactionDurability} durability
 */
export function database(name, store, durability) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opened;

  async function open() {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(store);
    const connection = await settled(opening);
    connection.onversionchange = () => connection.close();
    connection.onclose = () => (opened = undefined);
    return connection;
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T} use
   * @returns {Promise<Awaited<T>>}
   */
  return async (mode, use) => {
    try {
      const transaction = (await (opened ??= open())).transaction(store, mode, { durability });
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return (await Promise.all([use(transaction.objectStore(store)), committed]))[0];
    } catch (error) {
      opened = undefined; // Safari drops connections, and a new one usually works
      throw error;
    }
  };
}
