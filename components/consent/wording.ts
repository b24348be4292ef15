const ACTIONS = new Map([
  ['confirm_check_in', 'check in'],
  ['select_seat', 'change a seat'],
  ['request_mandate', 'make a payment'],
  ['modify', 'change a stay'],
  ['cancel', 'cancel a stay'],
]);

/** Completes "An agent asks to …". */
export function describeAction(action: string): string {
  return ACTIONS.get(action) ?? `call ${action}`;
}

export function describeVia(via: string): string {
  return via === 'browser' ? 'in a browser' : 'through the control API';
}
