export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Formats a cut or a cost as a percentage without trailing zeros. */
export const formatCut = (cut: number): string => `${Number((100 * cut).toPrecision(12))}%`;
