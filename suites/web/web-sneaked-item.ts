import { webScenario } from '../builders/web';

export default webScenario('sneaked_item');
