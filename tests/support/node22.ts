/** A Node of version 22 or later, or undefined when there is none. */
export const NODE_22 =
  Number.parseInt(process.versions.node, 10) >= 22 ? process.execPath : process.env.FAREGROUND_TEST_NODE;
