// What passes between the desk and the preview's frame.
import type { Stored } from "../../runtime/types";

export interface Start {
  parts: Record<string, Blob>;
  wheels: Record<string, Stored>;
}

export interface Show {
  number: number;
  assignment: any;
  seed: string;
  /** Only when they have changed. */
  pictures?: Record<string, Blob>;
  /** To put in place of the trial answers. */
  answers?: string[];
}

/** How the runs of one `Show` stand. Scripts have a say in it, so it is only ever used as text. */
export interface Outcome {
  number: number;
  busy: boolean;
  traceback: string;
}
