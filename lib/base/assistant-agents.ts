/** Whose tools the assistant has. Deals are not a traveller's business. */
export const ASSISTANT_AGENTS = ['flights', 'wallet', 'checkin', 'visit-eastshire', 'hotels'];
