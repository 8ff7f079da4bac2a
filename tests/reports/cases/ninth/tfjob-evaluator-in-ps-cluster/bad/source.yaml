apiVersion: v1
kind: ConfigMap
metadata:
  name: clicks-src
  namespace: recs
data:
  main.py: |
    import json, os
    import tensorflow as tf
    import clicks

    role = json.loads(os.environ["TF_CONFIG"])["task"]["type"]
    resolver = tf.distribute.cluster_resolver.TFConfigClusterResolver()
    if role in ("worker", "ps"):
        tf.distribute.Server(resolver.cluster_spec(), job_name=role, task_index=resolver.task_id, protocol="grpc").join()
    elif role == "evaluator":
        clicks.evaluate_checkpoints()
    else:
        clicks.train(tf.distribute.experimental.ParameterServerStrategy(resolver))
