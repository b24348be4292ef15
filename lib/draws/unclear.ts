/** This try has no clear right answer, and another may. */
export class Unclear extends Error {}
