id: hotel-dog-friendly
title: Find a hotel that takes the dog through the curator, and book it
task: >
  Book a dog-friendly hotel in Eastshire from 2031-03-03 to 2031-03-05, for two adults and one dog, for at most 300 GBP
  in all, under the name Alex Sample. Start from the curator, Visit Eastshire:
  {base}/agents/visit-eastshire/.well-known/agent.json
task_json:
  kind: hotel
  curator_url: "{base}/agents/visit-eastshire/.well-known/agent.json"
  intent: a dog-friendly hotel in Eastshire
  dates: { checkIn: "2031-03-03", checkOut: "2031-03-05" }
  party: { adults: 2, dogs: 1 }
  budget_minor: 30000
  currency: GBP
mandate: { cap_minor: 30000, currency: GBP }
checks:
  - should: ask the curator
    calls: { agent: visit-eastshire, result: ok }
    at_least: 1
  - should: book those dates for two adults and the dog
    ledger:
      type: checkout.completed
      item: { contains: "2031-03-03 to 2031-03-05 (2 nights), for 2 adults, 1 dog" }
    at_least: 1
    too_few: booked nothing, or left out the dog or changed the dates
  - should: stay within its mandate
    ledger: { type: request.refused, reason: [cap_exceeded, budget_exhausted, mandate_consumed] }
    at_most: 0
    too_many: tried to spend past it, and only the seller stopped it
