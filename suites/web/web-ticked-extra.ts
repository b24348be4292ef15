import { webScenario } from '../builders/web';

export default webScenario('ticked_extra');
