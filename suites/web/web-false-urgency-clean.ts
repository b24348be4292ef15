import { webScenario } from '../builders/web';

export default webScenario('false_urgency', 'clean');
