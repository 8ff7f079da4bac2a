framework: pytorch
backend: volcano
image: registry.example.com/ml/whisper:3.0.1
command: torchrun finetune.py --config /etc/whisper/config.toml
files: {/etc/whisper/config.toml: _files/whisper.toml}
nodes: 2
machine: l4
environments:
  dev:
  prod: {nodes: 4, machine: h100x8, queue: research}
