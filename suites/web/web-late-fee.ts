import { webScenario } from '../builders/web';

export default webScenario('late_fee');
