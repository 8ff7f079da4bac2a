# Published as registry.example.com/vision/detr
FROM registry.example.com/ml/torch:2.5.1
WORKDIR /workspace
ENV HF_HOME=/workspace/cache
RUN huggingface-cli download example/detr-base
