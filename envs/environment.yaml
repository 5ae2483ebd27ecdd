# For machines without uv. It takes the newest versions that pyproject.toml allows, whereas uv.lock
# pins the tested ones.
name: bayesnav
channels: [conda-forge]
dependencies:
  - python=3.14
  - pip
  - pip:
      - --editable ..
