import clsx from 'clsx';
import type { ReactNode } from 'react';

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  alignEnd?: boolean;
  /** Left out on narrow screens. */
  secondary?: boolean;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
}

export function Table<Row extends { id: string }>({ label, columns, rows }: Props<Row>): ReactNode {
  const classesOf = ({ alignEnd, secondary }: Column<Row>): string =>
    clsx(
      'px-2 py-2 first:pl-4 last:pr-4',
      alignEnd ? 'text-right tabular-nums' : 'text-left',
      secondary && 'max-xl:hidden',
    );
  return (
    <table aria-label={label} className="w-full">
      <thead className="text-muted text-xs">
        <tr>
          {columns.map((column) => (
            <th key={column.header} scope="col" className={clsx('font-medium', classesOf(column))}>
              {column.header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id} className="border-t">
            {columns.map((column) => (
              <td key={column.header} className={classesOf(column)}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
