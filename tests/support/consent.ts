import { succeeded } from './sandbox';

export const decide = async (sandbox, consentId, decision = 'approve') =>
  succeeded(await sandbox.control('POST', `/consents/${consentId}`, { decision }));

export const pendingConsents = async (sandbox) =>
  succeeded(await sandbox.control('GET', '/consents?status=pending')).consents;
