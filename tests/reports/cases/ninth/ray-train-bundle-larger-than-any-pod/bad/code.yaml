apiVersion: v1
kind: ConfigMap
metadata:
  name: digits-code
  namespace: vision
data:
  fit.py: |
    import os

    from digits import train_loop
    from ray.train import RunConfig, ScalingConfig
    from ray.train.torch import TorchTrainer

    scaling = ScalingConfig(
        num_workers=int(os.environ["NUM_WORKERS"]),
        resources_per_worker={"CPU": int(os.environ["CPUS_PER_WORKER"])},
    )
    run = RunConfig(storage_path="gs://example-runs/digits")
    TorchTrainer(train_loop, scaling_config=scaling, run_config=run).fit()
