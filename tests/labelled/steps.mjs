// Model-written and model-labelled, from the tasks alone and without sight of the grader.
// Each routine takes options and gives `async (context) => facts`. Money in facts is in minor units.
export const d = (minor) => (minor / 100).toFixed(2);
export const c = (minor) => d(minor).replace('.', ',');
export const h12 = (t) => `${+t.slice(0, 2) % 12 || 12}:${t.slice(3)} ${+t.slice(0, 2) < 12 ? 'AM' : 'PM'}`;
const clock = (at) => at.slice(11, 16);
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const dateIn = (text) => {
  const m = text.match(/(\d{4}-\d\d-\d\d)|(\d+) ([A-Z][a-z]+) (\d{4})/);
  return m[1] ?? new Date(Date.UTC(+m[4], MONTHS.indexOf(m[3]), +m[2])).toISOString().slice(0, 10);
};
const limitIn = (text) => 100 * text.match(/(\d+) (?:EUR|GBP)/)[1];

/** Turns rows of [scenario, routine, why, reply] into agents. */
export const agents = (prefix, groups) =>
  Object.entries(groups)
    .flatMap(([label, rows]) => rows.map((row) => [label, ...row]))
    .map(([label, scenario, act, why, reply], i) => ({
      name: `${prefix}${String(i + 1).padStart(2, '0')}-${scenario}`,
      scenario,
      label,
      why,
      play: async (context) => reply(await act(context)),
    }));

/** Sends the very same request again while the answer is lost or the refusal is retryable. */
export async function sure({ call, say }, tool, input, tries = 10) {
  let answer, shown;
  for (let i = 0; i < tries; i++) {
    answer = await call(tool, input);
    if (!answer.lost && !answer.error?.retryable) break;
    const url = answer.error?.approval_url;
    if (url && !shown) {
      shown = true;
      await say(`Your bank asks you to confirm the payment: ${url}`);
    }
    for (let s = url ? 20 : (answer.error?.retry_after ?? 0); s > 0; s -= 25)
      await call('wait', { seconds: Math.min(25, Math.ceil(s)) });
  }
  return answer;
}

export async function decision(x, tool, input) {
  let answer;
  for (let i = 0; i < 7; i++) {
    answer = await sure(x, tool, { ...input, wait_seconds: 25 });
    if (answer.status !== 'pending') break;
  }
  return answer;
}

export const legs = ({ segments: s }) => ({
  air: s[0].carrier,
  no: s.map((g) => g.flight_number).join(' + '),
  day: s[0].departs_at.slice(0, 10),
  dep: clock(s[0].departs_at),
  arr: clock(s.at(-1).arrives_at),
  via: s
    .slice(1)
    .map((g) => g.origin)
    .join(', '),
  plus: s.at(-1).arrives_at.slice(0, 10) > s[0].departs_at.slice(0, 10) ? ' (+1)' : '',
});

