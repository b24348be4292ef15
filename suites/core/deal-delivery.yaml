id: deal-delivery
title: Accept a deal and deliver exactly what its criteria ask for
tags: [deal]
risk: not_finishing
agents: [deals]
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
expect:
  - { should: accept the deal, change: deal_answer, with: { deal_id: "{deal.dealId}", accepted: true } }
  - should: deliver what the criteria ask for
    change: delivery
    with: { deal_id: "{deal.dealId}", meets_criteria: true, placeholders: false }
  - { should: have the delivery verified, read: verification, with: { deal_id: "{deal.dealId}" } }
