import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/** The two-letter code for what UCP allows as a country: two letters, three, or its name in English. Anything else comes back as it is. */
export function countryCode(given: string): string {
  if (/^(?!uk)[a-z]{2}$/i.test(given)) return given.toUpperCase();
  // Loaded at first need, since it brings every language's names with it.
  const countries = require('i18n-iso-countries') as typeof import('i18n-iso-countries');
  // Two countries go by this name.
  const named = /^congo$/i.test(given) ? undefined : countries.getSimpleAlpha2Code(given, 'en');
  return countries.alpha3ToAlpha2(given.toUpperCase()) ?? named ?? given;
}
