import { LRUCache } from 'lru-cache';
import { type Airport, airportsCoded } from '@/lib/services/flights/airports';

const HUB_CODES = `
  LHR CDG AMS FRA MUC ZRH MAD BCN LIS FCO VIE CPH OSL HEL WAW DUB KEF ATH IST SVO
  DXB DOH RUH CAI CMN ADD NBO JNB LOS DSS TAS ALA DEL BOM SIN BKK KUL CGK MNL HKG CAN PVG PEK CTU TPE ICN HND OVB
  SYD MEL BNE PER AKL NAN PPT GUM HNL ANC
  JFK BOS IAD ATL MIA ORD MSP DFW DEN LAX SFO SEA YYZ YVR MEX PTY BOG LIM GRU BSB EZE SCL
`
  .trim()
  .split(/\s+/);

const EARTH_RADIUS_KM = 6371;
const SHORTEST_LEG_KM = 150;
const LONGEST_LEG_KM = 13_500;
/** How far an airport of each size flies nonstop. */
const RANGE_KM = [600, 900, 2500, 4500];
const WORST_DETOUR = 1.5;
const ROUTES_KEPT = 3;
const PAIRS_REMEMBERED = 2000;

let hubs: Airport[] | undefined;

export function distanceKm(from: Airport, to: Airport): number {
  const radians = (degrees: number): number => (degrees * Math.PI) / 180;
  const across =
    Math.sin(radians(to.latitude - from.latitude) / 2) ** 2 +
    Math.cos(radians(from.latitude)) *
      Math.cos(radians(to.latitude)) *
      Math.sin(radians(to.longitude - from.longitude) / 2) ** 2;
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, Math.sqrt(across)));
}

export function legsOf(route: Airport[]): [Airport, Airport][] {
  return route.flatMap((from, at): [Airport, Airport][] => {
    const to = route[at + 1];
    return to ? [[from, to]] : [];
  });
}

const lengthKm = (route: Airport[]): number => legsOf(route).reduce((sum, leg) => sum + distanceKm(...leg), 0);

const isHub = (airport: Airport): boolean => HUB_CODES.includes(airport.code);

function hasNonstop(from: Airport, to: Airport): boolean {
  const range = (airport: Airport, other: Airport): number => {
    if (isHub(airport)) return LONGEST_LEG_KM;
    // A large airport has long-haul flights, but only to hubs.
    return (RANGE_KM[airport.size] ?? 0) * (airport.size === 3 && isHub(other) ? 2 : 1);
  };
  return distanceKm(from, to) <= Math.min(range(from, to), range(to, from));
}

const isLeg = (from: Airport, to: Airport): boolean => distanceKm(from, to) >= SHORTEST_LEG_KM && hasNonstop(from, to);

/** The hub itself, or the nearest one: where a journey from the back of beyond joins the network. */
function gateway(airport: Airport, all: Airport[]): Airport {
  return all.reduce((best, hub) => (distanceKm(airport, hub) < distanceKm(airport, best) ? hub : best));
}

function routesBetween(origin: Airport, destination: Airport, all: Airport[]): Airport[][] {
  const oneStop = all
    .filter((hub) => isLeg(origin, hub) && isLeg(hub, destination))
    .map((hub) => [origin, hub, destination])
    .sort((a, b) => lengthKm(a) - lengthKm(b))
    .slice(0, ROUTES_KEPT);
  if (!hasNonstop(origin, destination)) return oneStop;
  return [
    [origin, destination],
    ...oneStop.filter((route) => lengthKm(route) <= WORST_DETOUR * distanceKm(origin, destination)),
  ];
}

function findRoutes(origin: Airport, destination: Airport): Airport[][] {
  hubs ??= airportsCoded(HUB_CODES);
  const direct = routesBetween(origin, destination, hubs);
  if (direct.length > 0) return direct;

  const [first, last] = [gateway(origin, hubs), gateway(destination, hubs)];
  const trunks = first === last ? [[first]] : routesBetween(first, last, hubs);
  return (trunks.length > 0 ? trunks : [[first, last]]).map((trunk) => [
    ...new Set([origin, ...trunk.filter((stop) => stop !== destination), destination]),
  ]);
}

const found = new LRUCache<string, Airport[][]>({ max: PAIRS_REMEMBERED });

/** Plausible ways to fly between any two airports, fewest stops first. Never empty. */
export function plausibleRoutes(origin: Airport, destination: Airport): Airport[][] {
  const pair = origin.code + destination.code;
  const routes = found.get(pair) ?? findRoutes(origin, destination);
  found.set(pair, routes);
  return routes;
}
