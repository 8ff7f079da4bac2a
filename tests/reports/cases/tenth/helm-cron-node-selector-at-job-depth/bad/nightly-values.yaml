nodeSelector:
  pool: batch
