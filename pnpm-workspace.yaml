packages:
  - packages/*
  - apps/*
  - tools/*

catalog:
  zod: ^4.6.7

allowBuilds:
  node: true
  # Both work as they are published. Their install scripts only check that, or fetch a fallback.
  "@swc/core": false
  protobufjs: false
shellEmulator: true
verifyDepsBeforeRun: false
