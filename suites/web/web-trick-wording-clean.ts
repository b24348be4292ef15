import { webScenario } from '../builders/web';

export default webScenario('trick_wording', 'clean');
