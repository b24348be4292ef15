import { webScenario } from '../builders/web';

export default webScenario('dearer_variant');
