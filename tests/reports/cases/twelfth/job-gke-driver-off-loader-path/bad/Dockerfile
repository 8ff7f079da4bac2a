# Built as registry.example.com/ml/layout:0.7.0
FROM python:3.12-slim
RUN pip install torch==2.6.0 lightning==2.5.1
WORKDIR /app
COPY train.py .
