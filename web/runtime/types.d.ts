// What the site builder (answertree/teaching/site) writes, and what passes to and from the worker.

export interface Message {
  key: string;
  params: Record<string, string | number>;
}

/** A file of the site, known by its content. */
export interface Stored {
  /** Empty in a single-file site, where the page carries the content. */
  url: string;
  /** SHA-256 and length of the content once unzipped. */
  hash: string;
  size: number;
  /** Its length as it lies on the server. */
  transfer: number;
  /** For a file that a host may rewrite: text that must be in it, checked in place of the hash. */
  mark?: string;
}

export interface PythonPlan {
  parts: Record<string, Stored>;
  /** Packs of bytecode: those that a snapshot replaces, others needed at once, and the rest. */
  imported: string[];
  first: string[];
  later: string[];
  wheels: string[];
  /** Modules to import before the memory snapshot. */
  preload: string[];
  /** Those of them that need no pack, and those that need only `imported`. */
  bare: string[];
  early: string[];
  /** Names the snapshot. It changes with anything that could be in one. */
  snapshot: string;
  pyodide: object;
}

/** What a page knows of its course. */
export interface Membership {
  id: string;
  title: string;
  /** On the front page. */
  description?: string;
  /** On an assignment's page: changes whenever a score might. */
  edition?: string;
}

/** An assignment, as the front page lists it. */
export interface Listing {
  id: string;
  title: string;
  description: string;
  due: string;
  url: string;
  problems: number;
  solutions: boolean;
  edition: string;
}

/** With a pool: each variant's view for a student with no work, as gzipped JSON. */
export interface FirstViews {
  /** With `SEED` where the seed goes. */
  path: string;
  seeds: number[];
}

export interface Site {
  assignment: any;
  course?: Membership;
  listings?: Listing[];
  firstViews?: FirstViews;
  /** Set by site.js, from the address. */
  practice?: { problem: string; variant: number };
  messages: Record<string, Record<string, string | Record<string, string>>>;
  preview: boolean;
  singleFile: boolean;
  scorm: boolean;
  pictures: Record<string, string>;
  ui: Record<string, string>;
  micropython: Stored;
  worker: string;
  python: PythonPlan;
}

export interface Status {
  state: "loading" | "ready" | "failed";
  progress: number;
  message: Message | null;
}

export interface Start {
  type: "start";
  plan: PythonPlan;
  base: string;
  embedded: Record<string, string> | null;
  useSnapshot: boolean;
  touchPoints: number;
}

export type ToWorker = Start | { type: "call"; text: string };

export type FromWorker =
  | { type: "progress"; fraction: number; downloading: boolean }
  | { type: "alive" }
  | { type: "restoring" }
  | { type: "ready"; restored: boolean }
  | { type: "complete" }
  | { type: "failed"; message: Message }
  | { type: "fetching"; active: boolean }
  | { type: "reply"; text: string }
  | { type: "crash"; detail: string };
