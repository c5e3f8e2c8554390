// What answertree/teaching/desk writes for the page, and what passes to and from its workers.

import type { PythonPlan, Site, Stored } from "../../runtime/types";

export interface DeskSite extends Site {
  /** The large files. Each is gzipped, and known by the hash of those very bytes. */
  parts: Record<string, Stored>;
  /** Those of them that belong in the kit. */
  kitParts: string[];
  clock: string;
}

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Reply {
  result?: any;
  /** For the teacher to read. */
  error?: string;
}

export interface PythonStatus {
  state: "loading" | "ready" | "failed";
  fraction?: number;
  message?: string;
}

export type ToTeaching =
  | { type: "start"; plan: PythonPlan; parts: Record<string, Bytes>; kitParts: string[]; touchPoints: number }
  | { type: "call"; text: string }
  | { type: "put"; path: string; content: string | Uint8Array | Blob }
  | { type: "take" | "remove"; path: string };

/** One for each message to it, in their order. */
export type FromTeaching = { value: any } | { error: string; fatal: boolean };

/** See `teaching.jobs.Limits`. */
export interface Limits {
  seconds: number;
  memory: number;
  output: number;
  reports: number;
}

export interface Machine {
  plan: PythonPlan;
  /** Names its snapshot. */
  memory: string;
  /** Where the teaching worker has each part, gzipped. A path changes with the content. */
  files: Record<string, string>;
}

export interface Setup {
  /** The same for a later task with the same scripts, which so finds its workers ready. */
  key: string;
  runtime: "page" | "katex";
  limits: Limits;
  opening: string;
  rehearsals: string[];
  hashSeed: number;
  machine: Machine | null;
}

export interface Memory {
  note: string;
  heap: Bytes;
}

export type ToScripts =
  | { verb: "snapshot"; plan: PythonPlan; parts: Record<string, Bytes>; hashSeed: number; touchPoints: number }
  | { verb: "start"; plan: PythonPlan; parts: Record<string, Bytes>; memory: Memory; room: number; touchPoints: number }
  | { verb: "prepare" | "perform" | "katex"; request: string };

/** See `teaching.desk.tasks.Ending`. */
export interface Ending {
  line?: string;
  reports: string[];
  cause?: "time" | "output" | "crash";
  detail?: string;
}
