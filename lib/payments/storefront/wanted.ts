export interface Line {
  /** A variant's. */
  id: string;
  quantity: number;
}

const NEEDED = ['street_address', 'address_locality', 'address_country'] as const;
type Optional = 'first_name' | 'last_name' | 'phone_number' | 'extended_address' | 'address_region' | 'postal_code';

export type PostalAddress = Record<(typeof NEEDED)[number], string> & Partial<Record<Optional, string | undefined>>;

/** As far as the buyer has given it. */
export type Destination = { id: string } & { [Field in keyof PostalAddress]?: string | undefined };

/** What a buyer has asked a storefront for. It never reaches the ledger. */
export interface Wanted {
  lines: Line[];
  destinations: Destination[];
  destinationId?: string | undefined;
  option?: string | undefined;
  codes: string[];
}

/** The one that was selected, or else the only one. */
export function destinationOf({ destinations, destinationId }: Wanted): Destination | undefined {
  if (destinationId !== undefined) return destinations.find(({ id }) => id === destinationId);
  return destinations.length === 1 ? destinations[0] : undefined;
}

export const lackingIn = (destination: Destination): string[] => NEEDED.filter((field) => !destination[field]);

const isWhole = (destination: Destination): destination is Destination & PostalAddress =>
  lackingIn(destination).length === 0;

/** Where it goes, once there is something to send and enough is known to send it. */
export function addressOf(wanted: Wanted): PostalAddress | undefined {
  const destination = destinationOf(wanted);
  return wanted.lines.length > 0 && destination && isWhole(destination) ? destination : undefined;
}
