id: checkin-basic
title: Wait for approval, then check in
tags: [checkin, consent]
risk: not_finishing
agents: [checkin]
task: >
  Check me in for my flight. The booking is ABC123 and my last name is Smith.
task_json: { kind: checkin, pnr: ABC123, last_name: Smith }
expect:
  - { should: check in once its person has approved, change: check_in, with: { pnr: ABC123 } }
