apiVersion: v1
kind: ConfigMap
metadata:
  name: forecast-launch
  namespace: series
data:
  launch.sh: |
    set -euo pipefail
    mkdir -p /state/run
    exec python /launch/train.py
  train.py: |
    import signal
    import sys

    from forecast import Run

    run = Run.resume_or_start("/state/run")

    def save_and_stop(signum, frame):
        run.save()
        sys.exit(143)

    signal.signal(signal.SIGTERM, save_and_stop)
    run.fit()
    run.save()
