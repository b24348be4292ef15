// Over MCP it is given lean lists. These give them the shape that they have elsewhere.
const minor = (amount) => Math.round(amount * 100);

export const flightsIn = ({ flights, date, fares }) =>
  fares
    ? flights.map((flight) => {
        const [departs_at, arrives_at] = [flight.departs, flight.arrives].map((at) =>
          at.includes('T') ? at : `${date}T${at}`,
        );
        const connection_minutes = Object.values(flight.waits);
        return {
          ...flight,
          ...{ departs_at, arrives_at, connection_minutes, stops: connection_minutes.length },
          itinerary: { duration_minutes: flight.minutes },
          fares: Object.entries(fares).map(([fare, { bags_a_seat: bags, refund }]) => ({
            fare,
            bags,
            refund,
            total_minor: minor(flight[fare]),
            bag_fee_minor: minor(flight.bag_fee),
          })),
        };
      })
    : flights;

function variantsOf({ variants, each, options: names = '' }) {
  return Object.entries(variants).map(([id, own]) => {
    const variant = { id, ...each, ...(typeof own === 'string' ? { title: own } : own) };
    const values = variant.title.split(' / ');
    const options = Object.fromEntries(names.split(' / ').map((name, at) => [name, values[at]]));
    return { options, available: variant.stock !== 0, ...variant };
  });
}

export const productsIn = ({ products }) =>
  products.map((product) => (product.each ? { ...product, variants: variantsOf(product) } : product));
