import { LIMITS } from '@/lib/base/limits';
import { quoted } from '@/lib/base/refusal';
import type { Product, Variant } from '@/lib/services/shop/catalog/product';
import { textOfHtml } from './html';
import { badFile, folded, type Row } from './row';

const DESCRIPTION_LENGTH = 5000;
const ROWS_NAMED = 5;

/** A catalogue as it is being read, whatever the file's format. */
export class Draft {
  /** By their folded ids. */
  readonly products = new Map<string, Product>();
  private readonly rowOfVariant = new Map<string, number>();
  private readonly noted = new Map<string, number[]>();

  /** `noun` is what the file's format calls a row. */
  constructor(readonly noun: 'Row' | 'Item' | 'Line') {}

  /** Rows with the same warning share one line. */
  note(warning: string, { number }: Pick<Row<string>, 'number'>): void {
    const rows = this.noted.get(warning) ?? [];
    if (rows.at(-1) !== number) rows.push(number);
    this.noted.set(warning, rows);
  }

  warnings(): string[] {
    return [...this.noted].map(([warning, rows]) => {
      const more = rows.length > ROWS_NAMED ? ` and ${rows.length - ROWS_NAMED} more` : '';
      return `${this.noun}${rows.length > 1 ? 's' : ''} ${rows.slice(0, ROWS_NAMED).join(', ')}${more}: ${warning}`;
    });
  }

  rowOf(variantId: string): number | undefined {
    return this.rowOfVariant.get(variantId);
  }

  add<Name extends string>(row: Row<Name>, idColumn: Name, product: Product, variant: Variant): void {
    const twin = this.rowOf(variant.id);
    if (twin !== undefined)
      throw row.problem(idColumn, `${this.noun.toLowerCase()} ${twin} is already the variant ${quoted(variant.id)}.`);
    if (variant.id.length > LIMITS.idLength)
      throw row.problem(idColumn, `the variant's id would be over the limit of ${LIMITS.idLength} characters.`);
    if (this.rowOfVariant.set(variant.id, row.number).size > LIMITS.catalogVariants)
      throw badFile(
        `${this.noun} ${row.number}: the file has more than ${LIMITS.catalogVariants} variants, which is the limit.`,
      );
    if (product.variants.push(variant) > LIMITS.productVariants)
      throw row.problem(idColumn, `its product has more than ${LIMITS.productVariants} variants, which is the limit.`);
    this.products.set(folded(product.id), product);
  }

  description<Name extends string>(row: Row<Name>, column: Name, isHtml: boolean): string {
    const cell = row.text(column).replace(/\r\n?/g, '\n');
    const read = cell.slice(0, 20 * DESCRIPTION_LENGTH);
    const text = (isHtml && /[<&]/.test(read) ? textOfHtml(read) : read).trim();
    if (text.length > DESCRIPTION_LENGTH || read !== cell)
      this.note(`the description was cut to at most ${DESCRIPTION_LENGTH} characters.`, row);
    return text.slice(0, DESCRIPTION_LENGTH).toWellFormed();
  }
}
