description: Roll an image out wave by wave, with the regions of a wave side by side.
inputs:
  image: { description: The image to deploy }
  waves: { type: list, default: [[canary], [eu, us]] }
steps:
  - id: wave
    for: ${inputs.waves}
    as: regions
    concurrency: 1
    failFast: true
    steps:
      - id: deploy
        for: ${regions}
        run: ./deploy.sh ${item} ${inputs.image}
      - id: check
        for: ${regions}
        run: ./smoke-test.sh ${item}
