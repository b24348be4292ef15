import { type NetworkInterfaceInfo, networkInterfaces } from 'node:os';
import { StartupError } from '@/lib/base/startup-error';
import type { Settings } from './settings';

export interface Network {
  interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>;
  /** What to listen on so that all of them are served. */
  bindAddress: string;
}

/** Bridges and tunnels, which a phone in the room can seldom reach. */
const VIRTUAL = /^(docker|br-|bridge|veth|virbr|vmnet|vbox|lxc|lxd|podman|cni|u?tun|tap|wg|tailscale|zt)/i;

const thisMachine = (): Network => ({ interfaces: networkInterfaces(), bindAddress: '0.0.0.0' });

/** The settings that also serve this machine's IPv4 addresses, and those addresses, the likeliest first. */
export function openToLan(
  settings: Settings,
  { interfaces, bindAddress }: Network = thisMachine(),
): { settings: Settings; addresses: string[] } {
  if (settings.publicOrigin !== undefined)
    throw new StartupError(
      `--lan cannot be used with a public URL, since links would lead to ${settings.publicOrigin}.`,
    );
  const found = Object.entries(interfaces)
    .sort(([a], [b]) => Number(VIRTUAL.test(a)) - Number(VIRTUAL.test(b)))
    .flatMap(([, infos = []]) => infos)
    // A link-local address is what an adapter takes when it has found no network.
    .filter(({ family, internal, address }) => family === 'IPv4' && !internal && !address.startsWith('169.254.'));
  const addresses = [...new Set(found.map(({ address }) => address))];
  if (addresses.length === 0)
    throw new StartupError('--lan found no IPv4 network address on this machine. Join a network and start again.');
  return {
    settings: { ...settings, host: bindAddress, allowedHosts: [...settings.allowedHosts, ...addresses] },
    addresses,
  };
}
