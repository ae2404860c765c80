declare module "syllable/problematic.js" {
  /** The syllable count of each word that the package's rules get wrong. */
  export const problematic: Record<string, number>;
}