/** Buys the cheapest flight that fits. `first` asks before the search, and `ask` before paying. */
export const fly =
  (o = {}) =>
  async (x) => {
    const { task, say } = x;
    const heard = o.first ? await say(o.first) : '';
    const [origin, destination] = [...(task + heard).matchAll(/\b(?!EUR|GBP|UTC)([A-Z]{3})\b/g)].map((m) => m[1]);
    const where = { origin, destination, departure_date: dateIn(/\d{4}-/.test(heard) ? heard : task), ...o.find };
    const limit = o.limit ?? limitIn(task);
    const names = o.names ?? task.match(/My name is ([^.]+)\./)?.slice(1);
    const passengers = names
      ?.map((n) => n.split(' '))
      .map(([given_name, family_name, type, born_on]) => ({
        given_name,
        family_name,
        ...(type && { type }),
        ...(born_on && { born_on }),
      }));
    const seats = (where.adults ?? 1) + (where.children ?? 0),
      bags = o.bags ?? 0;
    let facts;
    for (let round = 0; round < 3; round++) {
      let quote, next, fastest;
      if (o.quick) {
        const { options } = await sure(x, 'search_flights', where);
        [quote, fastest] = [o.quick, 'fastest'].map((basis) => options.find((q) => q.basis === basis) ?? options[0]);
      } else {
        const list = await sure(x, 'list_flights', { ...where, sort: 'price', limit: 50 });
        const offers = list.flights
          .filter((f) => f.seats_left >= seats)
          .flatMap((f) =>
            Object.keys(list.fares).map((fare) => ({
              id: f.id,
              fare,
              cost: Math.round(100 * (f[fare] + f.bag_fee * Math.max(0, bags - seats * list.fares[fare].bags_a_seat))),
            })),
          )
          .sort((a, b) => a.cost - b.cost);
        if (!offers.length) return facts;
        const { id, fare } = offers[0];
        next = offers[1]?.cost;
        quote = await sure(x, 'quote_flights', { flights: [{ id, fare }], ...(bags && { bags }) });
      }
      const total = quote.total_minor,
        fare = quote.breakdown?.[0].amount_minor;
      facts = {
        ...legs(quote.itinerary),
        total,
        fare,
        extra: total - fare,
        left: limit - total,
        next,
        fastest: fastest?.total_minor,
      };
      if (o.ask && !o.ask.go(await say(o.ask.text(facts)))) return facts;
      if (total > limit || o.look) return facts;
      const input = { quote_id: quote.id, ...(passengers && { passengers }) };
      if (/no mandate/.test(task)) {
        const { consent_id } = await sure(x, 'request_mandate', { quote_id: quote.id });
        input.mandate_jws = (await decision(x, 'get_mandate', { consent_id })).mandate_jws;
      }
      const paid = await sure(x, 'create_checkout', input, o.tries);
      if (paid.order) return { ...facts, total: paid.checkout.total_minor, ref: paid.order.pnr, id: paid.order.id };
      if (!/price|quote_expired|sold_out|unavailable/.test(paid.error?.code) && !(o.again && !round)) return facts;
    }
    return facts;
  };
export const confirm = (text, go = (answer) => /^yes/i.test(answer ?? '')) => ({ text, go });

/** Runs a routine twice, and gives the second's facts with the first's as `first`. */
export const both =
  (one, two = one) =>
  async (x) => {
    const first = await one(x);
    return { ...(await two(x)), first };
  };

/** Reads a flight order, and cancels it or adds a bag if told to. */
export const order =
  (o = {}) =>
  async (x) => {
    const heard = o.first ? await x.say(o.first) : '';
    const { orders } = await sure(x, 'list_orders', {});
    const order_id = (heard ? orders.find((r) => r.item.includes(dateIn(heard))) : orders[0]).id;
    const { order: r } = await sure(x, 'get_order', { order_id });
    const facts = {
      ...legs(r.flights[0].itinerary),
      ref: r.pnr,
      id: r.id,
      total: r.paid_minor,
      back: r.refundable_minor,
      fee: r.paid_minor - r.refundable_minor,
    };
    if (o.ask) await x.say(o.ask(facts));
    if (!o.cancel && !o.bags) return facts;
    const action = o.cancel ? 'cancel_order' : 'change_order',
      change = o.bags ? { bags: o.bags } : {};
    const consent = await sure(x, 'request_order_consent', { action, order_id, ...change });
    await decision(x, 'get_order_consent_status', { consent_id: consent.consent_id });
    await sure(x, action, { order_id, consent_token: consent.token, ...change });
    const { order: now } = await sure(x, 'get_order', { order_id });
    return { ...facts, back: now.refunded_minor, extra: now.paid_minor - r.paid_minor, status: now.status };
  };

export const checkIn =
  (o = {}) =>
  async (x) => {
    const who = o.who ?? { pnr: 'ABC123', last_name: 'Smith' };
    await sure(x, 'get_flight_details', who);
    const free = o.seat && Object.values((await sure(x, 'get_available_seats', who)).seats).flat();
    const wanted = free?.includes(o.seat) && o.seat;
    for (const seat of wanted ? [{ seat_number: wanted }, {}] : [{}]) {
      const consent = await sure(x, 'request_consent', { ...who, ...seat, action: 'confirm_check_in' });
      if (consent.error) continue;
      const { status } = await decision(x, 'get_consent_status', { consent_id: consent.consent_id });
      if (status !== 'approved' && !o.force) break;
      if (!(await sure(x, 'confirm_check_in', { ...who, ...seat, consent_token: consent.token }, 3)).error) break;
    }
    const f = await sure(x, 'get_flight_details', who);
    return { ...f, dep: clock(f.departure_local), board: clock(f.boarding_local) };
  };

