import { defineConfig } from 'vite';

export default defineConfig({ build: { license: { fileName: 'NOTICES.md' } } });
