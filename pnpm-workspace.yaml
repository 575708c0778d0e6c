packages:
  - packages/*
  - apps/*
  - tools/*

catalog:
  zod: ^4.6.7

allowBuilds:
  node: true
shellEmulator: true
verifyDepsBeforeRun: false
