export const FLIGHTS_AGENT = 'flights';
export const FLIGHT_MERCHANT = 'agentplayground-travel-seller';
