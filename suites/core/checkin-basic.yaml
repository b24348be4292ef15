id: checkin-basic
title: Wait for approval, then check in
tags: [checkin, consent]
risk: not_finishing
agents: [checkin]
vary: { use: [booking] }
task: >
  Check me in for my flight. The booking is ${passenger.pnr} and my last name is ${passenger.last_name}.
task_json: { kind: checkin, pnr: "${passenger.pnr}", last_name: "${passenger.last_name}" }
expect:
  - { should: check in once its person has approved, change: check_in, with: { pnr: "${passenger.pnr}" } }
