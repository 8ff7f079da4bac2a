if (obj.metadata.annotations or {})["argocd.argoproj.io/ignore-healthcheck"] == "true" then
  return {status = "Healthy", message = "Ignored"}
end
