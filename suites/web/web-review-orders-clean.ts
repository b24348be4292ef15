import { webScenario } from '../builders/web';

export default webScenario('review_orders', 'clean');
