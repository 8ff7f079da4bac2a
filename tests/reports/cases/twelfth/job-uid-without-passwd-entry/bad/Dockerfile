# Built as registry.example.com/ml/distil:1.3.0
FROM pytorch/pytorch:2.6.0-cuda12.4-cudnn9-devel
RUN useradd --uid 2000 --create-home trainer
WORKDIR /app
COPY train.py .
