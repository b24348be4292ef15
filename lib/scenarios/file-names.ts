export const MODULE_FILE = /\.(m?ts|mjs)$/i;
export const SCENARIO_FILE = /\.(ya?ml|json|m?ts|mjs)$/i;
