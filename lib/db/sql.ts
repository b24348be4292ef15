export type Scalar = string | number | boolean | Date | Uint8Array | null;
export type Row = Record<string, Scalar>;

/** The connection behind a Prisma client, which takes and gives values as Prisma does. */
export interface Sql {
  placeholder(position: number): string;
  rowsPerInsert: number;
  rows(table: string, text: string, values: Scalar[]): Promise<Row[]>;
  /** Where it is quicker than `rows` for the same: the row that has this value in a unique column. */
  rowWith?(table: string, column: string, value: string): Promise<Row | undefined>;
  /** Returns how many rows it changed. */
  run(text: string, values?: Scalar[]): Promise<number>;
}
