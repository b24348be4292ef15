import manifest from '../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

export const SIMULATION_NOTICE = 'Simulated: no ticket is issued and no real money moves.';
