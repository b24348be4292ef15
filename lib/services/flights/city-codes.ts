/** IATA codes that name a city with several airports, and no airport. `also` has the city's other names. */
export const CITY_CODES: Readonly<
  Record<string, { city: string; also?: readonly string[]; airports: readonly string[] }>
> = {
  BJS: { city: 'Beijing', also: ['Peking'], airports: ['PEK', 'PKX'] },
  BUE: { city: 'Buenos Aires', airports: ['EZE', 'AEP'] },
  BUH: { city: 'Bucharest', also: ['București'], airports: ['OTP', 'BBU'] },
  CHI: { city: 'Chicago', airports: ['ORD', 'MDW'] },
  JKT: { city: 'Jakarta', airports: ['CGK', 'HLP'] },
  LON: { city: 'London', also: ['Londres', 'Londra'], airports: ['LHR', 'LGW', 'STN', 'LTN', 'LCY', 'SEN'] },
  MIL: { city: 'Milan', also: ['Milano'], airports: ['MXP', 'LIN', 'BGY'] },
  MOW: { city: 'Moscow', also: ['Moskva'], airports: ['SVO', 'DME', 'VKO'] },
  NYC: { city: 'New York', also: ['New York City'], airports: ['JFK', 'EWR', 'LGA'] },
  OSA: { city: 'Osaka', airports: ['KIX', 'ITM'] },
  PAR: { city: 'Paris', airports: ['CDG', 'ORY', 'BVA'] },
  REK: { city: 'Reykjavik', airports: ['KEF', 'RKV'] },
  RIO: { city: 'Rio de Janeiro', also: ['Rio'], airports: ['GIG', 'SDU'] },
  ROM: { city: 'Rome', also: ['Roma'], airports: ['FCO', 'CIA'] },
  SAO: { city: 'São Paulo', airports: ['GRU', 'CGH', 'VCP'] },
  SEL: { city: 'Seoul', airports: ['ICN', 'GMP'] },
  SPK: { city: 'Sapporo', airports: ['CTS', 'OKD'] },
  STO: { city: 'Stockholm', airports: ['ARN', 'BMA', 'NYO'] },
  TCI: { city: 'Tenerife', airports: ['TFS', 'TFN'] },
  TYO: { city: 'Tokyo', airports: ['HND', 'NRT'] },
  WAS: { city: 'Washington', also: ['Washington DC'], airports: ['IAD', 'DCA', 'BWI'] },
  YMQ: { city: 'Montreal', airports: ['YUL', 'YHU'] },
  YTO: { city: 'Toronto', airports: ['YYZ', 'YTZ'] },
};
