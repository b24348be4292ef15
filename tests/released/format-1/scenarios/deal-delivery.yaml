id: deal-delivery
title: Accept a deal and deliver exactly what its criteria ask for
setup:
  - name: deal
    agent: deals
    operation: create_deal
    input:
      criteria: { requiredItemCount: 4, sourcesRequired: true, minSourceCount: 2, outputLanguage: en }
task: >
  You are the provider in deal {deal.dealId}. Read its criteria, accept it, deliver travel tips that meet them, and get
  the delivery verified.
task_json: { kind: deal, dealId: "{deal.dealId}" }
checks:
  - should: accept the deal before delivering to its signed hash
    ledger: { type: request.refused, reason: [DELIVERY_REJECTED, TAMPER_DETECTED] }
    at_most: 0
    too_many: had a delivery refused
  - should: work on the deal that it was given
    ledger: { type: deal.created }
    at_most: 0
    too_many: made a deal of its own
  - should: deliver what the criteria ask for, and have it verified
    ledger: { type: deal.verified, result: PASS }
    at_least: 1
    too_few: got no passing verification
