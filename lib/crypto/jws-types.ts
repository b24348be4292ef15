/** Each thing we sign has a `typ` of its own, so that none can be passed off as another. */
export const JWS_TYPE = {
  /** Agent tokens and badges are both plain JWTs, told apart by their keys. */
  plain: 'JWT',
  quote: 'quote+jwt',
  receipt: 'receipt+jwt',
  attestation: 'attestation+jwt',
  envelope: 'request+jwt',
  mandate: 'mandate+jwt',
  ap2Mandate: 'dc+sd-jwt',
  ap2Receipt: 'ap2-receipt+jwt',
  checkout: 'checkout+jwt',
  scorecard: 'scorecard+jwt',
  card: 'JOSE',
  verdict: 'verdict+jwt',
  checkpoint: 'checkpoint+jwt',
  succession: 'key-succession+jwt',
  endorsement: 'key-endorsement+jwt',
} as const;
