import { config } from 'zod';

// Most schemas are used once or twice by a command, so generating code for them costs more than it saves.
config({ jitless: true });
