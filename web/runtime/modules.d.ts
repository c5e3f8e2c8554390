// Modules that the bundler or the page's import map resolves.

declare module "micropython" {
  export function loadMicroPython(options: object): Promise<unknown>;
}

declare module "answertree://micropython" {
  export const provideWasm: (url: string) => void;
}

declare module "@pyscript/core" {
  interface Interpreter {
    FS: { mkdirTree(path: string): void; writeFile(path: string, bytes: Uint8Array): void };
    runPythonAsync(code: string): Promise<unknown>;
  }
  export const hooks: {
    main: { onReady: Set<(wrap: { interpreter: Interpreter }) => void> };
  };
}

declare module "katex-proper" {
  export function render(...given: unknown[]): void;
  export function renderToString(...given: unknown[]): string;
}