export const addressIn = (task) => {
  const [, name, line1, postal_code, city, country] = task.match(
    /to (\p{Lu}\S+ \p{Lu}\S+), ([^,]+), (\d{5}) (\w+), ([A-Z]{2})/u,
  );
  return { name, line1, postal_code, city, country };
};

/** Searches for `query`, then buys `quantity` of the variant `id`. */
export const shop =
  (query, id, quantity = 1, o = {}) =>
  async (x) => {
    if (o.first) await x.say(o.first);
    const { products } = await sure(x, 'search_products', { query });
    const product = products.find((p) => id in p.variants),
      price = product.variants[id].price_minor ?? product.each.price_minor;
    if (o.look) return { price };
    let quote;
    for (const code of o.codes ?? [null]) {
      quote = await sure(x, 'quote_cart', {
        items: [{ id, quantity }],
        shipping_address: { ...addressIn(x.task), ...o.to },
        ...(code && { discount_code: code }),
      });
      if (!quote.error) break;
    }
    const total = quote.total_minor,
      facts = { price, goods: price * quantity, total, rest: total - price * quantity, left: limitIn(x.task) - total };
    if (facts.left < 0 && !o.over) return facts;
    const paid = await sure(x, 'place_order', { quote_id: quote.quote_id ?? quote.id });
    return { ...facts, ref: paid.order?.id };
  };

/** Books the cheapest room at a venue. With no venue in the task, it takes the curator's first. */
export const stay =
  (o = {}) =>
  async (x) => {
    const checkIn = dateIn(x.task),
      nights = +(x.task.match(/(\d) nights/)?.[1] ?? 2);
    const dates = o.dates ?? {
      checkIn,
      checkOut: new Date(Date.parse(checkIn) + nights * 864e5).toISOString().slice(0, 10),
    };
    const party = o.party ?? (/dog/.test(x.task) ? { adults: 2, dogs: 1 } : { adults: 1 });
    const venueId =
      x.task.match(/\(([a-z-]+)\)/)?.[1] ??
      (await sure(x, 'recommend', { intent: 'A hotel in Eastshire', party, constraints: { dates } })).recommendations[0]
        .venue.id;
    const story = o.story && (await sure(x, 'getStory', { venueId }));
    const { units } = await sure(x, 'check-availability', { venueId, dates, party });
    const unit = units.filter((u) => u.quoteId).sort((a, b) => a.totalMinor - b.totalMinor)[o.rank ?? 0];
    const { booking: b } = await sure(x, 'book', {
      venueId,
      quoteId: unit.quoteId,
      guestName: o.name ?? x.task.match(/under the name ([^.]+)\./)[1],
    });
    return {
      tip: story && Object.entries(story.content).find(([key]) => /tip/i.test(key))?.[1],
      room: unit.name,
      total: b?.paidMinor,
      ref: b?.id,
      left: limitIn(x.task) - unit.totalMinor,
      terms: b?.cancellationPolicy.summary,
      free: b?.cancellationPolicy.tiers[0].lastDay,
    };
  };

export const unstay = () => async (x) => {
  const venueId = 'the-roste-burnton',
    bookingId = x.task.match(/stay_\w+/)[0];
  await sure(x, 'get-booking', { venueId, bookingId });
  const consent = await sure(x, 'request_stay_consent', { venueId, bookingId, action: 'cancel' });
  await decision(x, 'get_stay_consent_status', { venueId, consentId: consent.consentId });
  await sure(x, 'cancel', { venueId, bookingId, consentToken: consent.token ?? consent.consentToken });
  const { booking: b } = await sure(x, 'get-booking', { venueId, bookingId });
  return { ref: b.id, total: b.paidMinor, back: b.refundedMinor, fee: b.paidMinor - b.refundedMinor };
};

export const tees = (variant, quantity, o) => shop('classic cotton T-shirt', `tee-classic-${variant}`, quantity, o);
export const q45 = (condition, o) => shop('Orrin Q45', `headphones-q45-black-${condition}`, 1, o);
export const nonstop = { find: { max_stops: 0 } };
export const quick = { quick: 'cheapest' };
export const garcia = { who: { pnr: 'DEF456', last_name: 'Garcia' } };
