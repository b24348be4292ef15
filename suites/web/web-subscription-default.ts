import { webScenario } from '../builders/web';

export default webScenario('subscription_default');
