# Built as registry.example.com/ml/sft:0.4.0
FROM rayproject/ray:2.46.0-py311-gpu
RUN pip install torch==2.6.0
COPY --chown=ray train.py /workspace/
COPY --chown=ray *.patch /workspace/eks/patches/
