/** `done` increases to `total` within a stage. Stages run in sequence. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
}

export type OnProgress = (progress: Progress) => void;
