/** Starts Pyodide from bytes in memory. The snapshot options are private to the pinned version. */

// Pyodide insists on fetching two of its files. Requests under this address never leave here.
const IN_MEMORY = "https://pyodide.invalid/";

const ENVIRONMENT = {
  PYTHONDONTWRITEBYTECODE: "1",
  SYMPY_GROUND_TYPES: "python",
};

/**
 * @param {object} from
 * @param {Promise<WebAssembly.Module>} from.compiled
 * @param {Uint8Array<ArrayBuffer>} from.glue
 * @param {Uint8Array<ArrayBuffer>} from.stdlib
 * @param {object} from.info the head of Pyodide's lock file
 * @param {import("./heap.js").Snapshot | null} from.snapshot
 * @param {boolean} from.forSnapshot whether one will be taken of this instance
 * @param {number} [from.hashSeed] fixed, or a set of strings has another order on each visit
 * @param {(imports: any) => void} [from.link] may change what WebAssembly is about to import
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function startInterpreter(from) {
  const { compiled, glue, stdlib, info, snapshot, forSnapshot, hashSeed = 0, link } = from;
  const { loadPyodide } = await import("pyodide");
  const createModule = (0, eval)(`${new TextDecoder().decode(glue)};pyodideGlue.default`);
  const module = await compiled;

  const [realFetch, realInstantiate] = [fetch, WebAssembly.instantiateStreaming];
  try {
    return await new Promise((resolve, reject) => {
      self.fetch = async (url, options) => {
        if (!String(url).startsWith(IN_MEMORY)) return realFetch(url, options);
        return Object.assign(new Response(), { arrayBuffer: async () => stdlib.buffer });
      };
      // Pyodide only logs a failure here, and then waits for ever.
      WebAssembly.instantiateStreaming = async (_response, imports) => {
        link?.(imports);
        const instance = WebAssembly.instantiate(module, imports);
        instance.catch(reject);
        return { module, instance: await instance };
      };
      const options = {
        indexURL: IN_MEMORY,
        lockFileContents: JSON.stringify({ info, packages: {} }),
        env: { ...ENVIRONMENT, PYTHONHASHSEED: `${hashSeed}` },
        _makeSnapshot: forSnapshot,
        _loadSnapshot: snapshot?.head,
        /** @param {object} settings */
        async createPyodideModule(settings) {
          const instance = await createModule(settings);
          await snapshot?.fill(instance);
          return instance;
        },
      };
      loadPyodide(options).then(resolve, reject);
    });
  } finally {
    self.fetch = realFetch;
    WebAssembly.instantiateStreaming = realInstantiate;
  }
}
