import { answerCommand } from '../drive/answer.ts';

export default answerCommand('reject');
