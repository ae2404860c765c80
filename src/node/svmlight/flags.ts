/** Returns the flag of `tenkay train` for a hyperparameter: `-c` for `c`, `--class-weights` for `classWeights`. */
export function formatHyperparameterFlag(key: string): string {
  return key.length === 1 ? `-${key}` : `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
